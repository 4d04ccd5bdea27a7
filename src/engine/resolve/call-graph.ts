import { EMPTY } from '../ir/compact.ts';
import { isSuperseded } from './closure-copies.ts';
import type { CallSite, Fn } from './entities.ts';
import { append } from './hierarchy.ts';
import type { Resolution } from './resolution.ts';

const callers = new WeakMap<Resolution, Map<Fn, Fn[]>>();

/** Adds the functions that a call hands to a library, other than as route handlers. */
function addCallbacks({ program, hierarchy }: Resolution, site: CallSite, found: Set<Fn>): void {
  if (site.kind === 'annotation' || site.effects.some(({ route, mount }) => route || mount)) return;
  for (const { node } of site.args) {
    if (program.graph.isJumble(node)) continue;
    for (const identity of program.graph.at(node)) for (const fn of hierarchy.functionsOf(identity)) found.add(fn);
  }
}

export function addCallees(resolution: Resolution, site: CallSite, found: Set<Fn>): void {
  for (const target of site.targets) if (!target.body.info.abstract) found.add(target);
  if (site.targets.length === 0) addCallbacks(resolution, site, found);
  if (site.renders) for (const target of site.renders) found.add(target);
  for (const type of site.constructs ?? EMPTY) {
    if (type.kind === 'class')
      for (const initialiser of resolution.hierarchy.initialisers(type)) found.add(initialiser);
  }
}

/** The functions that may run directly from this one. For use once templates are linked. */
export function calleesOf(resolution: Resolution, fn: Fn): readonly Fn[] {
  if (fn.callees) return fn.callees;
  if (fn.sites.values().length === 0) return EMPTY;
  const found = new Set<Fn>();
  for (const site of fn.sites.values()) addCallees(resolution, site, found);
  fn.callees = [...found];
  return fn.callees;
}

export function callersOf(resolution: Resolution, fn: Fn): readonly Fn[] {
  let byCallee = callers.get(resolution);
  if (!byCallee) {
    byCallee = new Map();
    for (const caller of resolution.program.functions) {
      if (isSuperseded(caller)) continue;
      for (const callee of calleesOf(resolution, caller)) append(byCallee, callee, caller);
    }
    callers.set(resolution, byCallee);
  }
  return byCallee.get(fn) ?? [];
}

/** These functions and all that can reach them by calls. */
export function reaching(resolution: Resolution, functions: Iterable<Fn>): Set<Fn> {
  const found = new Set(functions);
  for (const fn of found) for (const caller of callersOf(resolution, fn)) found.add(caller);
  return found;
}
