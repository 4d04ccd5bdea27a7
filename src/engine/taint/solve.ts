// The taint pass. It summarises the functions that input can reach, then runs each entry point: every route with
// its middleware, and every function with a source that nothing else calls.
import { limits } from '../ir/limits.ts';
import { isSecondHand, maskOf, type SourceKind, sourceKindNames, sourceKinds } from '../models/kinds.ts';
import type { Effect } from '../models/library.ts';
import type { SourceSpec } from '../models/schema.ts';
import { reaching } from '../resolve/call-graph.ts';
import { isSuperseded } from '../resolve/closure-copies.ts';
import type { CallSite, Fn } from '../resolve/entities.ts';
import { append } from '../resolve/hierarchy.ts';
import { ownCallees } from '../resolve/open-sites.ts';
import { ancestor } from '../resolve/program.ts';
import type { Resolution } from '../resolve/resolution.ts';
import { routesTo } from '../routes/dispatch.ts';
import type { Route } from '../routes/route.ts';
import { Substitution } from './apply.ts';
import { isBundle, oneLevel, sinksOf, withInputsAsOne } from './bundles.ts';
import { capturedOwners } from './captures.ts';
import { both, possible } from './facts.ts';
import { FieldRules, schemaForbidsText } from './field-rules.ts';
import { Frame, threatens } from './frame.ts';
import { isTooMuch } from './heap.ts';
import { runSummary } from './invoke.ts';
import { leave } from './left-behind.ts';
import { frameKey } from './locations.ts';
import { Scheduler } from './scheduler.ts';
import { readSource } from './sources.ts';
import type { Inputs, Sink, Summary, Target } from './summary.ts';
import { hopsOf } from './trace.ts';
import { DOUBTS } from './treatment.ts';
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
  /** Of stored data: the column, and a route that takes it from its caller. */
  written?: { column: string; by: string };
}

/** Whether the input enters by a route that is served, or by code that the program uses. */
export const isShipped = ({ entry, route }: Flow): boolean => (route ? !route.isTestOnly : !entry.file.standing);

const callsOut = ({ effects }: CallSite): boolean => effects.some(({ outbound }) => outbound);

/** Stored data is everywhere on a server, so it is followed only from routes, and where it may be sent out. */
const startsAnywhere = ({ source }: Effect, { fn }: CallSite): boolean =>
  source?.kind !== 'stored' ||
  fn.sites.values().some((site) => callsOut(site) || site.targets.some(({ sites }) => sites.values().some(callsOut)));

function mentionsSource(
  { hits, left, openCalls, returns, throws, heap }: Summary,
  counts: (source: SourceSpec) => boolean,
): boolean {
  const values = [
    returns,
    throws,
    ...[...openCalls.values()].flatMap(({ args }) => args),
    ...[...heap.values()].flatMap(({ fields, base }) => [base, ...fields.values()]),
  ];
  const refs = [...hits.values(), ...left.values(), ...values.map((value) => value?.refs ?? [])];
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

type Arrival = Pick<Flow, 'ref' | 'entry' | 'isIndirect'>;

const standsIn = (fn: Fn | undefined, outer: Fn): boolean =>
  fn !== undefined && (fn === outer || standsIn(fn.parent, outer));

class Solver {
  private readonly resolution: Resolution;
  private readonly scheduler: Scheduler;
  private readonly rules: FieldRules;
  private readonly flows: Flow[] = [];
  private readonly weakFlows = new Map<Target, { sort: number; doubts: number; safe: number }[]>();
  private readonly bySink = new Map<Sink, { count: number; byRoute: Map<Route | undefined, Flow[]> }>();
  private readonly routesByEntry = new Map<Fn, Route[]>();
  private readonly branchRoutes = new Map<Sink, Set<Route> | undefined>();

  constructor(resolution: Resolution) {
    this.resolution = resolution;
    this.scheduler = new Scheduler(resolution);
    this.rules = new FieldRules(resolution);
  }

  solve(routes: Route[]): Flow[] {
    const onRoutes = new Set(routes.flatMap(({ chain }) => chain));
    const carriers = this.summariseCarriers(onRoutes);
    for (const route of routes) append(this.routesByEntry, route.handler, route);
    this.enterRoutes(routes);
    for (const fn of carriers) {
      if (!onRoutes.has(fn) && (!this.scheduler.applied.has(fn) || fn.parameterSources.size > 0)) this.enter([fn], fn);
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
    this.enterRoutes(routes.filter(({ chain }) => chain.some((fn) => leading.has(fn))));
    return this.flows.filter(({ sink }) => sink.site && watched.has(sink.site));
  }

  /** Summarises the functions that have a source, and their callers as far up as the source shows. */
  private summariseCarriers(onRoutes: Set<Fn>): Set<Fn> {
    const { program } = this.resolution;
    const carriers = withInputParameters(this.resolution);
    const callers = new Map<Fn, Fn[]>();
    for (const caller of program.functions)
      for (const callee of isSuperseded(caller) ? [] : ownCallees(this.resolution, caller))
        append(callers, callee, caller);
    const starts = new Set<SourceSpec>();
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
      const counts = (source: SourceSpec): boolean => source.kind !== 'stored' || starts.has(source);
      if (!summary || !mentionsSource(summary, counts)) continue;
      for (const caller of callers.get(fn) ?? []) {
        if (carriers.has(caller) || (caller.file.standing === 'fixture' && !fn.file.standing)) continue;
        carriers.add(caller);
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

  /** Routes that run the same functions, as one for each method does, are entered once. */
  private enterRoutes(routes: Route[]): void {
    const byChain = new Map<string, Route[]>();
    for (const route of routes) append(byChain, [route.handler, ...route.chain].map(({ id }) => id).join(), route);
    for (const alike of byChain.values()) {
      const { chain, handler } = alike[0] as Route;
      this.enter(chain, handler, alike);
    }
  }

  private enter(chain: Fn[], entry: Fn, routes?: Route[]): void {
    const frame = new Frame(this.scheduler.context, entry);
    const exhausted = frame.context.budget.exhausted('taint');
    if (exhausted) frame.context.budget.cut(exhausted, entry);
    try {
      for (const fn of chain) {
        const summary = this.scheduler.summaryOf(fn);
        if (!summary) continue;
        const inputs = this.inputsOf(frame, fn);
        const point = { node: fn.base, span: fn.body.info, silent: true };
        const passed = new Substitution(frame, fn, inputs, point).facts(possible(summary.factsOnContinue));
        runSummary(new Substitution(frame, fn, inputs, point), summary, []);
        frame.memory.facts = both(frame.memory.facts, passed);
      }
      this.share(frame);
    } catch (error) {
      if (!isTooMuch(error)) throw error;
      frame.context.budget.cut('stepsPerFunction', entry);
    }
    frame.context.budget.spend('taint', frame.memory.heap.meter.spent);
    const isStrained = frame.context.budget.strain('taint') > 1;
    for (const [sink, refs] of isStrained ? withInputsAsOne(frame.hits) : frame.hits) {
      for (const ref of refs) {
        if (ref.location.source) this.addFlows(sink, { ref, entry, isIndirect: false }, routes);
        else if (ref.location.kind === 'global') frame.context.shared.addRead({ sink, ref, entry, by: entry });
      }
    }
  }

  /** Takes in what an entry point has left behind. */
  private share(frame: Frame): void {
    const { left, memory, context, fn: by } = frame;
    const commit = (isOrdered: boolean): void => {
      for (const [cell, refs] of left) for (const ref of refs) context.shared.add(cell, { ref, by, isOrdered });
      left.clear();
    };
    commit(false);
    for (const [location, contents] of memory.heap.all)
      if (location.kind === 'global') leave(frame, location, contents);
    commit(true);
  }

  private addFlows(target: Target, flow: Arrival, routes?: Route[]): void {
    const { budget } = this.scheduler.context;
    if (this.isRepeat(target, flow)) return;
    const exhausted = budget.exhausted('taint');
    if (exhausted && isBundle(target)) budget.cut(exhausted, flow.entry);
    if (exhausted && isBundle(target) && !target.opened) return;
    for (const { target: sink, ref } of sinksOf(target, flow.ref, (steps) => budget.spend('taint', steps)))
      if (threatens(sink, ref) && (sink === target || !this.isRepeat(sink, { ...flow, ref })))
        this.addFlow({ sink, ref, entry: flow.entry, route: undefined, isIndirect: flow.isIndirect }, routes);
  }

  /** Each bundle lets only a few of these through, so all of them together go through it only a few times. */
  private addLeftBehind(first: Target, flow: Arrival): void {
    const pending = [{ target: first, ref: flow.ref }];
    for (const { target, ref } of pending) {
      if (!isBundle(target) || !flow.isIndirect) this.addFlows(target, { ...flow, ref });
      else if (!this.isRepeat(target, { ...flow, ref })) for (const hit of oneLevel(target, ref)) pending.push(hit);
    }
    this.scheduler.context.budget.spend('taint', pending.length);
  }

  /** A request's own input counts on every route. Of what is stored or left behind, a few ways show all there is. */
  private isRepeat(target: Target, { ref, isIndirect, entry }: Arrival): boolean {
    const kind = ref.location.source?.kind;
    if (!isIndirect && !isSecondHand(kind)) return false;
    const known = this.weakFlows.get(target) ?? [];
    this.weakFlows.set(target, known);
    const sort = sourceKindNames.indexOf(kind as SourceKind) * 4 + (isIndirect ? 2 : 0) + (entry.file.standing ? 1 : 0);
    const { safe, flags } = ref.treatment;
    let alike = 0;
    for (const way of known) if (way.sort === sort && !(way.doubts & ~flags) && !(way.safe & ~safe)) alike++;
    if (alike < limits.weakFlowsPerSink) known.push({ sort, doubts: flags & DOUBTS, safe });
    return alike >= limits.weakFlowsPerSink;
  }

  private addFlow(flow: Flow, entered: Route[] | undefined): void {
    let routes = entered;
    // A callback that stands inside a handler belongs to that handler's routes.
    for (let fn: Fn | undefined = flow.entry; fn && !routes; fn = fn.parent) routes = this.routesByEntry.get(fn);
    for (const route of routes ?? [undefined])
      if (!this.isSurplus(flow, route) && (!route || !this.excludes(route, flow))) this.keep({ ...flow, route });
  }

  /** Where a sink has very many ways to it, each further route is listed with one input of each sort. */
  private isSurplus({ sink, ref, isIndirect }: Flow, route: Route | undefined): boolean {
    const known = this.bySink.get(sink);
    if (!known || known.count < limits.flowsPerSink) return false;
    const isAlike = (other: Flow): boolean =>
      other.ref.location.source?.kind === ref.location.source?.kind &&
      (isIndirect || !other.isIndirect) &&
      (other.ref.treatment.flags & DOUBTS & ~ref.treatment.flags) === 0;
    return known.byRoute.get(route)?.some(isAlike) ?? false;
  }

  private keep(flow: Flow): void {
    const known = this.bySink.get(flow.sink) ?? { count: 0, byRoute: new Map() };
    this.bySink.set(flow.sink, known);
    known.count++;
    append(known.byRoute, flow.route, flow);
    this.flows.push(flow);
    this.scheduler.context.budget.spend('taint', limits.stepsPerCall);
  }

  private excludes(route: Route, { ref, sink }: Flow): boolean {
    const { handler, registration } = route;
    if (this.rules.excludes(route, ref, sink)) return true;
    // Only a route that takes any start lets its own path begin with `//`.
    if (ref.location.source?.whole_path && sink.spec.kind === 'open_redirect' && /^\/(\w|$)/.test(route.path))
      return true;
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
    const { shared, budget } = this.scheduler.context;
    shared.settle();
    for (const { sink, ref, entry, by } of shared.reads) {
      const exhausted = budget.exhausted('taint');
      if (exhausted) {
        budget.cut(exhausted, by);
        continue;
      }
      for (const left of shared.read(ref)) {
        // Within one entry point the order of writes and reads is known, and has been followed.
        if (left.by === entry && left.isOrdered) continue;
        // An object's methods surely run after its constructor.
        const isOwnField =
          left.by.method?.role === 'constructor' &&
          left.by.owner === (entry ?? (isBundle(sink) ? left.by : sink.fn)).owner;
        const isIndirect = !(isOwnField && left.ref.location.source?.kind === 'library');
        this.addLeftBehind(sink, { ref: left.ref, entry: left.by, isIndirect });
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
