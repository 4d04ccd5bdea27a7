// Questions about the syntax tree that several syntax families ask.
import { NO_NODE, type SyntaxTree } from '../syntax-tree.ts';
import { lastName } from './names.ts';

const escapes: Record<string, string> = { n: '\n', r: '\r', t: '\t', v: '\v', e: '\x1b', f: '\f' };

function decodeEscape(_: string, body: string): string {
  if (/^\d/.test(body)) return String.fromCharCode(Number.parseInt(body, 8));
  if (body.length === 1) return escapes[body] ?? body;
  return String.fromCodePoint(Math.min(Number.parseInt(body.replace(/[xu{}]/g, ''), 16), 0x10ffff));
}

export function decodeDoubleQuoted(text: string): string {
  return text.replace(/\\([0-7]{1,3}|x[\da-fA-F]{1,2}|u\{[\da-fA-F]+\}|[nrtvef\\$"])/g, decodeEscape);
}

export function isStringPiece(type: string): boolean {
  return type === 'string_content' || type === 'escape_sequence';
}

/** The text of a quoted string that interpolates nothing. */
export function stringOf(tree: SyntaxTree, node: number): string | undefined {
  const type = tree.type(node);
  if (type !== 'string' && type !== 'encapsed_string') return undefined;
  if (!tree.children(node).every((child) => isStringPiece(tree.type(child)))) return undefined;
  const inner = tree.text(node).replace(/^b/i, '').slice(1, -1);
  return type === 'string' ? inner.replace(/\\(['\\])/g, '$1') : decodeDoubleQuoted(inner);
}

export function numberOf(tree: SyntaxTree, node: number): number {
  return Number(
    tree
      .text(node)
      .replaceAll('_', '')
      .replace(/^0([0-7]+)$/, '0o$1'),
  );
}

/** The entry that a literal index selects. A bare name is a key without quotes, or a constant that stands for one. */
export function literalKey(tree: SyntaxTree, node: number): string | undefined {
  if (tree.type(node) === 'integer') return String(numberOf(tree, node));
  return tree.type(node) === 'name' ? tree.text(node) : stringOf(tree, node);
}

/** Named children, without the inline HTML that may stand between any two. */
export function partsOf(tree: SyntaxTree, node: number): number[] {
  return tree.children(node).filter((child) => tree.type(child) !== 'text_interpolation');
}

export function isName(type: string): boolean {
  return type === 'name' || type === 'qualified_name' || type === 'relative_name';
}

export function isFunction(type: string): boolean {
  return ['function_definition', 'method_declaration', 'anonymous_function', 'arrow_function'].includes(type);
}

/** In lower case and without its namespace; empty when the call is not of a named function. */
export function calledName(tree: SyntaxTree, call: number): string {
  const callee = tree.field(call, 'function');
  return isName(tree.type(callee)) ? lastName(tree.text(callee)).toLowerCase() : '';
}

export function argumentNodes(tree: SyntaxTree, call: number): number[] {
  return tree.children(tree.childOfType(call, 'arguments')).map((node) => tree.children(node).at(-1) ?? NO_NODE);
}

/** The operands of a chain of `.`, in order. */
export function concatenated(tree: SyntaxTree, node: number): number[] {
  const parts: number[] = [];
  let left = node;
  for (; tree.type(tree.field(left, 'operator')) === '.'; left = tree.field(left, 'left')) {
    parts.push(tree.field(left, 'right'));
  }
  return [left, ...parts.reverse()];
}

export function sequenceOf(tree: SyntaxTree, node: number): number[] {
  const items: number[] = [];
  let rest = node;
  while (tree.type(rest) === 'sequence_expression') {
    const parts = partsOf(tree, rest);
    rest = parts.pop() ?? NO_NODE;
    items.push(...parts);
  }
  return rest === NO_NODE ? items : [...items, rest];
}
