import type { Constant } from '../../ir/instructions.ts';
import type { SyntaxTree } from '../syntax-tree.ts';

const ESCAPES: Record<string, string> = { b: '\b', t: '\t', n: '\n', f: '\f', r: '\r', s: ' ', '\n': '' };

function decodeEscapes(text: string): string {
  return text.replace(/\\(?:u+([\da-fA-F]{4})|([0-3][0-7]{2}|[0-7]{1,2})|(.))/gs, (_, hex, octal, other) => {
    if (other !== undefined) return ESCAPES[other] ?? other;
    return String.fromCharCode(hex ? Number.parseInt(hex, 16) : Number.parseInt(octal, 8));
  });
}

/** The closing delimiter's line counts towards the common indent even when it is blank. */
function stripIndent(block: string): string {
  const lines = block.split(/\r\n?|\n/).slice(1);
  const indent = lines
    .filter((line, index) => line.trim() !== '' || index === lines.length - 1)
    .reduce((least, line) => Math.min(least, line.length - line.trimStart().length), Number.POSITIVE_INFINITY);
  return lines.map((line) => line.slice(indent).trimEnd()).join('\n');
}

/** Undefined for any other node, and for numbers that would not fold as Java computes them. */
export function literalOf(tree: SyntaxTree, node: number): Constant | undefined {
  const digits = (): string => tree.text(node).replace(/_|[lL]$/g, '');
  switch (tree.type(node)) {
    case 'string_literal':
    case 'character_literal': {
      const text = tree.text(node);
      return decodeEscapes(text.startsWith('"""') ? stripIndent(text.slice(3, -3)) : text.slice(1, -1));
    }
    case 'decimal_integer_literal':
    case 'hex_integer_literal':
    case 'binary_integer_literal':
      return Number(digits());
    case 'octal_integer_literal':
      return Number.parseInt(digits(), 8);
    case 'decimal_floating_point_literal': {
      const value = Number.parseFloat(digits());
      return Number.isInteger(value) ? undefined : value;
    }
    case 'true':
      return true;
    case 'false':
      return false;
    case 'null_literal':
      return null;
    default:
      return undefined;
  }
}
