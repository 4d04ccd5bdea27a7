// Computes summaries on demand, callees first, one group of mutually recursive functions at a time.
import { limits } from '../ir/limits.ts';
import { calleesOf } from '../resolve/call-graph.ts';
import type { Fn, Identity } from '../resolve/entities.ts';
import type { Resolution } from '../resolve/resolution.ts';
import { NO_FACTS } from './facts.ts';
import { Context } from './frame.ts';
import { TooManySteps } from './heap.ts';
import { type Assumptions, summarise } from './summarise.ts';
import { type Inputs, SELF, type Summaries, type Summary } from './summary.ts';
import { CLEAN, type Val } from './values.ts';

/** Summaries that are computed while another is, because only that one's values showed the call. */
const MAX_NESTING = 24;

const NOTHING_YET: Summary = {
  returns: CLEAN,
  throws: undefined,
  heap: new Map(),
  hits: new Map(),
  factsOnReturn: NO_FACTS,
  factsOnContinue: NO_FACTS,
  wants: new Set(),
  steps: 0,
};

/** Grows when a summary does, which is all that the rounds over a recursive group need to know. */
function weight(summary: Summary | undefined): number {
  if (!summary) return -1;
  let total = (summary.returns?.refs.length ?? 0) + (summary.throws?.refs.length ?? 0);
  for (const refs of summary.hits.values()) total += refs.length;
  for (const { fields } of summary.heap.values()) for (const { refs } of fields.values()) total += refs.length;
  return total;
}

export class Scheduler implements Summaries {
  readonly context: Context;
  /** Functions whose summary some other function has taken in, and so passed on. */
  readonly applied = new Set<Fn>();
  private readonly general = new Map<Fn, Summary | undefined>();
  private readonly special = new Map<Fn, Map<string, Summary | undefined>>();
  /** For each function of a group being solved, those that have used its unfinished summary. */
  private readonly unfinished = new Map<Fn, Set<Fn>>();
  private readonly groups = new Map<Fn, Fn[]>();
  private readonly typeIds = new Map<Identity, number>();
  private nesting = 0;
  private specialising = 0;

  constructor(resolution: Resolution) {
    this.context = new Context(resolution, this);
  }

  summaryOf(fn: Fn): Summary | undefined {
    if (!this.general.has(fn) && this.nesting < MAX_NESTING) {
      this.nesting++;
      const outer = this.specialising;
      this.specialising = 0;
      this.solveFrom(fn);
      this.specialising = outer;
      this.nesting--;
    }
    return this.general.get(fn);
  }

  of(fn: Fn, inputs: Inputs, caller: Fn): Summary | undefined {
    const summary = this.summaryOf(fn);
    if (this.groups.get(fn) !== this.groups.get(caller)) this.applied.add(fn);
    const users = this.unfinished.get(fn);
    users?.add(caller);
    return summary && !users ? (this.specialised(fn, summary, inputs) ?? summary) : summary;
  }

  private specialised(fn: Fn, general: Summary, inputs: Inputs): Summary | undefined {
    const { wants } = general;
    if (wants.size === 0 || this.specialising >= limits.specialisationDepth) return undefined;
    const isKnown = (value: Val, index: number): boolean =>
      wants.has(index) && (value.constant !== undefined || Boolean(value.types?.length));
    const parameters = inputs.parameters.map((value, index) => (isKnown(value, index) ? value : undefined));
    const self = wants.has(SELF) && inputs.self.types?.length ? inputs.self.types : undefined;
    if (!self && !parameters.some(Boolean)) return undefined;
    // A function argument decides what runs at all, so it is worth more than a constant.
    const hasFunction = parameters.some((value) => value?.types?.some(({ kind }) => kind === 'function'));
    const affordable = limits.specialisedSteps / (weight(general) === 0 ? 16 : 1);
    if (general.steps > (hasFunction ? limits.specialisedSteps * 16 : affordable)) return undefined;

    const key = JSON.stringify([
      this.idsOf(self),
      ...parameters.map((value) => value && [value.constant ?? [], value.constant === null, this.idsOf(value.types)]),
    ]);
    const known = this.special.get(fn) ?? new Map<string, Summary | undefined>();
    this.special.set(fn, known);
    if (!known.has(key) && known.size < limits.specialisationsPerFunction * (hasFunction ? 32 : 1)) {
      known.set(key, undefined);
      this.specialising++;
      known.set(key, this.attempt(fn, { parameters, self }));
      this.specialising--;
    }
    return known.get(key);
  }

  private idsOf(types: Val['types']): number[] {
    return (types ?? []).map((type) => {
      const id = this.typeIds.get(type) ?? this.typeIds.size;
      this.typeIds.set(type, id);
      return id;
    });
  }

  private attempt(fn: Fn, assumptions?: Assumptions): Summary | undefined {
    try {
      return summarise(this.context, fn, assumptions);
    } catch (error) {
      // Running out of stack is one more way for a single function to be too much.
      if (!(error instanceof TooManySteps || error instanceof RangeError)) throw error;
      if (!assumptions) this.context.budget.cut('stepsPerFunction', fn);
      return undefined;
    }
  }

  /** Tarjan's algorithm, with its own stack. */
  private solveFrom(start: Fn): void {
    const order = new Map<Fn, number>();
    const open: Fn[] = [];
    const path: { fn: Fn; callees: Fn[]; low: number }[] = [];
    const enter = (fn: Fn): void => {
      path.push({ fn, callees: calleesOf(this.context.resolution, fn).toReversed(), low: order.size });
      order.set(fn, order.size);
      open.push(fn);
    };
    enter(start);
    for (let top = path.at(-1); top; top = path.at(-1)) {
      const callee = top.callees.pop();
      if (callee) {
        const seenAt = order.get(callee);
        if (this.general.has(callee)) continue;
        if (seenAt === undefined) enter(callee);
        else top.low = Math.min(top.low, seenAt);
        continue;
      }
      path.pop();
      const caller = path.at(-1);
      if (caller) caller.low = Math.min(caller.low, top.low);
      if (top.low === order.get(top.fn)) this.solveGroup(open.splice(open.lastIndexOf(top.fn)).reverse());
    }
  }

  private solveGroup(members: Fn[]): void {
    const group = members.filter((fn) => !this.general.has(fn));
    for (const fn of group) {
      this.general.set(fn, NOTHING_YET);
      this.unfinished.set(fn, new Set());
      this.groups.set(fn, group);
    }
    const stale = new Set(group);
    let steps = 0;
    for (let round = 0; round < limits.recursionRounds && stale.size > 0 && steps < limits.stepsPerGroup; round++) {
      for (const fn of group) {
        if (!stale.delete(fn) || !this.general.get(fn)) continue;
        const before = weight(this.general.get(fn));
        this.general.set(fn, this.attempt(fn));
        steps += this.general.get(fn)?.steps ?? limits.stepsPerFunction;
        if (weight(this.general.get(fn)) === before) continue;
        for (const user of this.unfinished.get(fn) ?? []) if (this.groups.get(user) === group) stale.add(user);
      }
    }
    if (steps >= limits.stepsPerGroup) for (const fn of stale) this.context.budget.cut('stepsPerGroup', fn);
    for (const fn of group) this.unfinished.delete(fn);
  }
}
