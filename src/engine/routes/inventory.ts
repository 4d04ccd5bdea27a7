// Inbound routes, read off value resolution: every site whose model has a `route` effect.
import type { RouteSpec } from '../models/schema.ts';
import type { CallSite, Cls, Fn } from '../resolve/entities.ts';
import { append } from '../resolve/hierarchy.ts';
import type { Resolution } from '../resolve/resolution.ts';
import { Applications } from './applications.ts';
import { configuredRegistrations } from './configured.ts';
import { Controllers } from './controllers.ts';
import { branchesOf } from './dispatch.ts';
import { isOutsideItsFramework, unseenExports } from './file-routes.ts';
import { classOf, type Handler, handlersOf, standInsFor, unwrap } from './handlers.ts';
import { declaredMentions } from './mentions.ts';
import { Methods } from './methods.ts';
import { isRouter, isTestOnly, Mounts } from './mounts.ts';
import { ownPaths } from './own-paths.ts';
import { markParameters } from './parameters.ts';
import { joinPaths, splitMethod } from './paths.ts';
import { forEachCall } from './per-call.ts';
import { below, covers, orRoot, type Placement, ROOT } from './placement.ts';
import { isCall, type Registration, registrationsAt } from './registrations.ts';
import type { Route } from './route.ts';

/** Calls come first, since they say where the classes lie whose methods declare routes. */
const ORDER: CallSite['kind'][] = ['annotation', 'entry'];

/** A handler with the class that serves it, and its path as parts in the framework's own spelling. */
interface Served extends Handler {
  /** The function that the author wrote, inside any wrappers. */
  inner: Fn;
  parts: string[];
}

class Inventory {
  private readonly resolution: Resolution;
  private readonly mounts: Mounts;
  private readonly methods: Methods;
  private readonly controllers: Controllers;
  private readonly applications: Applications;
  private readonly routes = new Map<string, Route>();
  /** Where calls register each class. Routes that its methods declare lie below there. */
  private readonly registered = new Map<Cls, Placement[]>();
  /** For a route that lasts only as long as the request, the closure that registers it. */
  private readonly transient = new Map<Route, Fn>();

  constructor(resolution: Resolution) {
    this.resolution = resolution;
    this.mounts = new Mounts(resolution);
    this.methods = new Methods(resolution);
    this.controllers = new Controllers(resolution);
    this.applications = new Applications(resolution);
  }

  build(): Route[] {
    const routing = this.resolution.program.modelled.filter(({ effects }) => effects.some(({ route }) => route));
    for (const site of routing.sort((a, b) => ORDER.indexOf(a.kind) - ORDER.indexOf(b.kind))) {
      const target = site.target?.of;
      const owner = target?.kind === 'function' ? target.owner : undefined;
      if (site.kind === 'entry' && owner && this.registered.has(owner)) continue;
      for (const one of site.effects.flatMap((effect) => registrationsAt(this.resolution, site, effect)))
        forEachCall(this.resolution, one, (each) => this.add(each));
    }
    for (const one of configuredRegistrations(this.resolution)) this.add(one);
    for (const one of unseenExports(this.resolution, routing)) this.add(one);
    const routes = [...this.routes.values()];
    const handlers = new Set(routes.map(({ handler }) => handler));
    return routes.filter((route) => !handlers.has(this.transient.get(route) as Fn));
  }

  private placementsOf({ site, spec }: Registration): Placement[] {
    const target = site.target?.of;
    const routers = this.mounts.routersAt(site, spec.router);
    const owner = target?.kind === 'function' && routers.every((one) => !isRouter(one)) ? target.owner : undefined;
    const classes = owner ? [owner, ...this.resolution.hierarchy.subclasses(owner)] : [];
    const ofClass = classes.flatMap((cls) => this.registered.get(cls) ?? []);
    const found = ofClass.length > 0 ? ofClass : routers.flatMap((router) => this.mounts.placements(router, site));
    const { file, language } = site.fn;
    const imported = site.kind === 'annotation' && language.linker.deployment?.annotationPrefix?.(file);
    return (found.length > 0 ? found : [ROOT]).map((placement) => (imported ? below(placement, imported) : placement));
  }

  private served(registration: Registration, handler: Handler): Served[] {
    const { site, paths } = registration;
    const inner = unwrap(this.resolution, handler.fn);
    const own = ownPaths(this.resolution, registration, inner);
    if (isCall(site) || paths) return own.map((parts) => ({ ...handler, inner, parts }));
    const middle = orRoot(this.controllers.prefixesOf(inner.annotations.filter((annotation) => annotation !== site)));
    const ends = middle.flatMap((first) => own.map((parts) => [first, ...parts]));
    if (!inner.owner) return ends.map((parts) => ({ ...handler, inner, parts }));
    return (handler.of ? [handler.of] : this.controllers.serving(inner)).flatMap((of) =>
      this.controllers
        .pathsOf(of)
        .flatMap((outer) => ends.map((end) => ({ ...handler, of, inner, parts: [...outer, ...end] }))),
    );
  }

  private withBranches(served: Served, { dispatches, defaultMethod }: RouteSpec): Served[] {
    const branches = dispatches ? branchesOf(this.resolution, served.inner) : [];
    const tested = branches.map(({ path, method }) => ({
      ...served,
      method: defaultMethod === 'ANY' ? method : undefined,
      suffix: path,
    }));
    return [served, ...tested];
  }

  private add(registration: Registration): void {
    const { identities, spec, site, unhandledAt } = registration;
    if (isOutsideItsFramework(registration) || this.methods.isUnserved(site)) return;
    const placements = this.placementsOf(registration);
    for (const cls of site.target ? [] : identities.flatMap((identity) => classOf(identity) ?? [])) {
      for (const parts of ownPaths(this.resolution, registration, cls.scope)) {
        for (const placement of placements) append(this.registered, cls, below(placement, ...parts));
      }
    }
    const found = handlersOf(this.resolution, identities, spec);
    const isUnhandled = unhandledAt && found.length === 0 && !identities.some(classOf);
    const handlers = isUnhandled ? standInsFor(site.fn, spec, unhandledAt) : found;
    for (const handler of handlers.filter(({ action }) => this.methods.keepsAction(site, action))) {
      for (const served of this.served(registration, handler).flatMap((one) => this.withBranches(one, spec))) {
        const [method, last] = splitMethod(served.parts.at(-1) ?? '');
        const own = [...served.parts.slice(0, -1), last, ...(served.suffix ? [served.suffix] : [])];
        const described = { ...served, method: served.method ?? method };
        for (const placement of placements) this.addAt(registration, described, below(placement, ...own));
      }
    }
  }

  private addAt(registration: Registration, served: Served, placement: Placement): void {
    const { site, spec, effect, inline } = registration;
    const { fn, inner: handler, of: owner = handler.owner, standsInAt } = served;
    const within = joinPaths(placement.prefix);
    const before = [
      ...placement.middleware.filter(({ path }) => covers(path, within)),
      ...inline,
      ...this.mounts.namedOn(site),
    ];
    markParameters(this.resolution, handler, spec, placement);
    // A wrapper may not pass input on to a handler that takes it as parameters, so that one is run directly.
    const last = standsInAt ? [] : [handler.parameterSources.size > 0 ? handler : fn];
    const route = {
      framework: effect.model.library,
      isSpelledWithSlash: served.parts.at(-1)?.endsWith('/'),
      handler,
      owner,
      isInherited: standsInAt !== undefined,
      standsInAt,
      isTestOnly: isTestOnly(site) && !placement.isDeployed,
      chain: [...before.flatMap(({ functions }) => functions), ...last],
      middleware: [...before.map(({ mention }) => mention), ...declaredMentions(handler, owner)],
      registration,
      branchPath: served.suffix,
    };
    for (const prefix of this.applications.prefixesOf(effect, handler, owner, within)) {
      const path = prefix === '/' ? within : within === '/' ? prefix : prefix + within;
      for (const method of this.methods.of(registration, handler, served.method)) {
        const key = `${method} ${path} ${handler.file.path} ${handler.body.index}`;
        if (this.routes.get(key)?.isTestOnly === false) continue;
        const added = { ...route, method, path };
        this.routes.set(key, added);
        if (site.fn.language.traits.restartsPerRequest && site.fn.parent) this.transient.set(added, site.fn);
      }
    }
  }
}

export function findRoutes(resolution: Resolution): Route[] {
  return new Inventory(resolution).build();
}
