import type { SyntaxTree } from '../syntax-tree.ts';
import { stringOf } from './syntax.ts';

/** The directive that lets browsers call a function, or all that a file exports. It annotates their parameters. */
export const USE_SERVER = 'use server';

export function isServerFunction(tree: SyntaxTree, fn: number): boolean {
  const opensWithDirective = (block: number): boolean =>
    stringOf(tree, tree.firstChild(tree.firstChild(block))) === USE_SERVER;
  const body = tree.field(fn, 'body');
  if (tree.type(body) === 'statement_block' && opensWithDirective(body)) return true;
  // A wrapper, as in `export const save = withUser(async (form) => …)`, passes the browser's arguments on.
  const call = tree.type(tree.parent(fn)) === 'arguments' ? tree.parent(tree.parent(fn)) : fn;
  const parent = tree.parent(call !== fn && tree.type(tree.field(call, 'function')) === 'identifier' ? call : fn);
  const statement = tree.type(parent) === 'variable_declarator' ? tree.parent(tree.parent(parent)) : parent;
  return tree.type(statement) === 'export_statement' && opensWithDirective(tree.root);
}

/** A parameter that a wrapper adds of its own. */
export const isGivenByWrapper = (tree: SyntaxTree, fn: number, name: string): boolean =>
  tree.type(tree.parent(fn)) === 'arguments' && /^_|user$|session$|^(ctx|context|auth|db|tx)$/i.test(name);
