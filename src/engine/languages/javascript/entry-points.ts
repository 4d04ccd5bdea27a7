// Parameters that the outside world may fill, going by how a function is written. Each gets an annotation that the
// code does not spell out, and models say what that means.
import type { SyntaxTree } from '../syntax-tree.ts';
import { stringOf } from './syntax.ts';

/** The directive that lets browsers call a function, or all that a file exports. */
const USE_SERVER = 'use server';

/** Runs of parameter names that web frameworks have made customary. */
const SIGNATURES: Record<string, RegExp>[] = [
  { request: /^_?req(uest)?$/, response: /^_?res(p|ponse)?$/ },
  { 'fastify request': /^_?req(uest)?$/, reply: /^_?reply$/ },
  { context: /^ctx$/, next: /^_?next$/ },
  { router: /^(app|router)$/ },
  { fastify: /^fastify$/ },
];

function isServerFunction(tree: SyntaxTree, fn: number): boolean {
  const opensWithDirective = (block: number): boolean =>
    stringOf(tree, tree.firstChild(tree.firstChild(block))) === USE_SERVER;
  const body = tree.field(fn, 'body');
  if (tree.type(body) === 'statement_block' && opensWithDirective(body)) return true;
  const parent = tree.parent(fn);
  const statement = tree.type(parent) === 'variable_declarator' ? tree.parent(tree.parent(parent)) : parent;
  return tree.type(statement) === 'export_statement' && opensWithDirective(tree.root);
}

/** By position. `names` has an empty name for a parameter that declares its type. */
export function impliedAnnotations(tree: SyntaxTree, fn: number, names: string[]): string[] {
  if (names.length === 0 || isServerFunction(tree, fn)) return names.map(() => USE_SERVER);
  for (const signature of SIGNATURES) {
    const patterns = Object.values(signature);
    // An error handler takes the error first.
    const start = [0, 1].find((from) => patterns.every((pattern, index) => pattern.test(names[from + index] ?? '')));
    if (start !== undefined) return [...Array(start).fill(''), ...Object.keys(signature).map((role) => `<${role}>`)];
  }
  return [];
}
