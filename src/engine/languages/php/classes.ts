// Classes, interfaces, traits and enums. A trait is a supertype that comes before the parent.
import type { ClassSpec } from '../../ir/builder.ts';
import type { MethodInfo } from '../../ir/file.ts';
import { CALL_OPERATOR, CONSTRUCTOR, type Value } from '../../ir/instructions.ts';
import { NO_NODE } from '../syntax-tree.ts';
import { lowerAttributes } from './calls.ts';
import { type Context, symbol } from './context.ts';
import { documentedType } from './docblocks.ts';
import { lowerFunction, parameterName } from './functions.ts';
import { isName } from './syntax.ts';
import { typeOr } from './types.ts';

type Field = NonNullable<ClassSpec['fields']>[number] & { value: number };

const isStatic = ({ tree }: Context, member: number): boolean =>
  tree.childOfType(member, 'static_modifier') !== NO_NODE;

function lowerMethod(cx: Context, node: number, className: string): MethodInfo {
  const name = cx.tree.text(cx.tree.field(node, 'name'));
  const method = { function: lowerFunction(cx, node), static: isStatic(cx, node) };
  // Before namespaces, a constructor was named after its class.
  const isConstructor = name.toLowerCase() === '__construct' || (name === className && !method.static);
  if (isConstructor) return { ...method, name: CONSTRUCTOR, role: 'constructor' };
  return { ...method, name: name === '__invoke' ? CALL_OPERATOR : name, role: 'method' };
}

/** A static property keeps its `$`, which sets it apart from a constant or method of the same name. */
function fieldsOf(cx: Context, member: number): Field[] {
  const { tree } = cx;
  const ofType = (owner: number, type: string): number[] => tree.children(owner).filter((n) => tree.type(n) === type);
  const declared = (node: number) => ({
    type: typeOr(cx, tree.field(node, 'type'), documentedType(cx, node, 'var')),
    annotations: lowerAttributes(cx, node),
  });
  switch (tree.type(member)) {
    case 'property_declaration':
      return ofType(member, 'property_element').map((element) => ({
        ...declared(member),
        name: tree.text(tree.field(element, 'name')).slice(isStatic(cx, member) ? 0 : 1),
        static: isStatic(cx, member),
        value: tree.field(element, 'default_value'),
      }));
    case 'const_declaration':
      return ofType(member, 'const_element').map((element) => {
        const [name = NO_NODE, value = NO_NODE] = tree.children(element);
        return { name: tree.text(name), static: true, value };
      });
    case 'method_declaration':
      return ofType(tree.field(member, 'parameters'), 'property_promotion_parameter').map((parameter) => ({
        ...declared(parameter),
        name: parameterName(cx, parameter),
        value: NO_NODE,
      }));
    default:
      return [];
  }
}

function initialiser(cx: Context, defaults: Field[], at: number): MethodInfo {
  const { b } = cx;
  const index = b.function({}, at, () => {
    for (const { name, value } of defaults) b.store(b.self(value), name, cx.expression(value), value);
  });
  return { name: '', function: index, role: 'initialiser', static: false };
}

/** `name` is the qualified name; empty for an anonymous class. */
export function lowerClass(cx: Context, node: number, name: string): Value {
  const { b, tree } = cx;
  const members = tree.children(tree.field(node, 'body'));
  const membersOf = (type: string): number[] => members.filter((member) => tree.type(member) === type);
  const base = tree.childOfType(node, 'base_clause');
  const clauses = [...membersOf('use_declaration'), base, tree.childOfType(node, 'class_interface_clause')];
  const outer = cx.class;
  cx.class = { name, parent: cx.namespace.qualify('class', tree.text(tree.firstChild(base))) };

  const fields = members.flatMap((member) => fieldsOf(cx, member));
  const given = fields.filter(({ value }) => value !== NO_NODE && tree.type(value) !== 'null');
  const defaults = given.filter((field) => !field.static);
  const methods = membersOf('method_declaration').map((member) => lowerMethod(cx, member, name));
  const kind = /^(interface|enum)_/.exec(tree.type(node))?.[1] as ClassSpec['kind'];
  const value = b.class(
    {
      name: tree.text(tree.field(node, 'name')),
      kind,
      fields,
      methods: defaults.length > 0 ? [...methods, initialiser(cx, defaults, node)] : methods,
      annotations: lowerAttributes(cx, node),
      supertypes: clauses
        .flatMap((clause) => tree.children(clause))
        .filter((supertype) => isName(tree.type(supertype)))
        .map((supertype) => symbol(cx, 'class', supertype)),
    },
    node,
  );
  for (const field of given) if (field.static) b.store(value, field.name, cx.expression(field.value), field.value);
  for (const item of membersOf('enum_case')) {
    b.store(value, tree.text(tree.field(item, 'name')), b.construct(value, [], item), item);
  }
  cx.class = outer;
  return value;
}
