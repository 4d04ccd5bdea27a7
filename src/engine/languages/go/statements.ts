import { NO_NODE } from '../syntax-tree.ts';
import { assign, bind, passedValue, valuesFor } from './assignments.ts';
import { lowerFor, lowerIf, lowerSelect, lowerSwitch, lowerTypeSwitch } from './branches.ts';
import { prepareCall } from './calls.ts';
import type { Context } from './context.ts';
import { lowerTypes, lowerVariables } from './declarations.ts';
import { binaryOperator } from './expressions.ts';
import { lowerReturn } from './functions.ts';

const gotoLabel = (name: string): string => `goto ${name}`;

/** A forward `goto` leaves a block that ends at its label. A backward one is not followed. */
export function lowerStatements(cx: Context, owner: number): void {
  const { b, tree } = cx;
  const nodes = tree.children(tree.childOfType(owner, 'statement_list'));
  const upTo = (end: number): void => {
    let start = Math.max(end - 1, 0);
    while (start > 0 && tree.type(nodes[start] as number) !== 'labeled_statement') start--;
    if (start > 0) {
      const label = tree.field(nodes[start] as number, 'label');
      b.descend(label, () => void b.labelled(gotoLabel(tree.text(label)), () => upTo(start)));
    }
    for (const node of nodes.slice(start, end)) lowerStatement(cx, node);
  };
  upTo(nodes.length);
}

export function lowerStatement(cx: Context, node: number, label?: string): void {
  if (node !== NO_NODE) cx.b.descend(node, () => void statement(cx, node, label));
}

function assignment(cx: Context, node: number): void {
  const { b, tree } = cx;
  const left = tree.children(tree.field(node, 'left'));
  const rightNode = tree.field(node, 'right');
  const right = tree.type(rightNode) === 'expression_list' ? tree.children(rightNode) : [rightNode];
  const operator = tree.type(tree.field(node, 'operator')).slice(0, -1);
  if (operator === '') {
    bind(cx, node, left, valuesFor(cx, right, left.length), right);
    return;
  }
  const [target = NO_NODE] = left;
  const value = b.binary(binaryOperator(operator), cx.expression(target), cx.expression(right[0] ?? NO_NODE), node);
  assign(cx, target, value, node);
}

function later(cx: Context, node: number): void {
  const { tree, frame } = cx;
  const callNode = tree.firstChild(node);
  if (tree.type(callNode) !== 'call_expression') return;
  const call = prepareCall(cx, callNode);
  // A goroutine runs now, and again at the end, as it also sees what this function does after starting it.
  if (tree.type(node) === 'go_statement') call();
  frame.deferred?.push(call);
}

const compound = new Map<string, (cx: Context, node: number, label: string | undefined) => void>([
  ['block', lowerStatements],
  ['if_statement', lowerIf],
  ['for_statement', lowerFor],
  ['expression_switch_statement', lowerSwitch],
  ['type_switch_statement', lowerTypeSwitch],
  ['select_statement', lowerSelect],
]);

function statement(cx: Context, node: number, label: string | undefined): void {
  const { b, tree } = cx;
  const type = tree.type(node);
  const first = tree.firstChild(node);
  switch (type) {
    case 'expression_statement':
      cx.expression(first);
      break;
    case 'short_var_declaration':
    case 'assignment_statement':
    case 'receive_statement':
      assignment(cx, node);
      break;
    case 'inc_statement':
    case 'dec_statement':
      assign(
        cx,
        first,
        b.binary(type === 'inc_statement' ? '+' : '-', cx.expression(first), b.constant(1, node), node),
        node,
      );
      break;
    case 'send_statement':
      b.append(cx.expression(tree.field(node, 'channel')), passedValue(cx, tree.field(node, 'value')), node);
      break;
    case 'var_declaration':
    case 'const_declaration':
      lowerVariables(cx, node);
      break;
    case 'type_declaration':
      lowerTypes(cx, node);
      break;
    case 'return_statement':
      lowerReturn(cx, node);
      break;
    case 'defer_statement':
    case 'go_statement':
      later(cx, node);
      break;
    case 'labeled_statement':
      lowerStatement(cx, tree.children(node)[1] ?? NO_NODE, tree.text(first));
      break;
    case 'break_statement':
      b.break(tree.text(first) || 1);
      break;
    case 'continue_statement':
      b.continue(tree.text(first) || 1);
      break;
    case 'goto_statement':
      b.break(gotoLabel(tree.text(first)));
      break;
    default: {
      const lower = compound.get(type);
      if (lower) b.scoped(() => lower(cx, node, label));
      else for (const child of tree.children(node)) lowerStatement(cx, child);
    }
  }
}
