// What each site with a `route` effect registers.
import type { Effect } from '../models/library.ts';
import type { Place } from '../models/place.ts';
import type { RouteSpec } from '../models/schema.ts';
import type { CallSite, Identity, Node } from '../resolve/entities.ts';
import type { Resolution } from '../resolve/resolution.ts';
import { isRouter } from './mounts.ts';
import { type Middleware, middlewareAt, pathsAt, pathsOfNode } from './placement.ts';
import type { Location } from './route.ts';

/** One handler, or class of them, that a site registers. */
export interface Registration {
  site: CallSite;
  effect: Effect;
  spec: RouteSpec;
  identities: readonly Identity[];
  /** The value that holds them. */
  handlerNode?: Node;
  inline: Middleware[];
  /** Set for a row of a table or an entry of a configuration file, which has its own. */
  paths?: string[];
  methods?: string[];
  /** Set when no code of the repo's is known to answer: where the route is registered. */
  unhandledAt?: Location;
}

export const isCall = ({ kind }: CallSite): boolean => kind === 'call' || kind === 'construct';

const overRows = (place: Place | undefined): boolean => place?.[0]?.steps[0]?.kind === 'element';

/** A library's handler, or one that is out of sight, still makes a route. A router or a list of routes does not. */
function isUnhandledRoute(resolution: Resolution, site: CallSite, spec: RouteSpec, nodes: Node[]): boolean {
  const { program, places } = resolution;
  if (nodes.some((node) => program.graph.at(node).some(isRouter))) return false;
  if (!isCall(site) || site.effects.some(({ mount }) => mount?.routers?.some(({ root }) => root.kind === 'argument')))
    return false;
  const isGiven = spec.byLibrary || places.values(site, spec.handlers).length > 0;
  return isGiven && pathsAt(resolution, site, spec.path).length > 0;
}

/** The actions that a call such as `as_view({'get': 'list'})` gives to HTTP methods. */
function boundActions(resolution: Resolution, node: Node): RouteSpec['actions'] {
  const { program, places } = resolution;
  const fn = program.functionOf(node);
  const site = fn.sites.get(node - fn.base);
  const tables = site?.effects.flatMap(({ binds }) => (binds ? places.identities(site, binds) : [])) ?? [];
  const entries = tables
    .flatMap((table) => resolution.members.slotsIn(table))
    .flatMap(({ key, stores }) =>
      stores.flatMap((store) => pathsOfNode(resolution, store)).map((name) => [name, key.toUpperCase()]),
    );
  return entries.length > 0 ? Object.fromEntries(entries) : undefined;
}

export function registrationsAt(resolution: Resolution, site: CallSite, effect: Effect): Registration[] {
  const { places, program } = resolution;
  const { route: spec } = effect;
  if (!spec) return [];
  const common = { site, effect, spec, inline: [] };
  const target = site.target?.of;
  if (target && spec.handlers.some(({ root }) => root.kind === 'target')) {
    const isPrefix = site.kind === 'annotation' && target.kind === 'class' && effect.prefix;
    return isPrefix ? [] : [{ ...common, identities: [target] }];
  }
  const nodes = places.items(site, spec.handlers);
  if (spec.path && overRows(spec.path) && overRows(spec.handlers)) {
    const paths = places.values(site, spec.path);
    return nodes.map((node, row) => {
      const own = paths.slice(row, row + 1).flatMap((path) => pathsOfNode(resolution, path));
      return { ...common, identities: program.graph.at(node), paths: own };
    });
  }
  const isRepos = (node: Node): boolean =>
    program.graph.at(node).some(({ kind }) => kind !== 'library' && kind !== 'external');
  const last = nodes.findLast(isRepos);
  const inline = nodes.filter((node) => node !== (last ?? nodes.at(-1))).map((node) => middlewareAt(resolution, node));
  const identities = last === undefined ? [] : program.graph.at(last);
  const actions = last === undefined ? undefined : boundActions(resolution, last);
  if (actions) return [{ ...common, spec: { ...spec, actions }, identities, handlerNode: last, inline }];
  if (!isUnhandledRoute(resolution, site, spec, nodes)) return [{ ...common, identities, handlerNode: last, inline }];
  return [
    { ...common, identities, handlerNode: last, inline, unhandledAt: { path: site.fn.file.path, span: site.span } },
  ];
}
