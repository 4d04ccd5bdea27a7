// Where each router is mounted, and the middleware on the way to it.
import { HOLE, isPattern } from '../ir/fold.ts';
import { limits } from '../ir/limits.ts';
import type { Place } from '../models/place.ts';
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
  middleware: Middleware[];
}

interface Mount {
  site: CallSite;
  parents: Identity[];
  prefixes: string[];
}

const ROOT: Placement = { prefix: '', middleware: [] };

/** The paths at a place. Nothing when it holds no text, as with `use(router)`. */
export function pathsAt({ constants }: Resolution, site: CallSite, place: Place | undefined): string[] {
  return (place ? constants.itemsAt(site, place) : []).flatMap((known) =>
    isPattern(known) ? [known.pattern] : typeof known === 'string' && known !== HOLE ? [known] : [],
  );
}

export function middlewareAt({ program }: Resolution, node: Node, path = ''): Middleware {
  const fn = program.functionOf(node);
  const functions = program.graph.at(node).filter((identity) => identity.kind === 'function');
  return { mention: { fn, span: fn.body.span(node - fn.base) }, functions, path };
}

const isRouter = (identity: Identity): boolean => identity.kind === 'library' && identity.site !== undefined;

export class Mounts {
  private readonly resolution: Resolution;
  private readonly mounts = new Map<Identity, Mount[]>();
  private readonly used = new Map<Identity, { site: CallSite; middleware: Middleware }[]>();

  constructor(resolution: Resolution) {
    this.resolution = resolution;
    for (const site of resolution.program.sites) {
      for (const { mount } of site.effects) if (mount) this.add(site, mount.prefix, mount.routers, mount.on);
    }
  }

  /** The routers at a place. One that is known only by its declared type stands for every such one. */
  routersAt(site: CallSite, place: Place): Identity[] {
    const identities = this.resolution.places.identities(site, place);
    return identities.some(isRouter)
      ? identities.filter(isRouter)
      : identities.filter(({ kind }) => kind === 'library');
  }

  private add(site: CallSite, prefix: Place | undefined, routers: Place, on: Place): void {
    const { places, program, constants } = this.resolution;
    const given = pathsAt(this.resolution, site, prefix);
    const prefixes = given.length > 0 ? given : [''];
    const parents = this.routersAt(site, on);
    const isMade = routers.some(({ root, steps }) => root.kind === 'return' || steps.at(-1)?.kind === 'parameter');
    const children = isMade
      ? program.madeBy(site)
      : places.items(site, routers).flatMap((node) => program.graph.at(node));
    for (const child of children.filter(isRouter)) {
      if (!parents.includes(child)) append(this.mounts, child, { site, parents, prefixes });
    }
    for (const node of isMade ? [] : places.items(site, routers)) {
      const isText = constants
        .of(node)
        .some((known) => known !== HOLE && (typeof known === 'string' || isPattern(known)));
      if (isText || program.graph.at(node).some(isRouter)) continue;
      for (const parent of parents) {
        for (const path of prefixes)
          append(this.used, parent, { site, middleware: middlewareAt(this.resolution, node, path) });
      }
    }
  }

  /** The ways to something that `site` adds to this router. */
  placements(router: Identity, site: CallSite, seen: Identity[] = []): Placement[] {
    if (seen.includes(router) || seen.length > limits.mountsPerRouter) return [];
    const outer = (this.mounts.get(router) ?? []).slice(0, limits.mountsPerRouter).flatMap((mount) => {
      const above = mount.parents.flatMap((parent) => this.placements(parent, mount.site, [...seen, router]));
      return (above.length > 0 ? above : [ROOT]).flatMap(({ prefix, middleware }) =>
        mount.prefixes.map((own) => ({ prefix: joinPaths(prefix, own), middleware })),
      );
    });
    // Order is known only within one function.
    const earlier = (this.used.get(router) ?? []).filter(
      (use) => use.site.fn !== site.fn || use.site.node <= site.node,
    );
    return (outer.length > 0 ? outer : [ROOT]).slice(0, limits.mountsPerRouter).map(({ prefix, middleware }) => ({
      prefix,
      middleware: [
        ...middleware,
        ...earlier.map((use) => ({ ...use.middleware, path: joinPaths(prefix, use.middleware.path) })),
      ],
    }));
  }
}
