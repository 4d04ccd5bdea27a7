// Shortening a list of origins can undo what the last turn of a loop added, so that the loop's head changes for ever
// and learns nothing. A pass that brings nothing which an earlier one had not is therefore the last.
import type { Location } from './locations.ts';
import type { Memory } from './memory.ts';
import type { Val } from './values.ts';

interface Head {
  memory: Memory;
  phis: ReadonlyMap<number, Val>;
}

export class LoopHistory {
  private readonly ids = new Map<object, number>();
  private readonly seen = new Set<string>();

  /** Takes in the state at each loop's head, and says whether any of it is new. */
  gains(heads: readonly (Head | undefined)[]): boolean {
    const before = this.seen.size;
    heads.forEach((head, block) => {
      for (const [phi, value] of head?.phis ?? []) this.note(`${phi}`, value);
      for (const [location, { fields, base }] of head?.memory.heap.all ?? []) {
        const holder = `${block} ${this.idOf(location)}`;
        for (const [key, value] of fields) this.note(`${holder} ${key}`, value);
        if (base) this.note(holder, base);
      }
    });
    return this.seen.size > before;
  }

  private note(place: string, { refs, constant, text, types, ifTrue, ifFalse }: Val): void {
    this.seen.add(`${place} ${constant} ${text} ${types?.length} ${ifTrue.length} ${ifFalse.length}`);
    for (const { location, treatment } of refs)
      for (const one of partsOf(location)) this.seen.add(`${place} ${this.idOf(one)} ${this.idOf(treatment)}`);
  }

  private idOf(thing: object): number {
    const id = this.ids.get(thing) ?? this.ids.size;
    this.ids.set(thing, id);
    return id;
  }
}

const partsOf = (location: Location): Iterable<Location> => location.members ?? [location];
