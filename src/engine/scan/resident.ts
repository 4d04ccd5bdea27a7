// What a process that scans the same repos again and again keeps in memory. It changes no result: whatever is taken
// from here is first checked against the files, as what comes from the cache on disk is.
import type { Cache } from './cache.ts';

export { interruptWhen } from '../ir/interrupt.ts';

class MemoryCache implements Cache {
  private readonly parts = new Map<string, unknown>();
  writesThrough = false;
  private readonly disk: Cache | null;

  constructor(disk: Cache | null) {
    this.disk = disk;
  }

  read<Value>(part: string): Value | null {
    if (!this.parts.has(part)) this.parts.set(part, this.disk?.read(part) ?? null);
    return this.parts.get(part) as Value | null;
  }

  write(part: string, value: unknown): void {
    this.parts.set(part, value);
    if (this.writesThrough) this.disk?.write(part, value);
  }
}

export class Resident {
  private readonly caches = new Map<string, MemoryCache>();

  /** Only the first scan of a slot is also kept on disk, for the next start. */
  cacheFor(slot: string, disk: Cache | null, isSaved: boolean): Cache {
    const cache = this.caches.get(slot) ?? new MemoryCache(disk);
    cache.writesThrough = isSaved && !this.caches.has(slot);
    this.caches.set(slot, cache);
    return cache;
  }
}
