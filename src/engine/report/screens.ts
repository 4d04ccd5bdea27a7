// A framework may screen requests before the app sees them. Its model says what turns that on, and what it stops.
import { maskOf } from '../models/kinds.ts';
import type { Resolution } from '../resolve/resolution.ts';
import type { Flow } from '../taint/solve.ts';
import { Flag } from '../taint/treatment.ts';

export type IsScreened = (flow: Flow) => boolean;

export function screensOf({ program }: Resolution): IsScreened {
  const marks = new Set(program.modelled.flatMap(({ effects }) => effects.map(({ marks }) => marks)));
  return ({ ref, sink }) => {
    const screen = ref.location.source?.screened;
    if (!screen || !marks.has(screen.by) || marks.has(screen.unless)) return false;
    // A screen sees the request as it was sent, and not what the app goes on to decode or cut out.
    const { decoded, flags } = ref.treatment;
    const unseen = decoded | (flags & Flag.partial ? screen.whole : 0);
    return (screen.kinds & ~unseen & maskOf(sink.spec.kind)) !== 0;
  };
}
