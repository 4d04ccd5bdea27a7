// Generic code, such as a logger or `copy[key] = clean(data[key])`, sees most of a program's plain data, and mixes it
// until every object may be in every field of every other. So a value takes only a few objects of plain data, and
// stands for the rest by `graph.data`, of which nothing is known. An object that holds code always gets in.
// Taint has its own view of objects, and follows all of them.
import { Op } from '../ir/instructions.ts';
import { ANY_KEY, type Identity, type Node, type ObjectIdentity, type Slot } from './entities.ts';
import type { Program } from './program.ts';

const isCode = (identity: Identity): boolean =>
  identity.kind === 'function' ||
  identity.kind === 'class' ||
  (identity.kind === 'instance' && !identity.declared) ||
  (identity.kind === 'library' && !identity.state.option('data'));

/** From a table to a row, a list in that and its elements. */
const MAX_DEPTH = 3;
/** Under a computed key, such a value is being moved from one collection to another. */
const MOVES = new Set([Op.Load, Op.Element, Op.Phi, Op.Invoke]);

export class PlainData {
  private readonly program: Program;
  /** The objects that have been turned away and held no code when last looked at, with the nodes that did so. */
  private readonly waiting = new Map<ObjectIdentity, Set<Node>>();
  private verdicts = new Map<ObjectIdentity, boolean>();

  constructor(program: Program) {
    this.program = program;
  }

  /** Decides on the objects that have just been turned away, and says whether there were any. */
  update(): boolean {
    const { graph } = this.program;
    const refused = graph.takeRefused();
    for (const { node, object } of refused) {
      const isData = !this.holdsCode(object, 0);
      if (isData) this.waiting.set(object, (this.waiting.get(object) ?? new Set()).add(node));
      graph.add(node, isData ? graph.data : object);
    }
    return refused.length > 0;
  }

  /** Lets in the objects that have come to hold code since, and says whether there were any. */
  review(): boolean {
    this.verdicts = new Map();
    const ready = [...this.waiting].filter(([object]) => this.holdsCode(object, 0));
    for (const [object, nodes] of ready) {
      this.waiting.delete(object);
      for (const node of nodes) this.program.graph.add(node, object);
    }
    return ready.length > 0;
  }

  /** Once nothing flows any more, a parameter may as well list all that is passed for it. */
  finish(): void {
    for (const [object, nodes] of this.waiting) for (const node of nodes) this.program.graph.list(node, object);
  }

  private holdsCode(object: ObjectIdentity, depth: number): boolean {
    if (object.holdsCode || depth > MAX_DEPTH || this.verdicts.has(object)) return object.holdsCode;
    const { origin, slots, spread, module } = object;
    this.verdicts.set(object, false);
    object.holdsCode =
      module !== undefined ||
      (origin !== undefined && this.holdsCode(origin.of, depth)) ||
      [...(slots?.values() ?? [])].some((slot) => this.isGivenCode(slot, depth)) ||
      (spread !== undefined && this.isCodeAlone(spread.node, depth));
    return object.holdsCode;
  }

  private isGivenCode({ key, stores, node: all }: Slot, depth: number): boolean {
    // A library's `push` leaves no store to look at.
    if (stores.length === 0) return key === ANY_KEY && this.isCodeAlone(all, depth);
    return stores.some((node) => {
      const { body, base } = this.program.functionOf(node);
      return this.isCodeAlone(key === ANY_KEY && MOVES.has(body.op(node - base)) ? all : node, depth);
    });
  }

  /** A value that mixes code with data does not count, or one stray function would let all that data in. */
  private isCodeAlone(node: Node, depth: number): boolean {
    const held = this.program.graph.at(node);
    const fits = (one: Identity): boolean => isCode(one) || (one.kind === 'object' && this.holdsCode(one, depth + 1));
    return held.some(fits) && held.every((one) => (one.kind !== 'object' && one.kind !== 'unknown') || fits(one));
  }
}
