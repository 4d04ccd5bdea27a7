// Strings and arrays.
import type { Value } from '../../ir/instructions.ts';
import { NO_NODE } from '../syntax-tree.ts';
import { actionNamed, callable, callablePair } from './callables.ts';
import type { Context } from './context.ts';
import { decodeDoubleQuoted, isStringPiece, literalKey, stringOf } from './syntax.ts';

export function lowerString(cx: Context, node: number): Value {
  const { b, tree } = cx;
  const text = stringOf(tree, node);
  if (text !== undefined) return actionNamed(cx, text, node) ?? b.constant(text, node);
  const body = tree.field(node, 'value');
  if (tree.type(node) === 'nowdoc') return b.constant(tree.text(body).replace(/^\r?\n/, ''), node);
  const parts: Value[] = [];
  let literal = '';
  let end = -1;
  const flush = (): void => {
    if (literal) parts.push(b.constant(decodeDoubleQuoted(literal), node));
    literal = '';
  };
  for (const part of tree.children(tree.type(node) === 'heredoc' ? body : node)) {
    // The line breaks of a heredoc lie between its nodes.
    if (end >= 0 && tree.source.slice(end, tree.start(part)).includes('\n')) literal += '\n';
    end = tree.end(part);
    if (isStringPiece(tree.type(part))) literal += tree.text(part);
    else {
      flush();
      parts.push(cx.expression(part));
    }
  }
  flush();
  return b.concat(parts, node);
}

export function lowerArray(cx: Context, node: number): Value {
  const { b, tree } = cx;
  const method = callablePair(cx, node, false);
  if (method !== undefined) return method;
  const elements = tree.children(node);
  const array = tree.hasToken(elements[0] ?? NO_NODE, '=>') ? b.object(node) : b.list([], node);
  for (const element of elements) {
    const [first = NO_NODE, second] = tree.children(element);
    if (tree.type(first) === 'variadic_unpacking') b.spread(array, cx.expression(tree.firstChild(first)), element);
    else if (second === undefined) b.append(array, cx.expression(first), element);
    else {
      const key = literalKey(tree, first);
      if (key === undefined) b.storeIndex(array, cx.expression(first), cx.expression(second), element);
      else b.store(array, key, key.endsWith('callback') ? callable(cx, second) : cx.expression(second), element);
    }
  }
  return array;
}

export function loadEntry(cx: Context, array: Value, index: number, at: number): Value {
  const { b, tree } = cx;
  if (index === NO_NODE) return b.element(array, at);
  const key = literalKey(tree, index);
  return key === undefined ? b.loadIndex(array, cx.expression(index), at) : b.load(array, key, at);
}

export function storeEntry(cx: Context, array: Value, index: number, value: Value, at: number): void {
  const { b, tree } = cx;
  const key = literalKey(tree, index);
  if (index === NO_NODE) b.append(array, value, at);
  else if (key === undefined) b.storeIndex(array, cx.expression(index), value, at);
  else b.store(array, key, value, at);
}
