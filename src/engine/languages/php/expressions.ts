import type { Value } from '../../ir/instructions.ts';
import { lowerChain } from '../left-chain.ts';
import { NO_NODE } from '../syntax-tree.ts';
import { lowerAssignment } from './assignments.ts';
import { functionCall, lowerArguments, methodCall, scopedCall } from './calls.ts';
import { lowerClass } from './classes.ts';
import { type Context, construct, symbol } from './context.ts';
import { lowerFunction } from './functions.ts';
import { lowerInclude } from './includes.ts';
import {
  augmentedAssignment,
  binary,
  conditional,
  match,
  prefixTested,
  unary,
  update,
  wholeBinary,
} from './operators.ts';
import { globalAt, inputAt } from './survey.ts';
import { isName, numberOf, partsOf, sequenceOf } from './syntax.ts';
import { cast, classValue, ownClass } from './types.ts';
import { loadEntry, lowerArray, lowerString } from './values.ts';
import { dynamicVariables, readGlobal, readVariable } from './variables.ts';

function leftOperand(cx: Context, node: number): number {
  const { tree } = cx;
  switch (tree.type(node)) {
    case 'binary_expression':
      return tree.type(tree.field(node, 'operator')) === '.' || prefixTested(cx, node)
        ? NO_NODE
        : tree.field(node, 'left');
    case 'member_access_expression':
    case 'nullsafe_member_access_expression':
    case 'member_call_expression':
    case 'nullsafe_member_call_expression':
      return tree.field(node, 'object');
    case 'subscript_expression':
      return inputAt(tree, node) || globalAt(tree, node) ? NO_NODE : tree.firstChild(node);
    case 'parenthesized_expression':
    case 'error_suppression_expression':
    case 'by_ref':
      return tree.firstChild(node);
    default:
      return NO_NODE;
  }
}

const steps = { leftOperand, primary, extend };

export function lowerExpression(cx: Context, node: number): Value {
  return cx.b.descend(node, () => lowerChain(cx, node, steps));
}

function extend(cx: Context, left: Value, node: number): Value {
  const { b, tree } = cx;
  switch (tree.type(node)) {
    case 'binary_expression':
      return binary(cx, left, node);
    case 'member_access_expression':
    case 'nullsafe_member_access_expression': {
      const name = tree.field(node, 'name');
      return tree.type(name) === 'name'
        ? b.load(left, tree.text(name), node)
        : b.loadIndex(left, cx.expression(name), node);
    }
    case 'member_call_expression':
    case 'nullsafe_member_call_expression':
      return methodCall(cx, left, node);
    case 'subscript_expression':
      return loadEntry(cx, left, tree.children(node)[1] ?? NO_NODE, node);
    default:
      return left;
  }
}

export function echo(cx: Context, statement: number): Value {
  const { b, tree } = cx;
  for (const node of sequenceOf(tree, tree.firstChild(statement))) {
    const value = cx.expression(node);
    const before = cx.file.page.before.get(node);
    if (tree.type(node) === 'string') continue;
    construct(cx, 'echo', [before ? b.concat([b.constant(before, node), value], node) : value], statement);
  }
  return b.constant(1, statement);
}

function constantNamed(cx: Context, node: number): Value {
  const name = cx.tree.text(node).toLowerCase();
  if (name === 'die' || name === 'exit') return construct(cx, 'exit', [], node);
  if (name === 'php_eol') return cx.b.constant('\n', node);
  if (name === 'directory_separator') return cx.b.constant('/', node);
  return name === '__class__' ? ownClass(cx, node) : symbol(cx, 'const', node);
}

function creation(cx: Context, node: number): Value {
  const { b, tree } = cx;
  const target = tree.firstChild(node);
  const isAnonymous = tree.type(target) === 'anonymous_class';
  const type = isAnonymous ? lowerClass(cx, target, '') : classValue(cx, target);
  // Text after `new` names the class to make.
  if (!isAnonymous && !isName(tree.type(target))) construct(cx, 'call_user_func', [type], node);
  return b.construct(type, lowerArguments(cx, tree.childOfType(isAnonymous ? target : node, 'arguments')), node);
}

function classConstant(cx: Context, node: number): Value {
  const [scope = NO_NODE, name = NO_NODE] = cx.tree.children(node);
  const owner = classValue(cx, scope);
  return cx.tree.text(name) === 'class' ? owner : cx.b.load(owner, cx.tree.text(name), node);
}

function lowerYield(cx: Context, node: number): Value {
  const { b, tree } = cx;
  const operand = tree.firstChild(node);
  const isOne = tree.type(operand) === 'array_element_initializer';
  const value = cx.expression(isOne ? (tree.children(operand).at(-1) ?? NO_NODE) : operand);
  b.yield(isOne ? value : b.element(value, node), node);
  return b.unknown([], node);
}

function dynamicVariable(cx: Context, node: number): Value {
  const { b, tree } = cx;
  const inner = tree.firstChild(node);
  if (tree.type(inner) === 'name') return readVariable(cx, `$${tree.text(inner)}`, node);
  return b.loadIndex(dynamicVariables(cx, node), cx.expression(inner), node);
}

function namedEntry(cx: Context, node: number): Value {
  const input = inputAt(cx.tree, node);
  return input ? readVariable(cx, input.name, node) : readGlobal(cx, globalAt(cx.tree, node) ?? '', node);
}

type Lowering = (cx: Context, node: number) => Value;

const lowerings: Record<string, Lowering> = {
  variable_name: (cx, node) => readVariable(cx, cx.tree.text(node), node),
  dynamic_variable_name: dynamicVariable,
  subscript_expression: namedEntry,
  name: constantNamed,
  qualified_name: constantNamed,
  relative_name: constantNamed,
  null: ({ b }, node) => b.constant(null, node),
  boolean: ({ b, tree }, node) => b.constant(tree.text(node).toLowerCase() === 'true', node),
  integer: ({ b, tree }, node) => b.constant(numberOf(tree, node), node),
  float: ({ b, tree }, node) => b.constant(numberOf(tree, node), node),
  string: lowerString,
  encapsed_string: lowerString,
  heredoc: lowerString,
  nowdoc: lowerString,
  shell_command_expression: (cx, node) => construct(cx, 'shell_exec', [lowerString(cx, node)], node),
  array_creation_expression: lowerArray,
  binary_expression: wholeBinary,
  unary_op_expression: unary,
  update_expression: update,
  conditional_expression: conditional,
  match_expression: match,
  assignment_expression: lowerAssignment,
  reference_assignment_expression: lowerAssignment,
  augmented_assignment_expression: augmentedAssignment,
  cast_expression: (cx, node) =>
    cast(cx, cx.tree.text(cx.tree.field(node, 'type')), cx.expression(cx.tree.field(node, 'value')), node),
  clone_expression: (cx, node) => cx.b.copy(cx.expression(cx.tree.firstChild(node)), node),
  function_call_expression: functionCall,
  scoped_call_expression: scopedCall,
  object_creation_expression: creation,
  class_constant_access_expression: classConstant,
  scoped_property_access_expression: (cx, node) =>
    cx.b.load(classValue(cx, cx.tree.field(node, 'scope')), cx.tree.text(cx.tree.field(node, 'name')), node),
  anonymous_function: (cx, node) => cx.b.closure(lowerFunction(cx, node), node),
  arrow_function: (cx, node) => cx.b.closure(lowerFunction(cx, node), node),
  include_expression: lowerInclude,
  include_once_expression: lowerInclude,
  require_expression: lowerInclude,
  require_once_expression: lowerInclude,
  print_intrinsic: echo,
  yield_expression: lowerYield,
  throw_expression: (cx, node) => {
    cx.b.throw(cx.expression(cx.tree.firstChild(node)));
    return cx.b.unknown([], node);
  },
};

function primary(cx: Context, node: number): Value {
  const { b, tree } = cx;
  const lower = lowerings[tree.type(node)];
  if (lower) return lower(cx, node);
  const parts = tree.type(node) === 'sequence_expression' ? sequenceOf(tree, node) : partsOf(tree, node);
  return b.unknown(parts.map(cx.expression), node);
}
