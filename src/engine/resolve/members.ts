// Loads, links and declared types: how identities move without a call.
import { EMPTY, plus } from '../ir/compact.ts';
import { NONE, Op, Shape } from '../ir/instructions.ts';
import type { LinkTarget } from '../ir/linking.ts';
import type { State } from '../models/library.ts';
import {
  ANY_KEY,
  type Cls,
  ELEMENT,
  type Fn,
  type Given,
  type Held,
  type Identity,
  type InstanceIdentity,
  type Node,
  type ObjectIdentity,
  type Slot,
} from './entities.ts';
import { addChild, childOf, mayHaveChild } from './givens.ts';
import type { Graph } from './graph.ts';
import type { Hierarchy } from './hierarchy.ts';
import { newContainer, newObject } from './identities.ts';
import type { Program } from './program.ts';
import { visibleSlots } from './slot-views.ts';
import { Stores } from './stores.ts';

interface Read {
  key: string;
  from: Fn;
}

const isPlainType = (identity: Identity): boolean =>
  identity.kind === 'external' ||
  (identity.kind === 'library' && Boolean(identity.state.option('data'))) ||
  (identity.kind === 'instance' && identity.of.methods.size === 0 && identity.of.info.kind === 'interface');

export class Members {
  readonly stores: Stores;
  private readonly program: Program;
  private readonly graph: Graph;
  private readonly hierarchy: Hierarchy;
  /** The shared variables that a name, an import or a package member stands for. */
  private readonly linkedSlots = new Map<Node, readonly Slot[]>();
  private readonly instanceHolders = new Map<Identity, Identity[]>();
  private readonly views = new Map<ObjectIdentity, Map<string, Slot[]>>();
  private readonly contents = new Map<ObjectIdentity, readonly Node[]>();
  private readonly instanceNodes = new Map<Node, Node>();

  constructor(program: Program, hierarchy: Hierarchy) {
    this.program = program;
    this.graph = program.graph;
    this.hierarchy = hierarchy;
    this.stores = new Stores(program);
    program.onSpread = (object, sources) => {
      for (const [key, node] of object.members ?? [])
        this.graph.watchHeld(sources, this.readSpread, { key, from: object.reader as Fn }, node);
    };
  }

  link(targets: LinkTarget[], from: Fn, into: Node): void {
    const { program, graph } = this;
    for (const target of targets) {
      if (target.kind === 'namespace') graph.add(into, program.namespace(target, from));
      else if (target.kind === 'library') {
        const state = from.language.library.find(target.name);
        graph.add(into, state ? program.library(state) : program.external);
      } else {
        const module = program.modules.get(target.path)?.frame;
        if (module && target.key === undefined) graph.add(into, module);
        else if (module && target.key !== undefined) {
          const slot = program.slot(module, target.key);
          graph.flow(slot.node, into);
          this.linkedSlots.set(into, plus(this.slotsLinkedTo(into), slot));
        }
      }
    }
  }

  slotsLinkedTo(node: Node): readonly Slot[] {
    return this.linkedSlots.get(node) ?? EMPTY;
  }

  /** The objects whose own slots a load from this identity sees. */
  holders(identity: Identity): Identity[] {
    if (identity.kind === 'class') return this.hierarchy.lineage(identity);
    if (identity.kind !== 'instance') return [identity];
    let holders = this.instanceHolders.get(identity);
    if (!holders) {
      const above = this.hierarchy.lineage(identity.of);
      const below = identity.declared ? this.hierarchy.subclasses(identity.of) : [];
      holders = [...above.map((cls) => cls.instance), ...above, ...below.map((cls) => cls.instance)];
      this.instanceHolders.set(identity, holders);
    }
    return holders;
  }

  /** The existing slots that a load of this key sees. */
  slotsOf(identity: Identity, key: string): Slot[] {
    if (identity.kind === 'object' && (identity.origin || identity.spread)) return this.viewOf(identity, key);
    const slots: Slot[] = [];
    for (const holder of this.holders(identity)) {
      const slot = holder.slots?.get(key);
      if (slot) slots.push(slot);
    }
    const isLinked = identity.kind === 'namespace' || (identity.kind === 'object' && identity.module);
    return isLinked ? slots.concat(this.slotsLinkedTo(identity.members?.get(key) ?? NONE)) : slots;
  }

  private viewOf(object: ObjectIdentity, key: string): Slot[] {
    const known = this.views.get(object) ?? new Map<string, Slot[]>();
    this.views.set(object, known);
    const slots = known.get(key) ?? visibleSlots(this.program, object, key);
    known.set(key, slots);
    return slots;
  }

  /** Views go stale while the graph still grows. */
  forget(): void {
    this.views.clear();
    this.contents.clear();
  }

  /** All that is stored in an object, under any key. */
  storesIn(object: ObjectIdentity): readonly Node[] {
    const stores = this.contents.get(object) ?? this.slotsIn(object).flatMap((slot) => slot.stores);
    this.contents.set(object, stores);
    return stores;
  }

  /** An identity's own slots, and for an object those that it has from spreads or from its original. */
  slotsIn(identity: Identity): Slot[] {
    const isPlain = identity.kind !== 'object' || !(identity.origin || identity.spread);
    return isPlain ? [...(identity.slots?.values() ?? [])] : visibleSlots(this.program, identity, undefined);
  }

  /** The node for `identity.key`. `from` is any function of the same language. */
  member(identity: Identity, key: string, from: Fn): Node {
    const { program, graph } = this;
    identity.members ??= new Map();
    const known = identity.members.get(key);
    if (known !== undefined) return known;
    const node = graph.nodes();
    identity.members.set(key, node);
    if (identity.kind === 'external' || identity.kind === 'unknown') graph.add(node, identity);
    else if (key !== ELEMENT) graph.flow(program.slot(identity, key).node, node);

    if (identity.kind === 'class' || identity.kind === 'instance') {
      this.hierarchy.whenKnown(this.inherit, identity, key, node);
    } else if (identity.kind === 'constructed') {
      this.load(this.member(identity.by, 'prototype', from), key, node, from);
    } else if (identity.kind === 'function' && key === 'prototype') {
      graph.add(node, newObject(undefined));
    } else if (identity.kind === 'library') {
      this.readLibrary(identity.state, key, node, from);
    } else if (identity.kind === 'namespace') {
      this.link(identity.language.linker.member?.(identity.target, key) ?? [], from, node);
    } else if (identity.kind === 'object') {
      if (key === ELEMENT) graph.flow(program.contents(identity), node);
      else if (key !== ANY_KEY) this.readComputed(identity, key, node, from);
      if (identity.spread) graph.watchHeld(identity.spread.node, this.readSpread, { key, from }, node);
      identity.reader = from;
      const { module } = identity;
      if (module && key !== ELEMENT && !module.file.link.shared.includes(key)) {
        this.link(module.language.linker.member?.({ kind: 'module', path: module.file.path }, key) ?? [], module, node);
      }
    }
    return node;
  }

  /** A store under a computed key may have been under this one. But a list's elements are not its named members. */
  private readComputed(object: ObjectIdentity, key: string, into: Node, { language }: Fn): void {
    const { listsHaveKeys } = language.traits;
    const isPosition = /^-?\d+$/.test(key);
    const isList = object.shape === Shape.List && !object.isContainer;
    if (!isPosition && !listsHaveKeys && (isList || language.library.any.children.has(key))) return;
    const { node } = this.program.slot(object, ANY_KEY);
    if (isPosition || object.isContainer) this.graph.flow(node, into);
    else this.graph.watch(node, this.guessMember, into, undefined);
  }

  /** That is a weak guess, so it is not made for plain data. */
  private readonly guessMember = (stored: Identity, into: Node): void => {
    if (stored.kind === 'object') this.graph.offerIfCode(into, stored);
    else if (!isPlainType(stored)) this.graph.add(into, stored);
  };

  private readonly readSpread = (source: Held, { key, from }: Read, into: Node): void => {
    if (source.kind === 'object' || source.kind === 'given') this.loadFrom(source, key, into, from);
  };

  private readonly inherit = (identity: Cls | InstanceIdentity, key: string, node: Node): void => {
    const { graph, hierarchy } = this;
    const cls = identity.kind === 'class' ? identity : identity.of;
    for (const holder of this.holders(identity).slice(1)) graph.flow(this.program.slot(holder, key).node, node);
    for (const getter of hierarchy.accessors(cls, key, 'read')) graph.flow(getter.result, node);
    // Where fields and methods have separate namespaces, a field hides the method.
    if (hierarchy.hasField(cls, key)) return;
    const methods = hierarchy.methods(cls, key);
    for (const method of methods) graph.add(node, method);
    if (methods.length > 0) return;
    for (const base of hierarchy.libraryBases(cls)) this.readLibrary(base.state, key, node, cls.scope);
  };

  private readLibrary(owner: State, key: string, into: Node, from: Fn): void {
    const state = owner.member(key, 'read');
    if (!state && from.language.traits.typesAreChecked) this.graph.add(into, this.program.external);
    if (!state) return;
    // A property with effects gets its type from them; any other member stands for itself.
    const itself = state.isType || state.children.size > 0 || state.effects.call.length > 0;
    if (itself) this.graph.add(into, this.program.library(state));
    for (const type of from.language.library.typesRead(state)) this.graph.add(into, this.program.library(type));
  }

  load(object: Node, key: string, into: Node, from: Fn): void {
    this.graph.watchHeld(object, this.loadInto, { key, from }, into);
  }

  private readonly loadInto = (held: Held, { key, from }: Read, into: Node): void =>
    this.loadFrom(held, key, into, from);

  loadFrom(held: Held, key: string, into: Node, from: Fn): void {
    if (held.kind === 'given') this.loadBelow(held, key, into, from);
    else if (key !== ELEMENT || held.kind === 'object' || held.kind === 'unknown')
      this.graph.flow(this.member(held, key, from), into);
    else if (held.kind === 'library') this.readLibrary(held.state, '[]', into, from);
  }

  private loadBelow(given: Given, key: string, into: Node, from: Fn): void {
    let child = childOf(given, key);
    if (!child && mayHaveChild(given, key)) {
      child = addChild(this.graph, given, key);
      this.load(given.meaning, key, child.meaning, from);
    }
    if (child) this.graph.flow(child.node, into);
    else this.load(given.meaning, key, into, from);
  }

  /** Gives `into` the identities that a value declared with this type may have. */
  declare(type: Node, into: Node): void {
    if (type !== NONE) this.graph.flow(this.instancesOf(type), into);
  }

  private instancesOf(type: Node): Node {
    const { graph, program } = this;
    const known = this.instanceNodes.get(type);
    if (known !== undefined) return known;
    const node = graph.nodes();
    this.instanceNodes.set(type, node);
    const { body, base } = program.functionOf(type);
    const op = body.op(type - base);
    const parts = body.listLength(type - base);
    const element = op === Op.Generic && parts > 0 ? base + body.listItem(type - base, parts - 1) : NONE;
    if (op === Op.Either) for (const part of body.list(type - base)) this.declare(base + part, node);
    if (element !== NONE && body.a(type - base) === NONE) this.holdElements(node, element);
    graph.watch(type, this.instantiate, node, element);
    return node;
  }

  private holdElements(node: Node, elementType: Node): void {
    const container = newContainer(undefined);
    this.declare(elementType, this.program.slot(container, ANY_KEY).node);
    this.graph.add(node, container);
  }

  private readonly instantiate = (type: Identity, node: Node, elementType: Node): void => {
    if (type.kind === 'class') this.graph.add(node, type.declared);
    if (type.kind === 'library' || type.kind === 'external') this.graph.add(node, type);
    if (elementType === NONE) return;
    if (type.kind === 'library' && type.state.option('transparent')) this.declare(elementType, node);
    else this.holdElements(node, elementType);
  };
}
