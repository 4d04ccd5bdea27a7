// A given stands for what a function's caller passes: a parameter, or something below one. The function is resolved
// once, in terms of its givens, and each call then puts its own arguments in their place (see activations.ts).
//
//     const handlerOf = (spec) => spec.run;
//
// `spec` holds the given "parameter 0", and the result holds "`run` of parameter 0". So `handlerOf(a)` gives `a.run`
// and `handlerOf(b)` gives `b.run`, and what entered by one call never leaves by another.
import { EMPTY } from '../ir/compact.ts';
import { NONE } from '../ir/instructions.ts';
import { limits } from '../ir/limits.ts';
import type { Fn, Given, Node, ObjectIdentity } from './entities.ts';
import type { Graph } from './graph.ts';
import { newObject } from './identities.ts';

function newGiven(graph: Graph, fn: Fn, node: Node, parent: Given | undefined, key: string, index: number): Given {
  const given: Given = {
    kind: 'given',
    alone: undefined,
    fn,
    parent,
    key,
    index,
    node,
    meaning: graph.nodes(),
    children: undefined,
    inbox: undefined,
    feeds: undefined,
  };
  graph.introduce(given);
  return given;
}

/** The given for a parameter, which `node` holds inside the function. */
export function parameterGiven(graph: Graph, fn: Fn, index: number, node: Node): Given {
  if (fn.givens === EMPTY) fn.givens = fn.parameters.map(() => undefined);
  const givens = fn.givens as (Given | undefined)[];
  givens[index] ??= newGiven(graph, fn, node, undefined, '', index);
  return givens[index];
}

export const childOf = ({ children }: Given, key: string): Given | undefined => children?.get(key);

/** A walk over a tree or a linked list would make givens without end. Below this point, callers are merged. */
export function mayHaveChild(given: Given, key: string): boolean {
  let depth = 1;
  for (let above = given; above.parent; above = above.parent) {
    if (above.key === key || ++depth > limits.givenDepth) return false;
  }
  return true;
}

export function addChild(graph: Graph, parent: Given, key: string): Given {
  const child = newGiven(graph, parent.fn, graph.nodes(), parent, key, NONE);
  parent.children ??= new Map();
  parent.children.set(key, child);
  return child;
}

/** Collects what the function stores in a given, so that each call can store it in its own argument. */
export function inboxOf(given: Given): ObjectIdentity {
  given.inbox ??= newObject(given.fn);
  return given.inbox;
}

export function encloses(outer: Fn, fn: Fn | undefined): boolean {
  for (let scope = fn; scope; scope = scope.parent) if (scope === outer) return true;
  return false;
}
