// Names the code whose calls value resolution could not finish.
import { Op } from '../ir/instructions.ts';
import { isSuperseded } from './closure-copies.ts';
import type { CallSite } from './entities.ts';
import { nodeOf } from './program.ts';
import type { Resolution } from './resolution.ts';

/** Whether a limit left out some of what a call may run. */
export function hasUnknownCallee({ program: { graph } }: Resolution, { fn, node, kind, receiver }: CallSite): boolean {
  if (kind !== 'call' && kind !== 'construct') return false;
  const value = node - fn.base;
  const callee = fn.body.op(value) === Op.Invoke ? receiver : nodeOf(fn, fn.body.a(value));
  return graph.at(callee).includes(graph.unknown);
}

export function reportUnknown(resolution: Resolution): void {
  const { budget, modules, sites, graph } = resolution.program;
  const cause = budget.exhausted('resolve');
  // What was still on its way could have reached any file.
  if (cause) for (const module of modules.values()) budget.cut(cause, module);
  if (cause || !graph.hasOverflowed) return;
  for (const site of sites) {
    if (hasUnknownCallee(resolution, site) && !isSuperseded(site.fn)) budget.cut('identitiesPerValue', site.fn);
  }
}
