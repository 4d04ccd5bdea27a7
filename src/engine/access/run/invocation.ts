// A call with its operands worked out, and what any kind of call may come to.
import type { Value } from '../../ir/instructions.ts';
import { argumentsFor } from '../../resolve/arguments.ts';
import type { Argument, CallSite, Fn } from '../../resolve/entities.ts';
import { isDenying, isPrivilege, isQuestion } from '../fields.ts';
import type { Frame } from './frame.ts';
import { holds, negated } from './identity.ts';
import type { Outcome } from './outcomes.ts';
import { denies } from './replies.ts';
import { has, Is, idsOf, madeOf, NOTHING, rolesIn, UNKNOWN, type Val, varies } from './values.ts';

export interface Passed extends Pick<Argument, 'keyword' | 'spread'> {
  val: Val;
}

export interface Invocation {
  site: CallSite;
  value: Value;
  name: string;
  receiver: Val;
  passed: Passed[];
  args: Val[];
}

export function bind({ body }: Fn, passed: readonly Passed[]): Val[] {
  const { parameters } = body.info;
  return parameters.map(({ rest }, index) => {
    const given = argumentsFor(passed, parameters, index);
    const [first] = given;
    if (first?.spread) return has(first.val, Is.request) ? first.val : madeOf([first.val]);
    if (!rest) return first?.val ?? NOTHING;
    const vals = given.map(({ val }) => val);
    if (rest !== 'keywords') return { ...madeOf(vals), items: vals };
    return { ...madeOf(vals), fields: new Map(given.map(({ keyword = '', val }) => [keyword, val])) };
  });
}

export const plain = (vals: readonly Val[]): Passed[] =>
  vals.map((val) => ({ val, keyword: undefined, spread: undefined }));

/** Adds a callee's outcome to the block at hand, and gives its value. */
export function take(frame: Frame, outcome: Outcome): Val {
  if (outcome.end !== 'returns' || outcome.refusal || outcome.works) frame.steps.push(outcome);
  return outcome.end === 'returns' ? outcome.value : UNKNOWN;
}

/** `next(error)` ends the request, and `next()` or `next(request)` hands it on. */
export function handOn(frame: Frame, { args, passed }: Invocation): Val {
  const [first] = args;
  const isError = first !== undefined && args.length === 1 && !has(first, Is.request) && first.known !== null;
  if (
    isError &&
    !passed[0]?.spread &&
    !passed[0]?.keyword &&
    frame.fn.language.traits.callConstructs === false &&
    !varies(first)
  )
    return take(frame, {
      end: 'exits',
      value: UNKNOWN,
      refusal: denies(first) ? 'denial' : 'failure',
      at: frame.block,
    });
  const fields = new Map(passed.map(({ keyword, val }, index) => [keyword ?? String(index), val]));
  return take(frame, { end: 'onward', value: { ...UNKNOWN, fields }, at: frame.block });
}

/** A call that asks about permission and has the caller at hand, whose code does not show the answer. */
export function asked(frame: Frame, { name, receiver, args, value }: Invocation, usesCaller: boolean): Val | undefined {
  const all = [receiver, ...args];
  if (!isPrivilege(name) || !(usesCaller || all.some((val) => has(val, Is.caller)))) return undefined;
  const ids = args.some(({ part }) => part) ? ['*'] : idsOf(all);
  if (ids.length > 0) frame.note({ kind: 'test', ids, isByCaller: true, isPermission: true, ...frame.placeOf(value) });
  if (!isQuestion(name)) return undefined;
  const subjects = args.filter((arg) => has(arg, Is.stored | Is.input | Is.caller));
  const isOfRecord =
    ids.length > 0 || subjects.length > 1 || subjects.some((arg) => !has(arg, Is.caller) || has(receiver, Is.caller));
  if (isOfRecord) return { ...madeOf(all), flags: madeOf(all).flags | Is.caller | Is.input };
  const answer = holds(frame, rolesIn(args) ?? name);
  return isDenying(name) ? negated(answer) : answer;
}
