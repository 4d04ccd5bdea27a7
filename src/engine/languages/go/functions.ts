// Functions and methods: parameters, results, and the calls that run after a return.
import type { ParameterSpec } from '../../ir/builder.ts';
import { NONE, type Value } from '../../ir/instructions.ts';
import { NO_NODE } from '../syntax-tree.ts';
import { valuesFor } from './assignments.ts';
import { PANIC } from './calls.ts';
import type { Context, Frame } from './context.ts';
import { holdingOfType, isBasic, lowerType, startValue } from './types.ts';

const EXIT = '<exit>';

interface Slot {
  name: string;
  type: number;
  at: number;
  variadic: boolean;
}

function slotsOf({ tree }: Context, list: number): Slot[] {
  if (list === NO_NODE) return [];
  if (tree.type(list) !== 'parameter_list') return [{ name: '_', type: list, at: list, variadic: false }];
  return tree.children(list).flatMap((declaration) => {
    const type = tree.field(declaration, 'type');
    const variadic = tree.type(declaration) === 'variadic_parameter_declaration';
    const names = tree.fields(declaration, 'name');
    if (names.length === 0) return [{ name: '_', type, at: declaration, variadic }];
    return names.map((at) => ({ name: tree.text(at), type, at, variadic }));
  });
}

function parameterSpec(cx: Context, { name, type, at, variadic }: Slot): ParameterSpec {
  const declared = lowerType(cx, type);
  if (!variadic) return { name, at, type: declared };
  return { name, at, rest: 'positional', type: declared === NONE ? NONE : cx.b.generic(NONE, [declared], at) };
}

function declareSlot(cx: Context, { name, type, at, variadic }: Slot, value: Value): void {
  if (name === '_') return;
  const variable = cx.b.declare(name);
  const holding = variadic ? undefined : holdingOfType(cx, type);
  if (holding) cx.holdings.set(variable, holding);
  cx.b.write(variable, value, at);
}

function returnValues({ b }: Context, values: Value[], at: number): void {
  b.return(values.length > 1 ? b.results(values, at) : (values[0] ?? NONE));
}

export function lowerReturn(cx: Context, node: number): void {
  const { b, tree, frame } = cx;
  const given = valuesFor(cx, tree.children(tree.firstChild(node)), frame.resultTypes.length);
  // A signature has room for one result type, so several are typed here.
  const values =
    given.length > 1
      ? given.map((value, i) => b.typed(value, lowerType(cx, frame.resultTypes[i] ?? NO_NODE), node))
      : given;
  if (!frame.deferred) {
    returnValues(cx, values.length > 0 ? values : frame.results.map((result) => b.read(result, node)), node);
    return;
  }
  values.forEach((value, index) => {
    const result = frame.results[index];
    if (result) b.write(result, value, node);
  });
  b.break(EXIT);
}

/** The node types in a body, leaving out those in function literals. */
function ownSyntax({ tree }: Context, body: number): Set<string> {
  const found = new Set<string>();
  for (let node = body + 1, end = tree.after(body); node < end; ) {
    const type = tree.type(node);
    if (type.endsWith('_statement')) found.add(type);
    node = type === 'func_literal' ? tree.after(node) : node + 1;
  }
  return found;
}

function lowerBody(cx: Context, body: number, results: Slot[]): void {
  const { b, tree } = cx;
  const syntax = ownSyntax(cx, body);
  const defers = syntax.has('defer_statement') || syntax.has('go_statement');
  const frame: Frame = { resultTypes: results.map(({ type }) => type), results: [], deferred: undefined };
  cx.frame = frame;
  if (defers || results.some(({ name }) => name !== '_')) {
    frame.results = results.map(({ name, type, at }) => {
      const variable = name === '_' ? b.temporary() : b.declare(name);
      b.write(variable, name === '_' ? b.constant(null, at) : startValue(cx, type, at), at);
      return variable;
    });
  }
  if (!defers) {
    cx.statements(body);
    return;
  }
  frame.deferred = [];
  const run = (): void => b.labelled(EXIT, () => cx.statements(body));
  if (/\b(panic|recover)\(/.test(tree.text(body))) {
    const thrown = b.declare(PANIC);
    b.write(thrown, b.unknown([], body), body);
    b.try({ body: run, catches: [(exception) => b.write(thrown, exception, body)] }, body);
  } else run();
  for (const call of frame.deferred.reverse()) call();
  returnValues(
    cx,
    frame.results.map((result) => b.read(result, body)),
    body,
  );
}

/** Lowers a function, method, function literal or interface method, and gives its index. */
export function lowerFunction(cx: Context, node: number): number {
  const { b, tree } = cx;
  const [receiver] = slotsOf(cx, tree.field(node, 'receiver'));
  const parameters = slotsOf(cx, tree.field(node, 'parameters'));
  const results = slotsOf(cx, tree.field(node, 'result'));
  const body = tree.field(node, 'body');
  const firstResult = results[0]?.type ?? NO_NODE;
  const spec = {
    name: tree.text(tree.field(node, 'name')),
    parameters: parameters.map((slot) => parameterSpec(cx, slot)),
    // A number in first place must not make the other results look like numbers.
    returnType: results.length > 1 && isBasic(tree.text(firstResult)) ? NONE : lowerType(cx, firstResult),
    receiverType: lowerType(cx, receiver?.type ?? NO_NODE),
    lexicalThis: !receiver,
    abstract: body === NO_NODE,
  };
  const outer = cx.frame;
  const index = b.function(spec, node, (values) => {
    if (receiver) declareSlot(cx, receiver, b.self(receiver.at));
    parameters.forEach((slot, i) => {
      declareSlot(cx, slot, values[i] as Value);
    });
    if (body !== NO_NODE) lowerBody(cx, body, results);
  });
  cx.frame = outer;
  return index;
}
