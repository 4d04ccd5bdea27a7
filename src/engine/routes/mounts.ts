// Where each router is mounted, and the middleware on the way to it.
import { Shape } from '../ir/instructions.ts';
import type { Place } from '../models/place.ts';
import type { MountSpec } from '../models/schema.ts';
import type { CallSite, Fn, Identity, Node } from '../resolve/entities.ts';
import { append } from '../resolve/hierarchy.ts';
import type { Resolution } from '../resolve/resolution.ts';
import { groupsAt } from './groups.ts';
import { joinPaths } from './paths.ts';
import {
  below,
  type Middleware,
  middlewareAt,
  orRoot,
  type Placement,
  pathsAt,
  pathsOfNode,
  ROOT,
} from './placement.ts';

interface Mount {
  site: CallSite;
  parents: Identity[];
  prefixes: string[];
  /** Its prefix is used instead of the router's own. */
  replaces: boolean;
}

export const isTestOnly = ({ fn }: CallSite): boolean => fn.file.standing === 'fixture';

export const isRouter = (identity: Identity): boolean => identity.kind === 'library' && identity.site !== undefined;

export class Mounts {
  private readonly resolution: Resolution;
  private readonly mounts = new Map<Identity, Mount[]>();
  private readonly ownPrefixes = new Map<Identity, string[]>();
  private readonly used = new Map<Identity, { site: CallSite; middleware: Middleware }[]>();
  private readonly named = new Map<Identity, Middleware[]>();
  /** Functions that a framework runs inside a group, which then stand for that group's router. */
  private readonly groups = new Set<Fn>();

  constructor(resolution: Resolution) {
    this.resolution = resolution;
    const sites = resolution.program.modelled;
    for (const site of sites) {
      for (const { mount, prefix } of site.effects) {
        if (prefix && site.kind !== 'annotation') this.addOwnPrefix(site, prefix);
        for (const { fn } of mount ? groupsAt(resolution, site, mount) : []) this.groups.add(fn);
      }
    }
    for (const site of sites) for (const { mount } of site.effects) if (mount) this.add(site, mount);
  }

  private addOwnPrefix(site: CallSite, place: Place): void {
    const made = this.resolution.program.madeBy(site);
    for (const router of made.length > 0 ? made : this.resolution.program.graph.at(site.receiver).filter(isRouter)) {
      for (const path of pathsAt(this.resolution, site, place)) append(this.ownPrefixes, router, path);
    }
  }

  /** The routers at a place. One that is known only by its declared type stands for every such one. */
  routersAt(site: CallSite, place: Place): Identity[] {
    const { places, constants } = this.resolution;
    const passed = places.values(site, place).flatMap((node) => constants.identitiesOf(node));
    const identities = passed.some(isRouter) ? [...new Set(passed)] : places.identities(site, place);
    if (identities.some(isRouter)) return identities.filter(isRouter);
    // A file that is included inside a group belongs to it.
    const around = new Set([site.fn]);
    for (const fn of around) {
      if (this.groups.has(fn)) return [fn];
      for (const outer of fn.parent ? [fn.parent] : fn.callers.map((caller) => caller.fn)) around.add(outer);
    }
    return identities.filter(({ kind }) => kind === 'library');
  }

  /** Routers may come in lists, and those in other lists. */
  private routersIn(nodes: Node[]): Identity[] {
    const { graph } = this.resolution.program;
    const found = new Set(nodes.flatMap((node) => graph.at(node)));
    for (const identity of found) {
      if (identity.kind !== 'object' || identity.shape !== Shape.List) continue;
      for (const { node } of this.resolution.members.slotsIn(identity))
        for (const item of graph.at(node)) found.add(item);
    }
    return [...found].filter(isRouter);
  }

  private add(site: CallSite, spec: MountSpec): void {
    const { places, program } = this.resolution;
    const { routers = [] } = spec;
    const given = pathsAt(this.resolution, site, spec.prefix);
    const prefixes = orRoot(given);
    const parents = this.routersAt(site, spec.on);
    const mount = { site, parents, prefixes, replaces: Boolean(spec.replaces) && given.length > 0 };
    const isMade = routers.some(({ root, steps }) => root.kind === 'return' || steps.at(-1)?.kind === 'parameter');
    const children = isMade ? program.madeBy(site) : this.routersIn(places.values(site, routers));
    for (const child of children) if (!parents.includes(child)) append(this.mounts, child, mount);
    const groups = groupsAt(this.resolution, site, spec);
    const holders = [...children, ...groups.map(({ fn }) => fn)];
    for (const node of spec.named ? places.items(site, spec.named) : []) {
      for (const holder of holders.length > 0 ? holders : parents)
        append(this.named, holder, middlewareAt(this.resolution, node));
    }
    for (const { fn, under } of groups) {
      const own = under ? prefixes.map((prefix) => `${prefix}/${under}`) : prefixes;
      if (!parents.includes(fn)) append(this.mounts, fn, { ...mount, prefixes: own });
    }
    const annotated = routers.some(({ root }) => root.kind === 'target') ? site.target?.of : undefined;
    if (annotated?.kind === 'function') {
      const middleware = { mention: { fn: site.fn, span: site.span }, functions: [annotated], path: '' };
      for (const parent of parents) append(this.used, parent, { site, middleware });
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

  /** The middleware that is named on the route which `site` makes. */
  namedOn(site: CallSite): Middleware[] {
    if (this.named.size === 0) return [];
    return this.resolution.program.madeBy(site).flatMap((route) => this.named.get(route) ?? []);
  }

  /** The ways to something that `site` adds to this router. */
  placements(router: Identity, site: CallSite, seen: Identity[] = []): Placement[] {
    const { budget } = this.resolution.program;
    const few = <Way>(ways: Way[]): Way[] => budget.atMost('mountsPerRouter', ways, site.fn);
    if (seen.includes(router) || few(seen) !== seen) return [];
    const own = (placement: Placement): Placement[] =>
      this.ownPrefixes.get(router)?.map((prefix) => below(placement, prefix)) ?? [placement];
    // Where a test mounts one of the app's routers says nothing of where the app does.
    const mounts = (this.mounts.get(router) ?? []).filter((mount) => isTestOnly(site) || !isTestOnly(mount.site));
    const outer = few(mounts).flatMap((mount) => {
      const above = mount.parents.flatMap((parent) => this.placements(parent, mount.site, [...seen, router]));
      const deployed = isTestOnly(mount.site) ? {} : { isDeployed: true };
      const mounted = (above.length > 0 ? above : [ROOT]).flatMap((placement) =>
        mount.prefixes.map((prefix) => ({ ...below(placement, prefix), ...deployed })),
      );
      return mount.replaces ? mounted : mounted.flatMap(own);
    });
    // Order is known only within one function. What a call registers as a handler is not its middleware too.
    const earlier = (this.used.get(router) ?? []).filter(
      (use) => use.site.target || use.site.fn !== site.fn || use.site.node < site.node,
    );
    return few(outer.length > 0 ? outer : own(ROOT)).map((placement) => ({
      ...placement,
      middleware: [
        ...placement.middleware,
        ...(this.named.get(router) ?? []),
        ...earlier.map(({ middleware }) => ({ ...middleware, path: joinPaths(placement.prefix, middleware.path) })),
      ],
    }));
  }
}
