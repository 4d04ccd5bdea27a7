// Cuts a function's final memory down to what its callers can see. Each call pays for the whole summary, so a heavy
// one is described more coarsely: its objects and deep fields are folded into those above them, and no origin is lost.
import { EMPTY_MAP } from '../ir/compact.ts';
import { limits } from '../ir/limits.ts';
import type { Frame } from './frame.ts';
import type { Contents } from './heap.ts';
import { isFrameKey, Location } from './locations.ts';
import type { Memory } from './memory.ts';
import { foldBelow, mergeGlobals } from './origins.ts';
import type { Summary } from './summary.ts';
import { Flag, treatment } from './treatment.ts';
import {
  addRef,
  bounded,
  fromRefs,
  isFresh,
  join,
  type Ref,
  refine,
  refTo,
  treat,
  treatRefs,
  type Val,
  withRefs,
} from './values.ts';
import { keptWrites, outlined, type Writes, withDeepOnesFolded } from './writes.ts';

type Visible = Pick<Summary, 'returns' | 'heap'>;

/** How much a summary spells out. */
interface Detail {
  objects: number;
  writes: number;
  depth: number;
}

const FINE: Detail = { objects: limits.objectsPerSummary, writes: limits.writesPerSummary, depth: Infinity };
const COARSE: Detail = { objects: 4, writes: 2, depth: 2 };

const OUTLINE: Detail = { objects: 2, writes: 0, depth: 1 };
const FLAT: Detail = { objects: 0, writes: 0, depth: 1 };

const FIELDS_FOLDED = treatment({ flags: Flag.folded });
const FIELDS_MERGED = treatment({ flags: Flag.folded | Flag.misplaced });

/** One object that stands for several, field by field. */
function merged(memory: Memory, refs: Ref[]): Contents {
  const all: Contents = { fields: new Map(), length: undefined, base: undefined, owner: memory };
  for (const ref of refs) {
    const { fields, base } = memory.heap.get(ref.location) as Contents;
    for (const [key, value] of fields)
      all.fields.set(key, join(all.fields.get(key), { ...treat(value, ref.treatment), constant: undefined }));
    if (base) all.base = join(all.base, treat(base, ref.treatment));
  }
  return all;
}

class Description {
  readonly heap = new Map<Location, Contents>();
  readonly returns: Val | undefined;
  weight = 0;
  private readonly memory: Memory;
  private readonly detail: Detail;
  private readonly described = new Set<Location>();
  /** What is yet to be described, with its contents where those differ from the memory's. */
  private readonly pending: Writes;

  constructor(memory: Memory, writes: Writes, returns: Val | undefined, detail: Detail) {
    this.memory = memory;
    this.detail = detail;
    this.pending = withDeepOnesFolded(memory, writes, detail.writes);
    this.returns = returns && this.exported(returns, true, true);
    for (const [location, contents] of this.pending) this.describe(location, contents);
  }

  private describe(location: Location, { fields, length, base }: Readonly<Contents>): void {
    const kept = new Map<string, Val>();
    const keepsEmpty = location.kind !== 'global' && location.depth === 0 && this.detail === FINE;
    for (const [key, value] of fields) {
      const field = this.exported(refine(value, this.memory.facts), keepsEmpty, location.isResults);
      // A field that a new object lacks reads as clean.
      const isBlank = this.detail !== FINE && field.refs.length === 0 && location.kind === 'fresh' && !base;
      if (!isBlank || location.isResults) kept.set(key, field);
    }
    this.weight += kept.size;
    const isWhole = kept.size === fields.size;
    this.heap.set(location, {
      fields: kept,
      length: isWhole ? length : undefined,
      base: base && this.exported(base),
      owner: this,
    });
  }

  /** An object that holds no origin and no function is as good as any unknown value. */
  private matters({ location }: Ref): boolean {
    const { heap } = this.memory;
    const objects = new Set([location]);
    for (const object of objects) {
      const { fields = EMPTY_MAP, base } = heap.get(object) ?? {};
      for (const [key, { types, refs }] of base ? [...fields, ['', base] as const] : fields) {
        if (isFrameKey(key) || types?.length || !refs.every(isFresh)) return true;
        for (const ref of refs) objects.add(ref.location);
      }
    }
    heap.meter.spend(objects.size);
    return false;
  }

  /** An empty object is worth keeping where the caller may go on to fill it, as with a constructor's lists. */
  private exported(value: Val, keepsEmpty = false, isReturned = false): Val {
    const { memory, described, detail } = this;
    if (value.refs.length <= 1 && !value.refs.some(isFresh)) return value;
    let refs: Ref[] = [];
    const surplus: Ref[] = [];
    let objects = 0;
    for (const ref of value.refs) {
      const { location } = ref;
      const contents = memory.heap.get(location);
      if (!isFresh(ref) || described.has(location)) addRef(refs, ref);
      else if (!contents) {
        if (keepsEmpty && value.refs.length === 1) refs.push(ref);
      } else if (!(keepsEmpty && described.size < detail.objects / 2) && !this.matters(ref)) continue;
      else if (described.size >= detail.objects || ++objects > limits.objectsPerSummaryValue) {
        const how = detail === FLAT ? FIELDS_MERGED : FIELDS_FOLDED;
        if (isReturned && !location.opaque && (detail !== FLAT || location.isResults)) surplus.push(ref);
        else for (const inner of treatRefs(memory.deep(fromRefs([ref]), true), how)) addRef(refs, inner);
      } else {
        described.add(location);
        this.pending.set(location, contents);
        refs.push(ref);
      }
    }
    if (surplus.length > 0) {
      // A function with many `return`s must not mix the fields of its result, such as SQL text and its arguments.
      const standIn = new Location('fresh');
      this.pending.set(standIn, merged(memory, surplus));
      refs.push(refTo(standIn));
    }
    if (detail !== FINE && refs.length > 4) refs = foldBelow(refs, detail.depth);
    refs = bounded(mergeGlobals(refs));
    this.weight += refs.length;
    const isSame = refs.length === value.refs.length && refs.every((ref, index) => ref === value.refs[index]);
    return isSame && !value.refs.some(isFresh) ? value : withRefs(value, refs, false);
  }
}

export function visibleEffects(frame: Frame, returns: Val | undefined): Visible {
  const { memory } = frame;
  if (memory.heap.all.size === 0 && !returns?.refs.some(isFresh)) return { returns, heap: EMPTY_MAP };
  const writes = keptWrites(frame);
  const { budget } = frame.context;
  const room = Math.max(limits.originsPerValue * 2, budget.eased('taint', 'weightOfOutline'));
  const fine = new Description(memory, writes, returns, FINE);
  // Top-level code is applied once at most.
  const isLight = fine.weight <= Math.min(room, limits.weightOfSummary) || !frame.fn.parent;
  if (isLight) return fine;
  const coarse = new Description(memory, writes, returns, COARSE);
  if (coarse.weight <= room) return coarse;
  let result = new Description(memory, new Map(), returns, OUTLINE);
  if (result.weight > room) result = new Description(memory, new Map(), returns, FLAT);
  return { returns: result.returns, heap: new Map([...result.heap, ...outlined(memory, writes, room)]) };
}
