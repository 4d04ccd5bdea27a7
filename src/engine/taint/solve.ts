// The taint pass. It summarises the functions that input can reach, then runs each entry point: every route with
// its middleware, and every function with a source that nothing else calls.
import { limits } from '../ir/limits.ts';
import { maskOf, sourceKinds } from '../models/kinds.ts';
import type { Effect } from '../models/library.ts';
import type { SourceSpec } from '../models/schema.ts';
import { callersOf, reaching } from '../resolve/call-graph.ts';
import type { CallSite, Fn } from '../resolve/entities.ts';
import { append } from '../resolve/hierarchy.ts';
import { ancestor } from '../resolve/program.ts';
import type { Resolution } from '../resolve/resolution.ts';
import { routesTo } from '../routes/dispatch.ts';
import type { Route } from '../routes/route.ts';
import { applySummary, Substitution } from './apply.ts';
import { capturedOwners } from './captures.ts';
import { both, possible } from './facts.ts';
import { FieldRules, schemaForbidsText } from './field-rules.ts';
import { Frame, threatens } from './frame.ts';
import { TooManySteps } from './heap.ts';
import { frameKey } from './locations.ts';
import { Scheduler } from './scheduler.ts';
import { SharedState } from './shared-state.ts';
import { readSource } from './sources.ts';
import type { Inputs, Sink, Summary } from './summary.ts';
import { hopsOf } from './trace.ts';
import { CLEAN, type Ref, type Val, valueAt } from './values.ts';

/** Input that reaches a sink. */
export interface Flow {
  sink: Sink;
  ref: Ref;
  /** The function that the input enters by, and its route if it has one. */
  entry: Fn;
  route: Route | undefined;
  /** It was left in shared state by an earlier request. */
  isIndirect: boolean;
}

/** Whether the input enters by a route that is served, or by code that the program uses. */
export const isShipped = ({ entry, route }: Flow): boolean => (route ? !route.isTestOnly : !entry.file.standing);

/** Stored data is everywhere on a server, so it is followed only from routes; a client gets it by calling out. */
const startsAnywhere = ({ source }: Effect, { effects }: CallSite): boolean =>
  source?.kind !== 'stored' || effects.some(({ outbound }) => outbound);

function mentionsSource({ hits, returns, throws, heap }: Summary, counts: (source: SourceSpec) => boolean): boolean {
  const values = [returns, throws, ...[...heap.values()].flatMap(({ fields, base }) => [base, ...fields.values()])];
  const refs = [...hits.values(), ...values.map((value) => value?.refs ?? [])];
  return refs.some((list) => list.some(({ location: { source } }) => source && counts(source)));
}

/** A library exports many functions, and few of them can reach a sink that their parameters matter to. */
function withInputParameters(resolution: Resolution): Set<Fn> {
  const { functions, modelled } = resolution.program;
  const isExported = (fn: Fn): boolean =>
    [...fn.parameterSources.values()].every(({ spec }) => spec.kind === 'library');
  const entries = functions.filter((fn) => fn.parameterSources.size > 0);
  if (!entries.some(isExported)) return new Set(entries);
  const matters = ({ effects }: CallSite): boolean =>
    effects.some(({ sink }) =>
      sink?.some(({ kind, exported }) => exported || sourceKinds.library.reaches & maskOf(kind)),
    );
  const relevant = reaching(
    resolution,
    modelled.filter(matters).map(({ fn }) => fn),
  );
  // What a constructor keeps, its class's methods use.
  const owners = new Set([...relevant].map(({ owner }) => owner));
  const prepares = (fn: Fn): boolean => fn.method?.role === 'constructor' && owners.has(fn.owner);
  const prepared = new Set(entries.filter((fn) => prepares(fn) && isExported(fn)).map(({ owner }) => owner));
  const users = [...relevant].filter(({ owner }) => owner && prepared.has(owner));
  return new Set([...entries.filter((fn) => relevant.has(fn) || prepares(fn) || !isExported(fn)), ...users]);
}

const standsIn = (fn: Fn | undefined, outer: Fn): boolean =>
  fn !== undefined && (fn === outer || standsIn(fn.parent, outer));

class Solver {
  private readonly resolution: Resolution;
  private readonly scheduler: Scheduler;
  private readonly shared: SharedState;
  private readonly rules: FieldRules;
  private readonly flows: Flow[] = [];
  private readonly sharedReads: { sink: Sink; ref: Ref; entry: Fn }[] = [];
  private readonly routesByEntry = new Map<Fn, Route[]>();
  private readonly branchRoutes = new Map<Sink, Set<Route> | undefined>();

  constructor(resolution: Resolution) {
    this.resolution = resolution;
    this.scheduler = new Scheduler(resolution);
    this.rules = new FieldRules(resolution);
    this.shared = new SharedState(this.scheduler.context);
  }

  solve(routes: Route[]): Flow[] {
    const onRoutes = new Set(routes.flatMap(({ chain }) => chain));
    const carriers = this.summariseCarriers(onRoutes);
    for (const route of routes) append(this.routesByEntry, route.handler, route);
    for (const route of routes) this.enter(route.chain, route.handler, route);
    for (const fn of carriers) {
      if (!onRoutes.has(fn) && (!this.scheduler.applied.has(fn) || fn.parameterSources.size > 0))
        this.enter([fn], fn, undefined);
    }
    this.addIndirectFlows();
    return this.flows;
  }

  solveWatched(routes: Route[], watched: ReadonlySet<CallSite>): Flow[] {
    this.scheduler.context.watched = watched;
    const leading = reaching(
      this.resolution,
      [...watched].map(({ fn }) => fn),
    );
    for (const route of routes)
      if (route.chain.some((fn) => leading.has(fn))) this.enter(route.chain, route.handler, route);
    return this.flows.filter(({ sink }) => sink.site && watched.has(sink.site));
  }

  /** Summarises the functions that have a source, and their callers as far up as the source shows. */
  private summariseCarriers(onRoutes: Set<Fn>): Set<Fn> {
    const { program } = this.resolution;
    const carriers = withInputParameters(this.resolution);
    const starts = new Set<SourceSpec>();
    const heights = new Map<Fn, number>();
    for (const site of program.modelled) {
      if (site.kind === 'annotation' || site.kind === 'entry') continue;
      for (const effect of site.effects) {
        if (!effect.source || !startsAnywhere(effect, site)) continue;
        starts.add(effect.source);
        carriers.add(site.fn);
      }
    }
    for (const fn of carriers) {
      const summary = this.scheduler.summaryOf(fn);
      const height = heights.get(fn) ?? 0;
      const counts = (source: SourceSpec): boolean =>
        source.kind === 'reply' ? height < limits.callersOfReply : source.kind !== 'stored' || starts.has(source);
      if (!summary || !mentionsSource(summary, counts)) continue;
      for (const caller of callersOf(this.resolution, fn)) {
        if (carriers.has(caller) || (caller.file.standing === 'fixture' && !fn.file.standing)) continue;
        carriers.add(caller);
        heights.set(caller, height + 1);
      }
      if (fn.parent && !fn.owner && !fn.copy && !onRoutes.has(fn) && fn.parent.parent) carriers.add(fn.parent);
    }
    return carriers;
  }

  /** Middleware and handler share their arguments by position, so what one puts on the request the next one sees. */
  private inputsOf(frame: Frame, fn: Fn): Inputs {
    const { roots } = frame.context;
    const parameters = fn.body.info.parameters.map(({ span }, index): Val => {
      const source = fn.parameterSources.get(index);
      if (source)
        return readSource(frame, { ...source, which: source.name === undefined ? `#${index}` : '', fn, span });
      return valueAt(roots.parameter(index));
    });
    const closure = frame.newObject(fn.base, 'closure');
    for (const index of capturedOwners(fn.file, fn.body.index)) {
      const owner = ancestor(fn, index);
      frame.memory.store(closure, frameKey(owner), valueAt(roots.global(owner.frame)));
    }
    return { parameters, closure, self: fn.owner ? valueAt(roots.global(fn.owner.instance)) : CLEAN };
  }

  private enter(chain: Fn[], entry: Fn, route: Route | undefined): void {
    const frame = new Frame(this.scheduler.context, entry);
    try {
      for (const fn of chain) {
        const summary = this.scheduler.summaryOf(fn);
        if (!summary) continue;
        const inputs = this.inputsOf(frame, fn);
        const point = { node: fn.base, span: fn.body.info, silent: true };
        const passed = new Substitution(frame, fn, inputs, point).facts(possible(summary.factsOnContinue));
        applySummary(frame, fn, summary, inputs, point);
        frame.memory.facts = both(frame.memory.facts, passed);
      }
      this.shared.add(frame.memory, entry);
    } catch (error) {
      if (!(error instanceof TooManySteps)) throw error;
      frame.context.budget.cut('stepsPerFunction', entry);
    }
    for (const [sink, refs] of frame.hits) {
      for (const ref of refs) {
        if (ref.location.source) this.addFlow({ sink, ref, entry, route, isIndirect: false });
        else if (ref.location.kind === 'global') this.sharedReads.push({ sink, ref, entry });
      }
    }
  }

  private addFlow(flow: Flow): void {
    let routes = flow.route && [flow.route];
    // A callback that stands inside a handler belongs to that handler's routes.
    for (let fn: Fn | undefined = flow.entry; fn && !routes; fn = fn.parent) routes = this.routesByEntry.get(fn);
    for (const route of routes ?? [undefined])
      if (!route || !this.excludes(route, flow)) this.flows.push({ ...flow, route });
  }

  private excludes(route: Route, { ref, sink }: Flow): boolean {
    const { handler, registration } = route;
    if (this.rules.excludes(route, ref, sink)) return true;
    // A hook may read the request before the schema is applied.
    const isReadByHandler = (): boolean => standsIn(hopsOf(ref.trace, 1)[0]?.fn, handler);
    if (schemaForbidsText(this.resolution, route, ref.location, sink) && isReadByHandler()) return true;
    // A helper may be called from several branches, and a trace shows only one.
    if (!registration?.spec.dispatches || !standsIn(sink.fn, handler)) return false;
    if (!this.branchRoutes.has(sink))
      this.branchRoutes.set(sink, routesTo(this.resolution, handler, this.routesByEntry.get(handler) ?? [], sink.span));
    return this.branchRoutes.get(sink)?.has(route) === false;
  }

  private addIndirectFlows(): void {
    for (const { sink, ref, entry } of this.sharedReads) {
      for (const left of this.shared.read(ref)) {
        // Within one entry point the order of writes and reads is known, and has been followed.
        if (left.by === entry || !threatens(sink, left.ref)) continue;
        // An object's methods surely run after its constructor.
        const isOwnField = left.by.method?.role === 'constructor' && left.by.owner === entry.owner;
        const isIndirect = !(isOwnField && left.ref.location.source?.kind === 'library');
        this.addFlow({ sink, ref: left.ref, entry: left.by, route: undefined, isIndirect });
      }
    }
  }
}

export function solveTaint(resolution: Resolution, routes: Route[]): Flow[] {
  return new Solver(resolution).solve(routes);
}

/** The routes' input that reaches these calls. It is a pass of its own, so that no other finding depends on advisories. */
export function solveWatched(resolution: Resolution, routes: Route[], watched: ReadonlySet<CallSite>): Flow[] {
  return watched.size > 0 ? new Solver(resolution).solveWatched(routes, watched) : [];
}
