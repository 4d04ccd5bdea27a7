// Classes, enums and object literals.
import type { ClassSpec } from '../../ir/builder.ts';
import type { MethodInfo } from '../../ir/file.ts';
import { NONE, type Value } from '../../ir/instructions.ts';
import { NO_NODE, type SyntaxTree } from '../syntax-tree.ts';
import type { Context, Node } from './context.ts';
import { lowerClosure, lowerDecorators, lowerFunction, parameterSpec, parametersOf } from './functions.ts';
import { readName } from './names.ts';
import { nameOf, numberOf, propertyKey } from './syntax.ts';
import { abstractMethod, lowerType, withTypeParameters } from './types.ts';

type Fields = NonNullable<ClassSpec['fields']>;

const FIELD_TYPES = new Set(['field_definition', 'public_field_definition']);

const fieldName = (tree: SyntaxTree, field: Node): Node =>
  tree.field(field, tree.type(field) === 'field_definition' ? 'property' : 'name');

function roleOf(tree: SyntaxTree, method: Node): MethodInfo['role'] {
  if (tree.hasToken(method, 'get') || tree.hasToken(method, 'static get')) return 'getter';
  if (tree.hasToken(method, 'set')) return 'setter';
  return nameOf(tree, method) === 'constructor' ? 'constructor' : 'method';
}

function lowerMethod(cx: Context, node: Node, decorators: Node[]): MethodInfo {
  const { tree } = cx;
  return {
    name: nameOf(tree, node),
    function: lowerFunction(cx, node, lowerDecorators(cx, [...decorators, ...tree.fields(node, 'decorator')])),
    role: roleOf(tree, node),
    static: tree.hasToken(node, 'static') || tree.hasToken(node, 'static get'),
  };
}

function storeProperty(cx: Context, object: Value, name: Node, value: () => Value, at: Node): void {
  const key = propertyKey(cx.tree, name);
  if (key === undefined) cx.b.storeIndex(object, cx.expression(cx.tree.firstChild(name)), value(), at);
  else cx.b.store(object, key, value(), at);
}

function initialiseField(cx: Context, field: Node): void {
  const value = cx.tree.field(field, 'value');
  if (value !== NO_NODE)
    storeProperty(cx, cx.b.self(field), fieldName(cx.tree, field), () => cx.expression(value), field);
}

function supertypesOf(cx: Context, node: Node): Value[] {
  const { tree } = cx;
  const values = tree.children(tree.childOfType(node, 'class_heritage')).flatMap((clause) => {
    if (tree.type(clause) === 'implements_clause') return tree.children(clause).map((type) => lowerType(cx, type));
    return cx.expression(tree.type(clause) === 'extends_clause' ? tree.field(clause, 'value') : clause);
  });
  return values.filter((value) => value !== NONE);
}

function parameterFields(cx: Context, method: Node): Fields {
  return parametersOf(cx.tree, method)
    .filter(({ isField }) => isField)
    .map((parameter) => parameterSpec(cx, parameter));
}

function lowerMembers(cx: Context, members: Node[]): { methods: MethodInfo[]; fields: Fields } {
  const { tree } = cx;
  const methods: MethodInfo[] = [];
  const fields: Fields = [];
  // TypeScript's grammar puts a method's decorators before it, not in it.
  const decorators: Node[] = [];
  for (const member of members) {
    const type = tree.type(member);
    if (type === 'decorator') decorators.push(member);
    else if (type === 'abstract_method_signature') methods.push(abstractMethod(cx, member));
    else if (type === 'method_definition') {
      const method = lowerMethod(cx, member, decorators.splice(0));
      methods.push(method);
      if (method.role === 'constructor') for (const field of parameterFields(cx, member)) fields.push(field);
    } else if (FIELD_TYPES.has(type)) {
      fields.push({
        name: propertyKey(tree, fieldName(tree, member)) ?? '',
        type: lowerType(cx, tree.field(member, 'type')),
        annotations: lowerDecorators(cx, [...decorators.splice(0), ...tree.fields(member, 'decorator')]),
        static: tree.hasToken(member, 'static'),
      });
    }
  }
  return { methods, fields };
}

function initialiser(cx: Context, members: Node[], at: Node): MethodInfo[] {
  const { tree, b } = cx;
  const fields = members.filter(
    (member) =>
      FIELD_TYPES.has(tree.type(member)) && !tree.hasToken(member, 'static') && tree.field(member, 'value') !== NO_NODE,
  );
  if (fields.length === 0) return [];
  const index = b.function({}, at, () => {
    for (const field of fields) initialiseField(cx, field);
  });
  return [{ name: '', function: index, role: 'initialiser', static: false }];
}

function lowerStatics(cx: Context, members: Node[], value: Value, at: Node): void {
  const { tree, b } = cx;
  b.scoped(() => {
    b.write(b.declare('this'), value, at);
    for (const member of members) {
      if (FIELD_TYPES.has(tree.type(member)) && tree.hasToken(member, 'static')) initialiseField(cx, member);
      if (tree.type(member) === 'class_static_block') cx.statements([tree.field(member, 'body')]);
    }
  });
}

/** Binds the class to its name, which must be declared, before its static members run. */
export function lowerClass(cx: Context, node: Node): Value {
  const { tree, b } = cx;
  const body = tree.field(node, 'body');
  const members = tree.children(body);
  const parent = tree.parent(node);
  const outer = tree.type(parent) === 'export_statement' ? tree.fields(parent, 'decorator') : [];
  const value = withTypeParameters(cx, node, () => {
    const annotations = lowerDecorators(cx, [...outer, ...tree.fields(node, 'decorator')]);
    const supertypes = supertypesOf(cx, node);
    const { methods, fields } = lowerMembers(cx, members);
    methods.push(...initialiser(cx, members, body));
    return b.class({ name: nameOf(tree, node), annotations, supertypes, methods, fields }, node);
  });
  const variable = b.lookup(tree.text(tree.field(node, 'name')));
  if (variable) b.write(variable, value, node);
  lowerStatics(cx, members, value, node);
  return value;
}

export function lowerEnum(cx: Context, node: Node): Value {
  const { tree, b } = cx;
  const object = b.object(node);
  let next = 0;
  for (const member of tree.children(tree.field(node, 'body'))) {
    const given = tree.field(member, 'value');
    if (tree.type(given) === 'number') next = numberOf(tree, given);
    const value = given === NO_NODE ? b.constant(next, member) : cx.expression(given);
    storeProperty(cx, object, given === NO_NODE ? member : tree.field(member, 'name'), () => value, member);
    next++;
  }
  return object;
}

/** A literal with getters or setters is the one instance of a class that has them. */
export function lowerObject(cx: Context, node: Node): Value {
  const { tree, b } = cx;
  const entries = tree.children(node);
  const isAccessor = (entry: Node): boolean =>
    tree.type(entry) === 'method_definition' && (tree.hasToken(entry, 'get') || tree.hasToken(entry, 'set'));
  const methods = entries.filter(isAccessor).map((entry) => lowerMethod(cx, entry, []));
  const object = methods.length === 0 ? b.object(node) : b.construct(b.class({ name: '', methods }, node), [], node);
  for (const entry of entries) {
    const type = tree.type(entry);
    if (type === 'pair') {
      storeProperty(cx, object, tree.field(entry, 'key'), () => cx.expression(tree.field(entry, 'value')), entry);
    } else if (type === 'shorthand_property_identifier') {
      b.store(object, tree.text(entry), readName(cx, tree.text(entry), entry), entry);
    } else if (type === 'spread_element') b.spread(object, cx.expression(tree.firstChild(entry)), entry);
    else if (type === 'method_definition' && !isAccessor(entry)) {
      storeProperty(cx, object, tree.field(entry, 'name'), () => lowerClosure(cx, entry), entry);
    }
  }
  return object;
}
