// Calls, with the forms that are not what they look like: `require`, `super`, tags, `call`, `apply` and `bind`.
import { CONSTRUCTOR, NONE, type Value } from '../../ir/instructions.ts';
import { NO_NODE, type SyntaxTree } from '../syntax-tree.ts';
import type { Context, Node } from './context.ts';
import { DEFAULT } from './modules.ts';
import { isGlobalObject } from './names.ts';
import { isRequire, specifierOf, WILDCARD } from './specifiers.ts';
import { FUNCTION_EXPRESSIONS, memberKey, templateParts, unwrap } from './syntax.ts';
import { unroll } from './tables.ts';

/** One step of a chain such as `a.b().c`: the expression to its left, and what to do with that value. */
export interface Link {
  left: Node;
  apply(left: Value): Value;
  /** An `await` here is meant for all that follows. */
  awaitsChain?: boolean;
}

const FUNCTION_METHODS = new Set(['call', 'apply', 'bind']);
const NAMES = new Set(['identifier', 'member_expression']);
const NO_RECEIVER = new Set(['null', 'undefined']);

function lowerEach(cx: Context, nodes: Node[]): Value[] {
  const { tree, b } = cx;
  return nodes.map((node) =>
    tree.type(node) === 'spread_element' ? b.splat(cx.expression(tree.firstChild(node)), node) : cx.expression(node),
  );
}

export function lowerArguments(cx: Context, call: Node): Value[] {
  const { tree } = cx;
  const args = tree.field(call, 'arguments');
  return tree.type(args) === 'template_string' ? tagArguments(cx, args) : lowerEach(cx, tree.children(args));
}

function tagArguments(cx: Context, template: Node): Value[] {
  const { texts, holes } = templateParts(cx.tree, template);
  const strings = texts.map((text) => cx.b.constant(text, template));
  return [cx.b.list(strings, template), ...holes.map(cx.expression)];
}

function lowerRequire(cx: Context, call: Node): Value {
  const { tree, b } = cx;
  const specifier = specifierOf(tree, tree.firstChild(tree.field(call, 'arguments')));
  if (specifier === undefined || specifier.includes(WILDCARD)) {
    const loaded = b.call(b.name('require', call), lowerArguments(cx, call), call);
    if (specifier === undefined) return loaded;
  }
  return b.import(specifier, call);
}

/** Sockets, statements and RPC clients have methods named `bind` and `call` too. */
function isFunctionMethod(cx: Context, target: Node, receiver: Node): boolean {
  const { tree } = cx;
  const type = tree.type(receiver);
  if (type === 'this' || NO_RECEIVER.has(type) || FUNCTION_EXPRESSIONS.has(tree.type(target))) return true;
  if (cx.survey.functionNames.has(memberKey(tree, target) ?? tree.text(target))) return true;
  const owner = tree.field(target, 'object');
  return owner !== NO_NODE && (isPrototype(tree, owner) || tree.text(owner) === tree.text(receiver));
}

function isPrototype(tree: SyntaxTree, node: Node): boolean {
  return memberKey(tree, node) === 'prototype' || tree.type(node) === 'array';
}

/** `f.call(receiver, …)` and `f.apply(receiver, list)`. */
function indirectCall(cx: Context, call: Node, target: Node, spreads: boolean): Link {
  const { tree, b } = cx;
  const [receiver = NO_NODE, ...rest] = tree.children(tree.field(call, 'arguments'));
  const args = (): Value[] => (spreads ? rest.map((list) => b.splat(cx.expression(list), list)) : lowerEach(cx, rest));
  const method = memberKey(tree, target);
  const owner = tree.field(target, 'object');
  const builtIn = isPrototype(tree, owner) && !b.lookup(tree.text(tree.field(owner, 'object')));
  if (method !== undefined && (builtIn || tree.text(owner) === tree.text(receiver))) {
    return { left: receiver, apply: (object) => b.invoke(object, method, args(), call) };
  }
  const apply = (callee: Value): Value => {
    const self = NO_RECEIVER.has(tree.type(receiver)) ? NONE : cx.expression(receiver);
    return b.call(callee, args(), call, self);
  };
  return { left: target, apply };
}

/** `f.bind(receiver)` is `f`; with more arguments it is a function that puts them first. */
function boundFunction(cx: Context, call: Node, target: Node): Link {
  const { tree, b } = cx;
  const leading = tree.children(tree.field(call, 'arguments')).slice(1);
  const apply = (callee: Value): Value => {
    if (leading.length === 0) return callee;
    const held = [callee, ...leading.map(cx.expression)].map((value) => {
      const variable = b.temporary('bound');
      b.write(variable, value, call);
      return variable;
    });
    const parameters = ['first', 'second', 'third'].map((name) => ({ name, at: call }));
    const index = b.function({ parameters }, call, (later) => {
      const [inner, ...first] = held.map((variable) => b.read(variable, call));
      b.return(b.call(inner as Value, [...first, ...later], call));
    });
    return b.closure(index, call);
  };
  return { left: target, apply };
}

/** `list.map(Number)` as `list.map((item) => Number(item))`, which gives a library function a call to be modelled at. */
function mapByName(cx: Context, call: Node, owner: Node, mapper: Node): Link {
  const { tree, b } = cx;
  const method = memberKey(tree, mapper);
  const apply = (list: Value): Value => {
    const index = b.function({ parameters: [{ name: 'item', at: mapper }], lexicalThis: true }, mapper, (item) => {
      const target = cx.expression(method === undefined ? mapper : tree.field(mapper, 'object'));
      b.return(method === undefined ? b.call(target, item, mapper) : b.invoke(target, method, item, mapper));
    });
    return b.invoke(list, 'map', [b.closure(index, mapper)], call);
  };
  return { left: owner, apply };
}

function methodCall(cx: Context, call: Node, callee: Node, method: string): Link {
  const { tree, b } = cx;
  const owner = unwrap(tree, tree.field(callee, 'object'));
  if (tree.type(owner) === 'super') {
    return { left: owner, apply: (self) => b.invokeSuper(self, method, lowerArguments(cx, call), call) };
  }
  const [first, second] = tree.children(tree.field(call, 'arguments'));
  if (first !== undefined && FUNCTION_METHODS.has(method) && isFunctionMethod(cx, owner, first)) {
    return method === 'bind' ? boundFunction(cx, call, owner) : indirectCall(cx, call, owner, method === 'apply');
  }
  if (method === 'forEach' && first !== undefined && FUNCTION_EXPRESSIONS.has(tree.type(first))) {
    const apply = (list: Value): Value =>
      unroll(cx, owner, first, (row) => b.call(cx.expression(first), [row, b.unknown([], call)], call))
        ? b.constant(null, call)
        : b.invoke(list, method, lowerArguments(cx, call), call);
    return { left: owner, apply };
  }
  if (method === 'map' && first !== undefined && second === undefined && NAMES.has(tree.type(first))) {
    return mapByName(cx, call, owner, first);
  }
  return { left: owner, apply: (object) => b.invoke(object, method, lowerArguments(cx, call), call) };
}

export function callLink(cx: Context, call: Node): Link {
  const { tree, b } = cx;
  const callee = unwrap(tree, tree.field(call, 'function'));
  if (isRequire(tree, call)) return { left: NO_NODE, apply: () => lowerRequire(cx, call) };
  if (tree.type(callee) === 'super') {
    return { left: callee, apply: (self) => b.invokeSuper(self, CONSTRUCTOR, lowerArguments(cx, call), call) };
  }
  const method = memberKey(tree, callee);
  const owner = tree.field(callee, 'object');
  // After a method call, as in `z.number().default(1)`, it is no module's default export.
  const isExport = method === DEFAULT && memberKey(tree, tree.field(owner, 'function')) === undefined;
  if (method !== undefined && !isExport && !isGlobalObject(cx, owner)) {
    return methodCall(cx, call, callee, method);
  }
  return { left: callee, apply: (value) => b.call(value, lowerArguments(cx, call), call) };
}
