// String literals, f-strings, and `%` and `.format` on a literal, which all become one ordered concat.
import type { Value } from '../../ir/instructions.ts';
import { NO_NODE } from '../syntax-tree.ts';
import type { Context } from './context.ts';

const ESCAPES: Record<string, string> = { n: '\n', r: '\r', t: '\t', '\\': '\\', "'": "'", '"': '"', '\n': '' };
const ESCAPE = /\\(?:x([\da-fA-F]{2})|u([\da-fA-F]{4})|([0-7]{1,3})|\r?([\s\S]))/g;
const PERCENT_SLOT = /%(?:\(([^()]{0,80})\))?[-#0 +]{0,5}\d{0,4}(?:\.\d{1,4})?([a-zA-Z%])/g;
const BRACE_SLOT = /\{\{|\}\}|\{(\w*)((?:[.[][^{}!:]*)?)(?:![rsa])?(?::([^{}]*))?\}/g;
const NUMERIC_FORMAT = /[diouxXeEfFgG]$/;

function unescaped(text: string): string {
  return text.replace(ESCAPE, (whole, byte?: string, unit?: string, octal?: string, letter?: string) => {
    if (letter !== undefined) return ESCAPES[letter] ?? whole;
    return String.fromCharCode(octal ? Number.parseInt(octal, 8) : Number.parseInt(byte ?? unit ?? '', 16));
  });
}

export function isString({ tree }: Context, node: number): boolean {
  return tree.type(node) === 'string' || tree.type(node) === 'concatenated_string';
}

/** Literal text, and the nodes of the interpolations between. */
function piecesOf(context: Context, node: number): (string | number)[] {
  const { tree } = context;
  const pieces: (string | number)[] = [];
  for (const string of tree.type(node) === 'string' ? [node] : context.parts(node)) {
    const prefix = tree.text(tree.firstChild(string));
    for (const child of tree.children(string)) {
      if (tree.type(child) === 'interpolation') pieces.push(child);
      if (tree.type(child) !== 'string_content') continue;
      let text = tree.text(child).replaceAll('\r\n', '\n');
      if (/[ft]/i.test(prefix)) text = text.replace(/([{}])\1/g, '$1');
      if (!/r/i.test(prefix)) text = unescaped(text);
      pieces.push(typeof pieces.at(-1) === 'string' ? pieces.pop() + text : text);
    }
  }
  return pieces;
}

/** The text of a string literal that interpolates nothing. */
export function literalText(context: Context, node: number): string | undefined {
  const inner = context.bare(node);
  if (!isString(context, inner)) return undefined;
  const [first = '', ...others] = piecesOf(context, inner);
  return typeof first === 'string' && others.length === 0 ? first : undefined;
}

/** The literal text that a string built here, or in a variable that is assigned once, starts with. */
export function knownPrefix(context: Context, node: number): string {
  const { tree } = context;
  let first = context.bare(context.definition(node));
  let slot = /$/;
  while (tree.type(first) === 'binary_operator') {
    if (tree.text(tree.field(first, 'operator')) === '%') slot = /%/;
    first = context.bare(tree.field(first, 'left'));
  }
  const callee = tree.field(first, 'function');
  if (tree.text(tree.field(callee, 'attribute')) === 'format') [first, slot] = [tree.field(callee, 'object'), /\{/];
  const [text] = isString(context, first) ? piecesOf(context, first) : [];
  return typeof text === 'string' ? (text.split(slot)[0] ?? '') : '';
}

/** A numeric format refuses text. */
function formatted({ b }: Context, value: Value, format: string, at: number): Value {
  return NUMERIC_FORMAT.test(format) ? b.call(b.name('float', at), [value], at) : value;
}

export function lowerString(context: Context, node: number): Value {
  const { tree, b } = context;
  const pieces = piecesOf(context, node);
  if (pieces.every((piece) => typeof piece === 'string')) return b.constant(pieces.join(''), node);
  const parts = pieces.map((piece) => {
    if (typeof piece === 'string') return b.constant(piece, node);
    const format = tree.text(tree.field(piece, 'format_specifier'));
    return formatted(context, context.expression(tree.field(piece, 'expression')), format, piece);
  });
  return b.concat(parts, node);
}

function fill(context: Context, text: string, slots: RegExp, at: number, slot: (match: string[]) => Value): Value {
  const { b } = context;
  const parts: Value[] = [];
  let end = 0;
  for (const match of text.matchAll(slots)) {
    if (match.index > end) parts.push(b.constant(text.slice(end, match.index), at));
    parts.push(slot(match));
    end = match.index + match[0].length;
  }
  if (end < text.length) parts.push(b.constant(text.slice(end), at));
  return b.concat(parts, at);
}

/** `'literal' % operand` */
export function lowerPercentFormat(context: Context, text: string, operandNode: number, at: number): Value {
  const { tree, b } = context;
  const operand = context.bare(operandNode);
  const items = tree.type(operand) === 'tuple' ? context.parts(operand) : [];
  const listed = items.length > 0 && items.every((item) => tree.type(item) !== 'list_splat');
  const values = listed ? items.map((item) => context.expression(item)) : [context.expression(operand)];
  const [whole = NO_NODE] = values;
  const isSingle = [...text.matchAll(PERCENT_SLOT)].filter((match) => match[2] !== '%').length === 1;
  let next = 0;
  return fill(context, text, PERCENT_SLOT, at, ([, name, format = '']) => {
    if (format === '%') return b.constant('%', at);
    if (name !== undefined) return formatted(context, b.load(whole, name, at), format, at);
    const position = next++;
    const value = listed || isSingle ? values[position] : b.load(whole, String(position), at);
    return formatted(context, value ?? b.unknown([], at), format, at);
  });
}

/** `'literal'.format(…)` */
export function lowerBraceFormat(context: Context, text: string, argumentNodes: number[], at: number): Value {
  const { tree, b } = context;
  const given = new Map<string, Value>();
  const lists: Value[] = [];
  const maps: Value[] = [];
  argumentNodes.forEach((node, position) => {
    const type = tree.type(node);
    if (type === 'list_splat') lists.push(context.expression(tree.firstChild(node)));
    else if (type === 'dictionary_splat') maps.push(context.expression(tree.firstChild(node)));
    else if (type !== 'keyword_argument') given.set(String(position), context.expression(node));
    else given.set(tree.text(tree.field(node, 'name')), context.expression(tree.field(node, 'value')));
  });
  const splatted = (key: string): Value[] =>
    /^\d/.test(key) ? lists.map((list) => b.element(list, at)) : maps.map((map) => b.load(map, key, at));
  let next = 0;
  return fill(context, text, BRACE_SLOT, at, ([whole = '', name, members = '', format = '']) => {
    if (name === undefined) return b.constant(whole.slice(1), at);
    const key = name || String(next++);
    let value = given.get(key) ?? b.unknown(splatted(key), at);
    for (const member of members.match(/[^.[\]]+/g) ?? []) value = b.load(value, member, at);
    return formatted(context, value, format, at);
  });
}
