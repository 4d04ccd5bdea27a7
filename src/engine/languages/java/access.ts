// Chains of field accesses, calls and indexes, and the places that an assignment can name.
import { CONSTRUCTOR, type Value } from '../../ir/instructions.ts';
import { NO_NODE } from '../syntax-tree.ts';
import type { Context } from './context.ts';
import { literalOf } from './literals.ts';
import { enclosingClasses, instanceOf, localVariable, ownerOf, readQualifier } from './names.ts';
import { nameOf } from './outline.ts';

export interface Place {
  read(): Value;
  write(value: Value): void;
}

export function lowerArguments(cx: Context, call: number): Value[] {
  const { tree, b } = cx;
  return tree.children(tree.field(call, 'arguments')).map((argument) => {
    const value = cx.expression(argument);
    // Joined text has no declaration to give it the type that chooses among overloads.
    const isText = tree.hasToken(argument, '+') && tree.childOfType(argument, 'string_literal') !== NO_NODE;
    return isText ? b.typed(value, b.name('String', argument), argument) : value;
  });
}

function fieldPlace({ b }: Context, object: Value, key: string, at: number): Place {
  return { read: () => b.load(object, key, at), write: (value) => b.store(object, key, value, at) };
}

function elementPlace(cx: Context, array: Value, access: number, at: number): Place {
  const { tree, b } = cx;
  const index = tree.field(access, 'index');
  const literal = literalOf(tree, index);
  if (typeof literal === 'number') return fieldPlace(cx, array, String(literal), at);
  const key = cx.expression(index);
  return { read: () => b.loadIndex(array, key, at), write: (value) => b.storeIndex(array, key, value, at) };
}

export function placeOf(cx: Context, target: number, at: number): Place {
  const { tree, b } = cx;
  if (tree.type(target) === 'array_access') {
    return elementPlace(cx, cx.expression(tree.field(target, 'array')), target, at);
  }
  if (tree.type(target) === 'field_access') {
    const object = lowerQualifier(cx, tree.field(target, 'object'));
    return fieldPlace(cx, object, tree.text(tree.field(target, 'field')), at);
  }
  const name = tree.text(target);
  const variable = localVariable(cx, name);
  if (!variable) return fieldPlace(cx, ownerOf(cx, 'fields', name, target), name, at);
  return { read: () => b.read(variable, at), write: (value) => b.write(variable, value, at) };
}

/** The node that a link of a chain applies to; `NO_NODE` where the chain starts. */
function subjectOf({ tree }: Context, node: number): number {
  switch (tree.type(node)) {
    case 'array_access':
      return tree.field(node, 'array');
    case 'field_access':
      return tree.type(tree.field(node, 'field')) === 'this' ? NO_NODE : tree.field(node, 'object');
    case 'method_invocation':
      return tree.childOfType(node, 'super') === NO_NODE ? tree.field(node, 'object') : NO_NODE;
    default:
      return NO_NODE;
  }
}

function lowerStart(cx: Context, node: number): Value {
  const { tree, b } = cx;
  if (tree.type(node) === 'field_access') {
    const name = tree.text(tree.field(node, 'object'));
    const outline = enclosingClasses(cx).find((outer) => outer.name === name);
    return outline ? instanceOf(cx, outline, node) : b.self(node);
  }
  if (tree.type(node) !== 'method_invocation') return cx.expression(node);
  const name = nameOf(tree, node);
  if (name === 'this') return b.invoke(b.self(node), CONSTRUCTOR, lowerArguments(cx, node), node);
  if (name === 'super') return b.invokeSuper(b.self(node), CONSTRUCTOR, lowerArguments(cx, node), node);
  if (tree.childOfType(node, 'super') !== NO_NODE) {
    return b.invokeSuper(b.self(node), name, lowerArguments(cx, node), node);
  }
  return b.invoke(ownerOf(cx, 'methods', name, node), name, lowerArguments(cx, node), node);
}

function lowerLink(cx: Context, subject: Value, link: number): Value {
  const { tree, b } = cx;
  if (tree.type(link) === 'array_access') return elementPlace(cx, subject, link, link).read();
  if (tree.type(link) === 'field_access') return b.load(subject, tree.text(tree.field(link, 'field')), link);
  return b.invoke(subject, nameOf(tree, link), lowerArguments(cx, link), link);
}

/** An expression that may also be a type's name. A chain of any length is one level of nesting. */
export function lowerQualifier(cx: Context, node: number): Value {
  const { tree } = cx;
  const links: number[] = [];
  let start = node;
  for (let subject = subjectOf(cx, start); subject !== NO_NODE; subject = subjectOf(cx, start)) {
    links.push(start);
    start = subject;
  }
  links.reverse();
  const follow = (value: Value, rest: number[]): Value => rest.reduce((on, link) => lowerLink(cx, on, link), value);
  if (tree.type(start) !== 'identifier') return follow(lowerStart(cx, start), links);

  const names = [tree.text(start)];
  for (const link of links) {
    if (tree.type(link) !== 'field_access') break;
    names.push(tree.text(tree.field(link, 'field')));
  }
  const { value, used } = readQualifier(cx, names, start);
  return follow(value, links.slice(used - 1));
}
