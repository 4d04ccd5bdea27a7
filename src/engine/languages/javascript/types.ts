// TypeScript's types. They validate nothing, but they say which class or library object a value is.
import type { ClassSpec } from '../../ir/builder.ts';
import { NONE, type Value } from '../../ir/instructions.ts';
import { NO_NODE } from '../syntax-tree.ts';
import type { Context, Node } from './context.ts';
import { readVariable } from './names.ts';
import { propertyKey } from './syntax.ts';

/** Built-in types that have the members of their first argument. */
const SAME_MEMBERS = new Set(['Partial', 'Required', 'Readonly', 'Pick', 'Omit', 'NonNullable', 'Awaited', 'Promise']);

/** Types and values have separate scopes, so a type is declared under a name that no variable can have. */
export const typeKey = (name: string): string => `type ${name}`;

const known = (values: Value[]): Value[] => values.filter((value) => value !== NONE);

function namedType(cx: Context, name: string, at: Node): Value {
  const variable = cx.b.lookup(typeKey(name)) ?? cx.b.lookup(name);
  if (!variable) return cx.b.name(name, at);
  // A type may be used above its declaration.
  variable.inCell = true;
  return readVariable(cx, variable, at);
}

function qualifiedType(cx: Context, node: Node): Value {
  const written = cx.tree.text(node);
  const [imported = '', path] = /^import\(\s*['"](.*?)['"]\s*\)/.exec(written) ?? [];
  const [first = '', ...rest] = written.slice(imported.length).split(/\s*\.\s*/);
  const root = path === undefined ? namedType(cx, first, node) : cx.b.import(path, node);
  return root === NONE ? NONE : rest.reduce((owner, key) => cx.b.load(owner, key, node), root);
}

function genericType(cx: Context, node: Node): Value {
  const { tree, b } = cx;
  const name = tree.field(node, 'name');
  const args = tree.children(tree.field(node, 'type_arguments'));
  if (SAME_MEMBERS.has(tree.text(name)) && !b.lookup(tree.text(name))) return lowerType(cx, args[0] ?? NO_NODE);
  const base = lowerType(cx, name);
  const values = known(args.map((arg) => lowerType(cx, arg)));
  return base === NONE || values.length === 0 ? base : b.generic(base, values, node);
}

function combinedType(cx: Context, root: Node): Value {
  const { tree } = cx;
  const members: Value[] = [];
  const pending = [root];
  for (const node of pending) {
    if (tree.type(node) === tree.type(root)) pending.push(...tree.children(node));
    else members.push(lowerType(cx, node));
  }
  const values = known(members);
  return values.length > 1 ? cx.b.either(values, root) : (values[0] ?? NONE);
}

function typedFields(cx: Context, body: Node): NonNullable<ClassSpec['fields']> {
  const { tree } = cx;
  return tree.children(body).flatMap((member) => {
    if (tree.type(member) !== 'property_signature') return [];
    const name = propertyKey(tree, tree.field(member, 'name'));
    const type = lowerType(cx, tree.field(member, 'type'));
    return name === undefined || type === NONE ? [] : [{ name, type }];
  });
}

function typeOf(cx: Context, node: Node): Value {
  const { tree, b } = cx;
  switch (tree.type(node)) {
    case 'type_annotation':
    case 'parenthesized_type':
    case 'readonly_type':
    case 'constraint':
      return lowerType(cx, tree.firstChild(node));
    case 'type_identifier':
    case 'nested_type_identifier':
      return qualifiedType(cx, node);
    case 'type_query':
      return /^typeof [\w$.]+$/.test(tree.text(node)) ? qualifiedType(cx, tree.firstChild(node)) : NONE;
    case 'generic_type':
      return genericType(cx, node);
    case 'array_type': {
      const element = lowerType(cx, tree.firstChild(node));
      return element === NONE ? NONE : b.generic(NONE, [element], node);
    }
    case 'union_type':
    case 'intersection_type':
      return combinedType(cx, node);
    case 'object_type': {
      const fields = typedFields(cx, node);
      return fields.length === 0 ? NONE : b.class({ name: '', kind: 'interface', methods: [], fields }, node);
    }
    default:
      return NONE;
  }
}

/** `NONE` for a type that names no class, such as `string` or `any`. */
export function lowerType(cx: Context, node: Node): Value {
  return node === NO_NODE ? NONE : cx.b.descend(node, () => typeOf(cx, node));
}

/** Lowers a declaration with its type parameters in scope. They stand for no type. */
export function withTypeParameters<T>(cx: Context, declaration: Node, lower: () => T): T {
  const { tree, b } = cx;
  const parameters = tree.field(declaration, 'type_parameters');
  if (parameters === NO_NODE) return lower();
  return b.scoped(() => {
    for (const parameter of tree.children(parameters)) {
      cx.computed.set(b.declare(typeKey(tree.text(tree.field(parameter, 'name')))), () => NONE);
    }
    return lower();
  });
}

function interfaceType(cx: Context, node: Node, name: string): Value {
  const { tree, b } = cx;
  const body = tree.field(node, 'body');
  const supertypes = known(tree.children(tree.childOfType(node, 'extends_type_clause')).map((s) => lowerType(cx, s)));
  const methods = tree
    .children(body)
    .filter((member) => tree.type(member) === 'method_signature')
    .map((member) => abstractMethod(cx, member));
  return b.class({ name, kind: 'interface', supertypes, methods, fields: typedFields(cx, body) }, node);
}

export function abstractMethod(cx: Context, node: Node): ClassSpec['methods'][number] {
  const { tree, b } = cx;
  const name = tree.text(tree.field(node, 'name'));
  const returnType = withTypeParameters(cx, node, () => lowerType(cx, tree.field(node, 'return_type')));
  const index = b.function({ name, returnType, abstract: true }, node, () => {});
  return { name, function: index, role: 'method', static: false };
}

/** Lowers an interface or a type alias, and gives the type. */
export function lowerTypeDeclaration(cx: Context, node: Node): Value {
  const { tree, b } = cx;
  const name = tree.text(tree.field(node, 'name'));
  const type = withTypeParameters(cx, node, () =>
    tree.type(node) === 'interface_declaration'
      ? interfaceType(cx, node, name)
      : lowerType(cx, tree.field(node, 'value')),
  );
  if (type !== NONE) b.write(b.declare(typeKey(name)), type, node);
  return type;
}
