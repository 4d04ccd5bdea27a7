// Calls of what a function was passed. In the call graph they lead to every caller's function. Summaries leave them to
// each caller, and so follow the edges here.
import { EMPTY } from '../ir/compact.ts';
import { Op } from '../ir/instructions.ts';
import { addCallees } from './call-graph.ts';
import type { CallSite, Fn, Node } from './entities.ts';
import type { Resolution } from './resolution.ts';

/** With no more callees than this, running them all is as cheap, and keeps the order of their effects. */
export const isMany = (targets: readonly Fn[]): boolean => targets.length > 2;

function isPassed({ program: { graph } }: Resolution, node: Node): boolean {
  const held = graph.heldAt(node);
  return held.length === 1 && held[0]?.kind === 'given' && graph.at(node).length > 2;
}

export function isOpen(resolution: Resolution, { fn, node, targets, args }: CallSite): boolean {
  const value = node - fn.base;
  if (targets.length === 0) return args.some((argument) => isPassed(resolution, argument.node));
  return isMany(targets) && fn.body.op(value) === Op.Call && isPassed(resolution, fn.base + fn.body.a(value));
}

/** The functions that this one runs whoever calls it, with those that its helpers run on its behalf. */
export function ownCallees(resolution: Resolution, fn: Fn): readonly Fn[] {
  if (fn.sites.values().length === 0) return EMPTY;
  const found = new Set<Fn>();
  for (const site of fn.sites.values()) if (!isOpen(resolution, site)) addCallees(resolution, site, found);
  for (const { joined } of fn.delegated) for (const one of joined) if (one.kind === 'function') found.add(one);
  return [...found];
}
