// Input that one entry point leaves in a global or a singleton's field, and another reads. These are weak cells:
// nothing is ever overwritten, as we do not know the order of requests.
import { isSecondHand } from '../models/kinds.ts';
import { ANY_KEY, type Fn } from '../resolve/entities.ts';
import { append } from '../resolve/hierarchy.ts';
import type { Resolution } from '../resolve/resolution.ts';
import { isFrameKey, isHiddenKey, type Location, type Roots, SOME_GLOBAL, TEXT } from './locations.ts';
import type { Target } from './summary.ts';
import { compose, Flag, isDerived, MISPLACED } from './treatment.ts';
import { type Ref, treatRefs } from './values.ts';

export interface Left {
  ref: Ref;
  by: Fn;
  /** The entry point `by` has itself followed this write to its own later reads. */
  isOrdered: boolean;
}

/** A sink that a shared location reaches. */
export interface Read {
  sink: Target;
  ref: Ref;
  /** The entry point that has followed it back to its start, if one has. */
  entry: Fn | undefined;
  /** The function in or below which it is read. */
  by: Fn;
}

/** For a copy between shared locations, which is taken whatever the keys and the order, and for an unknown global. */
const asGuess = (ref: Ref): Ref => ({ ...ref, treatment: compose(ref.treatment, MISPLACED) });

function cached(answers: Map<Location, Left[]>, location: Location, find: () => Left[]): Left[] {
  const found = answers.get(location) ?? find();
  answers.set(location, found);
  return found;
}

/** A few writers show that a sink is reached as well as all of them would. */
const WRITERS = 3;

/** Whether these already show all that one more input could. */
function isCovered(known: readonly Left[], { ref: { location, treatment }, by, isOrdered }: Left): boolean {
  const writers = new Set<Fn | Left>();
  for (const other of known) {
    const { source } = other.ref.location;
    const isAlike =
      source?.kind === location.source?.kind && (source?.in === 'file') === (location.source?.in === 'file');
    const isVaguer = other.ref.treatment.flags & Flag.misplaced & ~treatment.flags;
    if (!isAlike || isVaguer || other.ref.treatment.safe & ~treatment.safe) continue;
    const isSame = other.by === by && (isOrdered || !other.isOrdered);
    if ((isSame && other.ref.location === location) || (isSecondHand(source?.kind) && !other.isOrdered)) return true;
    // An entry point's own ordered writes say nothing to its own reads, so they count once.
    writers.add(other.isOrdered ? other.by : other);
  }
  return writers.size >= WRITERS;
}

export class SharedState {
  readonly reads: Read[] = [];
  private readonly readsBySink = new Map<Target, Map<Location, Read[]>>();
  private readonly resolution: Resolution;
  private readonly roots: Roots;
  private readonly cells = new Map<Location, Map<string, Left[]>>();
  /** What has been left in each cell that stands for several. */
  private readonly inUnions = new Map<Location, Left[]>();
  /** The holders of cells below each global. */
  private readonly holdersByRoot = new Map<Location, Location[]>();
  /** Cells that hold what another shared location does, by that location. */
  private readonly copies = new Map<Location, { cell: Location; ref: Ref }[]>();
  private readonly names = new Map<Location, Location[]>();
  /** What each location holds as it is, and with all that lies below it. */
  private answers = [new Map<Location, Left[]>(), new Map<Location, Left[]>()] as const;
  /** What each holder has under any key, and in or below it. */
  private inAnyField = new Map<Location, Left[]>();
  private inOrBelow = new Map<Location, Left[]>();

  constructor(resolution: Resolution, roots: Roots) {
    this.resolution = resolution;
    this.roots = roots;
  }

  /** The same object may be reached from several globals; value resolution names it once. */
  private below(holder: Location, key: string): Location[] {
    const { members, program } = this.resolution;
    const slots = holder.identity && !isFrameKey(key) ? members.slotsOf(holder.identity, key) : [];
    const objects = slots
      .flatMap(({ node }) => program.graph.at(node))
      .filter(
        (identity) =>
          identity.kind === 'object' ||
          identity.kind === 'class' ||
          (identity.kind === 'instance' && !identity.declared),
      );
    const child = holder.child(key);
    return objects.length > 0 ? objects.map((identity) => this.roots.global(identity)) : child ? [child] : [];
  }

  private canonical(location: Location): Location[] {
    const { parent, members, key } = location;
    if (!parent && !members) return [location];
    let names = this.names.get(location);
    if (!names) {
      const all = parent
        ? this.canonical(parent).flatMap((holder) => this.below(holder, key))
        : [...(members ?? [])].flatMap((member) => this.canonical(member));
      names = [...new Set(all)];
      this.resolution.program.budget.spend('taint', all.length);
      this.names.set(location, names);
    }
    return names;
  }

  /** Says whether the cell gained anything. */
  add(cell: Location, left: Left): boolean {
    const { ref } = left;
    if (cell.members && ref.location.source) {
      if (isCovered(this.inUnions.get(cell) ?? [], left)) return false;
      append(this.inUnions, cell, left);
      return [...cell.members].filter((member) => this.add(member, left)).length > 0;
    }
    if (!ref.location.source) {
      const isKnown = this.copies.get(ref.location)?.some((copy) => copy.cell === cell);
      if (ref.location.kind === 'global' && !isKnown) append(this.copies, ref.location, { cell, ref: asGuess(ref) });
      return false;
    }
    let isNew = false;
    for (const holder of cell.parent ? this.canonical(cell.parent) : [cell]) {
      if (!this.cells.has(holder)) append(this.holdersByRoot, holder.root, holder);
      const fields = this.cells.get(holder) ?? new Map<string, Left[]>();
      this.cells.set(holder, fields);
      const key = cell.parent ? cell.key : ANY_KEY;
      const known = fields.get(key) ?? [];
      this.resolution.program.budget.spend('taint', 1 + (known.length >> 3));
      if (isCovered(known, left)) continue;
      append(fields, key, left);
      isNew = true;
    }
    return isNew;
  }

  addRead(read: Read): void {
    const { sink, ref } = read;
    const bySink = this.readsBySink.get(sink) ?? new Map<Location, Read[]>();
    this.readsBySink.set(sink, bySink);
    const known = bySink.get(ref.location)?.find((one) => one.ref.treatment === ref.treatment);
    // What one of two entry points leaves, the other may read.
    if (known && known.entry !== read.entry) known.entry = undefined;
    if (known) return;
    append(bySink, ref.location, read);
    this.reads.push(read);
  }

  /** Once all writes are in, carries input along the copies between shared locations. */
  settle(): void {
    const { budget } = this.resolution.program;
    for (let isChanged = this.cells.size > 0; isChanged && !budget.exhausted('taint'); ) {
      isChanged = false;
      for (const { cell, ref } of [...this.copies.values()].flat()) {
        for (const left of this.read(ref)) {
          if (!isSecondHand(left.ref.location.source?.kind)) isChanged = this.add(cell, left) || isChanged;
        }
      }
      this.answers = [new Map(), new Map()];
      this.inAnyField = new Map();
      this.inOrBelow = new Map();
    }
  }

  private at(holder: Location, key: string): Left[] {
    const fields = this.cells.get(holder);
    if (!fields) return [];
    if (key !== ANY_KEY) return [...(fields.get(key) ?? []), ...(fields.get(ANY_KEY) ?? [])];
    return cached(this.inAnyField, holder, () =>
      this.few([...fields].map(([name, left]) => (isHiddenKey(name) && name !== TEXT ? [] : left))),
    );
  }

  private within(outer: Location): Left[] {
    return cached(this.inOrBelow, outer, () => {
      const holders = this.holdersByRoot.get(outer.root) ?? [];
      return this.few(holders.filter((holder) => holder.isWithin(outer)).map((holder) => this.at(holder, ANY_KEY)));
    });
  }

  /** The input that a ref to a global may hold. */
  read({ location, treatment, trace }: Ref): Left[] {
    if (this.cells.size === 0) return [];
    const found = this.answer(location, isDerived(treatment));
    this.resolution.program.budget.spend('taint', 1 + found.length);
    const how = treatment.flags & Flag.folded ? compose(treatment, MISPLACED) : treatment;
    return found.flatMap((left) => treatRefs([left.ref], how, trace).map((ref) => ({ ...left, ref })));
  }

  private answer(location: Location, isWhole: boolean): Left[] {
    return cached(this.answers[isWhole ? 1 : 0], location, () => this.held(location, isWhole));
  }

  private held(location: Location, isWhole: boolean): Left[] {
    const anywhere = location === SOME_GLOBAL ? [...this.cells.keys()] : [SOME_GLOBAL];
    const guessed = anywhere.flatMap((holder) => this.at(holder, ANY_KEY));
    const found: Left[][] = [];
    for (let step = location; step.parent; step = step.parent) {
      for (const holder of this.canonical(step.parent)) found.push(this.at(holder, step.key));
    }
    for (const member of location.root.members ?? []) found.push(this.answer(member, false));
    for (const outer of isWhole ? this.canonical(location) : []) found.push(this.within(outer));
    return this.few([...found, guessed.map((left) => ({ ...left, ref: asGuess(left.ref) }))]);
  }

  private few(lists: Left[][]): Left[] {
    const kept: Left[] = [];
    const all = new Set<Left>();
    for (const list of lists) for (const left of list) all.add(left);
    this.resolution.program.budget.spend('taint', lists.length + all.size);
    for (const left of all) if (!isCovered(kept, left)) kept.push(left);
    return kept;
  }
}
