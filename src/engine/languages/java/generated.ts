// Members that the compiler writes: for records and enums, and the pieces that Lombok's are made of.
import type { MethodInfo } from '../../ir/file.ts';
import { CONSTRUCTOR, type Value } from '../../ir/instructions.ts';
import { NO_NODE } from '../syntax-tree.ts';
import type { Context } from './context.ts';
import { declareParameters, parameterSpec } from './functions.ts';
import { bindReceiver } from './names.ts';
import { type ClassOutline, type FieldOutline, parameterNodes } from './outline.ts';
import { classValue, declaredType } from './types.ts';

export const instanceFields = ({ fields }: ClassOutline): FieldOutline[] =>
  [...fields.values()].filter((field) => !field.static);

export function getter(cx: Context, name: string, field: FieldOutline): MethodInfo {
  const { b } = cx;
  const at = field.node;
  const returnType = declaredType(cx, field.declaration, at);
  const index = b.function({ name, returnType }, at, () => b.return(b.load(b.self(at), field.name, at)));
  return { name, function: index, role: 'method', static: field.static };
}

/** Returns its receiver, which serves plain, chained and builder setters alike. */
export function setter(cx: Context, name: string, field: FieldOutline): MethodInfo {
  const { b } = cx;
  const at = field.node;
  const parameters = [{ name: field.name, at, type: declaredType(cx, field.declaration, at) }];
  const index = b.function({ name, parameters }, at, ([value]) => {
    b.store(b.self(at), field.name, value as Value, at);
    b.return(b.self(at));
  });
  return { name, function: index, role: 'method', static: field.static };
}

export function fieldConstructor(cx: Context, outline: ClassOutline, fields: FieldOutline[]): MethodInfo {
  const { b } = cx;
  const parameters = fields.map(({ name, node, declaration }) => ({
    name,
    at: node,
    type: declaredType(cx, declaration, node),
  }));
  const index = b.function({ name: outline.name, parameters }, cx.tree.field(outline.node, 'name'), (values) => {
    fields.forEach(({ name, node }, position) => {
      b.store(b.self(node), name, values[position] as Value, node);
    });
  });
  return { name: CONSTRUCTOR, function: index, role: 'constructor', static: false };
}

/** The body of a compact constructor runs first, and may replace the values. */
function canonicalConstructor(cx: Context, record: ClassOutline): MethodInfo {
  const { tree, b } = cx;
  const compact = record.members.find((member) => tree.type(member) === 'compact_constructor_declaration');
  const parameters = parameterNodes(tree, record.node).map((component) => parameterSpec(cx, component));
  const index = b.function({ name: record.name, parameters }, compact ?? tree.field(record.node, 'name'), (values) => {
    bindReceiver(cx, record);
    declareParameters(cx, parameters, values);
    cx.statement(tree.field(compact ?? NO_NODE, 'body'));
    for (const { name, at } of parameters) b.store(b.self(at), name, b.read(b.declare(name), at), at);
  });
  return { name: CONSTRUCTOR, function: index, role: 'constructor', static: false };
}

/** Whether the class spells out a method, or with no name a constructor, with this many parameters. */
export function declares({ tree }: Context, outline: ClassOutline, name: string | undefined, arity: number): boolean {
  if (name !== undefined && !outline.methods.has(name)) return false;
  return outline.members.some(
    (member) =>
      tree.type(member) === (name === undefined ? 'constructor_declaration' : 'method_declaration') &&
      (name === undefined || tree.text(tree.field(member, 'name')) === name) &&
      parameterNodes(tree, member).length === arity,
  );
}

export function recordMembers(cx: Context, record: ClassOutline): MethodInfo[] {
  const components = instanceFields(record);
  return [
    ...(declares(cx, record, undefined, components.length) ? [] : [canonicalConstructor(cx, record)]),
    ...components.filter(({ name }) => !declares(cx, record, name, 0)).map((field) => getter(cx, field.name, field)),
  ];
}

export function enumMembers(cx: Context, outline: ClassOutline): MethodInfo[] {
  const { tree, b } = cx;
  const at = tree.field(outline.node, 'name');
  const names = [...outline.fields.values()].filter(({ node }) => tree.type(node) === 'enum_constant');
  const values = b.function({ name: 'values' }, at, () => {
    const type = classValue(cx, outline, at);
    b.return(
      b.list(
        names.map(({ name }) => b.load(type, name, at)),
        at,
      ),
    );
  });
  const spec = { name: 'valueOf', parameters: [{ name: 'name', at }], returnType: classValue(cx, outline, at) };
  const byName = b.function(spec, at, () => {
    b.return(b.element(b.invoke(classValue(cx, outline, at), 'values', [], at), at));
  });
  return [
    { name: 'values', function: values, role: 'method', static: true },
    { name: 'valueOf', function: byName, role: 'method', static: true },
  ];
}
