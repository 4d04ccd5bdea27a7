// What has happened to a value since its origin. On a parameter it is a function, applied to the caller's treatment.
// It has a transfer for each domain of text, masks for what models say of whole kinds, and flags for the way it came.
import { EVERY_KIND, maskOf, NEEDS_TEXT } from '../models/kinds.ts';
import type { SinkContext } from '../models/schema.ts';
import type { Domain, Transfer } from './domains/domain.ts';
import { domains } from './domains/index.ts';

export const Flag = {
  /** Computed from all that the origin holds; without it, the value is the origin itself. */
  derived: 1,
  /** Holds only part of the origin, so a check on it says nothing of the rest. */
  partial: 1 << 1,
  /** The parts that do say something: a URL's host, and the pieces between a path's separators. */
  host: 1 << 2,
  segment: 1 << 3,
  /** These three lower confidence. */
  unknownCall: 1 << 4,
  checked: 1 << 5,
  guessedCall: 1 << 6,
  /** Passed through a function that hit a limit, of which we know nothing. */
  unanalysed: 1 << 7,
  /** A limit merged the fields of the objects that held it. */
  folded: 1 << 8,
  /** Read from a field whose type has a set of named texts. */
  enumerated: 1 << 9,
  /** Decoded from base64 or the like, where letters and digits stand for any character. */
  unpacked: 1 << 10,
  /** Put into an object after the object was checked. */
  setLater: 1 << 11,
  /** The code has seen that the route's rules for its fields held. */
  rulesHeld: 1 << 12,
  /** Found somewhere in an object, where a limit had lost track of which field was meant. Lowers confidence. */
  misplaced: 1 << 13,
} as const;

/** The flags that hold where paths join if they hold on either. */
const ON_EITHER = Flag.partial | Flag.unpacked | Flag.setLater;

interface Parts {
  /** Masks of kinds: neutralised for good; by its alphabet, until unpacked; until decoded; decoded. */
  readonly cleared: number;
  readonly ruledOut: number;
  readonly encoded: number;
  readonly decoded: number;
  readonly flags: number;
  /** In the order of `domains`. */
  readonly texts: readonly Transfer[];
}

export interface Treatment extends Parts {
  readonly id: number;
  /** The kinds that it cannot cause, whatever it was before, at a sink that asks for nothing special. */
  readonly safe: number;
  /** What `compose`, `meet` and `beforeCheck` gave, by the other treatment's id. */
  readonly followedBy: Map<number, Treatment>;
  readonly metWith: Map<number, Treatment>;
  readonly checkedBy: Map<number, Treatment>;
}

export const STRUCTURE = maskOf('structure');
const UNCHANGED = domains.map(({ domain }) => domain.identity);

const interned = new Map<string, Treatment>();

function intern({ cleared, decoded, flags, ...given }: Parts): Treatment {
  const ruledOut = given.ruledOut & ~cleared;
  const encoded = given.encoded & ~cleared;
  const texts = domains.map(({ domain, mask }, at) => (cleared & mask ? domain.top : (given.texts[at] as Transfer)));
  const key = `${cleared} ${ruledOut} ${encoded} ${decoded} ${flags} ${texts.map(({ id }) => id).join()}`;
  let found = interned.get(key);
  if (!found) {
    const safe = domains.reduce(
      (kinds, { domain, mask }, at) => (domain.isSafe(texts[at] as Transfer) ? kinds | mask : kinds),
      cleared | ruledOut | encoded,
    );
    const memos = { followedBy: new Map(), metWith: new Map(), checkedBy: new Map() };
    found = { id: interned.size, cleared, ruledOut, encoded, decoded, flags, texts, safe, ...memos };
    interned.set(key, found);
  }
  return found;
}

/** A kind that is encoded or ruled out is harmless in its domain too, so that it meets text made safe another way. */
export function treatment(parts: Partial<Parts>): Treatment {
  const { cleared = 0, ruledOut = 0, encoded = 0, decoded = 0, flags = 0, texts: given = UNCHANGED } = parts;
  const texts = domains.map(({ domain, mask }, at) =>
    (encoded | ruledOut) & mask ? domain.compose(given[at] as Transfer, domain.harmless) : (given[at] as Transfer),
  );
  return intern({ cleared, ruledOut, encoded, decoded, flags, texts });
}

export const UNTREATED = treatment({});
export const DERIVED = treatment({ flags: Flag.derived });
export const PARTIAL = treatment({ flags: Flag.derived | Flag.partial });
/** The flags by which one way to a sink may be rated below another. */
export const DOUBTS = Flag.unknownCall | Flag.guessedCall | Flag.checked | Flag.misplaced | Flag.unanalysed;

export const MISPLACED = treatment({ flags: Flag.misplaced });
export const FOLDED = treatment({ flags: PARTIAL.flags | Flag.folded });
export const LAST_SEGMENT = treatment({ encoded: maskOf('path_traversal') });
export const CLEARED = treatment({ cleared: EVERY_KIND });
export const NUMERIC = treatment({ cleared: NEEDS_TEXT });
export const IS_TEXT = treatment({ encoded: STRUCTURE });
export const SET_LATER = treatment({ flags: Flag.setLater });

export const isDerived = ({ flags }: Treatment): boolean => (flags & Flag.derived) !== 0;
export const neutralises = ({ safe }: Treatment, mask: number): boolean => (safe & mask) !== 0;

/** Whether it protects a sink for these kinds, which may ask for more or less than most of its kind. */
export function isSafeAt(of: Treatment, kinds: number, context: SinkContext | undefined): boolean {
  if (!context) return neutralises(of, kinds);
  if ((of.cleared | of.ruledOut | of.encoded) & kinds) return true;
  return domains.some(({ domain, mask }, at) => mask & kinds && domain.isSafe(of.texts[at] as Transfer, context));
}

export function hasFact<Fact extends string>({ texts }: Treatment, domain: Domain<Fact>, fact: Fact): boolean {
  return domain.has(texts[domains.findIndex((one) => one.domain === (domain as unknown))] as Transfer, fact);
}

/** Whether a check that gives this treatment rules anything out. */
export const protects = ({ safe, texts, flags }: Treatment): boolean =>
  (safe & ~STRUCTURE) !== 0 || (flags & Flag.rulesHeld) !== 0 || texts.some(({ holds }) => holds !== 0);

export const withoutFlags = (of: Treatment, flags: number): Treatment =>
  of.flags & flags ? intern({ ...of, flags: of.flags & ~flags }) : of;

function pairwise(left: Treatment, right: Treatment, operation: 'compose' | 'meet' | 'beforeCheck'): Transfer[] {
  return domains.map(({ domain }, at) => domain[operation](left.texts[at] as Transfer, right.texts[at] as Transfer));
}

export function compose(first: Treatment, then: Treatment): Treatment {
  if (then === UNTREATED) return first;
  if (first === UNTREATED) return then;
  let result = first.followedBy.get(then.id);
  if (result) return result;
  // The folded objects' text was in some other field.
  const isElsewhere = first.flags & Flag.folded && then.flags & Flag.enumerated;
  result = intern({
    cleared: first.cleared | then.cleared | (isElsewhere ? NEEDS_TEXT : 0),
    ruledOut: (then.flags & Flag.unpacked ? 0 : first.ruledOut) | then.ruledOut,
    encoded: (first.encoded & ~then.decoded) | then.encoded,
    decoded: first.decoded | then.decoded,
    flags: first.flags | then.flags,
    texts: pairwise(first, then, 'compose'),
  });
  first.followedBy.set(then.id, result);
  return result;
}

/** What holds on both of two paths. */
export function meet(left: Treatment, right: Treatment): Treatment {
  if (left === right || right.cleared === EVERY_KIND) return left;
  if (left.cleared === EVERY_KIND) return right;
  let result = left.metWith.get(right.id);
  if (!result) {
    result = weaker(left, right);
    left.metWith.set(right.id, result);
  }
  return result;
}

function weaker(left: Treatment, right: Treatment): Treatment {
  // A number's doubts say nothing of the text that the other path carries.
  if (right.cleared === NEEDS_TEXT && (left.cleared & NEEDS_TEXT) === left.cleared) return left;
  if (left.cleared === NEEDS_TEXT && (right.cleared & NEEDS_TEXT) === right.cleared) return right;
  const lasting = ({ cleared, ruledOut }: Treatment): number => cleared | ruledOut;
  const ruledOut = lasting(left) & lasting(right);
  return intern({
    cleared: left.cleared & right.cleared,
    ruledOut,
    encoded:
      (lasting(left) | left.encoded) & (lasting(right) | right.encoded) & (~ruledOut | (left.encoded & right.encoded)),
    decoded: left.decoded | right.decoded,
    flags: (left.flags & right.flags) | ((left.flags | right.flags) & ON_EITHER),
    texts: pairwise(left, right, 'meet'),
  });
}

/**
 * What a check that `found` something in a value says of the origin that `seen` made the value from. It comes before
 * any value's own treatment, so a later step that undoes it does so. A value that was already safe for a kind tells
 * nothing of the origin, unless it is a number, whose making is itself a check.
 */
export function beforeCheck(seen: Treatment, found: Treatment): Treatment {
  if (seen === UNTREATED) return found;
  let result = seen.checkedBy.get(found.id);
  if (result) return result;
  const told = (seen.cleared & NEEDS_TEXT) === NEEDS_TEXT ? EVERY_KIND : ~seen.safe | STRUCTURE;
  const forGood = (found.encoded & seen.decoded) | (seen.flags & Flag.unpacked ? found.ruledOut : 0);
  result = intern({
    cleared: (found.cleared | forGood) & told,
    ruledOut: found.ruledOut & told,
    encoded: found.encoded & told,
    decoded: 0,
    flags: found.flags,
    texts: pairwise(seen, found, 'beforeCheck'),
  });
  seen.checkedBy.set(found.id, result);
  return result;
}
