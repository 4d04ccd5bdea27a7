// Inbound routes, read off value resolution: every site whose model has a `route` effect.
import type { Effect } from '../models/library.ts';
import type { RouteSpec } from '../models/schema.ts';
import { isNamed } from '../resolve/constants.ts';
import type { CallSite, Cls, Fn, Identity } from '../resolve/entities.ts';
import type { Resolution } from '../resolve/resolve.ts';
import { type Middleware, Mounts, middlewareAt, pathsAt } from './mounts.ts';
import { markParameters } from './parameters.ts';
import { HTTP_METHODS, joinPaths, methodNamed } from './paths.ts';
import type { Mention, Route } from './route.ts';

interface Handler {
  fn: Fn;
  /** Set when the handler is a class's method that is named after it. */
  method?: string;
}

/** The function that a wrapper factory was given, if this closure came from one. */
function unwrap({ program }: Resolution, fn: Fn): Fn {
  const seen = new Set([fn]);
  let inner = fn;
  for (const current of seen) {
    inner = current;
    const args = (current.parent?.clonedFor ?? current.parent?.parent?.clonedFor)?.args ?? [];
    const given = args.flatMap(({ node }) => program.graph.at(node)).findLast((one) => one.kind === 'function');
    if (given) seen.add(given);
  }
  return inner;
}

class Inventory {
  private readonly resolution: Resolution;
  private readonly mounts: Mounts;
  private readonly routes = new Map<string, Route>();
  /** Classes that some call registers, whose methods need no route of their own. */
  private readonly registered = new Set<Cls>();

  constructor(resolution: Resolution) {
    this.resolution = resolution;
    this.mounts = new Mounts(resolution);
  }

  build(): Route[] {
    const { sites } = this.resolution.program;
    for (const site of [
      ...sites.filter(({ kind }) => kind !== 'entry'),
      ...sites.filter(({ kind }) => kind === 'entry'),
    ]) {
      for (const effect of site.effects) if (effect.route) this.add(site, effect, effect.route);
    }
    return [...this.routes.values()];
  }

  private handlersOf(identities: readonly Identity[]): Handler[] {
    const { hierarchy } = this.resolution;
    return identities.flatMap((identity): Handler[] => {
      if (identity.kind === 'function') return [{ fn: identity }];
      const cls = identity.kind === 'class' ? identity : identity.kind === 'instance' ? identity.of : undefined;
      if (!cls) return [];
      this.registered.add(cls);
      return HTTP_METHODS.flatMap((method) => {
        const lower = method.toLowerCase();
        const names = [lower, `do_${method}`, `do${method[0]}${lower.slice(1)}`];
        return names.flatMap((name) => hierarchy.methods(cls, name)).map((fn) => ({ fn, method }));
      });
    });
  }

  private methodsAt(site: CallSite, spec: RouteSpec, handler: Fn): string[] {
    const knowns = spec.method ? this.resolution.constants.itemsAt(site, spec.method) : [];
    const given = knowns.flatMap((known) => methodNamed(isNamed(known) ? known.named : String(known)) ?? []);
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

  private pathsOf(site: CallSite, spec: RouteSpec, handler: Fn): string[] {
    const convention =
      site.kind === 'entry' && !handler.owner
        ? site.fn.language.library.conventions.find(({ files }) => files.test(site.fn.file.path))
        : undefined;
    const fromFile = convention?.files.exec(site.fn.file.path)?.groups?.route;
    if (convention) return [(fromFile ?? '').replace(/(^|\/)(\([^/]*\)|index$)/g, '')];
    const given = pathsAt(this.resolution, site, spec.path);
    const isUnknown =
      spec.path &&
      site.kind === 'call' &&
      this.resolution.places
        .values(site, spec.path)
        .some((node) => this.resolution.program.graph.at(node).every(({ kind }) => kind !== 'function'));
    const own = given.length > 0 ? given : [isUnknown ? '*' : ''];
    if (site.kind === 'call') return own;
    const lineage = handler.owner ? this.resolution.hierarchy.lineage(handler.owner) : [];
    const outer = this.prefixesOf(
      lineage
        .flatMap((cls) => cls.annotations)
        .filter(
          ({ target }, _, all) =>
            target?.of === all.find((one) => one.effects.some(({ prefix }) => prefix))?.target?.of,
        ),
    );
    const inner = this.prefixesOf(handler.annotations.filter((annotation) => annotation !== site));
    return outer.flatMap((first) => inner.flatMap((second) => own.map((last) => joinPaths(first, second, last))));
  }

  private add(site: CallSite, effect: Effect, spec: RouteSpec): void {
    const { places, program } = this.resolution;
    const isTarget = spec.handlers.some(({ root }) => root.kind === 'target');
    const nodes = isTarget ? [] : places.items(site, spec.handlers);
    const last = nodes.findLast((node) =>
      program.graph.at(node).some(({ kind }) => kind !== 'library' && kind !== 'external'),
    );
    const target = site.target?.of;
    if (site.kind === 'annotation' && target?.kind === 'class' && effect.prefix) return;
    if (site.kind === 'entry' && target?.kind === 'function' && target.owner && this.registered.has(target.owner))
      return;
    const handlers = this.handlersOf(
      isTarget ? (target ? [target] : []) : last === undefined ? [] : program.graph.at(last),
    );
    const inline = nodes.filter((node) => node !== last).map((node) => middlewareAt(this.resolution, node));
    const routers = this.mounts.routersAt(site, spec.router);
    const placements = routers.flatMap((router) => this.mounts.placements(router, site));

    for (const { fn, method: own } of handlers) {
      const handler = unwrap(this.resolution, fn);
      for (const { prefix, middleware } of placements.length > 0 ? placements : [{ prefix: '', middleware: [] }]) {
        for (const path of this.pathsOf(site, spec, handler).map((suffix) => joinPaths(prefix, suffix))) {
          const before = [...middleware.filter((one) => covers(one, path)), ...inline];
          markParameters(this.resolution, handler, spec, path);
          for (const method of own ? [own] : this.methodsAt(site, spec, handler)) {
            const key = `${method} ${path} ${handler.file.path} ${handler.body.index}`;
            // A wrapper may not pass input on to a handler that takes it as parameters, so that one is run directly.
            const chain = [
              ...before.flatMap(({ functions }) => functions),
              handler.parameterSources.size > 0 ? handler : fn,
            ];
            const mentions = [...before.map(({ mention }) => mention), ...decorators(handler)];
            if (!this.routes.has(key))
              this.routes.set(key, {
                method,
                path,
                framework: effect.model.library,
                handler,
                chain,
                middleware: mentions,
              });
          }
        }
      }
    }
  }
}

function covers({ path: prefix }: Middleware, path: string): boolean {
  const start = prefix.replace(/\/?\*?$/, '');
  return start === '' || path === start || path.startsWith(`${start}/`);
}

function decorators(handler: Fn): Mention[] {
  return [...(handler.owner?.annotations ?? []), ...handler.annotations]
    .filter(({ effects }) => !effects.some(({ route, prefix }) => route || prefix))
    .map(({ fn, span }) => ({ fn, span }));
}

export function findRoutes(resolution: Resolution): Route[] {
  return new Inventory(resolution).build();
}
