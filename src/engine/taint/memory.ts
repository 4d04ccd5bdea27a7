// The state on one path through a function: its heap and its facts, with the operations on objects.
import { limits } from '../ir/limits.ts';
import { EVERY_KIND } from '../models/kinds.ts';
import { ANY_KEY, PASSED } from '../resolve/entities.ts';
import { either, type Facts, NO_FACTS } from './facts.ts';
import type { Contents, Heap, Meter } from './heap.ts';
import { isFrameKey, isHiddenKey, KEYS, type Location, TEXT } from './locations.ts';
import {
  compose,
  DERIVED,
  Flag,
  FOLDED,
  LAST_SEGMENT,
  PARTIAL,
  SET_LATER,
  type Treatment,
  UNTREATED,
  withoutFlags,
} from './treatment.ts';
import {
  addRef,
  bounded,
  CLEAN,
  fromRef,
  fromRefs,
  isFresh,
  isObject,
  join,
  type Ref,
  refine,
  refineRefs,
  refTo,
  treat,
  type Val,
  withRefs,
} from './values.ts';

/** What a symbolic object held under a key when the function began. */
function initial({ location, treatment, trace }: Ref, key: string, { isWidening }: Meter): Val {
  const child = isWidening ? location.knownChild(key) : location.child(key);
  return fromRef(
    child ? { location: child, treatment, trace } : { location, treatment: compose(treatment, FOLDED), trace },
  );
}

/** What has happened to an object has happened to what it holds, apart from what was put there afterwards. */
const within = ({ treatment }: Ref, outer: Treatment): Treatment =>
  treatment.flags & Flag.setLater ? withoutFlags(treatment, Flag.setLater) : compose(treatment, outer);

function heldBy(field: Val, outer: Treatment): Val {
  if (!field.refs.some(({ treatment }) => treatment.flags & Flag.setLater)) return treat(field, outer);
  return withRefs(
    field,
    field.refs.map((ref) => ({ ...ref, treatment: within(ref, outer) })),
  );
}

export class Memory {
  heap: Heap;
  facts: Facts;

  constructor(heap: Heap, facts: Facts = NO_FACTS) {
    this.heap = heap;
    this.facts = facts;
  }

  fork(facts = this.facts): Memory {
    return new Memory(this.heap.fork(), facts);
  }

  /** The key `ANY_KEY` reads every field. */
  load(object: Val, key: string, depth = 0): Val {
    let result: Val | undefined;
    this.heap.meter.spend(object.refs.length);
    for (const ref of object.refs) {
      if (isObject(ref)) result = join(result, this.field(ref, key, depth));
      else if (isFrameKey(key) ? ref.treatment.flags & Flag.folded : key !== PASSED) {
        const treatment = key === TEXT ? ref.treatment : compose(ref.treatment, PARTIAL);
        result = join(result, fromRefs([{ location: ref.location, treatment, trace: ref.trace }]));
      }
    }
    if (key === '-1' && result?.refs.every(({ treatment }) => treatment.flags & Flag.segment))
      result = treat(result, LAST_SEGMENT);
    return result ? refine(result, this.facts) : CLEAN;
  }

  private field(ref: Ref, wanted: string, depth: number): Val {
    const contents = this.heap.get(ref.location);
    const key = this.position(contents, wanted);
    let written = key === ANY_KEY ? undefined : contents?.fields.get(key);
    const isOverwritten = written !== undefined;
    if (contents && key === ANY_KEY) {
      this.heap.meter.spend(contents.fields.size);
      for (const [name, value] of contents.fields) if (!isHiddenKey(name)) written = join(written, value);
    } else if (contents && !isHiddenKey(key)) {
      const anywhere = contents.fields.get(ANY_KEY);
      if (anywhere) written = join(join(written, anywhere), CLEAN);
    }
    if (!isOverwritten && contents?.base) {
      // Bases may have bases of their own, in any number and in cycles: past the first, take all that they hold.
      const isNested =
        depth > 0 && contents.base.refs.some((inner) => isFresh(inner) || this.heap.get(inner.location)?.base);
      written = join(written, isNested ? fromRefs(this.deep(contents.base)) : this.load(contents.base, key, depth + 1));
    }
    const result = written && heldBy(written, ref.treatment);
    if (isOverwritten) return result as Val;
    if (!isFresh(ref)) return join(result, initial(ref, key, this.heap.meter));
    const isComplete = key === ANY_KEY && !ref.location.opaque;
    return isComplete ? (result ?? CLEAN) : join(result, CLEAN);
  }

  /** Negative positions count from the end. */
  private position(contents: Readonly<Contents> | undefined, key: string): string {
    if (key[0] !== '-' || !/^-\d+$/.test(key)) return key;
    return contents?.length === undefined ? ANY_KEY : String(contents.length + Number(key));
  }

  /** The objects that a write to this value changes, and whether it surely changes just one. */
  private targets(object: Val): { locations: Location[]; isSingle: boolean } {
    const locations = object.refs.filter(isObject).map(({ location }) => location);
    return { locations, isSingle: locations.length === 1 && !locations[0]?.isMany };
  }

  store(object: Val, key: string, given: Val, weak = false): void {
    const isChecked = given.refs.length > 0 && object.refs.some((ref) => isObject(ref) && ref.treatment.safe !== 0);
    const value = isChecked ? treat(given, SET_LATER) : given;
    const only = object.refs.length === 1 ? object.refs[0] : undefined;
    if (only && isObject(only)) {
      this.storeAt(only.location, key, value, !weak && !only.location.isMany);
      return;
    }
    const { locations, isSingle } = this.targets(object);
    for (const location of locations) this.storeAt(location, key, value, isSingle && !weak);
  }

  storeAt(location: Location, wanted: string, value: Val, strong: boolean): void {
    this.heap.meter.spend(1);
    if (wanted === ANY_KEY && this.facts.length > 0 && location.kind !== 'fresh') this.forgetChecksOf(location, value);
    const contents = this.heap.edit(location);
    const isFull = contents.fields.size >= limits.keysPerObject && !contents.fields.has(wanted);
    const key = isFull && !isHiddenKey(wanted) && location.kind === 'fresh' ? ANY_KEY : this.position(contents, wanted);
    const { fields, length } = contents;
    if (key === ANY_KEY || (length !== undefined && Number(key) >= length)) contents.length = undefined;
    if (key === ANY_KEY) fields.set(key, join(fields.get(key), value));
    else if (strong) fields.set(key, value);
    else fields.set(key, join(fields.get(key) ?? this.unwritten(location, key, NO_FACTS), value));
  }

  /** A check on a whole list says nothing of other input that is added to it later. */
  private forgetChecksOf(list: Location, added: Val): void {
    if (!this.facts.some(({ location }) => location === list)) return;
    const isOtherInput = ({ location, treatment }: Ref): boolean =>
      (treatment.cleared | treatment.ruledOut) === 0 &&
      !location.isWithin(list) &&
      (location.kind === 'parameter' || Boolean(location.source));
    if (this.deep(added).some(isOtherInput)) this.facts = this.facts.filter(({ location }) => location !== list);
  }

  private unwritten(location: Location, key: string, facts: Facts): Val {
    if (location.kind !== 'fresh') return refine(initial(refTo(location), key, this.heap.meter), facts);
    const base = this.heap.get(location)?.base;
    return base ? this.load(base, key, 1) : CLEAN;
  }

  append(list: Val, value: Val): void {
    const { locations, isSingle } = this.targets(list);
    for (const location of locations) {
      const length = this.heap.get(location)?.length;
      const keepsPosition = isSingle && length !== undefined && length < limits.keysPerObject;
      this.storeAt(location, keepsPosition ? String(length) : ANY_KEY, value, true);
      if (keepsPosition) this.heap.edit(location).length = length + 1;
    }
  }

  /** The elements of a list whose length is known. */
  positions(list: Val): Val[] | undefined {
    const [only, ...others] = list.refs;
    const length = only && others.length === 0 ? this.heap.get(only.location)?.length : undefined;
    return length === undefined ? undefined : Array.from({ length }, (_, index) => this.load(list, String(index)));
  }

  /** Replaces all that an object holds. Without elements, the length is unknown afterwards. */
  refill(list: Val, elements: Val[] | undefined): void {
    const { locations, isSingle } = this.targets(list);
    if (!isSingle || locations[0]?.kind !== 'fresh') return;
    const contents = this.heap.edit(locations[0]);
    contents.fields = new Map(elements?.map((value, index) => [String(index), value]));
    contents.length = elements?.length;
    contents.base = undefined;
  }

  forgetPositions(list: Val): void {
    const elements = this.load(list, ANY_KEY);
    this.store(list, ANY_KEY, elements);
  }

  spread(target: Val, source: Val): void {
    const elements = this.positions(source);
    if (elements && elements.length > 0) {
      for (const element of elements) this.append(target, element);
      return;
    }
    const isCertain = source.refs.length === 1;
    const isList = ({ location }: Ref): boolean => this.heap.get(location)?.fields.has('0') ?? false;
    if (!isCertain && source.refs.some(isList)) {
      // Positions mean nothing once the list may be any of several.
      this.store(target, ANY_KEY, this.load(source, ANY_KEY));
      return;
    }
    for (const ref of source.refs) {
      const contents = isObject(ref) ? this.heap.get(ref.location) : undefined;
      const unseen = isFresh(ref) ? contents?.base && treat(contents.base, ref.treatment) : fromRefs([ref]);
      if (unseen) this.underlay(target, unseen);
      const shifts = this.targets(target).locations.some((location) => (this.heap.get(location)?.length ?? 0) > 0);
      for (const [key, value] of [...(contents?.fields ?? [])]) {
        if (!isFrameKey(key)) this.store(target, shifts ? ANY_KEY : key, heldBy(value, ref.treatment), !isCertain);
      }
    }
    if (elements) return;
    for (const location of this.targets(target).locations) this.heap.edit(location).length = undefined;
  }

  /** Any field of the target may now be that field of the source. */
  underlay(target: Val, source: Val): void {
    if (source.refs.length === 0) return;
    for (const location of this.targets(target).locations) {
      const contents = this.heap.edit(location);
      const isShifted = (contents.length ?? 0) > 0;
      contents.length = undefined;
      if (isShifted) this.storeAt(location, ANY_KEY, this.load(source, ANY_KEY), false);
      else {
        for (const [key, value] of contents.fields)
          if (!isFrameKey(key)) contents.fields.set(key, join(value, this.load(source, key)));
        contents.base = join(contents.base, source);
      }
    }
  }

  /** Every origin that the value or anything inside it comes from, as derived refs. That may include what closures see. */
  deep(value: Val, withCaptures = false): readonly Ref[] {
    if (value.refs.length === 0) return value.refs;
    const found: Ref[] = [];
    let seen: Set<Location> | undefined;
    // The queue is of lists of refs, each with what has happened to the object that holds them.
    const queue = [value.refs];
    const outers = [UNTREATED];
    let steps = 0;
    for (let at = 0; at < queue.length; at++)
      for (const ref of queue[at] as readonly Ref[]) {
        steps++;
        const treatment = within(ref, outers[at] as Treatment);
        if (treatment.cleared === EVERY_KIND) continue;
        if (ref.location.isCode) continue;
        if (!isFresh(ref))
          addRef(found, { location: ref.location, treatment: compose(treatment, DERIVED), trace: ref.trace });
        const contents = isObject(ref) ? this.heap.get(ref.location) : undefined;
        if (!contents || seen?.has(ref.location)) continue;
        seen ??= new Set();
        seen.add(ref.location);
        for (const [key, field] of contents.fields) {
          if (isHiddenKey(key) && key !== TEXT && key !== KEYS && !(withCaptures && isFrameKey(key))) continue;
          queue.push(field.refs);
        }
        if (contents.base) queue.push(contents.base.refs);
        while (outers.length < queue.length) outers.push(treatment);
      }
    this.heap.meter.spend(steps);
    return refineRefs(bounded(found), this.facts);
  }

  /** The origins of the value itself, without those of its fields; `withSpread` adds what was spread into it. */
  own(value: Val, withSpread = false): readonly Ref[] {
    if (!value.refs.some((ref) => isObject(ref) && this.heap.get(ref.location)))
      return value.refs.filter((ref) => !isFresh(ref));
    const found = value.refs.filter((ref) => !isFresh(ref));
    for (const { location, treatment } of value.refs.filter(isObject)) {
      const contents = this.heap.get(location);
      for (const ref of withSpread && contents?.base ? treat(contents.base, treatment).refs : [])
        if (!isFresh(ref)) addRef(found, ref);
      const parts = [contents?.fields.get(TEXT), location.opaque ? contents?.base : undefined];
      for (const part of parts) for (const ref of part ? this.deep(treat(part, treatment)) : []) addRef(found, ref);
    }
    return found;
  }

  /** Takes in another path. Says whether this one's heap changed. */
  merge(other: Memory): boolean {
    const mine = this.heap.all;
    const theirs = other.heap.all;
    const before = mine === theirs ? undefined : this.fork();
    let changed = false;
    this.facts = either(this.facts, other.facts);
    if (!before) return false;
    this.heap.meter.spend((mine.size + theirs.size) >> 2);
    for (const [location, contents] of theirs) {
      const own = mine.get(location);
      if (own === contents) continue;
      if (!own && location.kind === 'fresh') {
        this.heap.adopt(location, contents);
        changed = true;
      } else changed = this.mergeContents(location, before, other) || changed;
    }
    for (const location of mine.keys()) {
      if (location.kind !== 'fresh' && !theirs.has(location))
        changed = this.mergeContents(location, before, other) || changed;
    }
    return changed;
  }

  private checked(location: Location, key: string, written: Val | undefined): Val | undefined {
    if (written) return refine(written, this.facts);
    return key === ANY_KEY ? undefined : this.unwritten(location, key, this.facts);
  }

  private mergeContents(location: Location, left: Memory, right: Memory): boolean {
    const mine = left.heap.get(location);
    const theirs = right.heap.get(location);
    let changed = false;
    const keys = mine ? [...mine.fields.keys()] : [];
    if (theirs) for (const key of theirs.fields.keys()) if (!mine?.fields.has(key)) keys.push(key);
    this.heap.meter.spend(keys.length);
    for (const key of keys) {
      const known = mine?.fields.get(key);
      if (known === theirs?.fields.get(key)) continue;
      // Each side's checks are applied now, as the join forgets those that only one side made.
      const one = left.checked(location, key, known);
      const another = right.checked(location, key, theirs?.fields.get(key));
      const value = another ? join(one, another) : (one as Val);
      if (value === known) continue;
      this.heap.edit(location).fields.set(key, value);
      changed ||= value !== one || !known;
    }
    const base = theirs?.base ? join(mine?.base, theirs.base) : mine?.base;
    const length = mine?.length === theirs?.length ? mine?.length : undefined;
    if (base === mine?.base && length === mine?.length) return changed;
    const contents = this.heap.edit(location);
    contents.base = base;
    contents.length = length;
    return true;
  }
}
