import type { Constant } from '../../ir/instructions.ts';
import type { SyntaxTree } from '../syntax-tree.ts';

const escapes: Record<string, string> = { a: '\x07', b: '\b', f: '\f', n: '\n', r: '\r', t: '\t', v: '\v' };

function decodeEscape(_: string, body: string): string {
  if (body.length === 1) return escapes[body] ?? body;
  const code = /^\d/.test(body) ? Number.parseInt(body, 8) : Number.parseInt(body.slice(1), 16);
  return String.fromCodePoint(Math.min(code, 0x10ffff));
}

/** A rune is its character, since code compares it with the characters of strings. */
export function literalOf(tree: SyntaxTree, node: number): Constant | undefined {
  switch (tree.type(node)) {
    case 'interpreted_string_literal':
    case 'rune_literal':
      return tree
        .text(node)
        .slice(1, -1)
        .replace(/\\([0-7]{3}|x[\da-fA-F]{2}|u[\da-fA-F]{4}|U[\da-fA-F]{8}|.)/g, decodeEscape);
    case 'raw_string_literal':
      return tree.text(node).slice(1, -1).replaceAll('\r', '');
    case 'int_literal':
    case 'float_literal': {
      const number = Number(
        tree
          .text(node)
          .replaceAll('_', '')
          .replace(/^0([0-7]+)$/, '0o$1'),
      );
      return Number.isNaN(number) ? undefined : number;
    }
    case 'true':
      return true;
    case 'false':
      return false;
    case 'nil':
      return null;
    default:
      return undefined;
  }
}

/** The name of the entry that a literal index selects. */
export function literalKey(tree: SyntaxTree, node: number): string | undefined {
  const literal = literalOf(tree, node);
  return typeof literal === 'string' || typeof literal === 'number' ? String(literal) : undefined;
}
