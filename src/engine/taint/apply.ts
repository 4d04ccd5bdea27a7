// Applies a callee's summary at a call: its symbolic inputs are replaced by what the caller has there.
import type { Span } from '../ir/file.ts';
import { limits } from '../ir/limits.ts';
import type { Fn, Node } from '../resolve/entities.ts';
import { takesSpread } from './bundles.ts';
import { both, type Facts, NEVER, NO_FACTS } from './facts.ts';
import type { Frame } from './frame.ts';
import { factsOn } from './guards.ts';
import { leaveRefs } from './left-behind.ts';
import type { Location } from './locations.ts';
import type { Memory } from './memory.ts';
import type { Inputs, Summary, Target } from './summary.ts';
import { extend, type Hop } from './trace.ts';
import { compose, Flag, isDerived, MISPLACED, UNTREATED } from './treatment.ts';
import {
  addRef,
  bounded,
  CLEAN,
  fromRefs,
  isObject,
  type Ref,
  refine,
  refTo,
  treatRefs,
  type Val,
  valueAt,
  withRefs,
} from './values.ts';

export interface CallPoint {
  node: Node;
  span: Span;
  /** The callee may not run at all, as with a callback: its writes replace nothing and its checks prove nothing. */
  optional?: boolean;
  /** Nothing in the code makes this call, so it is no step of a flow. */
  silent?: boolean;
}

const WHOLE = '\0whole';

export class Substitution {
  readonly frame: Frame;
  readonly callee: Fn;
  readonly point: CallPoint;
  private readonly inputs: Inputs;
  private readonly entering: Hop | undefined;
  private origins: Map<Location, readonly Ref[]> | undefined;
  private counts: number[] | undefined;
  private resolved: Map<Location, Val> | undefined;

  constructor(frame: Frame, callee: Fn, inputs: Inputs, point: CallPoint) {
    this.frame = frame;
    this.callee = callee;
    this.inputs = inputs;
    this.point = point;
    this.entering = point.silent ? undefined : frame.hop('call', point.span, callee.body.info.name);
  }

  location(location: Location): Val {
    this.resolved ??= new Map();
    let value = this.resolved.get(location);
    if (!value) {
      value = location.parent ? this.load(this.location(location.parent), location.key) : this.root(location);
      this.resolved.set(location, value);
    }
    return value;
  }

  define(location: Location, value: Val): void {
    this.resolved ??= new Map();
    this.resolved.set(location, value);
  }

  private load(object: Val, key: string): Val {
    return this.frame.reads ? this.remembered(object, key) : this.frame.memory.load(object, key);
  }

  /** The many targets of one call read the same arguments in the same state. */
  private remembered(object: Val, key: string): Val {
    const { memory, reads } = this.frame;
    const known = reads?.get(object) ?? new Map<string, Val>();
    reads?.set(object, known);
    const value = known.get(key) ?? (key === WHOLE ? fromRefs(memory.deep(object)) : memory.load(object, key));
    known.set(key, value);
    return value;
  }

  private deep(location: Location): readonly Ref[] {
    this.origins ??= new Map();
    let origins = this.origins.get(location);
    if (!origins) {
      const value = this.location(location);
      origins = this.frame.reads ? this.remembered(value, WHOLE).refs : this.frame.memory.deep(value);
      this.origins.set(location, origins);
    }
    return origins;
  }

  private root(location: Location): Val {
    switch (location.kind) {
      case 'parameter':
        return refine(this.inputs.parameters[location.index] ?? CLEAN, this.frame.memory.facts);
      case 'this':
        return this.inputs.self;
      case 'closure':
        return this.inputs.closure;
      case 'fresh': {
        const copy = this.frame.allocate(
          this.point.node,
          this.frame.heldWrites ? this.placeOf(location) : location,
          location.opaque,
        );
        copy.isResults = location.isResults;
        return valueAt(copy);
      }
      default:
        return valueAt(location);
    }
  }

  /** The many targets of one call share places for their new objects, by the order in which each sort comes up. */
  private placeOf({ opaque, isResults }: Location): string {
    const sort = isResults ? 0 : opaque ? 1 : 2;
    this.counts ??= [0, 0, 0];
    return `${sort} ${(this.counts[sort] as number)++}`;
  }

  /** On the way to a sink, a ref that is not derived leaves out the fields of objects. */
  refs(refs: readonly Ref[], sink?: Target, leaving?: Hop): Ref[] {
    const { memory } = this.frame;
    const result: Ref[] = [];
    for (const { location, treatment, trace } of refs) {
      const value = this.location(location);
      const origins = isDerived(treatment)
        ? this.deep(location)
        : sink
          ? memory.own(value, takesSpread(sink))
          : value.refs;
      memory.heap.meter.spend(origins.length + 1);
      // A value that only passes through, as with a getter, gains no steps.
      const isPassed = location.kind === 'parameter' || location.kind === 'this';
      const entered =
        isPassed && this.entering && (trace || sink) ? { before: undefined, last: this.entering } : undefined;
      const inside = trace || entered ? extend(extend(entered, trace), leaving) : undefined;
      const isVague = treatment.flags & Flag.folded && origins !== value.refs;
      for (const ref of treatRefs(isVague ? withDoubt(origins, value) : origins, treatment, inside))
        addRef(result, ref);
    }
    return bounded(result, sink ? this.frame.fieldsPerInput : limits.originsPerValue);
  }

  value(value: Val, leaving?: Hop): Val {
    const only = value.refs[0];
    const hasFacts = value.ifTrue.length > 0 || value.ifFalse.length > 0;
    if (!only && !hasFacts) return value.meaning ? { ...value, meaning: undefined } : value;
    const refs = this.refs(value.refs, undefined, leaving);
    if (only && isExactly(value, only) && !hasFacts) return withRefs(this.location(only.location), refs);
    return {
      refs,
      constant: value.constant,
      text: value.text,
      types: value.types,
      ifTrue: this.facts(value.ifTrue),
      ifFalse: this.facts(value.ifFalse),
      exactly: false,
      meaning: undefined,
    };
  }

  facts(facts: Facts): Facts {
    if (facts.length === 0) return facts;
    // Each fact may become one for every origin of an argument, and so on up the calls. Forgetting one is safe.
    let known = NO_FACTS;
    for (const { location, only, treatment } of facts) {
      if (known.length >= limits.factsPerPath) break;
      if (!only) known = both(known, factsOn(this.frame, this.location(location), treatment));
    }
    return known;
  }
}

/** What was stored in an object may not be in the field that a folded origin once named. */
function withDoubt(origins: readonly Ref[], { refs }: Val): readonly Ref[] {
  return origins.map((origin) =>
    refs.some(({ location }) => location === origin.location)
      ? origin
      : { ...origin, treatment: compose(origin.treatment, MISPLACED) },
  );
}

/** Whether a value is one input and nothing else, so that the caller's constant and type carry over. */
function isExactly(value: Val, only: Ref): boolean {
  return value.exactly && value.refs.length === 1 && only.treatment === UNTREATED && only.location.kind !== 'fresh';
}

function applyWrites(substitution: Substitution, { heap }: Summary): void {
  const { frame, point } = substitution;
  const values: Val[] = [];
  for (const [location, { fields, base }] of heap) {
    values.push(substitution.location(location));
    for (const value of fields.values()) values.push(substitution.value(value));
    values.push(base ? substitution.value(base) : CLEAN);
  }
  if (frame.heldWrites) frame.heldWrites.push(() => write(frame.memory, heap, values, true));
  else write(frame.memory, heap, values, point.optional);
}

/** `values` has, for each object in turn, the object, its fields and its base. */
function write(memory: Memory, heap: Summary['heap'], values: Val[], isWeak: boolean | undefined): void {
  let next = 0;
  for (const [{ kind }, { fields, base, length }] of heap) {
    const target = values[next++] as Val;
    const location = kind === 'fresh' ? target.refs[0]?.location : undefined;
    const isRepeat = location !== undefined && memory.heap.get(location) !== undefined;
    if (location) memory.heap.edit(location);
    if (base) memory.underlay(target, values[next + fields.size] as Val);
    for (const key of fields.keys())
      memory.store(target, key, values[next++] as Val, kind === 'fresh' ? isRepeat : isWeak);
    next++;
    if (location && !isRepeat) memory.heap.edit(location).length = length;
  }
}

export function applySummary(substitution: Substitution, summary: Summary): Val {
  const { frame, callee, point } = substitution;
  const { memory } = frame;
  for (const [sink, refs] of summary.hits) frame.record(sink, substitution.refs(refs, sink));
  for (const [cell, refs] of summary.left) leaveRefs(frame, cell, substitution.refs(refs));

  // Everything is read from the caller's memory before anything is written to it.
  const leaving = point.silent ? undefined : frame.hop('return', point.span, callee.body.info.name);
  const result = summary.returns && substitution.value(summary.returns, leaving);
  const thrown = summary.throws && substitution.value(summary.throws, leaving);
  const facts = summary.factsOnReturn === NEVER ? undefined : substitution.facts(summary.factsOnReturn);
  if (summary.heap.size > 0) applyWrites(substitution, summary);
  if (thrown) frame.raise(thrown);
  if (point.optional || frame.heldWrites) return result ?? CLEAN;
  if (facts) memory.facts = both(memory.facts, facts);
  if (!result) frame.isLive = false;
  return result ?? CLEAN;
}

/** A result that later code may store into needs an object to store on. */
export function withObject(frame: Frame, node: Node, value: Val): Val {
  if (value.constant !== undefined || value.text !== undefined || value.refs.some(isObject)) return value;
  return withRefs(value, value.refs.concat([refTo(frame.allocate(node, undefined, true))]));
}
