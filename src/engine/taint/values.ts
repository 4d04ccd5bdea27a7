// The abstract value: where it may come from, and what is known of it besides. Values are immutable.
import { EMPTY } from '../ir/compact.ts';
import { HOLE, isPattern } from '../ir/fold.ts';
import type { Constant } from '../ir/instructions.ts';
import { limits } from '../ir/limits.ts';
import { EVERY_KIND } from '../models/kinds.ts';
import type { Identity } from '../resolve/entities.ts';
import { either, type Facts, NEVER, NO_FACTS } from './facts.ts';
import type { Location } from './locations.ts';
import { addRef, bounded, type Ref } from './origins.ts';
import { extend, type Hop, type Trace } from './trace.ts';
import { compose, isDerived, type Treatment, UNTREATED } from './treatment.ts';

export { addRef, bounded, type Ref } from './origins.ts';

export interface Val {
  readonly refs: readonly Ref[];
  readonly constant: Constant | undefined;
  /** The text as literals and holes, when any of it is known. */
  readonly text: string | undefined;
  /** Exactly which functions or classes' instances it is, when that is known. */
  readonly types: readonly Identity[] | undefined;
  /** What follows if it is true, and if it is false. */
  readonly ifTrue: Facts;
  readonly ifFalse: Facts;
  /** It is its one ref and nothing besides, not even a constant from another path. */
  readonly exactly: boolean;
  /** It is a search result that is -1 on failure; the type name of another value; or the common start of paths. */
  readonly meaning:
    | { kind: 'index'; ifFound: Facts; ifMissing: Facts }
    | { kind: 'typeof'; of: Val }
    | { kind: 'common'; ifEqual: Facts }
    | undefined;
}

/** Unknown, and from no origin that we track. */
export const CLEAN: Val = {
  refs: [],
  constant: undefined,
  text: undefined,
  types: undefined,
  ifTrue: NO_FACTS,
  ifFalse: NO_FACTS,
  exactly: false,
  meaning: undefined,
};

// Object spread is several times slower than a literal, so the commonest values are spelt out.

export function constantValue(constant: Constant): Val {
  const isTrue = Boolean(constant);
  return {
    refs: CLEAN.refs,
    constant,
    text: constant === null || isPattern(constant) ? undefined : String(constant),
    types: constant === null ? EMPTY : undefined,
    ifTrue: isTrue ? NO_FACTS : NEVER,
    ifFalse: isTrue ? NEVER : NO_FACTS,
    exactly: false,
    meaning: undefined,
  };
}

export function withRefs(value: Val, refs: readonly Ref[], exactly = value.exactly): Val {
  const { constant, text, types, ifTrue, ifFalse, meaning } = value;
  return { refs, constant, text, types, ifTrue, ifFalse, exactly, meaning };
}

export function withFacts(value: Val, ifTrue: Facts, ifFalse: Facts): Val {
  const { refs, constant, text, types, exactly, meaning } = value;
  return { refs, constant, text, types, ifTrue, ifFalse, exactly, meaning };
}

export function objectAt(location: Location, types: Val['types'], ifFalse: Facts): Val {
  const refs = [refTo(location)];
  return {
    refs,
    constant: undefined,
    text: undefined,
    types,
    ifTrue: NO_FACTS,
    ifFalse,
    exactly: true,
    meaning: undefined,
  };
}

export const NULL = constantValue(null);

export const fromRefs = (refs: readonly Ref[]): Val => (refs.length === 0 ? CLEAN : withRefs(CLEAN, refs));
export const refTo = (location: Location): Ref => ({ location, treatment: UNTREATED, trace: undefined });
export const fromRef = (ref: Ref): Val => withRefs(CLEAN, [ref], true);
export const valueAt = (location: Location): Val => fromRef(refTo(location));
export const isFresh = ({ location }: Ref): boolean => location.kind === 'fresh';
export const isObject = ({ treatment }: Ref): boolean => !isDerived(treatment);

const sameRefs = (left: readonly Ref[], right: readonly Ref[]): boolean =>
  left.length === right.length &&
  left.every((ref, i) => ref.location === right[i]?.location && ref.treatment === right[i]?.treatment);

function joinTexts(left: string | undefined, right: string | undefined): string | undefined {
  if (left === right || left === undefined || right === undefined) return left === right ? left : undefined;
  let length = 0;
  while (left[length] === right[length] && left[length] !== HOLE) length++;
  const isOpen = (text: string): boolean =>
    text.includes("'", length) && text.slice(length).split("'").length % 2 === 0;
  return `${left.slice(0, length)}${HOLE}${isOpen(left) && isOpen(right) ? "'" : ''}`;
}

function joinTypes(left: Val['types'], right: Val['types']): Val['types'] {
  if (!left || !right) return undefined;
  const added = right.filter((type) => !left.includes(type));
  if (left.length + added.length > limits.typesPerValue) return undefined;
  return added.length === 0 ? left : [...left, ...added];
}

/** Gives `left` itself when `right` adds nothing. */
export function join(left: Val | undefined, right: Val): Val {
  if (!left || left === right) return right;
  let { refs } = left;
  if (right.refs !== refs && right.refs.length > 0) {
    const merged = refs.slice();
    let changed = false;
    for (const ref of right.refs) changed = addRef(merged, ref) || changed;
    const kept = changed ? bounded(merged) : refs;
    if (kept === merged || !sameRefs(kept, refs)) refs = kept;
  }
  const constant = left.constant === right.constant ? left.constant : undefined;
  const text =
    right.constant === null ? left.text : left.constant === null ? right.text : joinTexts(left.text, right.text);
  const types = joinTypes(left.types, right.types);
  const ifTrue = either(left.ifTrue, right.ifTrue);
  const ifFalse = either(left.ifFalse, right.ifFalse);
  const exactly = left.exactly && right.exactly && refs.length === 1;
  const isSame =
    exactly === left.exactly &&
    refs === left.refs &&
    constant === left.constant &&
    text === left.text &&
    types === left.types &&
    ifTrue === left.ifTrue &&
    ifFalse === left.ifFalse &&
    !left.meaning;
  return isSame ? left : { refs, constant, text, types, ifTrue, ifFalse, exactly, meaning: undefined };
}

export function joinAll(values: readonly Val[]): Val {
  let joined: Val | undefined;
  for (const value of values) joined = join(joined, value);
  return joined ?? CLEAN;
}

/** Refs after a treatment and a further hop. Derived ones that can no longer cause anything are left out. */
export function treatRefs(refs: readonly Ref[], treatment: Treatment, hop?: Trace | Hop): readonly Ref[] {
  if (refs.length === 0 || (treatment === UNTREATED && !hop)) return refs;
  const treated: Ref[] = [];
  for (const ref of refs) {
    const after = compose(ref.treatment, treatment);
    if (after.cleared === EVERY_KIND && isDerived(after)) continue;
    addRef(treated, { location: ref.location, treatment: after, trace: extend(ref.trace, hop) });
  }
  return treated;
}

export function treat(value: Val, treatment: Treatment, hop?: Trace | Hop): Val {
  const refs = treatRefs(value.refs, treatment, hop);
  return refs === value.refs ? value : withRefs(value, refs);
}

export function refineRefs(refs: readonly Ref[], facts: Facts): readonly Ref[] {
  if (facts.length === 0 || refs.length === 0) return refs;
  let refined: Ref[] | undefined;
  for (let i = 0; i < refs.length; i++) {
    const ref = refs[i] as Ref;
    let { treatment } = ref;
    for (const { location, only, treatment: learnt } of facts) {
      const applies = only ? only === ref.trace && location === ref.location : ref.location.isWithin(location);
      if (applies) treatment = only ? compose(treatment, learnt) : compose(learnt, treatment);
    }
    if (treatment === ref.treatment) continue;
    refined ??= refs.slice();
    refined[i] = { location: ref.location, treatment, trace: ref.trace };
  }
  return refined ?? refs;
}

/** The value on a path where these facts hold. */
export function refine(value: Val, facts: Facts): Val {
  const refs = refineRefs(value.refs, facts);
  return refs === value.refs ? value : withRefs(value, refs);
}
