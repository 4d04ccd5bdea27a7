// ES imports and exports. Both module systems fill one exports object, so they work together.
import { NONE, type Value } from '../../ir/instructions.ts';
import { NO_NODE } from '../syntax-tree.ts';
import type { Context, Node } from './context.ts';
import { EXPORTS, exportsObject, readName } from './names.ts';
import { boundNames, propertyKey, stringOf } from './syntax.ts';
import { typeKey } from './types.ts';

export const DEFAULT = 'default';

/** A default import is a module's default export if it has one, and else the module. Only the linker knows which. */
export function defaultImport({ b }: Context, path: string): (at: Node) => Value {
  const alias = `${DEFAULT} ${path}`;
  b.link.imports.push({ path, alias });
  return (at) => b.name(alias, at);
}

function namedImport(cx: Context, path: string, key: string): (at: Node) => Value {
  return key === DEFAULT ? defaultImport(cx, path) : (at) => cx.b.load(cx.b.import(path, at), key, at);
}

/** The two names of `a as b`, which are the same without `as`. */
function specifierNames({ tree }: Context, specifier: Node): [name: string, alias: string] {
  const name = propertyKey(tree, tree.field(specifier, 'name')) ?? '';
  return [name, propertyKey(tree, tree.field(specifier, 'alias')) || name];
}

export function declareImport(cx: Context, node: Node): void {
  const { tree, b } = cx;
  const legacy = tree.childOfType(node, 'import_require_clause');
  const path = stringOf(tree, tree.field(legacy === NO_NODE ? node : legacy, 'source')) ?? '';
  const whole = (at: Node): Value => b.import(path, at);
  const bind = (name: string, read: (at: Node) => Value): void => void cx.computed.set(b.declare(name), read);
  whole(node);
  if (legacy !== NO_NODE) bind(tree.text(tree.firstChild(legacy)), whole);
  for (const clause of tree.children(tree.childOfType(node, 'import_clause'))) {
    if (tree.type(clause) === 'identifier') bind(tree.text(clause), defaultImport(cx, path));
    else if (tree.type(clause) === 'namespace_import') bind(tree.text(tree.firstChild(clause)), whole);
    else {
      for (const [name, alias] of tree.children(clause).map((specifier) => specifierNames(cx, specifier))) {
        bind(alias, namedImport(cx, path, name));
      }
    }
  }
}

function publish(cx: Context, key: string, value: Value, at: Node): void {
  const { b, namespace } = cx;
  if (value === NONE) return;
  b.store(namespace ? b.read(namespace, at) : exportsObject(cx, at), key, value, at);
  if (key === DEFAULT && !namespace) b.write(b.declare(DEFAULT, { shared: true }), value, at);
}

/** The local names that a statement exports, each with its exported name. */
function localExports(cx: Context, node: Node): [name: string, key: string][] {
  const { tree } = cx;
  if (tree.field(node, 'source') !== NO_NODE) return [];
  const declaration = tree.field(node, 'declaration');
  if (declaration === NO_NODE) {
    return tree.children(tree.childOfType(node, 'export_clause')).map((specifier) => specifierNames(cx, specifier));
  }
  const isType = ['interface_declaration', 'type_alias_declaration'].includes(tree.type(declaration));
  const names = isType ? [tree.text(tree.field(declaration, 'name'))] : boundNames(tree, declaration);
  return names.map((name) => [name, tree.hasToken(node, DEFAULT) ? DEFAULT : name]);
}

/** Call once the block's names are declared. From then on, assignments to an exported variable reach importers. */
export function declareExport(cx: Context, node: Node): void {
  const { b, exported } = cx;
  for (const [name, key] of localExports(cx, node)) {
    const variable = b.lookup(name);
    if (variable && !cx.namespace && cx.survey.assigned.has(name)) {
      exported.set(variable, [...(exported.get(variable) ?? []), key]);
    }
  }
}

/** Call at the end of the block, since `export { a }` may stand above `a`. */
export function publishLocals(cx: Context, node: Node): void {
  const { b } = cx;
  for (const [name, key] of localExports(cx, node)) {
    const type = b.lookup(name) ? undefined : b.lookup(typeKey(name));
    publish(cx, key, type ? b.read(type, node) : readName(cx, name, node), node);
  }
}

/** The exports that name nothing local: re-exports, `export default value` and `export = value`. */
export function lowerExport(cx: Context, node: Node): void {
  const { tree, b } = cx;
  const path = stringOf(tree, tree.field(node, 'source'));
  if (path === undefined) {
    const value = tree.field(node, 'value');
    if (value !== NO_NODE) publish(cx, DEFAULT, cx.expression(value), node);
    else if (tree.hasToken(node, '=')) b.store(b.module(node), EXPORTS, cx.expression(tree.firstChild(node)), node);
    return;
  }
  const namespace = tree.childOfType(node, 'namespace_export');
  if (namespace !== NO_NODE) {
    publish(cx, propertyKey(tree, tree.firstChild(namespace)) || DEFAULT, b.import(path, node), node);
  } else if (tree.hasToken(node, '*')) b.spread(exportsObject(cx, node), b.import(path, node), node);
  for (const specifier of tree.children(tree.childOfType(node, 'export_clause'))) {
    const [name, key] = specifierNames(cx, specifier);
    publish(cx, key, namedImport(cx, path, name)(specifier), specifier);
  }
}
