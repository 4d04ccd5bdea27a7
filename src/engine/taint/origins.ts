// The lists of origins that values carry, and how they are kept short without losing any.
import { limits } from '../ir/limits.ts';
import { isSecondHand } from '../models/kinds.ts';
import { ancestorAt, type Location, unionOf } from './locations.ts';
import type { Trace } from './trace.ts';
import { compose, FOLDED, isDerived, meet, type Treatment } from './treatment.ts';

/** The label: an origin, and what has happened since. */
export interface Ref {
  location: Location;
  treatment: Treatment;
  trace: Trace | undefined;
}

const SHORT_LIST = 12;
/** The long list that was last searched. Its locations hold their positions in it, or joins would be quadratic. */
const indexed = { refs: [] as readonly Ref[], count: 0, serial: 0 };

function positionOf(refs: readonly Ref[], { location, treatment }: Ref): number {
  const derived = isDerived(treatment);
  if (refs.length <= SHORT_LIST) {
    for (let i = 0; i < refs.length; i++) {
      const known = refs[i] as Ref;
      if (known.location === location && isDerived(known.treatment) === derived) return i;
    }
    return -1;
  }
  if (indexed.refs !== refs) {
    indexed.refs = refs;
    indexed.count = 0;
    indexed.serial++;
  }
  for (; indexed.count < refs.length; indexed.count++) {
    const { location: known, treatment: how } = refs[indexed.count] as Ref;
    if (known.listed !== indexed.serial) known.ownAt = known.derivedAt = -1;
    known.listed = indexed.serial;
    if (isDerived(how) && known.derivedAt === -1) known.derivedAt = indexed.count;
    if (!isDerived(how) && known.ownAt === -1) known.ownAt = indexed.count;
  }
  if (location.listed !== indexed.serial) return -1;
  return derived ? location.derivedAt : location.ownAt;
}

/** Adds a ref, merging it with one of the same origin. Says whether the list changed. */
export function addRef(refs: Ref[], ref: Ref): boolean {
  const at = positionOf(refs, ref);
  if (at === -1) {
    refs.push(ref);
    return true;
  }
  const known = refs[at] as Ref;
  const treatment = meet(known.treatment, ref.treatment);
  if (treatment === known.treatment) return false;
  // The witness should be a path that is really unprotected.
  const isWeaker = known.treatment.safe !== treatment.safe;
  refs[at] = { location: ref.location, treatment, trace: isWeaker ? ref.trace : known.trace };
  return true;
}

export function foldBelow(refs: readonly Ref[], depth: number): Ref[] {
  const folded: Ref[] = [];
  for (const ref of refs) {
    const location = ancestorAt(ref.location, ref.location.source ? depth + 1 : depth);
    addRef(
      folded,
      location === ref.location ? ref : { location, treatment: compose(ref.treatment, FOLDED), trace: ref.trace },
    );
  }
  return folded;
}

/** Several shared locations become one that stands for them all. `SharedState` takes it apart again. */
export function mergeGlobals(refs: Ref[]): Ref[] {
  const isShared = ({ location }: Ref): boolean => location.kind === 'global' && !location.isCode;
  let count = 0;
  for (const ref of refs) if (isShared(ref)) count++;
  if (count <= 2) return refs;
  const kept = refs.filter((ref) => !isShared(ref));
  for (const derived of [false, true]) {
    const alike = refs.filter((ref) => isShared(ref) && isDerived(ref.treatment) === derived);
    const location = alike.length > 0 && unionOf(alike.map((ref) => ref.location));
    if (location) for (const { treatment, trace } of alike) addRef(kept, { location, treatment, trace });
  }
  return kept;
}

/** One stored value or reply shows a flaw as well as another. Those that are least protected are kept. */
function fewSecondHand(refs: Ref[]): Ref[] {
  const kept: Ref[] = [];
  return refs.filter((ref) => {
    const kind = ref.location.source?.kind;
    if (!isSecondHand(kind)) return true;
    const isWorse = (one: Ref): boolean =>
      one.location.source?.kind === kind && (one.treatment.safe & ~ref.treatment.safe) === 0;
    return kept.filter(isWorse).length < 2 && kept.push(ref) > 0;
  });
}

/** A call's result gets an object in case something is stored in it, and most never are. */
function fewEmpty(refs: Ref[]): Ref[] {
  let seen = 0;
  return refs.filter(({ location }) => !location.opaque || location.isWritten || seen++ < 2);
}

/** Past the limit, fields fold into their parents. The order of what is kept is stable, so that loops settle. */
export function bounded(refs: Ref[], room: number = limits.originsPerValue): Ref[] {
  if (refs.length <= room) return refs;
  let kept = refs;
  for (const shorten of [fewEmpty, mergeGlobals, fewSecondHand]) if (isCrowded(kept, room)) kept = shorten(kept);
  for (let depth = 3; depth > 0 && isCrowded(kept, room); depth--) kept = foldBelow(kept, depth);
  // A whole parameter may be the server itself, with all its caches.
  return isCrowded(kept, room * 2) ? foldBelow(kept, 0) : kept;
}

/** The code's own objects do not count: there is nothing to fold them into. */
function isCrowded(refs: Ref[], room: number): boolean {
  if (refs.length <= room) return false;
  let count = 0;
  for (const { location } of refs) if (location.kind !== 'fresh' || (location.opaque && !location.isWritten)) count++;
  return count > room;
}
