// Cuts a function's final memory down to what its callers can see.
import { limits } from '../ir/limits.ts';
import type { Contents } from './heap.ts';
import { isFrameKey, type Location } from './locations.ts';
import type { Memory } from './memory.ts';
import type { Summary } from './summary.ts';
import { addRef, bounded, fromRefs, isFresh, type Ref, refine, type Val } from './values.ts';

type Visible = Pick<Summary, 'returns' | 'heap'>;

export function visibleEffects(memory: Memory, returns: Val | undefined): Visible {
  const heap = new Map<Location, Contents>();
  const written = [...memory.heap.all.keys()].filter(
    ({ kind, source }) => kind !== 'fresh' && source?.kind !== 'stored',
  );
  const queue = written.sort((left, right) => left.depth - right.depth).slice(0, limits.writesPerSummary);
  const described = new Set<Location>();

  /** An object that holds no origin and no function is as good as any unknown value. */
  const matters = (ref: Ref): boolean =>
    [...(memory.heap.get(ref.location)?.fields ?? [])].some(([key, { types }]) => isFrameKey(key) || types?.length) ||
    memory.deep(fromRefs([ref])).length > 0;

  const exported = (value: Val, isResult = false): Val => {
    if (!value.refs.some(isFresh)) return value;
    const refs: Ref[] = [];
    let objects = 0;
    for (const ref of value.refs) {
      const { location } = ref;
      if (!isFresh(ref) || described.has(location)) addRef(refs, ref);
      else if (!memory.heap.get(location) || (!isResult && !matters(ref))) continue;
      else if (described.size >= limits.objectsPerSummary || ++objects > limits.objectsPerSummaryValue)
        for (const inner of memory.deep(fromRefs([ref]))) addRef(refs, inner);
      else {
        described.add(location);
        queue.push(location);
        refs.push(ref);
      }
    }
    return { ...value, refs: bounded(refs), exactly: false };
  };

  const visible = { returns: returns && exported(returns, true), heap };
  for (const location of queue) {
    const { fields, length, base } = memory.heap.get(location) as Contents;
    const kept = new Map<string, Val>();
    for (const [key, value] of fields) kept.set(key, exported(refine(value, memory.facts)));
    heap.set(location, { fields: kept, length, base: base && exported(base), owner: heap });
  }
  return visible;
}
