// Applies a callee's summary at a call: its symbolic inputs are replaced by what the caller has there.
import type { Span } from '../ir/file.ts';
import type { Fn, Node } from '../resolve/entities.ts';
import { both, type Facts, NEVER } from './facts.ts';
import type { Frame } from './frame.ts';
import { factsOn } from './guards.ts';
import type { Location } from './locations.ts';
import type { Memory } from './memory.ts';
import type { Inputs, Sink, Summary } from './summary.ts';
import { extend, type Hop } from './trace.ts';
import { isDerived, UNTREATED } from './treatment.ts';
import {
  addRef,
  bounded,
  CLEAN,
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

export class Substitution {
  private readonly frame: Frame;
  private readonly inputs: Inputs;
  private readonly point: CallPoint;
  private readonly entering: Hop | undefined;
  private origins: Map<Location, readonly Ref[]> | undefined;
  private resolved: Map<Location, Val> | undefined;

  constructor(frame: Frame, callee: Fn, inputs: Inputs, point: CallPoint) {
    this.frame = frame;
    this.inputs = inputs;
    this.point = point;
    this.entering = point.silent ? undefined : frame.hop('call', point.span, callee.body.info.name);
  }

  location(location: Location): Val {
    this.resolved ??= new Map();
    let value = this.resolved.get(location);
    if (!value) {
      value = location.parent
        ? this.frame.memory.load(this.location(location.parent), location.key)
        : this.root(location);
      this.resolved.set(location, value);
    }
    return value;
  }

  private deep(location: Location): readonly Ref[] {
    this.origins ??= new Map();
    let origins = this.origins.get(location);
    if (!origins) {
      origins = this.frame.memory.deep(this.location(location));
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
        const copy = this.frame.allocate(this.point.node, location, location.opaque);
        copy.isResults = location.isResults;
        return valueAt(copy);
      }
      default:
        return valueAt(location);
    }
  }

  /** On the way to a sink, a ref that is not derived leaves out the fields of objects. */
  refs(refs: readonly Ref[], sink?: Sink, leaving?: Hop): Ref[] {
    const { memory } = this.frame;
    const result: Ref[] = [];
    for (const { location, treatment, trace } of refs) {
      const value = this.location(location);
      const origins = isDerived(treatment)
        ? this.deep(location)
        : sink
          ? memory.own(value, sink.spec.structured)
          : value.refs;
      memory.heap.meter.spend(origins.length + 1);
      // A value that only passes through, as with a getter, gains no steps.
      const isPassed = location.kind === 'parameter' || location.kind === 'this';
      const entered =
        isPassed && this.entering && (trace || sink) ? { before: undefined, last: this.entering } : undefined;
      const inside = trace || entered ? extend(extend(entered, trace), leaving) : undefined;
      for (const ref of treatRefs(origins, treatment, inside)) addRef(result, ref);
    }
    return bounded(result);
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
    return facts.flatMap(({ location, only, treatment }) =>
      only ? [] : factsOn(this.frame, this.location(location), treatment),
    );
  }
}

/** Whether a value is one input and nothing else, so that the caller's constant and type carry over. */
function isExactly(value: Val, only: Ref): boolean {
  return value.exactly && value.refs.length === 1 && only.treatment === UNTREATED && only.location.kind !== 'fresh';
}

function applyWrites(memory: Memory, { heap }: Summary, substitution: Substitution, point: CallPoint): void {
  const values: Val[] = [];
  for (const [location, { fields, base }] of heap) {
    values.push(substitution.location(location));
    for (const value of fields.values()) values.push(substitution.value(value));
    values.push(base ? substitution.value(base) : CLEAN);
  }
  let next = 0;
  for (const [{ kind }, { fields, base, length }] of heap) {
    const target = values[next++] as Val;
    const location = kind === 'fresh' ? target.refs[0]?.location : undefined;
    const isRepeat = location !== undefined && memory.heap.get(location) !== undefined;
    if (location) memory.heap.edit(location);
    if (base) memory.underlay(target, values[next + fields.size] as Val);
    for (const key of fields.keys())
      memory.store(target, key, values[next++] as Val, kind === 'fresh' ? isRepeat : point.optional);
    next++;
    if (location && !isRepeat) memory.heap.edit(location).length = length;
  }
}

export function applySummary(frame: Frame, callee: Fn, summary: Summary, inputs: Inputs, point: CallPoint): Val {
  const { memory } = frame;
  const substitution = new Substitution(frame, callee, inputs, point);
  for (const [sink, refs] of summary.hits) frame.record(sink, substitution.refs(refs, sink));

  // Everything is read from the caller's memory before anything is written to it.
  const leaving = point.silent ? undefined : frame.hop('return', point.span, callee.body.info.name);
  const result = summary.returns && substitution.value(summary.returns, leaving);
  const thrown = summary.throws && substitution.value(summary.throws, leaving);
  const facts = summary.factsOnReturn === NEVER ? undefined : substitution.facts(summary.factsOnReturn);
  if (summary.heap.size > 0) applyWrites(memory, summary, substitution, point);
  if (thrown) frame.raise(thrown);
  if (point.optional) return result ?? CLEAN;
  if (facts) memory.facts = both(memory.facts, facts);
  if (!result) frame.isLive = false;
  return result ?? CLEAN;
}

/** A result that later code may store into needs an object to store on. */
export function withObject(frame: Frame, node: Node, value: Val): Val {
  if (value.constant !== undefined || value.text !== undefined || value.refs.some(isObject)) return value;
  return withRefs(value, value.refs.concat([refTo(frame.allocate(node, undefined, true))]));
}
