// The one account of a unit's analysis: the steps that each phase has taken, and everything that a limit left out.
//
// A limit may make the analysis coarser without telling anyone, as long as no flaw can be lost by it. Any other limit
// calls `cut`, and the file is then reported as partly analysed.
import { getHeapStatistics } from 'node:v8';
import type { Body } from './body.ts';
import { stopIfUnwanted } from './interrupt.ts';
import { limits } from './limits.ts';

export type Phase = 'resolve' | 'routes' | 'taint' | 'checks' | 'access';
export type Cause = keyof typeof limits;

export interface Truncation {
  path: string;
  cause: Cause;
  /** Where the functions concerned start. */
  offsets: Set<number>;
}

/** Steps between two looks at the heap. */
const HEAP_INTERVAL = 100_000;

export class Budget {
  readonly steps: Record<Phase, number> = { resolve: 0, routes: 0, taint: 0, checks: 0, access: 0 };
  private readonly cuts = new Map<string, Truncation>();
  private readonly usual: number;
  private untilHeapCheck = HEAP_INTERVAL;
  private isHeapFull = false;

  constructor(instructions: number) {
    this.usual = limits.usualSteps + instructions * limits.usualStepsPerInstruction;
  }

  spend(phase: Phase, steps: number): void {
    this.steps[phase] += steps;
    this.untilHeapCheck -= steps;
    if (this.untilHeapCheck > 0) return;
    this.untilHeapCheck = HEAP_INTERVAL;
    stopIfUnwanted();
    const { used_heap_size: used, heap_size_limit: limit } = getHeapStatistics();
    this.isHeapFull ||= used > limit * limits.heapShare;
  }

  /** Zero while a phase is within its usual steps, and one more for each doubling of them. */
  strain(phase: Phase): number {
    return 32 - Math.clz32(this.steps[phase] / this.usual);
  }

  /** A limit that costs only precision: halved at the first step of strain, and quartered at each further one. */
  eased(phase: Phase, limit: Cause): number {
    return Math.max(3, limits[limit] >> Math.max(0, 2 * this.strain(phase) - 1));
  }

  /** Why a phase must stop, if it must. */
  exhausted(phase: Phase): Cause | undefined {
    return this.isHeapFull ? 'heapShare' : this.strain(phase) >= limits.strain ? 'strain' : undefined;
  }

  /** Notes that a limit left out something which this function's flaws may depend on. */
  cut(cause: Cause, { body }: { body: Body }): void {
    const { path } = body.file;
    const key = `${cause} ${path}`;
    const known = this.cuts.get(key) ?? { path, cause, offsets: new Set() };
    this.cuts.set(key, known);
    known.offsets.add(body.info.start);
  }

  /** The list itself if the limit has room for it. */
  atMost<Item>(cause: Cause, items: Item[], fn: { body: Body }): Item[] {
    if (items.length <= limits[cause]) return items;
    this.cut(cause, fn);
    return items.slice(0, limits[cause]);
  }

  get truncations(): Truncation[] {
    return [...this.cuts.values()];
  }
}
