// Inbound routes, read off value resolution: every site whose model has a `route` effect.
import type { Effect } from '../models/library.ts';
import type { Place } from '../models/place.ts';
import type { RouteSpec } from '../models/schema.ts';
import { isNamed } from '../resolve/constants.ts';
import type { CallSite, Cls, Fn, Identity, Node } from '../resolve/entities.ts';
import { append } from '../resolve/hierarchy.ts';
import type { Resolution } from '../resolve/resolve.ts';
import { classOf, type Handler, handlersOf, unwrap } from './handlers.ts';
import { declaredMentions } from './mentions.ts';
import {
  below,
  isRouter,
  type Middleware,
  Mounts,
  middlewareAt,
  type Placement,
  pathsAt,
  pathsOfNode,
  ROOT,
} from './mounts.ts';
import { markParameters } from './parameters.ts';
import { joinPaths, methodNamed, splitMethod } from './paths.ts';
import type { Route } from './route.ts';

/** One handler, or class of them, that a site registers. */
interface Registration {
  site: CallSite;
  effect: Effect;
  spec: RouteSpec;
  identities: readonly Identity[];
  inline: Middleware[];
  /** Set for a row of a table, which has its own. */
  paths?: string[];
}

const ORDER: CallSite['kind'][] = ['annotation', 'entry'];
const overRows = (place: Place | undefined): boolean => place?.[0]?.steps[0]?.kind === 'element';

class Inventory {
  private readonly resolution: Resolution;
  private readonly mounts: Mounts;
  private readonly routes = new Map<string, Route>();
  /** Where calls register each class. Routes that its methods declare lie below there. */
  private readonly registered = new Map<Cls, Placement[]>();
  /** The HTTP methods that a handler or a route object is limited to. */
  private readonly limited = new Map<Identity, string[]>();

  constructor(resolution: Resolution) {
    this.resolution = resolution;
    this.mounts = new Mounts(resolution);
  }

  build(): Route[] {
    const { sites } = this.resolution.program;
    for (const site of sites) for (const { accepts } of site.effects) if (accepts) this.limit(site, accepts);
    const routing = sites.filter(({ effects }) => effects.some(({ route }) => route));
    for (const site of routing.sort((a, b) => ORDER.indexOf(a.kind) - ORDER.indexOf(b.kind))) {
      for (const effect of site.effects) {
        for (const one of effect.route ? this.registrations(site, effect, effect.route) : []) this.add(one);
      }
    }
    return [...this.routes.values()];
  }

  private methodsAt(site: CallSite, place: Place | undefined): string[] {
    const knowns = place ? this.resolution.constants.itemsAt(site, place) : [];
    return knowns.flatMap((known) => methodNamed(isNamed(known) ? known.named : String(known)) ?? []);
  }

  private limit(site: CallSite, place: Place): void {
    const holders = site.target ? [site.target.of] : this.mounts.distinctAt(site.receiver);
    for (const holder of holders)
      for (const method of this.methodsAt(site, place)) append(this.limited, holder, method);
  }

  private methodsOf({ site, spec }: Registration, handler: Fn, own: string | undefined): string[] {
    const { program } = this.resolution;
    const holders = [handler, ...program.madeBy(site), ...this.mounts.distinctAt(site.receiver)];
    const given = [...this.methodsAt(site, spec.method), ...holders.flatMap((one) => this.limited.get(one) ?? [])];
    if (own) return given.length === 0 || given.includes(own) ? [own] : [];
    if (given.length > 0) return given;
    if (spec.defaultMethod !== 'name') return [spec.defaultMethod];
    const member = site.name || (site.states[0]?.path.replace(/^.*\./, '') ?? '');
    return [methodNamed(member) ?? (site.kind === 'entry' ? methodNamed(handler.body.info.name) : undefined) ?? 'ANY'];
  }

  private prefixesOf(annotations: CallSite[]): string[] {
    const prefixes = annotations.flatMap((site) =>
      site.effects.flatMap(({ prefix }) => pathsAt(this.resolution, site, prefix)),
    );
    return prefixes.length > 0 ? prefixes : [''];
  }

  /** Each path as its parts, outermost first, still in the framework's own spelling. */
  private pathsOf({ site, spec, paths }: Registration, handler: Fn): string[][] {
    const { places, program, hierarchy } = this.resolution;
    const convention =
      site.kind === 'entry' && !handler.owner
        ? site.fn.language.library.conventions.find(({ files }) => files.test(site.fn.file.path))
        : undefined;
    const fromFile = convention?.files.exec(site.fn.file.path)?.groups?.route;
    if (convention) return [[(fromFile ?? '').replace(/(^|\/)(\([^/]*\)|index$)/g, '')]];
    const given = paths ?? pathsAt(this.resolution, site, spec.path);
    const isCall = site.kind === 'call' || site.kind === 'construct';
    const isUnknown =
      spec.path &&
      isCall &&
      places.values(site, spec.path).some((node) => program.graph.at(node).every(({ kind }) => kind !== 'function'));
    const fallback = isUnknown ? '*' : spec.defaultPath === 'name' ? handler.body.info.name : '';
    const own = (given.length > 0 ? given : [fallback]).map((path) => (spec.under ? [spec.under, path] : [path]));
    if (isCall) return own;
    const nearest = (handler.owner ? hierarchy.lineage(handler.owner) : []).find(({ annotations }) =>
      annotations.some(({ effects }) => effects.some(({ prefix }) => prefix)),
    );
    const outer = this.prefixesOf(nearest?.annotations ?? []);
    const inner = this.prefixesOf(handler.annotations.filter((annotation) => annotation !== site));
    return outer.flatMap((first) => inner.flatMap((second) => own.map((last) => [first, second, ...last])));
  }

  private registrations(site: CallSite, effect: Effect, spec: RouteSpec): Registration[] {
    const { places, program } = this.resolution;
    const target = site.target?.of;
    if (target && spec.handlers.some(({ root }) => root.kind === 'target')) {
      if (site.kind === 'annotation' && target.kind === 'class' && effect.prefix) return [];
      const isRegistered = target.kind === 'function' && target.owner && this.registered.has(target.owner);
      return site.kind === 'entry' && isRegistered ? [] : [{ site, effect, spec, identities: [target], inline: [] }];
    }
    const nodes = places.items(site, spec.handlers);
    if (spec.path && overRows(spec.path) && overRows(spec.handlers)) {
      const paths = places.values(site, spec.path);
      return nodes.map((node, row) => {
        const own = paths.slice(row, row + 1).flatMap((path) => pathsOfNode(this.resolution, path));
        return { site, effect, spec, identities: program.graph.at(node), inline: [], paths: own };
      });
    }
    const isRepos = (node: Node): boolean =>
      program.graph.at(node).some(({ kind }) => kind !== 'library' && kind !== 'external');
    const last = nodes.findLast(isRepos);
    if (last === undefined) return [];
    const inline = nodes.filter((node) => node !== last).map((node) => middlewareAt(this.resolution, node));
    return [{ site, effect, spec, identities: program.graph.at(last), inline }];
  }

  private placementsOf({ site, spec }: Registration): Placement[] {
    const target = site.target?.of;
    const routers = this.mounts.routersAt(site, spec.router);
    const owner = target?.kind === 'function' && routers.every((one) => !isRouter(one)) ? target.owner : undefined;
    const classes = owner ? [owner, ...this.resolution.hierarchy.subclasses(owner)] : [];
    const ofClass = classes.flatMap((cls) => this.registered.get(cls) ?? []);
    const found = ofClass.length > 0 ? ofClass : routers.flatMap((router) => this.mounts.placements(router, site));
    return found.length > 0 ? found : [ROOT];
  }

  private add(registration: Registration): void {
    const { identities, spec, site } = registration;
    const placements = this.placementsOf(registration);
    for (const cls of site.target ? [] : identities.flatMap((identity) => classOf(identity) ?? [])) {
      for (const parts of this.pathsOf(registration, cls.scope)) {
        for (const placement of placements) append(this.registered, cls, below(placement, ...parts));
      }
    }
    for (const handler of handlersOf(this.resolution, identities, spec)) {
      const inner = unwrap(this.resolution, handler.fn);
      for (const parts of this.pathsOf(registration, inner)) {
        const [method, last] = splitMethod(parts.at(-1) ?? '');
        const own = [...parts.slice(0, -1), last, ...(handler.suffix ? [handler.suffix] : [])];
        const described = { ...handler, method: handler.method ?? method };
        for (const placement of placements) this.addAt(registration, described, inner, below(placement, ...own));
      }
    }
  }

  private addAt(registration: Registration, { fn, ...action }: Handler, handler: Fn, placement: Placement): void {
    const { spec, effect, inline } = registration;
    const path = joinPaths(placement.prefix);
    const before = [...placement.middleware.filter((one) => covers(one, path)), ...inline];
    markParameters(this.resolution, handler, spec, placement);
    // A wrapper may not pass input on to a handler that takes it as parameters, so that one is run directly.
    const last = action.isInherited ? [] : [handler.parameterSources.size > 0 ? handler : fn];
    for (const method of this.methodsOf(registration, handler, action.method)) {
      const key = `${method} ${path} ${handler.file.path} ${handler.body.index}`;
      if (this.routes.has(key)) continue;
      this.routes.set(key, {
        method,
        path,
        framework: effect.model.library,
        handler,
        owner: action.of ?? handler.owner,
        isInherited: action.isInherited ?? false,
        chain: [...before.flatMap(({ functions }) => functions), ...last],
        middleware: [...before.map(({ mention }) => mention), ...declaredMentions(handler, action.of ?? handler.owner)],
      });
    }
  }
}

function covers({ path: prefix }: Middleware, path: string): boolean {
  const start = prefix.replace(/\/?\*?$/, '');
  return start === '' || path === start || path.startsWith(`${start}/`);
}

export function findRoutes(resolution: Resolution): Route[] {
  return new Inventory(resolution).build();
}
