// The repo as one program: its functions, classes and call sites, and the graph that says what each value may be.
import { Body } from '../ir/body.ts';
import type { Budget } from '../ir/budget.ts';
import { EMPTY, EMPTY_MAP, withRoom } from '../ir/compact.ts';
import type { ClassInfo, FileIR, Span } from '../ir/file.ts';
import { NONE, Op, Shape, type Value } from '../ir/instructions.ts';
import type { LinkTarget } from '../ir/linking.ts';
import type { State } from '../models/library.ts';
import {
  type Activation,
  type CallSite,
  type Cls,
  type Duty,
  type Fn,
  type Identity,
  type InstanceIdentity,
  type LanguageContext,
  type LibraryIdentity,
  type Node,
  type ObjectIdentity,
  type Slot,
  SPREAD,
} from './entities.ts';
import { Graph } from './graph.ts';
import { makerOf, NO_FIELDS, newObject } from './identities.ts';
import { SiteTable } from './site-table.ts';

/** The node of one of a function's values. */
export const nodeOf = (fn: Fn, value: Value): Node => (value === NONE ? NONE : fn.base + value);

/** The enclosing function with this index in the file, or the function itself. */
export function ancestor(fn: Fn, index: number): Fn {
  let found = fn;
  while (found.body.index !== index && found.parent) found = found.parent;
  return found;
}

export class Program {
  readonly budget: Budget;
  readonly graph: Graph;
  readonly functions: Fn[] = [];
  readonly classes: Cls[] = [];
  readonly sites: CallSite[] = [];
  /** The sites that have or had effects, in order, so that a search for an effect skips most sites. */
  modelled: readonly CallSite[] = EMPTY;
  /** Top-level functions by path. */
  readonly modules = new Map<string, Fn>();
  readonly external: Identity = { kind: 'external', ...NO_FIELDS };
  /** Duties that no call has performed yet. */
  readonly newDuties: Duty[] = [];
  /** Passes on what a node of a function holds, in the terms of one of its calls. Set by `Activations`. */
  translate!: (from: Node, into: Node, activation: Activation) => void;
  /** Is told when the first thing is spread into an object. Set by `Members`. */
  onSpread!: (object: ObjectIdentity, sources: Node) => void;
  private readonly restLists = new Map<Node, ObjectIdentity>();
  private readonly sitesByNode: (CallSite | undefined)[] = [];
  /** For each node up to `owned`, the last function that starts at or before it. */
  private owners: Int32Array = new Int32Array(1024);
  private owned = 0;
  private readonly libraries = new Map<State, LibraryIdentity>();
  private readonly sited = new Map<CallSite, LibraryIdentity[]>();
  private readonly namespaces = new Map<string, Identity>();

  constructor(budget: Budget) {
    this.budget = budget;
    this.graph = new Graph(budget);
  }

  addFile(file: FileIR, language: LanguageContext): void {
    const fn = this.addFunction(file, 0, language, undefined, false);
    fn.frame.module = fn;
    this.modules.set(file.path, fn);
  }

  addFunction(file: FileIR, index: number, language: LanguageContext, parent: Fn | undefined, isInline: boolean): Fn {
    const body = new Body(file, index);
    const base = this.graph.nodes(body.size + 1);
    const id = this.functions.length;
    this.owners = withRoom(this.owners, base + body.size + 1);
    this.owners.fill(id - 1, this.owned, base).fill(id, base, base + body.size + 1);
    this.owned = base + body.size + 1;
    const parameters = body.info.parameters.map(() => NONE);
    const fn: Fn = {
      kind: 'function',
      slots: undefined,
      members: undefined,
      contents: undefined,
      alone: undefined,
      id,
      body,
      file,
      language,
      base,
      parent,
      closures: EMPTY_MAP,
      classes: EMPTY_MAP,
      frame: newObject(undefined),
      parameters,
      self: NONE,
      result: base + body.size,
      returned: EMPTY,
      owner: undefined,
      method: undefined,
      overridden: undefined,
      home: parent?.home as Fn,
      givens: EMPTY,
      duties: EMPTY,
      activations: EMPTY,
      delegated: EMPTY,
      copy: undefined,
      copies: EMPTY,
      servesCalls: false,
      constructed: undefined,
      sites: new SiteTable(this.sitesByNode, base, body.size),
      callers: EMPTY,
      callees: undefined,
      annotations: EMPTY,
      parameterSources: EMPTY_MAP,
      returnSinks: EMPTY,
    };
    if (!isInline) fn.home = fn;
    fn.frame.maker = makerOf(fn);
    fn.frame.isShared = true;
    // Parameters and the receiver are a function's first instructions.
    for (let value = 0; value < Math.min(body.size, body.info.parameters.length + 2); value++) {
      if (body.op(value) === Op.Parameter) parameters[body.immediate(value)] = base + value;
      if (body.op(value) === Op.This) fn.self = base + value;
    }
    this.functions.push(fn);
    return fn;
  }

  addClass(info: ClassInfo, scope: Fn): Cls {
    const cls = { kind: 'class', ...NO_FIELDS, info, scope, methods: new Map(), annotations: EMPTY } as unknown as Cls;
    const instance = (declared: boolean): InstanceIdentity => ({ kind: 'instance', ...NO_FIELDS, of: cls, declared });
    cls.instance = instance(false);
    cls.declared = instance(true);
    this.classes.push(cls);
    return cls;
  }

  addSite(kind: CallSite['kind'], fn: Fn, node: Node, span: Span): CallSite {
    const site: CallSite = {
      kind,
      fn,
      node,
      span,
      name: '',
      receiver: NONE,
      args: EMPTY,
      target: undefined,
      targets: EMPTY,
      joined: EMPTY,
      dispatch: undefined,
      constructs: undefined,
      renders: undefined,
      forwarded: undefined,
      receiverIsArgument: false,
      states: EMPTY,
      onLibrary: false,
      effects: EMPTY,
    };
    this.sites.push(site);
    if (kind !== 'entry') fn.sites.add(site);
    return site;
  }

  /** The function whose instruction a node is. Not for slots or other helper nodes. */
  functionOf(node: Node): Fn {
    return (node < this.owned ? this.functions[this.owners[node] ?? 0] : this.functions.at(-1)) as Fn;
  }

  /** The list, or the map of keywords, that a rest parameter collects. */
  restOf(fn: Fn, index: number): ObjectIdentity {
    const node = fn.parameters[index] as Node;
    let list = this.restLists.get(node);
    if (!list) {
      list = newObject(makerOf(fn), fn.body.info.parameters[index]?.rest === 'keywords' ? Shape.Object : Shape.List);
      this.restLists.set(node, list);
      this.graph.add(node, list);
    }
    return list;
  }

  library(state: State, site?: CallSite): LibraryIdentity {
    if (site && state.option('distinct')) {
      const made = this.sited.get(site) ?? [];
      this.sited.set(site, made);
      const known = made.find((identity) => identity.state === state);
      if (!known) made.push({ kind: 'library', ...NO_FIELDS, state, site });
      return known ?? (made.at(-1) as LibraryIdentity);
    }
    let identity = this.libraries.get(state);
    if (!identity) {
      identity = { kind: 'library', ...NO_FIELDS, state, site: undefined };
      this.libraries.set(state, identity);
    }
    return identity;
  }

  /** The distinct library objects that a call made, for its result or for its callbacks. */
  madeBy(site: CallSite): readonly LibraryIdentity[] {
    return this.sited.get(site) ?? [];
  }

  namespace(target: LinkTarget & { kind: 'namespace' }, fn: Fn): Identity {
    const key = `${fn.file.language} ${target.name}`;
    const identity = this.namespaces.get(key) ?? { kind: 'namespace', ...NO_FIELDS, target, language: fn.language };
    this.namespaces.set(key, identity);
    return identity;
  }

  slot(identity: Identity, key: string): Slot {
    const owner = identity.kind === 'instance' ? identity.of.instance : identity;
    const object = owner.kind === 'object' ? owner : undefined;
    const known = key === SPREAD ? object?.spread : owner.slots?.get(key);
    if (known) return known;
    const slot = { holder: owner, key, node: this.graph.nodes(), stores: EMPTY, sources: EMPTY };
    if (object && key === SPREAD) {
      object.spread = slot;
      this.onSpread(object, slot.node);
      for (const copy of object.copies) this.slot(copy, SPREAD);
    } else {
      owner.slots ??= new Map();
      owner.slots.set(key, slot);
      if (owner.contents !== undefined) this.graph.flow(slot.node, owner.contents);
    }
    if (object?.origin) this.translate(this.slot(object.origin.of, key).node, slot.node, object.origin.activation);
    return slot;
  }

  /** A node for all that an object holds in its own slots, under any key. */
  contents(object: ObjectIdentity): Node {
    if (object.contents === undefined) {
      const node = this.graph.nodes();
      object.contents = node;
      for (const slot of object.slots?.values() ?? []) this.graph.flow(slot.node, node);
      if (object.origin) this.translate(this.contents(object.origin.of), node, object.origin.activation);
    }
    return object.contents;
  }

  /** A new node that holds one identity. */
  holding(identity: Identity): Node {
    const node = this.graph.nodes();
    this.graph.add(node, identity);
    return node;
  }
}
