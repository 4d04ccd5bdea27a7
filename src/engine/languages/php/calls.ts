// Calls, and the built-in functions that act on the caller's variables.
import { CONSTRUCTOR, type Value } from '../../ir/instructions.ts';
import { NO_NODE } from '../syntax-tree.ts';
import { assign } from './assignments.ts';
import { callable, callbackPosition } from './callables.ts';
import { type Context, construct, symbol } from './context.ts';
import { documentedAnnotations } from './docblocks.ts';
import { sharedKey } from './names.ts';
import { inputAt } from './survey.ts';
import { argumentNodes, calledName, isName, literalKey, stringOf } from './syntax.ts';
import { cast, classValue } from './types.ts';
import { extractVariables, readVariable, writeShared } from './variables.ts';

/** The field of an argument that holds what the callee wrote to its reference parameter. */
export const REFERENT = '&';

/** PHP has no literal for patterns: these functions take one as text with delimiters. */
const TAKES_PATTERN = /^preg_(match|replace|split|grep)/;

const MAPS = /^(array_map|array_walk|map_deep)$/;

/** Gives a function that is passed by name a call of its own, so that the model of `'intval'` applies. */
function wrapCallback({ b, tree }: Context, args: Value[], position: number, call: number): void {
  const node = argumentNodes(tree, call)[position] ?? NO_NODE;
  const name = /^\\?(\w+)$/.exec(stringOf(tree, node) ?? '')?.[1];
  if (!name) return;
  const wrapper = b.function({ parameters: [{ name: 'item', at: node }] }, node, (items) => {
    b.return(b.call(b.name(`function ${name}`, node), items, node));
  });
  args[position] = b.closure(wrapper, node);
}

export function lowerArguments(cx: Context, list: number, callback?: number): Value[] {
  const { b, tree } = cx;
  return tree.children(list).map((argument, position) => {
    const node = tree.children(argument).at(-1) ?? NO_NODE;
    if (tree.type(node) === 'variadic_unpacking') return b.splat(cx.expression(tree.firstChild(node)), node);
    const value = position === callback ? callable(cx, node) : cx.expression(node);
    const name = tree.field(argument, 'name');
    return name === NO_NODE ? value : b.keyword(tree.text(name), value, argument);
  });
}

/** Makes a call, with an object for each reference parameter that the file declares to write into. */
function withArguments(cx: Context, call: number, name: string, make: (args: Value[]) => Value): Value {
  const { b, tree } = cx;
  const isFunction = tree.type(call) === 'function_call_expression';
  const args = lowerArguments(cx, tree.field(call, 'arguments'), isFunction ? callbackPosition(name) : undefined);
  if (isFunction && TAKES_PATTERN.test(name) && args[0] !== undefined)
    args[0] = construct(cx, '<pattern>', [args[0]], call);
  if (isFunction && MAPS.test(name)) wrapCallback(cx, args, callbackPosition(name) ?? 0, call);
  const boxes = (cx.file.references.get(name.toLowerCase()) ?? []).flatMap((position) => {
    const [node = NO_NODE, before] = [argumentNodes(tree, call)[position], args[position]];
    if (before === undefined || tree.type(node) !== 'variable_name') return [];
    const box = b.object(node);
    args[position] = b.either([before, box], node);
    return { node, box, before: cx.expression(node) };
  });
  const result = make(args);
  for (const { node, box, before } of boxes)
    assign(cx, node, b.either([before, b.load(box, REFERENT, node)], node), node);
  return result;
}

const isReference = ({ tree }: Context, call: number): boolean =>
  tree.type(tree.firstChild(tree.field(call, 'arguments'))) === 'variadic_placeholder';

function isSet(cx: Context, node: number): Value {
  const { b, tree } = cx;
  const [base = NO_NODE, index = NO_NODE] = tree.type(node) === 'subscript_expression' ? tree.children(node) : [];
  if (index !== NO_NODE && literalKey(tree, index) === undefined && !inputAt(tree, node)) {
    return b.binary('in', cx.expression(index), cx.expression(base), node);
  }
  return b.binary('!=', cx.expression(node), b.constant(null, node), node);
}

function intrinsic(cx: Context, name: string, call: number): Value | undefined {
  const { b, tree } = cx;
  const nodes = argumentNodes(tree, call);
  const [first = NO_NODE, second = NO_NODE] = nodes;
  switch (name) {
    case 'isset':
      return nodes.slice(1).reduce((all, node) => b.logical('and', all, () => isSet(cx, node), call), isSet(cx, first));
    case 'clone': {
      const copy = b.copy(cx.expression(first), call);
      if (second !== NO_NODE) b.spread(copy, cx.expression(second), call);
      return copy;
    }
    case 'empty':
      return b.unary('not', cx.expression(first), call);
    case 'define':
      writeShared(cx, sharedKey('const', stringOf(tree, first) ?? ''), cx.expression(second), call);
      return b.constant(true, call);
    case 'settype':
      assign(cx, first, cast(cx, stringOf(tree, second) ?? '', cx.expression(first), call), call);
      return b.unknown([], call);
    case 'extract':
      extractVariables(cx, cx.expression(first), call);
      return b.unknown([], call);
    case 'compact': {
      const array = b.object(call);
      for (const node of nodes) {
        const key = stringOf(tree, node);
        if (key) b.store(array, key, readVariable(cx, `$${key}`, node), node);
      }
      return array;
    }
    case 'call_user_func':
    case 'call_user_func_array': {
      const [callee = b.unknown([], call), ...args] = lowerArguments(cx, tree.field(call, 'arguments'), 0);
      return dynamicCall(cx, callee, name === 'call_user_func' ? args : args.map((list) => b.splat(list, call)), call);
    }
    default:
      return undefined;
  }
}

/** Text that is called names the function to run. */
function dynamicCall(cx: Context, callee: Value, args: Value[], at: number): Value {
  construct(cx, 'call_user_func', [callee], at);
  return cx.b.call(callee, args, at);
}

export function functionCall(cx: Context, call: number): Value {
  const { b, tree } = cx;
  const callee = tree.field(call, 'function');
  if (!isName(tree.type(callee))) {
    const value = callable(cx, callee);
    return isReference(cx, call)
      ? value
      : dynamicCall(cx, value, lowerArguments(cx, tree.field(call, 'arguments')), call);
  }
  if (isReference(cx, call)) return symbol(cx, 'function', callee);
  const name = calledName(tree, call);
  return (
    intrinsic(cx, name, call) ??
    withArguments(cx, call, name, (args) => b.call(symbol(cx, 'function', callee), args, call))
  );
}

export function methodCall(cx: Context, receiver: Value, call: number): Value {
  const { b, tree } = cx;
  const nameNode = tree.field(call, 'name');
  if (tree.type(nameNode) !== 'name') {
    const method = b.loadIndex(receiver, cx.expression(nameNode), call);
    return b.call(method, lowerArguments(cx, tree.field(call, 'arguments')), call);
  }
  const name = tree.text(nameNode);
  if (isReference(cx, call)) return b.load(receiver, name, call);
  return withArguments(cx, call, name, (args) => b.invoke(receiver, name, args, call));
}

export function scopedCall(cx: Context, call: number): Value {
  const { b, tree } = cx;
  const scope = tree.field(call, 'scope');
  if (tree.type(scope) !== 'relative_scope') return methodCall(cx, classValue(cx, scope), call);
  if (tree.text(scope).toLowerCase() !== 'parent') return methodCall(cx, b.self(scope), call);
  const name = tree.text(tree.field(call, 'name'));
  const method = name.toLowerCase() === '__construct' ? CONSTRUCTOR : name;
  return b.invokeSuper(b.self(scope), method, lowerArguments(cx, tree.field(call, 'arguments')), call);
}

export function lowerAttributes(cx: Context, declaration: number): Value[] {
  const { b, tree } = cx;
  const attributes = tree
    .children(tree.field(declaration, 'attributes'))
    .flatMap((group) => tree.children(group))
    .map((node) => {
      const args = lowerArguments(cx, tree.field(node, 'parameters'));
      return b.annotation(symbol(cx, 'class', tree.firstChild(node)), args, node);
    });
  return [...documentedAnnotations(cx, declaration), ...attributes];
}
