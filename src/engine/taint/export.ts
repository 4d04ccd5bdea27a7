// Cuts a function's final memory down to what its callers can see.
import { limits } from '../ir/limits.ts';
import type { Contents } from './heap.ts';
import type { Location } from './locations.ts';
import type { Memory } from './memory.ts';
import type { Summary } from './summary.ts';
import { addRef, fromRefs, isFresh, type Ref, refine, type Val } from './values.ts';

type Visible = Pick<Summary, 'returns' | 'heap'>;

export function visibleEffects(memory: Memory, returns: Val | undefined): Visible {
  const heap = new Map<Location, Contents>();
  const queue = [...memory.heap.all.keys()].filter(({ kind }) => kind !== 'fresh');
  const described = new Set<Location>();

  const exported = (value: Val): Val => {
    if (!value.refs.some(isFresh)) return value;
    const refs: Ref[] = [];
    for (const ref of value.refs) {
      const { location } = ref;
      if (!isFresh(ref) || described.has(location)) addRef(refs, ref);
      else if (!memory.heap.get(location)) continue;
      else if (described.size >= limits.objectsPerSummary)
        for (const inner of memory.deep(fromRefs([ref]))) addRef(refs, inner);
      else {
        described.add(location);
        queue.push(location);
        refs.push(ref);
      }
    }
    return { ...value, refs, exactly: false };
  };

  const visible = { returns: returns && exported(returns), heap };
  for (const location of queue) {
    const { fields, length, base } = memory.heap.get(location) as Contents;
    const kept = new Map<string, Val>();
    for (const [key, value] of fields) kept.set(key, exported(refine(value, memory.facts)));
    heap.set(location, { fields: kept, length, base: base && exported(base), owner: heap });
  }
  return visible;
}
