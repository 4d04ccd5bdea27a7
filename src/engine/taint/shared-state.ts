// Input that one entry point leaves in a global or a singleton's field, and another reads. These are weak cells:
// nothing is ever overwritten, as we do not know the order of requests.
import { limits } from '../ir/limits.ts';
import { ANY_KEY, type Fn } from '../resolve/entities.ts';
import { append } from '../resolve/hierarchy.ts';
import type { Context } from './frame.ts';
import { isFrameKey, isHiddenKey, type Location, TEXT } from './locations.ts';
import type { Memory } from './memory.ts';
import { isDerived } from './treatment.ts';
import { isFresh, type Ref, treatRefs, type Val } from './values.ts';

export interface Left {
  ref: Ref;
  by: Fn;
}

export class SharedState {
  private readonly context: Context;
  private readonly cells = new Map<Location, Map<string, Left[]>>();
  /** The holders of cells below each global, numbered in the order that they came. */
  private readonly holdersByRoot = new Map<Location, { holder: Location; order: number }[]>();
  private readonly names = new Map<Location, Location[]>();
  /** What each location holds as it is, and with all that lies below it. Reads begin once all writes are in. */
  private readonly answers = [new Map<Location, Left[]>(), new Map<Location, Left[]>()] as const;

  constructor(context: Context) {
    this.context = context;
  }

  /** The same object may be reached from several globals; value resolution names it once. */
  private below(holder: Location, key: string): Location[] {
    const { resolution, roots } = this.context;
    const slots = holder.identity && !isFrameKey(key) ? resolution.members.slotsOf(holder.identity, key) : [];
    const objects = slots
      .flatMap(({ node }) => resolution.program.graph.at(node))
      .filter(
        (identity) =>
          identity.kind === 'object' ||
          identity.kind === 'class' ||
          (identity.kind === 'instance' && !identity.declared),
      );
    const child = holder.child(key);
    return objects.length > 0 ? objects.map((identity) => roots.global(identity)) : child ? [child] : [];
  }

  private canonical(location: Location): Location[] {
    if (!location.parent) return [location];
    let names = this.names.get(location);
    if (!names) {
      names = [...new Set(this.canonical(location.parent).flatMap((holder) => this.below(holder, location.key)))];
      this.names.set(location, names);
    }
    return names;
  }

  /** Takes in what an entry point has left behind. */
  add(memory: Memory, by: Fn): void {
    for (const location of memory.heap.all.keys()) {
      if (location.kind !== 'global') continue;
      const holders = this.canonical(location);
      this.addContents(memory, location, holders, by, 0);
    }
  }

  private addContents(memory: Memory, location: Location, holders: Location[], by: Fn, depth: number): void {
    const contents = memory.heap.get(location);
    const entries: [string, Val][] = [...(contents?.fields ?? [])];
    if (contents?.base) entries.push([ANY_KEY, contents.base]);
    for (const [key, value] of entries) {
      if (isFrameKey(key) || !memory.deep(value).some(({ location }) => location.source)) continue;
      const isLast = depth >= limits.fieldDepth / 2;
      for (const ref of isLast ? memory.deep(value) : value.refs) {
        if (isFresh(ref))
          this.addContents(
            memory,
            ref.location,
            holders.flatMap((holder) => this.below(holder, key)),
            by,
            depth + 1,
          );
        for (const holder of ref.location.source ? holders : []) {
          if (!this.cells.has(holder)) append(this.holdersByRoot, holder.root, { holder, order: this.cells.size });
          const fields = this.cells.get(holder) ?? new Map<string, Left[]>();
          this.cells.set(holder, fields);
          if ((fields.get(key)?.length ?? 0) < limits.originsPerValue) append(fields, key, { ref, by });
        }
      }
    }
  }

  private at(holder: Location, key: string): Left[] {
    const fields = this.cells.get(holder);
    if (!fields) return [];
    return key === ANY_KEY
      ? [...fields].flatMap(([name, left]) => (isHiddenKey(name) && name !== TEXT ? [] : left))
      : [...(fields.get(key) ?? []), ...(fields.get(ANY_KEY) ?? [])];
  }

  /** The input that a ref to a global may hold. */
  read({ location, treatment, trace }: Ref): Left[] {
    if (this.cells.size === 0) return [];
    const isWhole = isDerived(treatment);
    const answers = this.answers[isWhole ? 1 : 0];
    const found = answers.get(location) ?? this.held(location, isWhole);
    answers.set(location, found);
    this.context.budget.spend('taint', 1 + found.length);
    return found.flatMap(({ ref, by }) => treatRefs([ref], treatment, trace).map((treated) => ({ ref: treated, by })));
  }

  private held(location: Location, isWhole: boolean): Left[] {
    const found: Left[] = [];
    for (let step = location; step.parent; step = step.parent) {
      for (const holder of this.canonical(step.parent)) found.push(...this.at(holder, step.key));
    }
    const inside = (isWhole ? this.canonical(location) : []).flatMap((outer) =>
      (this.holdersByRoot.get(outer.root) ?? []).filter(({ holder }) => holder.isWithin(outer)),
    );
    for (const { holder } of [...new Set(inside)].sort((a, b) => a.order - b.order))
      found.push(...this.at(holder, ANY_KEY));
    return [...new Set(found)];
  }
}
