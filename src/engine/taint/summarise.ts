// The forward pass over one function's blocks, repeated until its loops are stable.
import { EMPTY, EMPTY_MAP, plus, withEntry } from '../ir/compact.ts';
import { Exit, NONE, Op, type Value } from '../ir/instructions.ts';
import { limits } from '../ir/limits.ts';
import { visibleEffects } from './export.ts';
import { both, either, type Facts, NEVER } from './facts.ts';
import type { Frame } from './frame.ts';
import { TooManySteps } from './heap.ts';
import { factsAfterLoop } from './indirect-guards.ts';
import { execute } from './instructions.ts';
import { fewLeft, setReadsAside } from './left-behind.ts';
import type { Location } from './locations.ts';
import { LoopHistory } from './loop-history.ts';
import type { Memory } from './memory.ts';
import { renderOnReturn } from './render.ts';
import { asNumber, isScalarType } from './scalars.ts';
import type { Summary } from './summary.ts';
import { CLEAN, constantValue, fromRefs, isFresh, join, NULL, refine, type Val, valueAt, withFacts } from './values.ts';

/** The constants and exact types that a summary may assume of its inputs. */
export interface Assumptions {
  parameters: (Pick<Val, 'constant' | 'types'> | undefined)[];
  self: Val['types'];
}

/** The state on the way into a block, with the value of each of its phis. */
interface Arrival {
  memory: Memory;
  phis: ReadonlyMap<Value, Val>;
  thrown: Val | undefined;
}

/** A value as it leaves by a path with these facts: they become part of what its being true or false implies. */
function carried(value: Val, facts: Facts): Val {
  if (facts.length === 0) return value;
  return withFacts(refine(value, facts), both(facts, value.ifTrue), both(facts, value.ifFalse));
}

function mergeArrival(into: Arrival, from: Arrival): boolean {
  let changed = into.memory.merge(from.memory);
  for (const [phi, value] of from.phis) {
    const known = into.phis.get(phi);
    const joined = join(known, value);
    changed ||= joined !== known;
    into.phis = withEntry(into.phis, phi, joined);
  }
  if (from.thrown) into.thrown = join(into.thrown, from.thrown);
  return changed;
}

class Pass {
  private readonly frame: Frame;
  private readonly assumptions: Assumptions | undefined;
  /** For each block, its predecessors in the order of its phis' operands. */
  private readonly predecessors: (readonly number[])[];
  private arrivals: (Arrival | undefined)[] = [];
  /** What back edges have brought to each loop head so far. */
  private readonly looped: (Arrival | undefined)[] = [];
  /** For each loop head, what held at the end of every turn of this pass. */
  private afterTurns: (Facts | undefined)[] = [];
  private isStable = true;
  private end: Memory | undefined;
  private factsOnReturn = NEVER;
  private returns: Val | undefined;
  private throws: Val | undefined;

  constructor(frame: Frame, assumptions: Assumptions | undefined) {
    this.frame = frame;
    this.assumptions = assumptions;
    const { body } = frame.fn;
    const predecessors = new Array<readonly number[]>(body.info.blockCount).fill(EMPTY);
    for (let block = 0; block < body.info.blockCount; block++) {
      for (const to of [body.next(block), body.other(block)]) {
        if (to !== NONE) predecessors[to] = plus(predecessors[to] ?? EMPTY, block);
      }
    }
    this.predecessors = predecessors;
  }

  run(): Summary {
    const { frame } = this;
    const start = frame.memory;
    let pass = 0;
    let history: LoopHistory | undefined;
    do {
      this.isStable = true;
      start.heap.meter.isWidening = pass >= limits.exactLoopPasses;
      this.afterTurns = [];
      this.arrivals = [{ memory: start.fork(), phis: EMPTY_MAP, thrown: undefined }];
      this.end = this.returns = this.throws = undefined;
      this.factsOnReturn = frame.factsOnContinue = NEVER;
      frame.hits = new Map();
      for (let block = 0; block < frame.fn.body.info.blockCount; block++) this.block(block);
      if (!this.isStable && start.heap.meter.isWidening) {
        history ??= new LoopHistory();
        this.isStable = !history.gains(this.looped);
      }
    } while (!this.isStable && ++pass < limits.loopPasses);
    if (!this.isStable && !frame.isInert) frame.context.budget.cut('loopPasses', frame.fn);
    else if (!this.isStable) throw new TooManySteps();
    const { hits, wants, factsOnContinue, left, openCalls } = frame;
    setReadsAside(frame);
    frame.memory = this.end ?? start;
    const { returns, heap } = visibleEffects(frame, this.returns);
    return {
      returns,
      throws: this.throws,
      steps: start.heap.meter.spent,
      heap,
      hits,
      left: left.size > 0 ? fewLeft(left) : EMPTY_MAP,
      openCalls: openCalls.size > 0 ? openCalls : EMPTY_MAP,
      wants,
      factsOnContinue,
      factsOnReturn: this.factsOnReturn,
    };
  }

  private input(location: Location, known: Pick<Val, 'constant' | 'types'> | undefined): Val {
    if (known?.constant !== undefined) return constantValue(known.constant);
    return known?.types ? { ...valueAt(location), types: known.types } : valueAt(location);
  }

  private parameter(index: number): Val {
    const { fn, context } = this.frame;
    const value = this.input(context.roots.parameter(index), this.assumptions?.parameters[index]);
    const isScalar = isScalarType(context.resolution, fn.parent, fn.body.info.parameters[index]?.type ?? NONE);
    return isScalar ? asNumber(this.frame, value) : value;
  }

  private block(block: number): void {
    const { frame } = this;
    const { body } = frame.fn;
    const arrival = this.arrivals[block];
    if (!arrival) return;
    const looped = this.looped[block];
    if (looped) {
      const { facts } = arrival.memory;
      mergeArrival(arrival, looped);
      // Facts speak of values as they came in, which no turn of the loop changes.
      arrival.memory.facts = facts;
    }
    if (this.predecessors[block]?.some((from) => from >= block)) {
      this.looped[block] = { ...arrival, memory: arrival.memory.fork(), phis: new Map(arrival.phis) };
    }
    const [head = NONE, other] = this.predecessors[block] ?? [];
    const afterTurn = other === undefined ? this.afterTurns[head] : undefined;
    if (afterTurn) arrival.memory.facts = both(arrival.memory.facts, factsAfterLoop(frame, head, afterTurn));
    frame.memory = arrival.memory;
    frame.isLive = true;
    frame.thrown = undefined;
    const factsAtStart = frame.memory.facts;
    const start = body.blockStart(block);
    const end = body.blockStart(block + 1);
    frame.memory.heap.meter.spend(end - start + 1);
    for (let value = start; value < end && frame.isLive; value++) {
      const op = body.op(value);
      if (op === Op.Phi) frame.values[value] = arrival.phis.get(value);
      else if (op === Op.Parameter) frame.values[value] = this.parameter(body.immediate(value));
      else if (op === Op.This) frame.values[value] = this.self();
      else if (op === Op.Caught) frame.values[value] = join(arrival.thrown, CLEAN);
      else frame.values[value] = execute(frame, value);
    }
    this.leave(block, factsAtStart);
  }

  private self(): Val {
    const { fn, context } = this.frame;
    if (fn.owner && fn.method?.static) return valueAt(context.roots.global(fn.owner));
    return this.input(context.roots.self, { constant: undefined, types: this.assumptions?.self });
  }

  private leave(block: number, factsAtStart: Facts): void {
    const { frame } = this;
    const { memory, fn } = frame;
    const { body } = fn;
    const exit = body.exit(block);
    const operand = body.exitValue(block);
    const value = operand === NONE ? NULL : frame.get(operand);
    if (exit === Exit.Throw && frame.isLive) frame.raise(value);
    const handler = exit === Exit.MayThrow ? body.other(block) : exit === Exit.Throw ? body.next(block) : NONE;
    // A check that throws has not passed on the way to the handler.
    if (handler !== NONE) this.arrive(block, handler, memory.fork(exit === Exit.Throw ? memory.facts : factsAtStart));
    else if (frame.thrown) {
      // An exception that leaves the function is taken as a whole: few callers look inside it.
      const origins = memory
        .deep(frame.thrown)
        .filter(({ location: { kind } }) => kind !== 'global' && kind !== 'this');
      if (origins.length > 0) this.throws = join(this.throws, fromRefs(origins));
    }
    if (!frame.isLive || exit === Exit.Throw) {
      return;
    }
    if (exit === Exit.Return) this.return(operand, value);
    else if (exit !== Exit.Branch) this.arrive(block, body.next(block), memory);
    else {
      frame.want(value);
      if (value.ifFalse !== NEVER)
        this.arrive(block, body.other(block), memory.fork(both(memory.facts, value.ifFalse)), false);
      if (value.ifTrue !== NEVER)
        this.arrive(block, body.next(block), memory.fork(both(memory.facts, value.ifTrue)), true);
    }
  }

  private finish(memory: Memory): void {
    if (this.end) this.end.merge(memory);
    else this.end = memory;
  }

  private return(operand: Value, value: Val): void {
    const { frame } = this;
    const { fn, context, memory } = frame;
    const isScalar = isScalarType(context.resolution, fn.parent, fn.body.info.returnType);
    for (const { spec, effect, keys } of operand === NONE || isScalar ? [] : fn.returnSinks) {
      // Only what the handler itself builds is known to have parts.
      const whole =
        keys.length > 0 ? fromRefs(value.refs.filter((ref) => isFresh(ref) && !ref.location.opaque)) : value;
      const part = keys.reduce((object, key) => memory.load(object, key), whole);
      frame.reach(context.sink(spec, effect, fn, fn.base + operand, fn.body.span(operand)), part);
    }
    renderOnReturn(frame, operand, value);
    this.returns = join(this.returns, carried(isScalar ? asNumber(frame, value) : value, memory.facts));
    this.factsOnReturn = either(this.factsOnReturn, memory.facts);
    this.finish(memory);
  }

  /** `truth` is what the block's condition was, on a branch. */
  private arrive(from: number, to: number, memory: Memory, truth?: boolean): void {
    const { frame } = this;
    const { body } = frame.fn;
    const position = this.predecessors[to]?.indexOf(from) ?? NONE;
    let phis: ReadonlyMap<Value, Val> = EMPTY_MAP;
    for (let phi = body.blockStart(to); phi < body.blockStart(to + 1) && body.op(phi) === Op.Phi; phi++) {
      const operand = position !== NONE && position < body.listLength(phi) ? body.listItem(phi, position) : NONE;
      let value = carried(frame.values[operand] ?? CLEAN, memory.facts);
      if (truth !== undefined && operand === body.exitValue(from)) {
        // The left side of a short circuit; what is false or empty carries nothing.
        value = truth ? { ...value, ifFalse: NEVER } : { ...value, refs: [], types: [], ifTrue: NEVER };
      }
      phis = withEntry(phis, phi, value);
    }
    const arrival = { memory, phis, thrown: frame.thrown };
    if (to <= from) this.afterTurns[to] = either(this.afterTurns[to] ?? NEVER, memory.facts);
    const known = to > from ? this.arrivals[to] : this.looped[to];
    if (!known) this.arrivals[to] = arrival;
    else if (mergeArrival(known, arrival) && to <= from) this.isStable = false;
  }
}

/** Throws `TooManySteps` when the function takes too many steps. */
export function summarise(frame: Frame, assumptions?: Assumptions): Summary {
  return new Pass(frame, assumptions).run();
}
