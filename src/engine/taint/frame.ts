// One analysis of one function: its values, the current path's memory, and what it has found.
import type { Budget } from '../ir/budget.ts';
import type { Span } from '../ir/file.ts';
import { HOLE } from '../ir/fold.ts';
import { NONE, type Value } from '../ir/instructions.ts';
import { maskOf, sourceKinds } from '../models/kinds.ts';
import type { Effect } from '../models/library.ts';
import type { SinkSpec } from '../models/schema.ts';
import { modelPattern } from '../resolve/conditions.ts';
import type { CallSite, Fn, Identity, Node } from '../resolve/entities.ts';
import type { Resolution } from '../resolve/resolution.ts';
import { isBundle } from './bundles.ts';
import { either, type Facts, NEVER } from './facts.ts';
import { Heap, Meter } from './heap.ts';
import { Location, Roots } from './locations.ts';
import { Memory } from './memory.ts';
import { SharedState } from './shared-state.ts';
import { contextOf } from './sink-context.ts';
import { type Hits, type OpenCall, SELF, type Sink, type Summaries, type Target } from './summary.ts';
import type { Hop } from './trace.ts';
import { isDerived, isSafeAt, STRUCTURE } from './treatment.ts';
import { addRef, bounded, CLEAN, join, joinAll, objectAt, type Ref, refine, type Val } from './values.ts';

/** What every frame of a scan shares. */
export class Context {
  readonly resolution: Resolution;
  readonly summaries: Summaries;
  readonly roots = new Roots();
  readonly budget: Budget;
  readonly shared: SharedState;
  /** When set, these calls are the only sinks. */
  watched: ReadonlySet<CallSite> | undefined;
  private readonly sinks = new Map<SinkSpec, Map<Node, Sink>>();

  constructor(resolution: Resolution, summaries: Summaries) {
    this.resolution = resolution;
    this.budget = resolution.program.budget;
    this.summaries = summaries;
    this.shared = new SharedState(resolution, this.roots);
  }

  sink(spec: SinkSpec, effect: Effect, fn: Fn, node: Node, span: Span, site?: CallSite): Sink {
    const byNode = this.sinks.get(spec) ?? new Map<Node, Sink>();
    this.sinks.set(spec, byNode);
    const mask = maskOf(spec.kind) | (spec.structured ? STRUCTURE : 0);
    const sink = byNode.get(node) ?? { spec, effect, fn, span, site, mask, context: contextOf(this.resolution, spec) };
    byNode.set(node, sink);
    return sink;
  }
}

/** A whole query or body given to a response is sent as JSON, not as a page. */
function isSentAsData({ spec }: Sink, { location, treatment }: Ref): boolean {
  const isWholeInput = location.depth === 1 && location.source?.in !== undefined && !location.source.text;
  return spec.kind === 'xss' && isWholeInput && !isDerived(treatment);
}

/** Whether this origin, so treated, can still cause the sink's kind of flaw. */
export function threatens(sink: Sink, ref: Ref): boolean {
  const { source } = ref.location;
  if (isSafeAt(ref.treatment, sink.mask, sink.context) || isSentAsData(sink, ref)) return false;
  if (source && sink.spec.kind === 'unrestricted_upload' && source.in !== 'file') return false;
  if (source?.kind === 'library' && sink.spec.exported) return true;
  return !source || (sourceKinds[source.kind].reaches & sink.mask & ~STRUCTURE) !== 0;
}

export class Frame {
  readonly context: Context;
  readonly fn: Fn;
  readonly values: (Val | undefined)[];
  /** The fields of one input that are told apart on the way to sinks. */
  readonly fieldsPerInput: number;
  readonly wants = new Set<number>();
  memory = new Memory(new Heap(new Meter()));
  hits: Hits = new Map();
  readonly left = new Map<Location, Ref[]>();
  readonly openCalls = new Map<Location, OpenCall>();
  factsOnContinue: Facts = NEVER;
  /** No source or sink lies in or below the function. */
  isInert = false;
  /** While one of many targets of a call runs: the writes of those so far. */
  heldWrites: (() => void)[] | undefined;
  /** And what they have read, by object and key. */
  reads: Map<Val, Map<string, Val>> | undefined;
  /** While open calls lead to further ones: what each function has been run on. */
  openRuns: Map<Fn, Val[]> | undefined;
  openDepth = 0;
  /** False once a call that never returns has run in the current block. */
  isLive = true;
  /** What the current block's calls may throw. */
  thrown: Val | undefined;
  /** What this function has saved in files so far, by the path's text or variable. */
  files: Map<string | Node, Val> | undefined;
  /** Where the function keeps the variables that its closures capture. */
  readonly variables: Location;
  /** By `which`, and then by node: most objects have no `which`. */
  private readonly fresh = new Map<unknown, Map<Node, Location>>();

  constructor(context: Context, fn: Fn) {
    this.context = context;
    this.fn = fn;
    this.fieldsPerInput = context.budget.eased('taint', 'bundlesPerInput');
    this.values = new Array(fn.body.size);
    this.variables = fn.parent ? new Location('fresh') : context.roots.global(fn.frame);
  }

  get(value: Value): Val {
    const found = value === NONE ? undefined : this.values[value];
    return found ? refine(found, this.memory.facts) : CLEAN;
  }

  /** The same object each time that an instruction runs. `which` tells apart several from one instruction. */
  allocate(node: Node, which?: unknown, opaque = false): Location {
    let made = this.fresh.get(which);
    if (!made) {
      made = new Map();
      this.fresh.set(which, made);
    }
    let location = made.get(node);
    if (!location) {
      location = new Location('fresh');
      made.set(node, location);
    }
    location.opaque = opaque;
    return location;
  }

  /** A new, empty object. In a loop it stands for those of earlier turns too, and keeps what they hold. */
  newObject(node: Node, which?: unknown, types?: Identity[], isList = false): Val {
    const location = this.allocate(node, which);
    const isFirst = !this.memory.heap.get(location);
    this.memory.heap.edit(location).length = isList && isFirst ? 0 : undefined;
    const mayBeFalse = !types && this.fn.language.traits.emptyIsFalse;
    return objectAt(location, types, mayBeFalse ? CLEAN.ifFalse : NEVER);
  }

  hop(kind: Hop['kind'], span: Span, name = ''): Hop {
    return { kind, fn: this.fn, span, name };
  }

  /** Notes that knowing this value's constant or type would change the result. */
  want({ refs }: Val): void {
    for (const { location } of refs) {
      if (location.parent) continue;
      if (location.kind === 'parameter') this.wants.add(location.index);
      if (location.kind === 'this') this.wants.add(SELF);
    }
  }

  noteContinue(): void {
    this.factsOnContinue = either(this.factsOnContinue, this.memory.facts);
  }

  raise(exception: Val): void {
    this.thrown = join(this.thrown, exception);
  }

  reach(sink: Sink, value: Val): void {
    if (sink.spec.text && !modelPattern(sink.spec.text).test(value.text ?? HOLE)) return;
    this.record(
      sink,
      sink.spec.depth === 'own' ? this.memory.own(value, sink.spec.structured) : this.memory.deep(value),
    );
  }

  record(target: Target, refs: readonly Ref[]): void {
    for (const ref of refs) {
      if (!isBundle(target) && !threatens(target, ref)) continue;
      const known = this.hits.get(target) ?? [];
      addRef(known, ref);
      this.hits.set(target, bounded(known, this.fieldsPerInput));
    }
  }

  /** Like `alternatives`, but far cheaper for many: all of them read one state, and then all of them may write to it. */
  anyOf<T>(options: readonly T[], run: (option: T) => Val): Val {
    const isOutermost = !this.heldWrites;
    this.heldWrites ??= [];
    this.reads ??= new Map();
    const results = options.map(run);
    if (isOutermost) {
      const writes = this.heldWrites;
      this.heldWrites = this.reads = undefined;
      for (const write of writes) write();
    }
    return joinAll(results);
  }

  /** Runs each alternative from the current state, and continues with their join. */
  alternatives<T>(options: readonly T[], run: (option: T) => Val): Val {
    if (options.length === 1) return run(options[0] as T);
    const start = this.memory;
    let merged: Memory | undefined;
    let result: Val | undefined;
    for (const option of options) {
      this.memory = start.fork();
      this.isLive = true;
      const value = run(option);
      if (!this.isLive) continue;
      result = join(result, refine(value, this.memory.facts));
      if (merged) merged.merge(this.memory);
      else merged = this.memory;
    }
    this.memory = merged ?? start;
    this.isLive = merged !== undefined || options.length === 0;
    return result ?? CLEAN;
  }
}
