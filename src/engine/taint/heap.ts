// The fields of abstract objects at one point of a function. Copies share their records until one writes.
import { limits } from '../ir/limits.ts';
import type { Location } from './locations.ts';
import type { Val } from './values.ts';

export interface Contents {
  fields: Map<string, Val>;
  /** Of a list, while it is known. */
  length: number | undefined;
  /** Where a field that was never written comes from: a spread input, or what a library object was made of. */
  base: Val | undefined;
  /** The heap that may change this record in place. */
  owner: object;
}

export class TooManySteps extends Error {}

/** Running out of stack is one more way for a single function to be too much. */
export const isTooMuch = (error: unknown): boolean => error instanceof TooManySteps || error instanceof RangeError;

/** The steps of one pass over one function. */
export class Meter {
  spent = 0;
  limit: number = limits.stepsPerFunction;
  /** A loop that walks ever deeper into an object has had enough passes: no further field is told from its parent. */
  isWidening = false;

  spend(steps: number): void {
    this.spent += steps;
    if (this.spent > this.limit) throw new TooManySteps();
  }
}

/** Several times quicker than `new Map(map)`, which makes a pair of each entry. */
function copyOf<Key, Item>(map: Map<Key, Item>): Map<Key, Item> {
  const copy = new Map<Key, Item>();
  map.forEach((item, key) => void copy.set(key, item));
  return copy;
}

export class Heap {
  readonly meter: Meter;
  private records: Map<Location, Contents>;
  private isShared: boolean;
  private token = {};

  constructor(meter: Meter, shared?: Map<Location, Contents>) {
    this.meter = meter;
    this.records = shared ?? new Map();
    this.isShared = shared !== undefined;
  }

  get all(): ReadonlyMap<Location, Readonly<Contents>> {
    return this.records;
  }

  get(location: Location): Readonly<Contents> | undefined {
    return this.records.get(location);
  }

  fork(): Heap {
    this.isShared = true;
    this.token = {};
    return new Heap(this.meter, this.records);
  }

  private own(): Map<Location, Contents> {
    if (this.isShared) {
      this.meter.spend(this.records.size >> 2);
      this.records = copyOf(this.records);
      this.isShared = false;
    }
    return this.records;
  }

  /** Takes a record from another heap, without the right to change it. */
  adopt(location: Location, contents: Readonly<Contents>): void {
    this.own().set(location, contents);
  }

  edit(location: Location): Contents {
    const known = this.records.get(location);
    if (known?.owner === this.token) return known;
    location.isWritten = true;
    this.meter.spend((known?.fields.size ?? 0) >> 2);
    const contents = {
      fields: known ? copyOf(known.fields) : new Map<string, Val>(),
      length: known?.length,
      base: known?.base,
      owner: this.token,
    };
    this.own().set(location, contents);
    return contents;
  }
}
