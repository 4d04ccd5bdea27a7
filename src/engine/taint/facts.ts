// What checks have established on a path. Facts are intersected at joins, so early returns need no special code.
import { limits } from '../ir/limits.ts';
import type { Location } from './locations.ts';
import type { Trace } from './trace.ts';
import { compose, meet, type Treatment, UNTREATED } from './treatment.ts';

export interface Fact {
  location: Location;
  /**
   * Set when the fact is of one value derived from the location: the one with this trace. Its treatment then comes
   * after the value's own. Otherwise it is of the location as it came in, and comes first.
   */
  only: Trace | undefined;
  treatment: Treatment;
}

export type Facts = readonly Fact[];

export const NO_FACTS: Facts = [];
/** The facts of a path that cannot be taken. Compare by identity. */
export const NEVER: Facts = [];

const sameSubject = (left: Fact, right: Fact): boolean => left.location === right.location && left.only === right.only;

export function both(known: Facts, added: Facts): Facts {
  if (known === NEVER || added === NEVER) return NEVER;
  if (added.length === 0) return known;
  if (known.length === 0) return added;
  const facts = [...known];
  for (const fact of added) {
    const at = facts.findIndex((other) => sameSubject(other, fact));
    const earlier = facts[at];
    if (!earlier) facts.push(fact);
    else if (earlier !== fact) facts[at] = { ...fact, treatment: compose(earlier.treatment, fact.treatment) };
  }
  return facts.length > limits.factsPerPath ? facts.slice(-limits.factsPerPath) : facts;
}

/** Gives `left` itself when `right` takes nothing away. */
export function either(left: Facts, right: Facts): Facts {
  if (left === right || right === NEVER) return left;
  if (left === NEVER) return right;
  if (left.length === 0) return left;
  const facts: Fact[] = [];
  for (const fact of left) {
    const other = right.find((candidate) => sameSubject(candidate, fact));
    const treatment = other ? meet(fact.treatment, other.treatment) : UNTREATED;
    if (treatment !== UNTREATED) facts.push(treatment === fact.treatment ? fact : { ...fact, treatment });
  }
  return facts.length === left.length && facts.every((fact, i) => fact === left[i]) ? left : facts;
}

export const possible = (facts: Facts): Facts => (facts === NEVER ? NO_FACTS : facts);
