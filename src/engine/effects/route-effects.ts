// Each route's effect on stored data, its middleware included: it reads, it writes, or that is unknown.

import { Op, type Value } from '../ir/instructions.ts';
import type { CallSite, Fn } from '../resolve/entities.ts';
import { append } from '../resolve/hierarchy.ts';
import type { Resolution } from '../resolve/resolution.ts';
import { isTestCode } from '../resolve/test-paths.ts';
import type { Route } from '../routes/route.ts';
import { isBookkeeping, keepsBooks } from './bookkeeping.ts';
import { type Cause, gravest } from './cause.ts';
import { causesOfCall, receiverNames } from './library-calls.ts';
import { runByGet } from './method-tests.ts';
import { appWide, declaredOn, namedBy, viewHooks } from './middleware.ts';
import { originsOf } from './origins.ts';
import { SharedMemory } from './shared-memory.ts';

/** `from` may run a function at this instruction, or before its first if there is none. */
interface Entry {
  from: Fn;
  value?: Value;
  /** Only a method's name suggests it. */
  isGuess?: boolean;
}

export interface RouteCause extends Cause {
  inMiddleware: boolean;
}

export class RouteEffects {
  private readonly resolution: Resolution;
  private readonly handlers: Set<Fn>;
  private readonly appWide: Fn[];
  /** Every function that a request may run, with the places that run it. */
  private readonly entries = new Map<Fn, Entry[]>();
  private readonly own: Cause[];
  private readonly byMethod = new Map<boolean, Map<Fn, Cause>>();

  constructor(resolution: Resolution, routes: Route[], textOf: (cause: Cause) => string) {
    this.resolution = resolution;
    const served = routes.filter(({ standsInAt }) => !standsInAt);
    this.handlers = new Set(served.map(({ handler }) => handler));
    const named = new Set(routes.flatMap((route) => namedBy(resolution, route)));
    const declared = [...this.handlers].flatMap((handler) => declaredOn(resolution, handler));
    this.appWide = appWide(resolution, new Set([...named, ...declared, ...this.handlers]));
    const serving = new Set([
      ...this.handlers,
      ...named,
      ...this.appWide,
      ...routes.flatMap((route) => viewHooks(resolution, route)),
    ]);
    for (const fn of serving) for (const callee of this.enter(fn)) serving.add(callee);
    const memory = new SharedMemory(resolution, serving);
    this.own = [...serving]
      .flatMap((fn) => [...fn.sites.values().flatMap((site) => causesOfCall(resolution, site)), ...memory.causesIn(fn)])
      .filter((cause) => !isBookkeeping(cause, textOf(cause)));
  }

  /** Undefined when it only reads. */
  of(route: Route, method = route.method): RouteCause | undefined {
    const causes = this.causes(method === 'GET' || method === 'HEAD');
    const around = this.appWide.filter(({ language }) => language === route.handler.language);
    const found = (functions: Fn[], inMiddleware: boolean): RouteCause[] =>
      functions.flatMap((fn) => causes.get(fn) ?? []).map((cause) => ({ ...cause, inMiddleware }));
    return gravest([
      ...found([route.handler, ...viewHooks(this.resolution, route)], false),
      ...found([...namedBy(this.resolution, route), ...around], true),
    ]);
  }

  private runBy(site: CallSite): Fn[] {
    const { program, hierarchy } = this.resolution;
    if (site.kind === 'annotation' || site.effects.some(({ route, mount }) => route || mount)) return [];
    if (site.name === 'Do' && /once/i.test(receiverNames(site)[0] ?? '')) return [];
    const given = site.targets.length > 0 ? [] : site.args.flatMap(({ node }) => program.graph.at(node));
    return [
      ...site.targets,
      ...given.filter((one) => one.kind === 'function'),
      ...(site.renders ?? []),
      ...(site.constructs ?? []).flatMap((made) => (made.kind === 'class' ? hierarchy.initialisers(made) : [])),
    ];
  }

  /** A helper that calls its parameter runs each caller's own callback, so the caller answers for it. */
  private entriesAt(site: CallSite, callee: Fn): Entry[] {
    const { body, base } = site.fn;
    const at = ({ fn, node }: CallSite): Entry => ({
      from: fn,
      value: node - fn.base,
      isGuess: site.dispatch === 'guessed',
    });
    if (site.name === 'ServeHTTP' && this.handlers.has(callee)) return [];
    if (body.op(site.node - base) !== Op.Call || site.targets.length === 0) return [at(site)];
    const choosers = originsOf(this.resolution, base + body.a(site.node - base)).filter(({ node }) =>
      this.resolution.program.graph.at(node).includes(callee),
    );
    // What a wrapper passes on to is judged as the route that it is.
    const isPassedOn = this.handlers.has(callee) && site.targets.length > 1;
    return isPassedOn ? [] : choosers.length > 0 ? choosers.map(({ passedAt }) => at(passedAt ?? site)) : [at(site)];
  }

  private enter(fn: Fn): Fn[] {
    const declared = declaredOn(this.resolution, fn);
    for (const callee of declared) append(this.entries, callee, { from: fn });
    const called = fn.sites.values().flatMap((site) => {
      const callees = this.runBy(site).filter(
        (callee) => !keepsBooks(callee) && (!isTestCode(callee) || isTestCode(fn)),
      );
      for (const callee of callees)
        for (const entry of this.entriesAt(site, callee)) append(this.entries, callee, entry);
      return callees;
    });
    return [...declared, ...called];
  }

  /** For each function that may not only read, the nearest of its gravest causes. */
  private causes(isGet: boolean): Map<Fn, Cause> {
    const known = this.byMethod.get(isGet);
    if (known) return known;
    const filters = new Map<Fn, (value: Value) => boolean>();
    const runs = (fn: Fn, value: Value | undefined): boolean => {
      if (!isGet || value === undefined) return true;
      const filter = filters.get(fn) ?? runByGet(this.resolution, fn);
      filters.set(fn, filter);
      return filter(value);
    };
    const causes = new Map<Fn, Cause>();
    const waiting: [Fn, Cause][] = this.own
      .filter(({ fn, value }) => runs(fn, value))
      .map((cause) => [cause.fn, cause]);
    for (const [fn, cause] of waiting) {
      const before = causes.get(fn);
      if (before && (before.kind === 'writes' || cause.kind === 'unknown')) continue;
      causes.set(fn, cause);
      for (const { from, value, isGuess } of this.entries.get(fn) ?? [])
        if (runs(from, value)) waiting.push([from, isGuess ? { ...cause, kind: 'unknown' } : cause]);
    }
    this.byMethod.set(isGet, causes);
    return causes;
  }
}
