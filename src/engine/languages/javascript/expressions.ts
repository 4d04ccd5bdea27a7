// Expressions. Chains that lean left, such as `a.b().c` and `a + b + c`, are lowered in a loop and are not nesting.
import { NONE, type Value } from '../../ir/instructions.ts';
import { NO_NODE } from '../syntax-tree.ts';
import { callLink, type Link, lowerArguments } from './calls.ts';
import { lowerClass, lowerObject } from './classes.ts';
import type { Context, Node } from './context.ts';
import { lowerClosure, withOwnName } from './functions.ts';
import { lowerElement } from './jsx.ts';
import { misreadAwaitLink } from './misreadings.ts';
import { DEFAULT, defaultImport } from './modules.ts';
import { isGlobalObject, readName } from './names.ts';
import {
  applyOperator,
  lowerAssignment,
  lowerAugmentedAssignment,
  lowerTernary,
  lowerUnary,
  lowerUpdate,
} from './operators.ts';
import { lowerIndex } from './patterns.ts';
import { requiredModule } from './specifiers.ts';
import { isAwait, memberKey, numberOf, stringOf, templateParts, unwrap } from './syntax.ts';
import { noteTable } from './tables.ts';
import { lowerType } from './types.ts';

function memberLink(cx: Context, node: Node): Link {
  const { tree, b } = cx;
  const left = tree.field(node, 'object');
  const key = memberKey(tree, node);
  if (key === undefined) {
    return { left, apply: (object) => b.loadIndex(object, lowerIndex(cx, node), node) };
  }
  if (isGlobalObject(cx, left)) return { left: NO_NODE, apply: () => b.name(key, node) };
  const module = key === DEFAULT ? requiredModule(tree, left) : undefined;
  if (module !== undefined) return { left: NO_NODE, apply: () => defaultImport(cx, module)(node) };
  return { left, apply: (object) => b.load(object, key, node) };
}

function binaryLink(cx: Context, node: Node): Link {
  const { tree, b } = cx;
  const token = tree.field(node, 'operator');
  // The parser may have been given it in place of `&`.
  const operator = tree.type(token) === '|' ? tree.text(token) : tree.type(token);
  const left = tree.field(node, 'left');
  const callee = /^[=!]=/.test(operator) ? tree.field(left, 'function') : NO_NODE;
  if (memberKey(tree, callee) !== 'indexOf' || tree.text(tree.field(node, 'right')) !== '0') {
    return { left, apply: (value) => applyOperator(cx, operator, value, node) };
  }
  // `a.indexOf(b) === 0` is the older spelling of `a.startsWith(b)`.
  const apply = (text: Value): Value => {
    const starts = b.invoke(text, 'startsWith', lowerArguments(cx, left), left);
    return operator.startsWith('!') ? b.unary('not', starts, node) : starts;
  };
  return { left: tree.field(callee, 'object'), apply };
}

function linkOf(cx: Context, node: Node): Link | undefined {
  const { tree, b } = cx;
  switch (tree.type(node)) {
    case 'member_expression':
      return memberLink(cx, node);
    case 'subscript_expression':
      return misreadAwaitLink(cx, node) ?? memberLink(cx, node);
    case 'call_expression':
      return misreadAwaitLink(cx, node) ?? callLink(cx, node);
    case 'binary_expression':
      return binaryLink(cx, node);
    case 'as_expression': {
      const [left = NO_NODE, type = NO_NODE] = tree.children(node);
      return { left, apply: (value) => b.typed(value, lowerType(cx, type), node) };
    }
    default:
      return undefined;
  }
}

function lowerTemplate(cx: Context, node: Node): Value {
  const { texts, holes } = templateParts(cx.tree, node);
  if (holes.length === 0) return cx.b.constant(texts.join(''), node);
  const parts: Value[] = [];
  texts.forEach((text, index) => {
    if (text !== '') parts.push(cx.b.constant(text, node));
    if (index < holes.length) parts.push(cx.expression(holes[index] as Node));
  });
  return cx.b.concat(parts, node);
}

function lowerArray(cx: Context, node: Node): Value {
  const { tree, b } = cx;
  const list = b.list([], node);
  const values = tree.children(node).map((element) => {
    const spreads = tree.type(element) === 'spread_element';
    const value = cx.expression(spreads ? tree.firstChild(element) : element);
    if (spreads) b.spread(list, value, element);
    else b.append(list, value, element);
    return value;
  });
  noteTable(cx, node, values);
  return list;
}

function lowerYield(cx: Context, node: Node): Value {
  const { tree, b } = cx;
  const value = cx.expression(tree.firstChild(node));
  b.yield(tree.hasToken(node, '*') ? b.element(value, node) : value, node);
  // Coroutine libraries resume a generator with what its promise gave.
  return value;
}

function lowerOperand(cx: Context, node: Node): Value {
  const { tree, b } = cx;
  switch (tree.type(node)) {
    case 'identifier':
      return readName(cx, tree.text(node), node);
    case 'this':
    case 'super':
      return b.self(node);
    case 'string':
      return b.constant(stringOf(tree, node) ?? '', node);
    case 'template_string':
      return lowerTemplate(cx, node);
    case 'number':
      return b.constant(numberOf(tree, node), node);
    case 'true':
    case 'false':
      return b.constant(tree.type(node) === 'true', node);
    case 'null':
    case 'undefined':
      return b.constant(null, node);
    case 'regex': {
      const [pattern, flags] = [tree.text(tree.field(node, 'pattern')), tree.text(tree.field(node, 'flags'))];
      return b.constant({ pattern, flags }, node);
    }
    case 'object':
      return lowerObject(cx, node);
    case 'array':
      return lowerArray(cx, node);
    case 'arrow_function':
    case 'function_expression':
    case 'generator_function':
      return withOwnName(cx, node, () => lowerClosure(cx, node));
    case 'class':
      return withOwnName(cx, node, () => lowerClass(cx, node));
    case 'new_expression':
      return b.construct(cx.expression(tree.field(node, 'constructor')), lowerArguments(cx, node), node);
    case 'assignment_expression':
      return lowerAssignment(cx, node);
    case 'augmented_assignment_expression':
      return lowerAugmentedAssignment(cx, node);
    case 'unary_expression':
      return lowerUnary(cx, node);
    case 'update_expression':
      return lowerUpdate(cx, node);
    case 'ternary_expression':
      return lowerTernary(cx, node);
    case 'sequence_expression':
      return tree.children(node).map(cx.expression).at(-1) ?? b.unknown([], node);
    case 'yield_expression':
      return lowerYield(cx, node);
    case 'type_assertion': {
      const [types = NO_NODE, value = NO_NODE] = tree.children(node);
      return b.typed(cx.expression(value), lowerType(cx, tree.firstChild(types)), node);
    }
    case 'jsx_element':
    case 'jsx_self_closing_element':
      return lowerElement(cx, node);
    default:
      return b.unknown(tree.children(node).map(cx.expression), node);
  }
}

function awaitLink({ b }: Context, node: Node): Link {
  const apply = (promise: Value): Value => {
    b.unary('await', promise, node);
    return promise;
  };
  return { left: node, apply };
}

function lowerChain(cx: Context, root: Node): Value {
  const { tree } = cx;
  const links: Link[] = [];
  let node = unwrap(tree, root);
  if (node !== root && isAwait(tree, root)) links.push(awaitLink(cx, root));
  let isOperand = true;
  for (let link = linkOf(cx, node); link; link = linkOf(cx, node)) {
    links.push(link);
    if (link.awaitsChain) links.unshift(awaitLink(cx, root));
    node = unwrap(tree, link.left);
    isOperand = link.left !== NO_NODE;
    if (node !== link.left && isAwait(tree, link.left)) links.push(awaitLink(cx, link.left));
  }
  // A link with nothing to its left ignores the value that it is given.
  const first = isOperand ? lowerOperand(cx, node) : NONE;
  return links.reduceRight((value, link) => link.apply(value), first);
}

export function lowerExpression(cx: Context, node: Node): Value {
  if (node === NO_NODE) return cx.b.constant(null, cx.tree.root);
  return cx.b.descend(node, () => lowerChain(cx, node));
}
