// Names the code whose calls value resolution could not finish.
import { EMPTY } from '../ir/compact.ts';
import { Op } from '../ir/instructions.ts';
import { limits } from '../ir/limits.ts';
import { isSuperseded } from './closure-copies.ts';
import type { CallSite, Fn } from './entities.ts';
import { append } from './hierarchy.ts';
import { nodeOf } from './program.ts';
import type { Resolution } from './resolution.ts';

/** Whether a limit left out some of what a call may run. */
export function hasUnknownCallee({ program: { graph } }: Resolution, { fn, node, kind, receiver }: CallSite): boolean {
  if (kind !== 'call' && kind !== 'construct') return false;
  const value = node - fn.base;
  const callee = fn.body.op(value) === Op.Invoke ? receiver : nodeOf(fn, fn.body.a(value));
  return graph.at(callee).includes(graph.unknown);
}

/** A method that no code of the repo and no modelled sink is named like can be only a library's, with nothing to find. */
function mayMatter(site: CallSite, byName: Map<string, Fn[]>): boolean {
  const { fn, node, name, targets } = site;
  if (fn.body.op(node - fn.base) !== Op.Invoke || fn.language.library.sinkNames.has(name)) return true;
  return byName.get(name)?.some((method) => !targets.includes(method)) ?? false;
}

/** Running each function in a jumble would join unrelated code into one vast cycle. Such a call is an unknown one. */
export function dropJumbles(resolution: Resolution): void {
  const { graph, sites } = resolution.program;
  for (const site of graph.hasOverflowed ? sites : [])
    if (site.targets.length > limits.fewTargets && hasUnknownCallee(resolution, site)) site.targets = EMPTY;
}

export function reportUnknown(resolution: Resolution): void {
  const { budget, modules, sites, graph, functions } = resolution.program;
  const cause = budget.exhausted('resolve');
  // What was still on its way could have reached any file.
  if (cause) for (const module of modules.values()) budget.cut(cause, module);
  if (cause || !graph.hasOverflowed) return;
  const byName = new Map<string, Fn[]>();
  for (const fn of functions) if (!fn.copy) append(byName, fn.body.info.name, fn);
  for (const site of sites) {
    if (hasUnknownCallee(resolution, site) && !isSuperseded(site.fn) && mayMatter(site, byName))
      budget.cut('identitiesPerValue', site.fn);
  }
}
