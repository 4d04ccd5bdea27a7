// The top level of a file. Go lets a declaration use any other, so all names are declared first.
import type { Builder } from '../../ir/builder.ts';
import type { SyntaxTree } from '../syntax-tree.ts';
import type { Context } from './context.ts';
import { lowerTypes, lowerVariables, namesOf, specsOf } from './declarations.ts';
import { lowerExpression } from './expressions.ts';
import { lowerFunction } from './functions.ts';
import { literalKey } from './literals.ts';
import { lowerStatement, lowerStatements } from './statements.ts';
import { typeName } from './types.ts';

function createContext(tree: SyntaxTree, b: Builder): Context {
  const cx: Context = {
    tree,
    b,
    types: new Map(),
    holdings: new Map(),
    frame: { resultTypes: [], results: [], deferred: undefined },
    iota: 0,
    writesThroughPointers: /^[ \t]*\*+\w+ \+?= /m.test(tree.source),
    expression: (node) => lowerExpression(cx, node),
    statement: (node) => lowerStatement(cx, node),
    statements: (owner) => lowerStatements(cx, owner),
  };
  return cx;
}

function recordImport(cx: Context, spec: number): void {
  const { b, tree } = cx;
  const path = literalKey(tree, tree.field(spec, 'path')) ?? '';
  const alias = tree.text(tree.field(spec, 'name'));
  b.link.imports.push({ path, alias });
}

/** The file exports a type's methods together, so that a model's `conventions` can name them. */
function methodsKey(cx: Context, method: number): string {
  const { tree } = cx;
  return `methods of ${typeName(cx, tree.field(tree.firstChild(tree.field(method, 'receiver')), 'type'))}`;
}

export function lowerSourceFile(tree: SyntaxTree, b: Builder): void {
  const cx = createContext(tree, b);
  const nodes = tree.children(tree.root).flatMap((node) => (tree.type(node) === 'ERROR' ? tree.children(node) : node));
  const all = (type: string): number[] => nodes.filter((node) => tree.type(node) === type);
  const specs = (declarations: number[]): number[] => declarations.flatMap((node) => specsOf(cx, node));
  const [types, functions] = [all('type_declaration'), all('function_declaration')];
  const variables = [...all('const_declaration'), ...all('var_declaration')];
  const nameOf = (node: number): string => tree.text(tree.field(node, 'name'));

  for (const clause of all('package_clause')) b.link.namespace = tree.text(tree.firstChild(clause));
  for (const spec of specs(all('import_declaration'))) recordImport(cx, spec);
  for (const spec of specs(types)) cx.types.set(nameOf(spec), tree.field(spec, 'type'));
  for (const name of [...specs([...types, ...variables]), ...functions].flatMap((node) => namesOf(cx, node))) {
    if (tree.text(name) !== '_' && tree.text(name) !== 'init') b.declare(tree.text(name), { shared: true });
  }

  for (const node of types) lowerTypes(cx, node);
  const initialisers = functions.filter((node) => nameOf(node) === 'init');
  for (const node of [...functions, ...all('method_declaration')]) {
    if (initialisers.includes(node)) continue;
    const closure = b.closure(lowerFunction(cx, node), node);
    if (tree.type(node) === 'function_declaration') b.write(b.declare(nameOf(node)), closure, node);
    else b.store(b.module(node), methodsKey(cx, node), closure, node);
  }
  for (const node of variables) lowerVariables(cx, node);
  for (const node of initialisers) b.call(b.closure(lowerFunction(cx, node), node), [], node);
}
