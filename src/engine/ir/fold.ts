// Constant folding, shared by value resolution and the taint pass. `undefined` means "not known".
import type { Constant, Pattern } from './instructions.ts';
import { limits } from './limits.ts';
import type { Traits } from './linking.ts';

/** Stands for a part of a string that is not known. */
export const HOLE = '\0';

export const isPattern = (constant: unknown): constant is Pattern =>
  typeof constant === 'object' && constant !== null && 'pattern' in constant;

/** Joins two templates, keeping the start and the end when the whole is too long. */
export function joinText(left: string, right: string): string {
  const text = left.endsWith(HOLE) && right.startsWith(HOLE) ? left + right.slice(1) : left + right;
  if (text.length <= limits.templateLength) return text;
  const half = limits.templateLength / 2 - 1;
  const dropped = text.slice(half, -half);
  // An odd number of dropped quotes is kept as one, so that what follows is still inside or outside them.
  const quote = dropped.split("'").length % 2 === 0 ? "'" : '';
  return text.slice(0, half) + HOLE + quote + text.slice(-half);
}

export function foldOperator(operator: string, left: Constant, right: Constant, traits: Traits): Constant | undefined {
  if (isPattern(left) || isPattern(right)) return undefined;
  if (operator === '==' || operator === '!=') {
    // Languages disagree on whether 1 equals "1".
    if (typeof left !== typeof right && left !== null && right !== null) return undefined;
    return (left === right) === (operator === '==');
  }
  if (typeof left !== 'number' || typeof right !== 'number') return undefined;
  const quotient = traits.integerDivision && Number.isInteger(left + right) ? Math.trunc(left / right) : left / right;
  const results: Record<string, Constant> = {
    '+': left + right,
    '-': left - right,
    '*': left * right,
    '/': quotient,
    '%': left % right,
    '<': left < right,
    '<=': left <= right,
    '>': left > right,
    '>=': left >= right,
  };
  const result = results[operator];
  return typeof result === 'number' && !Number.isFinite(result) ? undefined : result;
}

/** The string operations of the models. */
export function foldOperation(name: string, subject: Constant, operands: Constant[]): Constant | undefined {
  if (isPattern(subject) && name.endsWith('regex')) return subject;
  if (typeof subject !== 'string') return undefined;
  const [first, second] = operands;
  switch (name) {
    case 'lower':
      return subject.toLowerCase();
    case 'upper':
      return subject.toUpperCase();
    case 'trim':
      return operands.length === 0 ? subject.trim() : undefined;
    case 'length':
      return subject.length;
    case 'char_at':
      return typeof first === 'number' ? subject[first] : undefined;
    case 'substring':
      if (typeof first !== 'number' || (second !== undefined && typeof second !== 'number')) return undefined;
      return subject.slice(first, second);
    case 'regex':
      return { pattern: subject, flags: typeof first === 'string' ? first : '' };
    case 'delimited_regex': {
      const [, pattern, flags] = /^.(.*)[^a-zA-Z]([a-zA-Z]*)$/s.exec(subject) ?? [];
      return pattern === undefined ? undefined : { pattern, flags: flags ?? '' };
    }
    default:
      return undefined;
  }
}

export interface FormatSlot {
  /** A position among the operands, or a keyword. */
  operand: number | string;
  /** Prints only digits. */
  numeric: boolean;
}

const SLOT = /%%|\{\{|\}\}|%(?:(\d+)\$|\((\w+)\)|\[(\d+)\])?[-+ #0,]*\d*(?:\.\d+)?([a-zA-Z])|\{(\w*)([^{}\s]*)\}/g;

/** Splits a printf-style or brace-style format into literal text and slots. */
export function parseFormat(format: string): (string | FormatSlot)[] {
  const parts: (string | FormatSlot)[] = [];
  const usesBraces = /\{\w*[^{}\s"']*\}/.test(format) && !/%[sdv]/.test(format);
  let [position, next] = [0, 0];
  for (const match of format.matchAll(SLOT)) {
    const [whole, ordinal, keyword, bracketed, conversion, braced, detail] = match;
    if (whole.startsWith('%') === usesBraces) continue;
    parts.push(format.slice(position, match.index));
    position = match.index + whole.length;
    if (conversion === 'n' || (conversion === undefined && braced === undefined)) parts.push(whole.charAt(0));
    else if (braced !== undefined) {
      const operand = braced === '' ? next++ : /^\d+$/.test(braced) ? Number(braced) : braced;
      parts.push({ operand, numeric: /:.*[df]$/.test(detail ?? '') });
    } else {
      const explicit = ordinal ?? bracketed;
      parts.push({
        operand: keyword ?? (explicit ? Number(explicit) - 1 : next++),
        numeric: 'difuxXobet'.includes(conversion ?? 's'),
      });
    }
  }
  return [...parts, format.slice(position)];
}
