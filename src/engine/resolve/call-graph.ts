import type { CallSite, Fn } from './entities.ts';
import type { Resolution } from './resolve.ts';

/** The functions that a call hands to a library, other than as route handlers. */
export function callbacksAt({ program, hierarchy }: Resolution, site: CallSite): Fn[] {
  if (site.targets.length > 0 || site.effects.some(({ route, mount }) => route || mount)) return [];
  return site.args.flatMap(({ node }) => program.graph.at(node).flatMap((identity) => hierarchy.functionsOf(identity)));
}

/** The functions that may run directly from this one. */
export function calleesOf(resolution: Resolution, fn: Fn): Fn[] {
  const callees = new Set<Fn>();
  for (const site of fn.sites.values()) {
    for (const target of site.targets) callees.add(target);
    for (const target of site.renders ?? []) callees.add(target);
    if (site.kind !== 'annotation') for (const callback of callbacksAt(resolution, site)) callees.add(callback);
    for (const type of site.constructs ?? []) {
      if (type.kind === 'class')
        for (const initialiser of resolution.hierarchy.initialisers(type)) callees.add(initialiser);
    }
  }
  return [...callees].filter((callee) => !callee.body.info.abstract);
}
