// Everything that can stand on the left of `=`, after `for` or `as`, or after `del`.
import { NONE, type Value } from '../../ir/instructions.ts';
import { NO_NODE } from '../syntax-tree.ts';
import type { Context } from './context.ts';
import { literalText } from './strings.ts';
import { lowerType } from './types.ts';

const SEQUENCES = new Set(['pattern_list', 'tuple_pattern', 'list_pattern', 'expression_list', 'tuple', 'list']);

const isStarred = ({ tree }: Context, node: number): boolean => tree.type(node).startsWith('list_splat');

/** The key that a string or whole number spells. */
export function literalKey(context: Context, node: number): string | undefined {
  return context.tree.type(node) === 'integer' ? context.tree.text(node) : literalText(context, node);
}

export function storeItem(context: Context, object: Value, keyNode: number, value: Value, at: number): void {
  const { tree, b } = context;
  const key = literalKey(context, keyNode);
  if (key !== undefined) b.store(object, key, value, at);
  else if (tree.type(keyNode) === 'slice') b.spread(object, value, at);
  else b.storeIndex(object, context.expression(keyNode), value, at);
}

/** The items of a sequence from `start` on, as a new list. */
export function restOf({ b }: Context, sequence: Value, start: number, at: number): Value {
  return b.invoke(sequence, '__getslice__', [b.constant(start, at)], at);
}

function unpack(context: Context, targets: number[], value: Value, at: number): void {
  const { b } = context;
  const star = targets.findIndex((target) => isStarred(context, target));
  const items = targets.map((target, position) => {
    if (star < 0 || position < star) return b.load(value, String(position), target);
    return position === star ? restOf(context, value, position, target) : b.element(value, target);
  });
  for (const [position, target] of targets.entries()) assign(context, target, items[position] ?? NONE, at);
}

export function assign(context: Context, target: number, value: Value, at: number): void {
  const { tree, b } = context;
  const type = tree.type(target);
  if (type === 'identifier') context.write(tree.text(target), value, at);
  else if (type === 'attribute') {
    b.store(context.expression(tree.field(target, 'object')), tree.text(tree.field(target, 'attribute')), value, at);
  } else if (type === 'subscript') {
    storeItem(context, context.expression(tree.field(target, 'value')), tree.field(target, 'subscript'), value, at);
  } else if (target !== NO_NODE) {
    b.descend(target, () => {
      const parts = context.parts(target);
      const isParenthesised = type === 'tuple_pattern' && !tree.hasToken(target, ',');
      if (SEQUENCES.has(type) && !isParenthesised) unpack(context, parts, value, at);
      else assign(context, parts[0] ?? NO_NODE, value, at);
      return undefined;
    });
  }
}

/** `a, *b = x, y, z` pairs its sides directly, which keeps each value apart. */
function assignPairwise(context: Context, left: number, right: number, at: number): boolean {
  const { tree, b } = context;
  if (!SEQUENCES.has(tree.type(left)) || !SEQUENCES.has(tree.type(right))) return false;
  const [targets, items] = [context.parts(left), context.parts(right)];
  const star = targets.findIndex((target) => isStarred(context, target));
  const extra = items.length - targets.length;
  if (targets.length < 2 || items.some((item) => isStarred(context, item))) return false;
  if (star < 0 ? extra !== 0 : extra < -1) return false;
  const values = items.map((item) => context.expression(item));
  if (star >= 0) values.splice(star, 0, b.list(values.splice(star, extra + 1), right));
  for (const [position, target] of targets.entries()) assign(context, target, values[position] ?? NONE, at);
  return true;
}

export function lowerAssignment(context: Context, node: number): void {
  const { tree, b } = context;
  const targets: number[] = [];
  let right = node;
  for (; tree.type(right) === 'assignment'; right = tree.field(right, 'right')) targets.push(tree.field(right, 'left'));
  const [first = NO_NODE] = targets;
  const hint = tree.field(node, 'type');
  const type = lowerType(context, hint);
  if (hint !== NO_NODE && tree.type(first) === 'identifier') {
    const isStatic = /^(\w+\.)?ClassVar\b/.test(tree.text(hint));
    context.frame.classBody?.fields.push({ name: tree.text(first), type, annotations: [], static: isStatic });
  }
  if (right === NO_NODE || (targets.length === 1 && assignPairwise(context, first, right, node))) return;
  const value = b.typed(context.expression(right), type, node);
  for (const target of targets) assign(context, target, value, node);
}

export function lowerDelete(context: Context, node: number): void {
  const { tree, b } = context;
  const [operand = NO_NODE] = context.parts(node);
  for (const target of SEQUENCES.has(tree.type(operand)) ? context.parts(operand) : [operand]) {
    const key = tree.field(target, 'subscript');
    if (key === NO_NODE) assign(context, target, b.constant(null, target), target);
    else b.invoke(context.expression(tree.field(target, 'value')), '__delitem__', [context.expression(key)], target);
  }
}
