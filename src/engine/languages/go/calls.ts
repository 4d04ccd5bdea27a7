// Calls, with the conversions and built-in functions that look like them.
import { NONE, type Value } from '../../ir/instructions.ts';
import { NO_NODE } from '../syntax-tree.ts';
import { passedValue, valuesFor } from './assignments.ts';
import { type Context, unwrap } from './context.ts';
import { holdingOfType, isBasic, lowerType, zeroValue } from './types.ts';

/** The variable through which a deferred function sees what was thrown. */
export const PANIC = '<panic>';

export function lowerArguments(cx: Context, call: number): Value[] {
  const { b, tree } = cx;
  return tree
    .children(tree.field(call, 'arguments'))
    .map((node) =>
      tree.type(node) === 'variadic_argument'
        ? b.splat(cx.expression(tree.firstChild(node)), node)
        : passedValue(cx, node),
    );
}

function append(cx: Context, [first = NO_NODE, ...added]: number[], at: number): Value {
  const { b, tree } = cx;
  const list = b.list([], at);
  b.spread(list, cx.expression(first), at);
  for (const node of added) {
    if (tree.type(node) === 'variadic_argument') b.spread(list, cx.expression(tree.firstChild(node)), node);
    else b.append(list, passedValue(cx, node), node);
  }
  return list;
}

/** What `new(x)` points at, when `x` is a value. The grammar reads `x`, `x.y`, `*x` and `x[i]` there as types. */
function valueGiven(cx: Context, argument: number): Value | undefined {
  const { b, tree } = cx;
  let node = argument;
  while (tree.type(node) === 'pointer_type') node = tree.firstChild(node);
  const read = (name: number): Value | undefined => {
    const variable = cx.types.has(tree.text(name)) ? undefined : b.lookup(tree.text(name));
    return variable && b.read(variable, name);
  };
  switch (tree.type(node)) {
    case 'identifier':
    case 'type_identifier':
      return /^(?:true|false)$/.test(tree.text(node)) ? b.constant(tree.text(node) === 'true', node) : read(node);
    case 'qualified_type': {
      const owner = read(tree.field(node, 'package'));
      return owner === undefined ? undefined : b.load(owner, tree.text(tree.field(node, 'name')), node);
    }
    case 'generic_type': {
      const list = valueGiven(cx, tree.field(node, 'type'));
      return list === undefined ? undefined : b.element(list, node);
    }
    default:
      return node === NO_NODE || tree.type(node).endsWith('_type') ? undefined : cx.expression(node);
  }
}

function builtIn(cx: Context, name: string, call: number): Value | undefined {
  const { b, tree } = cx;
  const args = tree.children(tree.field(call, 'arguments'));
  const [first = NO_NODE] = args;
  switch (name) {
    case 'append':
      return append(cx, args, call);
    case 'make':
      return zeroValue(cx, first, call);
    case 'new':
      return (
        valueGiven(cx, first) ??
        (holdingOfType(cx, first) || !isBasic(tree.text(first)) ? zeroValue(cx, first, call) : b.object(call))
      );
    case 'copy': {
      const [target, source] = valuesFor(cx, args, args.length);
      if (target !== undefined && source !== undefined) b.spread(target, source, call);
      return b.unknown([], call);
    }
    case 'panic':
      b.throw(cx.expression(first));
      return b.unknown([], call);
    case 'recover': {
      const thrown = b.lookup(PANIC);
      return thrown ? b.read(thrown, call) : b.unknown([], call);
    }
    case 'string':
    case 'any':
      return cx.expression(first);
    default:
      return isBasic(name) ? b.typed(cx.expression(first), b.name(name, call), call) : undefined;
  }
}

/** What is called, without the type arguments that parse as an index. */
export function calleeOf(cx: Context, call: number): number {
  const { b, tree } = cx;
  const callee = unwrap(cx, tree.field(call, 'function'));
  if (tree.type(callee) !== 'index_expression') return callee;
  const index = tree.field(callee, 'index');
  const name = tree.type(index) === 'identifier' ? tree.text(index) : '';
  const isType = cx.types.has(name) || (isBasic(name) && !b.lookup(name));
  return isType ? tree.field(callee, 'operand') : callee;
}

/** A call of anything but a selector. */
export function plainCall(cx: Context, call: number): Value {
  const { b, tree } = cx;
  const callee = calleeOf(cx, call);
  if (tree.type(callee) === 'identifier') {
    const name = tree.text(callee);
    const variable = b.lookup(name);
    const result = variable ? undefined : builtIn(cx, name, call);
    if (result !== undefined) return result;
    if (cx.types.has(name) && variable?.owner.index === 0) {
      return b.typed(lowerArguments(cx, call)[0] ?? b.unknown([], call), lowerType(cx, callee), call);
    }
  }
  return b.call(cx.expression(callee), lowerArguments(cx, call), call);
}

export function conversion(cx: Context, node: number): Value {
  const { b, tree } = cx;
  const typeNode = tree.field(node, 'type');
  const operand = cx.expression(tree.field(node, 'operand'));
  if (tree.type(typeNode) !== 'generic_type') return b.typed(operand, lowerType(cx, typeNode), node);
  // `f[T](x)` and `handlers[name](x)` parse as conversions too.
  const base = lowerType(cx, typeNode);
  if (base === NONE) return operand;
  const index = tree.firstChild(tree.firstChild(tree.field(typeNode, 'type_arguments')));
  const key = tree.type(index) === 'type_identifier' ? b.lookup(tree.text(index)) : undefined;
  const isEntry = key && !cx.types.has(key.name);
  return b.call(isEntry ? b.loadIndex(base, b.read(key, index), node) : base, [operand], node);
}

/** Evaluates a call's operands now, and gives a function that makes the call, as `defer` and `go` need. */
export function prepareCall(cx: Context, call: number): () => void {
  const { b, tree } = cx;
  const callee = calleeOf(cx, call);
  const isMethod = tree.type(callee) === 'selector_expression';
  const keep = (value: Value): (() => Value) => {
    const kept = b.temporary();
    b.write(kept, value, call);
    return () => b.read(kept, call);
  };
  const target = keep(cx.expression(isMethod ? tree.field(callee, 'operand') : callee));
  const args = lowerArguments(cx, call).map(keep);
  return () => {
    const values = args.map((read) => read());
    if (isMethod) b.invoke(target(), tree.text(tree.field(callee, 'field')), values, call);
    else b.call(target(), values, call);
  };
}
