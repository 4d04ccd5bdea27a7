// Stores into objects, and what they mean for keeping a function's callers apart.
//
// An object that a function makes is its own until it is shared: put where it outlives the call, or where closures
// can see it. Each call gets a copy of a returned object, and only a shared one is told what callers store in theirs.
import { plus } from '../ir/compact.ts';
import { Shape } from '../ir/instructions.ts';
import type { State } from '../models/library.ts';
import {
  ANY_KEY,
  APPENDED,
  type Given,
  type Held,
  type Identity,
  type Node,
  type ObjectIdentity,
  type Slot,
  SPREAD,
} from './entities.ts';
import { encloses, inboxOf } from './givens.ts';
import type { Graph } from './graph.ts';
import type { Program } from './program.ts';

interface Store {
  key: string;
  value: Node;
  /** The value is code's own, so that constants can be read off it later. */
  isInstruction: boolean;
}

/**
 * One identity stands for every object of a library's type, so it keeps only what code adds for later, as in
 * `req.db = pool`. What one string, list, request body or reply holds must stay off it.
 */
function keepsOwn(type: State, key: string, isInstruction: boolean): boolean {
  const isDescribed = (use: 'read' | 'write'): boolean =>
    type.member(key, use)?.effects[use].some(({ source, sink }) => source || sink) ?? false;
  return isInstruction && !type.option('data') && !isDescribed('read') && !isDescribed('write');
}

const longSources = new WeakMap<Slot, Set<Node | Given>>();

function isNewSource(slot: Slot, source: Node | Given): boolean {
  if (slot.sources.length < 16) {
    if (slot.sources.includes(source)) return false;
    slot.sources = plus(slot.sources, source);
    return true;
  }
  const known = longSources.get(slot) ?? new Set(slot.sources);
  longSources.set(slot, known);
  return known.size < known.add(source).size;
}

export class Stores {
  private readonly program: Program;
  private readonly graph: Graph;
  /** The inbox slots that calls already replay. */
  private readonly replayed = new Set<Slot>();

  constructor(program: Program) {
    this.program = program;
    this.graph = program.graph;
  }

  store(object: Node, key: string, value: Node, isInstruction: boolean): void {
    this.graph.watchHeld(object, this.storeInto, { key, value, isInstruction }, undefined);
  }

  /** `{ ...source }` and its kin. A read of the target then also reads the source. */
  spread(target: Node, source: Node): void {
    this.store(target, SPREAD, source, false);
  }

  private readonly storeInto = (holder: Held, { key, value, isInstruction }: Store): void =>
    this.storeOn(holder, key, value, isInstruction);

  storeOn(holder: Held, key: string, value: Node, isInstruction: boolean): void {
    if (holder.kind === 'given') {
      const inbox = this.program.slot(inboxOf(holder), key);
      if (!isNewSource(inbox, value)) return;
      this.graph.watchHeld(value, this.keep, inbox, undefined);
      this.graph.watch(holder.meaning, this.storeOnPassed, holder, { key, value, isInstruction });
      return;
    }
    const slot = this.slotFor(holder, key, isInstruction);
    if (!slot || !isNewSource(slot, value)) return;
    this.graph.watchHeld(value, this.keep, slot, undefined);
    if (isInstruction) slot.stores = plus(slot.stores, value);
    const origin = holder.kind === 'object' ? holder.origin : undefined;
    if (origin?.of.isShared) this.storeOn(origin.of, key, value, isInstruction);
    else if (origin) origin.stored = plus(origin.stored, { key, value });
  }

  /** Nothing when such a store means nothing for this holder. */
  private slotFor(holder: Identity, key: string, isInstruction: boolean): Slot | undefined {
    if (holder.kind === 'object') {
      if (key !== APPENDED) return this.program.slot(holder, key);
      return holder.shape === Shape.Object ? undefined : this.program.slot(holder, ANY_KEY);
    }
    if (holder.kind === 'external' || holder.kind === 'unknown') return undefined;
    if (key === ANY_KEY || key === APPENDED || key === SPREAD) return undefined;
    return holder.kind === 'library' && !holder.site && !keepsOwn(holder.state, key, isInstruction)
      ? undefined
      : this.program.slot(holder, key);
  }

  /** Only plain objects are told apart by caller. All instances of a class share their fields anyway. */
  private readonly storeOnPassed = (holder: Identity, given: Given, { key, value, isInstruction }: Store): void => {
    if (holder.kind !== 'object') {
      this.storeOn(holder, key, value, isInstruction);
      return;
    }
    const own = isInstruction ? this.slotFor(holder, key, true) : undefined;
    if (own && !own.stores.includes(value)) own.stores = plus(own.stores, value);
    const slot = this.program.slot(inboxOf(given), key);
    if (this.replayed.has(slot)) return;
    this.replayed.add(slot);
    // Most stored values are text or numbers, which no call needs to replay.
    let isOwed = true;
    this.graph.watchHeld(slot.node, () => {
      if (isOwed) this.program.newDuties.push({ kind: 'store', given, slot });
      isOwed = false;
    });
  };

  private readonly keep = (held: Held, slot: Slot): void => {
    const holder = slot.holder.kind === 'object' ? slot.holder : undefined;
    // Outside the call that it belongs to, a given may be what any caller passed.
    if (held.kind === 'given' && !encloses(held.fn, holder?.maker)) {
      if (isNewSource(slot, held)) this.graph.watch(held.meaning, this.keep, slot, undefined);
      return;
    }
    this.graph.add(slot.node, held);
    if (held.kind !== 'object' || !held.maker || held.isShared) return;
    if (held.maker !== holder?.maker || holder.isShared) this.share(held);
  };

  private share(first: ObjectIdentity): void {
    const pending = [first];
    for (let object = pending.pop(); object; object = pending.pop()) {
      if (object.isShared) continue;
      object.isShared = true;
      for (const copy of object.copies) {
        pending.push(copy);
        for (const { key, value } of copy.origin?.stored ?? []) this.storeOn(object, key, value, false);
      }
      for (const { node } of object.slots?.values() ?? []) {
        for (const held of this.graph.heldAt(node)) if (held.kind === 'object' && held.maker) pending.push(held);
      }
    }
  }
}
