// Chooses the writes that a summary describes. None that may carry input is dropped: it is folded into a field above
// it, or set aside for shared state.
import { limits } from '../ir/limits.ts';
import { ANY_KEY } from '../resolve/entities.ts';
import type { Frame } from './frame.ts';
import type { Contents } from './heap.ts';
import { leave, sharedRoom } from './left-behind.ts';
import { ancestorAt, isFrameKey, type Location } from './locations.ts';
import type { Memory } from './memory.ts';
import { addRef, bounded, foldBelow, mergeGlobals } from './origins.ts';
import { FOLDED, MISPLACED } from './treatment.ts';
import { CLEAN, fromRefs, isFresh, join, type Ref, treatRefs, type Val, valueAt } from './values.ts';

export type Writes = Map<Location, Readonly<Contents>>;

const isOld = ({ location }: Ref, holder: Location, key: string): boolean =>
  location.parent === holder && location.key === key;

/** A write that may leave the old value, and brings no other origin or function, tells a caller nothing. */
function isIdle(memory: Memory, holder: Location, key: string, { refs }: Val): boolean {
  const isEmpty = (ref: Ref): boolean => {
    const contents = isFresh(ref) ? memory.heap.get(ref.location) : undefined;
    return isFresh(ref) && !contents?.fields.size && !contents?.base;
  };
  return refs.some((ref) => isOld(ref, holder, key)) && refs.every((ref) => isOld(ref, holder, key) || isEmpty(ref));
}

function effective(memory: Memory, holder: Location, contents: Readonly<Contents>): Readonly<Contents> | undefined {
  const fields = new Map<string, Val>();
  for (const [key, value] of contents.fields) if (!isIdle(memory, holder, key, value)) fields.set(key, value);
  return fields.size > 0 || contents.base ? { ...contents, fields } : undefined;
}

/** The origins and objects that these writes hold, counted until `limit` is passed. */
function weightOf(memory: Memory, writes: Writes, limit: number): number {
  const queue = [...writes.values()];
  let weight = 0;
  for (let at = 0; at < queue.length && weight <= limit; at++) {
    const { fields, base } = queue[at] as Contents;
    for (const { refs } of base ? [base, ...fields.values()] : fields.values()) {
      weight += Math.max(1, refs.length);
      for (const ref of refs) {
        const inner = isFresh(ref) && memory.heap.get(ref.location);
        if (inner) queue.push(inner);
      }
    }
  }
  return weight;
}

/** The origins that a write brings to an object from outside it. */
function broughtBy(memory: Memory, value: Val, object: Location): Val {
  const origins = memory.deep(value, true).filter(({ location }) => !location.isWithin(object));
  return fromRefs(treatRefs(origins, FOLDED));
}

/** Adds a write as one that may happen and that brings no object, to the location itself or as a field above it. */
function fold(memory: Memory, location: Location, { fields, base }: Contents, into: Writes, isLast: boolean): void {
  for (const [key, value] of base ? [...fields, [ANY_KEY, base] as const] : fields) {
    const brought = isFrameKey(key) ? CLEAN : broughtBy(memory, value, location);
    if (brought.refs.length === 0) continue;
    let field = location.child(key) ?? location;
    while (isLast && field.parent?.parent && !into.has(field.parent) && !(field.source && field.depth <= 2))
      field = field.parent;
    const holder = field.parent as Location;
    const known = into.get(holder) ?? { fields: new Map(), length: undefined, base: undefined, owner: into };
    const before = known.fields.get(field.key) ?? (field.key === ANY_KEY ? undefined : valueAt(field));
    known.fields.set(field.key, join(before, brought));
    into.set(holder, known);
  }
}

/** Sets aside the writes to shared state if they are many, and gives the rest. */
export function keptWrites(frame: Frame): Writes {
  const { memory, fn, variables } = frame;
  const writes: Writes = new Map();
  const shared: Writes = new Map();
  for (const [location, all] of memory.heap.all) {
    const isVisible = location.kind !== 'fresh' && location.source?.kind !== 'stored';
    const contents = isVisible && effective(memory, location, all);
    if (!contents) continue;
    // A file that includes this one goes on with its variables.
    (location.kind === 'global' && location !== variables ? shared : writes).set(location, contents);
  }
  const room = sharedRoom(fn);
  const isLight = weightOf(memory, shared, room) <= room;
  for (const [location, contents] of shared) {
    if (isLight) writes.set(location, contents);
    else leave(frame, location, contents);
  }
  return writes;
}

export function withDeepOnesFolded(memory: Memory, writes: Writes, room: number): Writes {
  if (writes.size <= room) return new Map(writes);
  const kept: Writes = new Map();
  let count = 0;
  for (const [location, contents] of [...writes].sort(([left], [right]) => left.depth - right.depth)) {
    const isExact = location.kind === 'global' || location.depth <= (location.source ? 1 : 0) || count++ < room;
    if (isExact) kept.set(location, { ...contents, fields: new Map(contents.fields) });
    else fold(memory, location, contents, kept, kept.size >= limits.writesPerSummary * 3);
  }
  return kept;
}

/** The input that a location lies in. All sources are fields of one object. */
const inputOf = (location: Location): Location => ancestorAt(location, location.source ? 1 : 0);

/** For each field of an input, the origins that are written in or below it. */
function broughtByField(memory: Memory, writes: Writes): Map<Location, Ref[]> {
  const brought = new Map<Location, Ref[]>();
  for (const [location, { fields, base }] of writes) {
    const depth = inputOf(location).depth + 1;
    for (const [key, value] of base ? [...fields, [ANY_KEY, base] as const] : fields) {
      const field = ancestorAt(location.child(key) ?? location, depth);
      const refs = brought.get(field) ?? [];
      for (const ref of foldBelow(broughtBy(memory, value, field).refs, 1)) addRef(refs, ref);
      if (refs.length > 0 && !isFrameKey(field.key)) brought.set(field, bounded(mergeGlobals(refs)));
    }
  }
  return brought;
}

/** The writes of a function that has too many to describe, as ones that may happen and that bring no object. */
export function outlined(memory: Memory, writes: Writes, room: number): Writes {
  const brought = broughtByField(memory, writes);
  const keepsFields = [...brought.values()].flat().length <= room;
  const outline: Writes = new Map();
  for (const [field, refs] of brought) {
    const holder = field.parent as Location;
    const contents: Contents = outline.get(holder) ?? {
      fields: new Map(),
      length: undefined,
      base: undefined,
      owner: outline,
    };
    outline.set(holder, contents);
    if (keepsFields)
      contents.fields.set(field.key, join(field.key === ANY_KEY ? undefined : valueAt(field), fromRefs(refs)));
    else {
      const others = refs.filter(({ location }) => !location.isWithin(holder));
      contents.base = join(contents.base, fromRefs(treatRefs(others, MISPLACED)));
    }
  }
  return outline;
}
