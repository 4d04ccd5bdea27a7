// Computes summaries on demand, callees first, one group of mutually recursive functions at a time.
import { limits } from '../ir/limits.ts';
import type { CallSite, Fn, Identity } from '../resolve/entities.ts';
import { isOpen, ownCallees } from '../resolve/open-sites.ts';
import type { Resolution } from '../resolve/resolution.ts';
import { declaredCallAt } from '../routes/declared-calls.ts';
import { type Bundles, bundled } from './bundles.ts';
import { NO_FACTS } from './facts.ts';
import { Context, Frame } from './frame.ts';
import { isTooMuch } from './heap.ts';
import { roughSummary } from './rough-summary.ts';
import { type Assumptions, summarise } from './summarise.ts';
import { type Inputs, SELF, type Summaries, type Summary } from './summary.ts';
import { CLEAN, type Val } from './values.ts';

const NOTHING_YET: Summary = {
  returns: CLEAN,
  throws: undefined,
  heap: new Map(),
  hits: new Map(),
  left: new Map(),
  openCalls: new Map(),
  factsOnReturn: NO_FACTS,
  factsOnContinue: NO_FACTS,
  wants: new Set(),
  steps: 0,
};

/** Grows when a summary does, which is all that the rounds over a recursive group need to know. */
function weight(summary: Summary): number {
  let total = (summary.returns?.refs.length ?? 0) + (summary.throws?.refs.length ?? 0);
  for (const refs of summary.hits.values()) total += refs.length;
  total += summary.left.size;
  for (const { args } of summary.openCalls.values()) for (const { refs } of args) total += 1 + refs.length;
  for (const { fields } of summary.heap.values()) for (const { refs } of fields.values()) total += refs.length;
  return total;
}

/** Whether a function has a source or a sink of its own. */
function acts(fn: Fn, { watched, resolution }: Context): boolean {
  const isActive = (site: CallSite): boolean =>
    site.effects.some(({ source, sink, outbound, render }) => source || sink || outbound || render) ||
    Boolean(watched?.has(site)) ||
    isOpen(resolution, site) ||
    (site.targets[0]?.body.info.abstract === true && declaredCallAt(resolution, site) !== undefined);
  return fn.returnSinks.length > 0 || fn.sites.values().some(isActive);
}

export class Scheduler implements Summaries {
  readonly context: Context;
  /** Functions whose summary some other function has taken in, and so passed on. */
  readonly applied = new Set<Fn>();
  private readonly general = new Map<Fn, Summary>();
  /** The functions with no source or sink in or below them. */
  private readonly inert = new Set<Fn>();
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

  /** Undefined when the analysis has no room left for it, which the budget is then told. */
  summaryOf(fn: Fn): Summary | undefined {
    if (this.general.has(fn)) return this.general.get(fn);
    if (this.nesting >= limits.summariesAtOnce) {
      this.context.budget.cut('summariesAtOnce', fn);
      return undefined;
    }
    const outer = this.specialising;
    this.nesting++;
    this.specialising = 0;
    try {
      this.solveFrom(fn);
    } finally {
      this.specialising = outer;
      this.nesting--;
    }
    return this.general.get(fn);
  }

  of(fn: Fn, inputs: Inputs, caller: Fn, maySpecialise: boolean): Summary | undefined {
    const summary = this.summaryOf(fn);
    if (this.groups.get(fn) !== this.groups.get(caller)) this.applied.add(fn);
    const users = this.unfinished.get(fn);
    users?.add(caller);
    return summary && !users && maySpecialise ? (this.specialised(fn, summary, inputs) ?? summary) : summary;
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
    const affordable = this.context.budget.eased('taint', 'specialisedSteps') / (weight(general) === 0 ? 16 : 1);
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
      known.set(key, this.attempt(fn, new Map(), { parameters, self }));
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

  private strained(steps: number): number {
    return steps / 4 ** Math.max(0, this.context.budget.strain('taint') - 1);
  }

  /** Without assumptions, it always gives a summary. */
  private attempt(fn: Fn, bundles: Bundles, assumptions?: Assumptions): Summary | undefined {
    const { budget, roots } = this.context;
    const frame = new Frame(this.context, fn);
    const { meter } = frame.memory.heap;
    const exhausted = budget.exhausted('taint');
    frame.isInert = this.inert.has(fn);
    meter.limit = this.strained(
      frame.isInert
        ? limits.stepsPerInertFunction
        : assumptions
          ? limits.specialisedSteps * 16
          : limits.stepsPerFunction,
    );
    if (exhausted) meter.limit = 0;
    try {
      const summary = summarise(frame, assumptions);
      summary.hits = bundled(summary.hits, bundles, frame.fieldsPerInput);
      return summary;
    } catch (error) {
      if (!isTooMuch(error)) throw error;
      if (assumptions) return undefined;
      if (!frame.isInert) budget.cut(exhausted ?? 'stepsPerFunction', fn);
      return roughSummary(
        roots,
        fn,
        { ...frame, hits: bundled(frame.hits, bundles, frame.fieldsPerInput) },
        !frame.isInert,
      );
    } finally {
      budget.spend('taint', meter.spent);
    }
  }

  /** Tarjan's algorithm, with its own stack. */
  private solveFrom(start: Fn): void {
    const order = new Map<Fn, number>();
    const open: Fn[] = [];
    const path: { fn: Fn; callees: Fn[]; low: number }[] = [];
    const calls = new Map<Fn, readonly Fn[]>();
    const enter = (fn: Fn): void => {
      const callees = ownCallees(this.context.resolution, fn);
      calls.set(fn, callees);
      path.push({ fn, callees: callees.toReversed(), low: order.size });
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
      if (top.low === order.get(top.fn)) this.solveGroup(open.splice(open.lastIndexOf(top.fn)).reverse(), calls);
    }
  }

  private solveGroup(members: Fn[], calls: Map<Fn, readonly Fn[]>): void {
    const { budget, roots } = this.context;
    const group = members.filter((fn) => !this.general.has(fn));
    for (const fn of group) {
      this.general.set(fn, NOTHING_YET);
      this.unfinished.set(fn, new Set());
      this.groups.set(fn, group);
    }
    const isQuiet = (callee: Fn): boolean => this.inert.has(callee) || this.groups.get(callee) === group;
    const isInert = group.every((fn) => calls.get(fn)?.every(isQuiet) && !acts(fn, this.context));
    for (const fn of isInert ? group : []) this.inert.add(fn);

    const stale = new Set(group);
    const bundles = new Map<Fn, Bundles>();
    const heaviest = new Map<Fn, number>();
    const end = budget.steps.taint + this.strained(isInert ? limits.stepsPerInertFunction * 4 : limits.stepsPerGroup);
    let round = 0;
    for (; round < limits.recursionRounds && stale.size > 0 && (round === 0 || budget.steps.taint < end); round++) {
      for (const fn of group) {
        if (!stale.delete(fn) || this.general.get(fn)?.steps === Infinity) continue;
        const own = bundles.get(fn) ?? new Map();
        bundles.set(fn, own);
        const wasBundled = own.size > 0;
        const summary = this.attempt(fn, own) as Summary;
        this.general.set(fn, summary);
        const before = heaviest.get(fn) ?? (summary.returns && summary.steps < Infinity ? 0 : -1);
        if (weight(summary) <= before && wasBundled === own.size > 0) continue;
        heaviest.set(fn, weight(summary));
        for (const user of this.unfinished.get(fn) ?? []) if (this.groups.get(user) === group) stale.add(user);
      }
    }
    const cause = round < limits.recursionRounds ? 'stepsPerGroup' : 'recursionRounds';
    for (const fn of isInert && stale.size > 0 ? group : stale) {
      if (isInert) this.general.set(fn, roughSummary(roots, fn, this.general.get(fn) as Summary, false));
      else budget.cut(cause, fn);
    }
    for (const fn of group) this.unfinished.delete(fn);
  }
}
