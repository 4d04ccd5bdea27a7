// What configuration files say of routes, joined to the classes and models that they name.
import type { Deployment, LinkTarget } from '../ir/linking.ts';
import type { CallSite, Fn, Identity } from '../resolve/entities.ts';
import type { Resolution } from '../resolve/resolution.ts';
import type { Registration } from './registrations.ts';

export interface Mapping {
  /** A class of the repo's or of a library. */
  of: Identity;
  paths: string[];
  /** The configuration file. */
  path: string;
}

/** Each language's deployment, with one of its modules. */
function deployments({ program }: Resolution): [Deployment, Fn][] {
  const found = new Map<Deployment, Fn>();
  for (const module of program.modules.values()) {
    const { deployment } = module.language.linker;
    if (deployment && !found.has(deployment)) found.set(deployment, module);
  }
  return [...found];
}

function identitiesOf({ program }: Resolution, { language }: Fn, targets: LinkTarget[]): Identity[] {
  return targets.flatMap((target): readonly Identity[] => {
    const state = target.kind === 'library' ? language.library.find(target.name) : undefined;
    if (state) return [program.library(state)];
    const slot = target.kind === 'module' && program.modules.get(target.path)?.frame.slots?.get(target.key ?? '');
    return slot ? program.graph.at(slot.node) : [];
  });
}

export function mappingsOf(resolution: Resolution): Mapping[] {
  return deployments(resolution).flatMap(([{ mappings = [] }, module]) =>
    mappings.flatMap(({ targets, ...rest }) =>
      identitiesOf(resolution, module, targets).map((of) => ({ of, ...rest })),
    ),
  );
}

export function configuredRegistrations(resolution: Resolution): Registration[] {
  const { program, hierarchy } = resolution;
  return deployments(resolution).flatMap(([{ routes = [] }, module]) =>
    routes.flatMap(({ like, path, methods, targets, member, at }): Registration[] => {
      const effect = module.language.library.find(like)?.callEffects.find(({ route }) => route);
      if (!effect?.route) return [];
      const classes = identitiesOf(resolution, module, targets).filter((one) => one.kind === 'class');
      const identities = classes.flatMap((cls) => hierarchy.methods(cls, member));
      const site: CallSite = program.addSite('entry', module, program.graph.nodes(), module.body.info);
      return [{ site, effect, spec: effect.route, identities, inline: [], paths: [path], methods, unhandledAt: at }];
    }),
  );
}
