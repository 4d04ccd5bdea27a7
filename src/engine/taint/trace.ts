// A witness of how a value got somewhere. It is shared and never compared, so it stays outside the lattice.
import type { Span } from '../ir/file.ts';
import type { Fn } from '../resolve/entities.ts';

export interface Hop {
  kind: 'source' | 'text' | 'through' | 'stored' | 'call' | 'return';
  fn: Fn;
  span: Span;
  /** The function, member or field concerned. */
  name: string;
}

export interface Trace {
  before: Trace | undefined;
  last: Trace | Hop;
}

export function extend(before: Trace | undefined, last: Trace | Hop | undefined): Trace | undefined {
  return last ? { before, last } : before;
}

/** At most `limit` hops from the start, and as many from the end. */
export function hopsOf(trace: Trace | undefined, limit: number): Hop[] {
  const walk = (backwards: boolean): Hop[] => {
    const hops: Hop[] = [];
    const stack: (Trace | Hop | undefined)[] = [trace];
    while (stack.length > 0 && hops.length <= 2 * limit) {
      const next = stack.pop();
      if (next && 'kind' in next) hops.push(next);
      else if (next) stack.push(...(backwards ? [next.before, next.last] : [next.last, next.before]));
    }
    return hops;
  };
  const start = walk(false);
  return start.length <= 2 * limit ? start : [...start.slice(0, limit), ...walk(true).slice(0, limit).reverse()];
}
