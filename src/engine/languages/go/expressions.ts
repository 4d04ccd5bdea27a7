import { type BinaryOperator, NONE, type Value } from '../../ir/instructions.ts';
import { lowerChain } from '../left-chain.ts';
import { NO_NODE } from '../syntax-tree.ts';
import { addressOf, POINTEE } from './assignments.ts';
import { calleeOf, conversion, lowerArguments, plainCall } from './calls.ts';
import { compositeLiteral } from './composites.ts';
import { type Context, identifier } from './context.ts';
import { lowerFunction } from './functions.ts';
import { literalKey, literalOf } from './literals.ts';
import { lowerType } from './types.ts';

const plainOperators = new Set(['+', '-', '*', '/', '%', '==', '!=', '<', '<=', '>', '>=']);

export function binaryOperator(token: string): BinaryOperator {
  return plainOperators.has(token) ? (token as BinaryOperator) : 'bitwise';
}

function leftOperand(cx: Context, node: number): number {
  const { tree } = cx;
  switch (tree.type(node)) {
    case 'binary_expression':
      return tree.field(node, 'left');
    case 'parenthesized_expression':
      return tree.firstChild(node);
    case 'selector_expression':
    case 'index_expression':
    case 'slice_expression':
    case 'type_assertion_expression':
      return tree.field(node, 'operand');
    case 'call_expression': {
      const callee = calleeOf(cx, node);
      return tree.type(callee) === 'selector_expression' ? tree.field(callee, 'operand') : NO_NODE;
    }
    default:
      return NO_NODE;
  }
}

const steps = { leftOperand, primary, extend };

export function lowerExpression(cx: Context, node: number): Value {
  return cx.b.descend(node, () => lowerChain(cx, node, steps));
}

function isCondition({ tree }: Context, node: number): boolean {
  const parent = tree.parent(node);
  return tree.type(parent) === 'if_statement' || ['!', '&&', '||'].includes(tree.type(tree.field(parent, 'operator')));
}

function extend(cx: Context, left: Value, node: number): Value {
  const { b, tree } = cx;
  switch (tree.type(node)) {
    case 'binary_expression': {
      const operator = tree.type(tree.field(node, 'operator'));
      const right = (): Value => cx.expression(tree.field(node, 'right'));
      if (operator === '&&' || operator === '||') return b.logical(operator === '&&' ? 'and' : 'or', left, right, node);
      return b.binary(binaryOperator(operator), left, right(), node);
    }
    case 'selector_expression':
      return b.load(left, tree.text(tree.field(node, 'field')), node);
    case 'index_expression': {
      const index = tree.field(node, 'index');
      const key = literalKey(tree, index);
      if (key !== undefined) return b.load(left, key, node);
      // A map of booleans is Go's set.
      if (isCondition(cx, node)) return b.binary('in', cx.expression(index), left, node);
      return b.loadIndex(left, cx.expression(index), node);
    }
    case 'slice_expression': {
      const [start, end] = [tree.field(node, 'start'), tree.field(node, 'end')];
      if (start === NO_NODE && end === NO_NODE) return left;
      const from = start === NO_NODE ? b.constant(0, node) : cx.expression(start);
      return b.call(b.name('<slice>', node), end === NO_NODE ? [left, from] : [left, from, cx.expression(end)], node);
    }
    case 'type_assertion_expression':
      return b.typed(left, lowerType(cx, tree.field(node, 'type')), node);
    case 'call_expression':
      return b.invoke(left, tree.text(tree.field(calleeOf(cx, node), 'field')), lowerArguments(cx, node), node);
    default:
      return left;
  }
}

function unary(cx: Context, node: number): Value {
  const { b, tree } = cx;
  const operator = tree.type(tree.field(node, 'operator'));
  if (operator === '&') return addressOf(cx, node);
  const operand = cx.expression(tree.field(node, 'operand'));
  if (operator === '!') return b.unary('not', operand, node);
  if (operator === '-') return b.unary('negate', operand, node);
  if (operator === '^') return b.binary('bitwise', operand, operand, node);
  if (operator === '<-') return b.element(operand, node);
  // Only a file that writes through pointers pays for reading such a write back.
  if (operator === '*' && cx.writesThroughPointers) return b.either([operand, b.load(operand, POINTEE, node)], node);
  return operand;
}

function primary(cx: Context, node: number): Value {
  const { b, tree } = cx;
  switch (tree.type(node)) {
    case 'identifier':
      return identifier(cx, node);
    case 'iota':
      return b.constant(cx.iota, node);
    case 'call_expression':
      return plainCall(cx, node);
    case 'unary_expression':
      return unary(cx, node);
    case 'composite_literal':
      return compositeLiteral(cx, tree.field(node, 'type'), tree.field(node, 'body'), node);
    case 'func_literal':
      return b.closure(lowerFunction(cx, node), node);
    case 'type_conversion_expression':
      return conversion(cx, node);
    case 'type_instantiation_expression':
      return primary(cx, tree.field(node, 'type'));
  }
  const literal = literalOf(tree, node);
  if (literal !== undefined) return b.constant(literal, node);
  const type = tree.type(node).includes('type') ? lowerType(cx, node) : NONE;
  return type === NONE ? b.unknown(tree.children(node).map(cx.expression), node) : type;
}
