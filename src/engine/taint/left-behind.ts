// What a function leaves in shared state. A few such writes travel in its summary, in order, so that a caller which
// reads the same variable sees them. More would make every caller carry all the writes of everything below it. Those
// are set aside, as cells with the origins that reach them, and end up in the one `SharedState`.

import { limits } from '../ir/limits.ts';
import { isSecondHand } from '../models/kinds.ts';
import { ANY_KEY, type Fn } from '../resolve/entities.ts';
import { append } from '../resolve/hierarchy.ts';
import type { Frame } from './frame.ts';
import type { Contents } from './heap.ts';
import { isFrameKey, type Location, unionOf } from './locations.ts';
import { foldBelow } from './origins.ts';
import type { Summary } from './summary.ts';
import { compose, FOLDED } from './treatment.ts';
import { addRef, bounded, fromRefs, isFresh, type Ref } from './values.ts';

/** How many levels of a new object keep their own cells. */
const LEVELS = 2;

/** Where nothing outlives a request, globals are how a script's parts talk to each other. But each caller pays. */
export const sharedRoom = ({ language, callers }: Fn): number =>
  limits.sharedWritesPerSummary * (language.traits.restartsPerRequest && callers.length <= limits.fewTargets ? 8 : 1);

export function leaveRefs(frame: Frame, cell: Location, refs: readonly Ref[], level = 0): void {
  const { memory, context, left } = frame;
  if (refs.filter(isFresh).length > 2) {
    leaveRefs(frame, cell, memory.deep(fromRefs(refs)));
    return;
  }
  for (const ref of refs) {
    const { location } = ref;
    if (isFresh(ref)) {
      const contents = memory.heap.get(location);
      if (contents && level < LEVELS && ref.treatment.safe === 0) leave(frame, cell, contents, level + 1);
      else if (contents) leaveRefs(frame, cell, memory.deep(fromRefs([ref])));
    } else if (location.kind === 'global' || isSecondHand(location.source?.kind)) {
      // No caller can change what these are, and they belong to no one request.
      if (!location.isCode && !location.isWithin(cell))
        context.shared.add(cell, { ref, by: frame.fn, isOrdered: false });
    } else {
      // Past a few cells, a global's fields are no longer told apart below the first.
      let outer = cell;
      if (left.size >= limits.sharedWritesPerSummary && !left.has(cell))
        while (outer.parent?.parent) outer = outer.parent;
      const known = left.get(outer) ?? [];
      addRef(known, outer === cell ? ref : { ...ref, treatment: compose(ref.treatment, FOLDED) });
      left.set(outer, bounded(known));
    }
  }
  memory.heap.meter.spend(refs.length);
}

export function leave(frame: Frame, holder: Location, { fields, base }: Readonly<Contents>, level = 0): void {
  const cellOf = (key: string): Location => holder.child(key) ?? holder;
  for (const [key, { refs }] of fields) if (!isFrameKey(key)) leaveRefs(frame, cellOf(key), refs, level);
  if (base) leaveRefs(frame, cellOf(ANY_KEY), base.refs, level);
}

/** The same for sinks that shared state reaches: when they are many, no caller needs to hear of them. */
export function setReadsAside({ hits, context, fn }: Frame): void {
  const isShared = ({ location }: Ref): boolean => location.kind === 'global';
  let count = 0;
  for (const refs of hits.values()) for (const ref of refs) if (isShared(ref)) count++;
  if (count <= sharedRoom(fn)) return;
  for (const [sink, refs] of hits) {
    for (const ref of refs) if (isShared(ref)) context.shared.addRead({ sink, ref, entry: undefined, by: fn });
    const others = refs.filter((ref) => !isShared(ref));
    if (others.length > 0) hits.set(sink, others);
    else hits.delete(sink);
  }
}

/** Many cells are listed by origin instead, with one cell that stands for all that the origin reaches. */
export function fewLeft(left: Summary['left']): Summary['left'] {
  const all = [...left.values()].flat();
  if (all.length <= limits.sharedWritesPerSummary) return left;
  const depth = new Set(all.map(({ location }) => location)).size > limits.originsPerValue ? 1 : Infinity;
  const byOrigin = new Map<Location, { cells: Location[]; refs: Ref[] }>();
  for (const [cell, refs] of left) {
    for (const ref of foldBelow(refs, depth)) {
      const known = byOrigin.get(ref.location) ?? { cells: [], refs: [] };
      byOrigin.set(ref.location, known);
      known.cells.push(cell);
      addRef(known.refs, ref);
    }
  }
  const few = new Map<Location, Ref[]>();
  for (const { cells, refs } of byOrigin.values()) for (const ref of refs) append(few, unionOf(cells), ref);
  return few;
}
