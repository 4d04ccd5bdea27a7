// Where each router is mounted, and the middleware on the way to it.
import { HOLE, isPattern } from '../ir/fold.ts';
import { Shape } from '../ir/instructions.ts';
import { limits } from '../ir/limits.ts';
import type { Place } from '../models/place.ts';
import type { EffectSpec } from '../models/schema.ts';
import type { Known } from '../resolve/constants.ts';
import type { CallSite, Fn, Identity, Node } from '../resolve/entities.ts';
import { append } from '../resolve/hierarchy.ts';
import type { Resolution } from '../resolve/resolve.ts';
import { joinPaths } from './paths.ts';
import type { Mention } from './route.ts';

export interface Middleware {
  mention: Mention;
  functions: Fn[];
  /** It runs only below this path. */
  path: string;
}

/** One way from the root to a router. */
export interface Placement {
  prefix: string;
  /** The prefix in the framework's own spelling, which may limit what a parameter holds. */
  spelled: string;
  middleware: Middleware[];
}

interface Mount {
  site: CallSite;
  parents: Identity[];
  prefixes: string[];
  /** Its prefix is used instead of the router's own. */
  replaces: boolean;
}

type MountSpec = NonNullable<EffectSpec['mount']>;

export const ROOT: Placement = { prefix: '', spelled: '', middleware: [] };

export function below({ prefix, spelled, middleware }: Placement, ...parts: string[]): Placement {
  return { prefix: joinPaths(prefix, ...parts), spelled: [spelled, ...parts].join('/'), middleware };
}

const asPaths = (knowns: Known[]): string[] =>
  knowns.flatMap((known) =>
    isPattern(known) ? [known.pattern] : typeof known === 'string' && known !== HOLE ? [known] : [],
  );

/** The paths at a place. Nothing when it holds no text, as with `use(router)`. */
export function pathsAt({ constants }: Resolution, site: CallSite, place: Place | undefined): string[] {
  return asPaths(place ? constants.itemsAt(site, place) : []);
}

export function pathsOfNode({ constants }: Resolution, node: Node): string[] {
  return asPaths(constants.of(node));
}

export function middlewareAt({ program }: Resolution, node: Node, path = ''): Middleware {
  const fn = program.functionOf(node);
  const functions = program.graph.at(node).filter((identity) => identity.kind === 'function');
  return { mention: { fn, span: fn.body.span(node - fn.base) }, functions, path };
}

export const isRouter = (identity: Identity): boolean => identity.kind === 'library' && identity.site !== undefined;

export class Mounts {
  private readonly resolution: Resolution;
  private readonly mounts = new Map<Identity, Mount[]>();
  private readonly ownPrefixes = new Map<Identity, string[]>();
  private readonly used = new Map<Identity, { site: CallSite; middleware: Middleware }[]>();
  /** Functions that a framework runs inside a group, which then stand for that group's router. */
  private readonly groups = new Set<Fn>();

  constructor(resolution: Resolution) {
    this.resolution = resolution;
    const { sites } = resolution.program;
    for (const site of sites) {
      for (const { mount, prefix } of site.effects) {
        if (prefix && site.kind !== 'annotation') this.addOwnPrefix(site, prefix);
        for (const fn of this.enclosed(site, mount)) this.groups.add(fn);
      }
    }
    for (const site of sites) for (const { mount } of site.effects) if (mount) this.add(site, mount);
  }

  private enclosed(site: CallSite, mount: MountSpec | undefined): Fn[] {
    const identities = mount?.encloses ? this.resolution.places.identities(site, mount.encloses) : [];
    return identities.filter((identity) => identity.kind === 'function');
  }

  distinctAt(node: Node): Identity[] {
    return this.resolution.program.graph.at(node).filter(isRouter);
  }

  private addOwnPrefix(site: CallSite, place: Place): void {
    const made = this.resolution.program.madeBy(site);
    for (const router of made.length > 0 ? made : this.distinctAt(site.receiver)) {
      for (const path of pathsAt(this.resolution, site, place)) append(this.ownPrefixes, router, path);
    }
  }

  /** The routers at a place. One that is known only by its declared type stands for every such one. */
  routersAt(site: CallSite, place: Place): Identity[] {
    const identities = this.resolution.places.identities(site, place);
    if (identities.some(isRouter)) return identities.filter(isRouter);
    for (let fn: Fn | undefined = site.fn; fn; fn = fn.parent) if (this.groups.has(fn)) return [fn];
    return identities.filter(({ kind }) => kind === 'library');
  }

  /** Routers may come in lists, and those in other lists. */
  private routersIn(nodes: Node[]): Identity[] {
    const { graph } = this.resolution.program;
    const found = new Set(nodes.flatMap((node) => graph.at(node)));
    for (const identity of found) {
      if (identity.kind !== 'object' || identity.shape !== Shape.List) continue;
      for (const { node } of identity.slots?.values() ?? []) for (const item of graph.at(node)) found.add(item);
    }
    return [...found].filter(isRouter);
  }

  private add(site: CallSite, spec: MountSpec): void {
    const { places, program } = this.resolution;
    const { routers = [] } = spec;
    const given = pathsAt(this.resolution, site, spec.prefix);
    const prefixes = given.length > 0 ? given : [''];
    const parents = this.routersAt(site, spec.on);
    const mount = { site, parents, prefixes, replaces: Boolean(spec.replaces) && given.length > 0 };
    const isMade = routers.some(({ root, steps }) => root.kind === 'return' || steps.at(-1)?.kind === 'parameter');
    const children = isMade ? program.madeBy(site) : this.routersIn(places.values(site, routers));
    for (const child of [...children, ...this.enclosed(site, spec)]) {
      if (!parents.includes(child)) append(this.mounts, child, mount);
    }
    for (const node of isMade ? [] : places.items(site, routers)) {
      if (pathsOfNode(this.resolution, node).length > 0 || this.routersIn([node]).length > 0) continue;
      for (const parent of parents) {
        for (const path of prefixes) {
          append(this.used, parent, { site, middleware: middlewareAt(this.resolution, node, path) });
        }
      }
    }
  }

  /** The ways to something that `site` adds to this router. */
  placements(router: Identity, site: CallSite, seen: Identity[] = []): Placement[] {
    if (seen.includes(router) || seen.length > limits.mountsPerRouter) return [];
    const own = (placement: Placement): Placement[] =>
      this.ownPrefixes.get(router)?.map((prefix) => below(placement, prefix)) ?? [placement];
    const outer = (this.mounts.get(router) ?? []).slice(0, limits.mountsPerRouter).flatMap((mount) => {
      const above = mount.parents.flatMap((parent) => this.placements(parent, mount.site, [...seen, router]));
      const mounted = (above.length > 0 ? above : [ROOT]).flatMap((placement) =>
        mount.prefixes.map((prefix) => below(placement, prefix)),
      );
      return mount.replaces ? mounted : mounted.flatMap(own);
    });
    // Order is known only within one function. What a call registers as a handler is not its middleware too.
    const earlier = (this.used.get(router) ?? []).filter((use) => use.site.fn !== site.fn || use.site.node < site.node);
    return (outer.length > 0 ? outer : own(ROOT)).slice(0, limits.mountsPerRouter).map((placement) => ({
      ...placement,
      middleware: [
        ...placement.middleware,
        ...earlier.map(({ middleware }) => ({ ...middleware, path: joinPaths(placement.prefix, middleware.path) })),
      ],
    }));
  }
}
