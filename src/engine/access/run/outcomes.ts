// How a function ends for one persona, worked out backwards from its exits.
import type { Body } from '../../ir/body.ts';
import type { Span } from '../../ir/file.ts';
import { Exit, NONE } from '../../ir/instructions.ts';
import type { Fn } from '../../resolve/entities.ts';
import { has, Is, join, type Need, UNKNOWN, type Val, varies } from './values.ts';

export interface Place {
  fn: Fn;
  span: Span;
}

/** Code that turns a persona away for what it lacks. */
export interface Guard extends Need, Place {
  /** It applies to some paths only, and whether to this one is not known. */
  isDoubtful?: boolean;
}

/** A `denial` says "not you", and a `failure` anything else. A `detour`, such as a redirect, may also be a success. */
export type Refusal = 'detour' | 'failure' | 'denial';

export interface Outcome {
  /** `onward`: it hands the request to the next step. `loops`: it goes round again. */
  end: 'returns' | 'throws' | 'exits' | 'onward' | 'loops';
  value: Val;
  refusal?: Refusal | undefined;
  guard?: Guard | undefined;
  /** The block of the refusal, or else of the exit. */
  at: number;
  /** It reads or writes records on the way; and changes some. */
  works?: boolean;
  writes?: boolean;
  /** The refusal that a setting or the path may choose instead. */
  otherwise?: (Outcome & { isDoubtful: boolean }) | undefined;
}

export const returning = (value: Val): Outcome => ({ end: 'returns', value, at: 0 });
export const PASSES = returning(UNKNOWN);

const fails = ({ refusal, value }: Outcome): boolean =>
  refusal === 'failure' || refusal === 'denial' || has(value, Is.error);

function reaches(body: Body, from: number, isGoal: (block: number) => boolean, avoided = NONE): boolean {
  const found = new Set([from]);
  for (const block of found) {
    if (block === avoided || block === NONE) continue;
    if (isGoal(block)) return true;
    found.add(body.next(block));
    if (body.exit(block) === Exit.Branch) found.add(body.other(block));
  }
  return false;
}

/** What follows a test that the persona failed. `skipped` is where others go. */
export function afterTest(outcome: Outcome, guard: Guard, skipped: number): Outcome {
  const { body } = guard.fn;
  const { end, refusal, otherwise, value, at } = outcome;
  if (outcome.guard) return outcome;
  if (end === 'loops') return { ...outcome, guard };
  if (!refusal && otherwise && !reaches(body, skipped, (block) => block === otherwise.at))
    return { ...otherwise, guard: { ...guard, isDoubtful: otherwise.isDoubtful } };
  if (!refusal && (value.need || (value.truth === undefined && !value.fields))) return outcome;
  if (!reaches(body, skipped, (block) => body.exit(block) === Exit.Return, at)) return outcome;
  return refusal ? { ...outcome, guard } : { ...outcome, value: blamed(value, guard) };
}

/** A result that says no because of who calls. */
function blamed(value: Val, { level, role }: Need): Val {
  const need = { level, role };
  const mark = (val: Val): Val => (val.truth === undefined || val.need ? val : { ...val, need });
  return { ...mark(value), fields: value.fields && new Map([...value.fields].map(([key, val]) => [key, mark(val)])) };
}

export interface Fork {
  body: Body;
  condition: Val;
  /** A guard that a setting can switch off is taken to be on. */
  trustsSettings: boolean;
}

/** One outcome for a branch that may go either way. Each side comes with its first block. */
export function either(fork: Fork, [a, fromA]: [Outcome, number], [b, fromB]: [Outcome, number]): Outcome {
  if (a.end === 'loops' || b.end === 'loops') {
    const [round, rest, body] = a.end === 'loops' ? [a, b, fromA] : [b, a, fromB];
    return round.guard && !varies(fork.condition) ? afterTest(rest, round.guard, body) : rest;
  }
  const isTurnedAway = ({ guard, value, end }: Outcome): boolean =>
    guard !== undefined || (end === 'returns' && value.need !== undefined);
  if (a.guard && b.guard) return a;
  if (a.guard || (!b.guard && isTurnedAway(a) && !isTurnedAway(b))) return besideGuard(fork, a, fromA, b);
  if (b.guard || (isTurnedAway(b) && !isTurnedAway(a))) return besideGuard(fork, b, fromB, a);
  if (fails(a) && fails(b)) return b.refusal === 'denial' ? b : a;
  if (fails(a)) return besideFailure(fork, a, b);
  if (fails(b)) return besideFailure(fork, b, a);
  return both(a, b);
}

function both(a: Outcome, b: Outcome): Outcome {
  const isFirst = a.end === 'onward' || (b.end !== 'onward' && (b.end !== 'returns' || (b.refusal && !a.refusal)));
  const kept = isFirst ? a : b;
  const value = a.end === b.end ? join(a.value, b.value) : kept.value;
  return {
    ...kept,
    value,
    works: a.works || b.works,
    writes: a.writes || b.writes,
    otherwise: a.otherwise ?? b.otherwise,
  };
}

function besideFailure({ condition }: Fork, failed: Outcome, passed: Outcome): Outcome {
  const isDoubtful = has(condition, Is.route);
  const isChosen = isDoubtful || (failed.refusal === 'denial' && !varies(condition));
  return isChosen && !passed.refusal ? { ...passed, otherwise: { ...failed, isDoubtful } } : passed;
}

function besideGuard(
  { body, condition, trustsSettings }: Fork,
  guarded: Outcome,
  from: number,
  other: Outcome,
): Outcome {
  const { guard } = guarded;
  if (fails(other) && (guard || !has(guarded.value, Is.error) || has(other.value, Is.error))) return guarded;
  if (has(condition, Is.route) && guard) return { ...guarded, guard: { ...guard, isDoubtful: true } };
  if (!varies(condition) && trustsSettings && !other.works) return guarded;
  const leavesEarly = other.end !== 'onward' && !other.works && !reaches(body, from, (block) => block === other.at);
  if (guard) return leavesEarly && (other.refusal || other.value.truth !== true) ? guarded : other;
  if (fails(guarded)) return other;
  const merged = both(guarded, other);
  return { ...merged, value: { ...merged.value, flags: merged.value.flags | (condition.flags & Is.input) } };
}
