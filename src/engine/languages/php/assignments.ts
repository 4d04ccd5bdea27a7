import type { Value } from '../../ir/instructions.ts';
import { NO_NODE } from '../syntax-tree.ts';
import { callable } from './callables.ts';
import type { Context } from './context.ts';
import { SESSION } from './names.ts';
import { globalAt, inputAt } from './survey.ts';
import { classValue } from './types.ts';
import { loadEntry, storeEntry } from './values.ts';
import { dynamicVariables, extractVariables, variableOf, writeShared, writeVariable } from './variables.ts';

const BLANK = /^(''|""|\[\s*\]|array\s*\(\s*\)|null|false|0)$/i;

/** The array that an entry is written into. PHP makes the inner arrays of `$a[x][y] = v` as it goes. */
function arrayToWrite(cx: Context, node: number): Value {
  const { b, tree } = cx;
  if (tree.type(node) !== 'subscript_expression' || globalAt(tree, node)) return cx.expression(node);
  return b.descend(node, () => {
    const [base = NO_NODE, index = NO_NODE] = tree.children(node);
    const outer = arrayToWrite(cx, base);
    const inner = b.either([loadEntry(cx, outer, index, node), b.object(node)], node);
    storeEntry(cx, outer, index, inner, node);
    return inner;
  });
}

function destructure(cx: Context, pattern: number, array: Value, at: number): void {
  const { b, tree } = cx;
  const tokens = tree.allChildren(pattern).flatMap((child) => {
    return tree.type(child) === 'array_element_initializer' ? tree.allChildren(child) : child;
  });
  let position = 0;
  tokens.forEach((token, i) => {
    if (tree.type(token) === ',') position++;
    if (!tree.isNamed(token) || tree.type(tokens[i + 1] ?? NO_NODE) === '=>') return;
    const isKeyed = tree.type(tokens[i - 1] ?? NO_NODE) === '=>';
    const entry = isKeyed ? loadEntry(cx, array, tokens[i - 2] as number, token) : b.load(array, `${position}`, token);
    b.descend(token, () => void assign(cx, token, entry, at));
  });
}

function assignEntry(cx: Context, target: number, value: Value, at: number): void {
  const { b, tree } = cx;
  const global = globalAt(tree, target);
  const input = inputAt(tree, target);
  const [base = NO_NODE, index = NO_NODE] = tree.children(target);
  if (input) b.write(variableOf(cx, cx.frame, input.name), value, at);
  if (input?.array === SESSION) b.store(b.import(SESSION, at), input.name, value, at);
  if (global) writeShared(cx, global, value, at);
  else storeEntry(cx, arrayToWrite(cx, base), index, value, at);
}

export function assign(cx: Context, target: number, value: Value, at: number): void {
  const { b, tree } = cx;
  const name = tree.field(target, 'name');
  switch (tree.type(target)) {
    case 'variable_name':
      writeVariable(cx, tree.text(target), value, at);
      break;
    case 'by_ref':
      assign(cx, tree.firstChild(target), value, at);
      break;
    case 'subscript_expression':
      assignEntry(cx, target, value, at);
      break;
    case 'member_access_expression':
    case 'nullsafe_member_access_expression': {
      const object = cx.expression(tree.field(target, 'object'));
      if (tree.type(name) === 'name') b.store(object, tree.text(name), value, at);
      else b.storeIndex(object, cx.expression(name), value, at);
      break;
    }
    case 'scoped_property_access_expression':
      b.store(classValue(cx, tree.field(target, 'scope')), tree.text(name), value, at);
      break;
    case 'list_literal':
    case 'array_creation_expression':
      destructure(cx, target, value, at);
      break;
    case 'dynamic_variable_name': {
      const variables = dynamicVariables(cx, target);
      b.storeIndex(variables, cx.expression(tree.firstChild(target)), value, at);
      extractVariables(cx, variables, at);
    }
  }
}

export function lowerAssignment(cx: Context, node: number): Value {
  const { b, tree, frame } = cx;
  const [left, right] = [tree.field(node, 'left'), tree.field(node, 'right')];
  const name = tree.type(left) === 'variable_name' ? tree.text(left) : '';
  const source = tree.type(right) === 'variable_name' ? tree.text(right) : '';
  if (name && source && source !== '$this' && tree.type(node) === 'reference_assignment_expression') {
    const value = cx.expression(right);
    const variable = variableOf(cx, frame, source);
    b.write(variable, value, node);
    frame.variables.set(name, variable);
    return value;
  }
  const given = frame.survey.called.has(name) ? callable(cx, right) : cx.expression(right);
  // Arrays are copied and objects are not; a copy shows only when one side is later changed in place.
  const isCopied = source && (frame.survey.mutated.has(name) || frame.survey.mutated.has(source));
  const value = isCopied ? b.copy(given, node) : given;
  assign(cx, left, value, node);
  if (name && !frame.outer && tree.end(right) - tree.start(right) < 12 && BLANK.test(tree.text(right))) {
    cx.blank.add(name);
  }
  return value;
}
