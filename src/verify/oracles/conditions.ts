// The oracle of query injections: a true condition must leave the reply as it was, and a false one must not.
// Conditions are only ever joined with AND and never comment out the rest, so a query can narrow but not widen.
import { randomInt } from 'node:crypto';
import type { Json } from '../../contract/surface.ts';
import { confirmed, inconclusive, NOT_REPEATED, type Outcome } from '../attempts/check.ts';
import type { Injector } from '../probes/injector.ts';
import { newMarker } from '../probes/marker.ts';

/** With the first, enough pairs that a reply chosen by a coin's toss passes once in 100,000 tries. */
const REPEATS = 7;

export interface Condition {
  /** Says where it fits, for the proof. */
  name: string;
  /** A value that holds when `a` equals `b`. */
  value(original: string, a: number, b: number): Json;
  /** The same with its syntax broken, so that no query can evaluate it. */
  inert(original: string, a: number, b: number): Json;
  /** A stronger false condition for a reply that shows no rows, such as one that raises an error. */
  fallback?: Condition;
}

type Shape = Condition['value'];

export async function proveByConditions(
  injector: Injector,
  conditions: Condition[],
  language: string,
): Promise<Outcome> {
  const isBaseline = await injector.likeness();
  const matches = async (shape: Shape, holds: boolean, purpose: 'probe' | 'control' = 'probe'): Promise<boolean> => {
    const a = randomInt(1000, 9000);
    return isBaseline(
      await injector.gist(purpose, (original) => shape(original, a, holds ? a : a + randomInt(1, 999))),
    );
  };
  const confirm = async (condition: Condition): Promise<Outcome> => {
    if ((await matches(condition.inert, true, 'control')) && !(await matches(condition.inert, false, 'control'))) {
      return inconclusive('Text that is no condition changed the reply in the same way.');
    }
    for (let round = 0; round < REPEATS; round++) {
      // In random order, or an app that alternates its replies would pass.
      for (const holds of randomInt(2) ? [true, false] : [false, true]) {
        if ((await matches(condition.value, holds)) !== holds) return NOT_REPEATED;
        injector.trial.markDeciding(holds ? 'control' : 'probe');
      }
    }
    return confirmed(
      `True ${language} conditions (${condition.name}) left the reply unchanged and false ones changed it, in ${REPEATS + 1} pairs. The same text with broken syntax did not.`,
    );
  };
  if (await injector.isBlind()) {
    // A fix such as `parseInt` drops the quotes, while the value still picks the rows.
    const another = (original: string): string => (isNumeric(original) ? String(randomInt(1e8, 1e9)) : newMarker());
    if (injector.trial.world.reproving && !isBaseline(await injector.gist('control', another)))
      return injector.nothingSeen('Another value changes the reply, and stray quotes are now dropped from it.');
    return injector.nothingVisible(
      `The value has no visible effect, so a blind ${language} injection is not ruled out. Give one that matches something under "values" in the profile.`,
    );
  }
  let held = false;
  for (const condition of conditions) {
    if (!(await matches(condition.value, true))) continue;
    held = true;
    for (const each of [condition, condition.fallback]) {
      if (each && !(await matches(each.value, false)) && (each === condition || (await matches(each.value, true))))
        return confirm(each);
    }
  }
  if (held)
    return injector.nothingVisible(
      `Stray quotes changed the reply, and neither a true nor a false ${language} condition did.`,
    );
  return injector.nothingProved(`No pair of true and false ${language} conditions was told apart.`);
}

export function isNumeric(text: string): boolean {
  return /^-?\d+(\.\d+)?$/.test(text);
}
