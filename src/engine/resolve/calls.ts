// Finds what each call runs, and joins arguments to parameters as it goes.
import { EMPTY, EMPTY_MAP, plus, withEntry } from '../ir/compact.ts';
import { CALL_OPERATOR, CONSTRUCTOR, NONE, Shape, type Value } from '../ir/instructions.ts';
import { limits } from '../ir/limits.ts';
import type { State, Use } from '../models/library.ts';
import type { Activations } from './activations.ts';
import {
  type CallSite,
  type Cls,
  type Fn,
  type Given,
  type Held,
  type Identity,
  type InstanceIdentity,
  type Node,
  PASSED,
} from './entities.ts';
import { forwarderOf } from './forwarders.ts';
import type { Graph } from './graph.ts';
import type { Hierarchy } from './hierarchy.ts';
import { NO_FIELDS } from './identities.ts';
import type { LibraryCalls } from './library-calls.ts';
import type { Members } from './members.ts';
import { accessKind, accessSite, literalKey } from './operands.ts';
import type { Program } from './program.ts';
import { mayBeFunction, type TypeFilter } from './type-filter.ts';

type Dispatch = NonNullable<CallSite['dispatch']>;
const SURENESS: Dispatch[] = ['guessed', 'declared', 'exact'];

export class Calls {
  private readonly program: Program;
  private readonly graph: Graph;
  private readonly hierarchy: Hierarchy;
  private readonly members: Members;
  private readonly library: LibraryCalls;
  readonly filter: TypeFilter;
  private readonly activations: Activations;

  constructor(
    program: Program,
    hierarchy: Hierarchy,
    members: Members,
    library: LibraryCalls,
    filter: TypeFilter,
    activations: Activations,
  ) {
    this.program = program;
    this.graph = program.graph;
    this.hierarchy = hierarchy;
    this.members = members;
    this.library = library;
    this.filter = filter;
    this.activations = activations;
  }

  /** `callee(…)`, `new callee(…)` or `@callee(…)`. */
  call(site: CallSite, callee: Node, receiver?: Identity): void {
    this.graph.watchHeld(callee, this.callHeld, site, receiver);
  }

  private readonly callHeld = (held: Held, site: CallSite, receiver: Identity | undefined): void => {
    if (held.kind === 'given') this.graph.watch(held.meaning, this.callPassed, site, { given: held, receiver });
    else this.callIdentity(held, site, receiver);
  };

  private readonly callPassed = (
    passed: Identity,
    site: CallSite,
    { given, receiver }: { given: Given; receiver: Identity | undefined },
  ): void => {
    if (passed.kind !== 'function' || site.kind !== 'call') {
      this.callIdentity(passed, site, receiver);
      return;
    }
    addTarget(site, passed, 'exact');
    this.giveReceiver(passed, receiver);
    this.activations.callPassed(passed, site, given);
  };

  private readonly callIdentity = (identity: Identity, site: CallSite, receiver: Identity | undefined): void => {
    if (identity.kind === 'library') this.library.use(site, identity.state);
    else if (site.kind === 'annotation') return;
    else if (identity === this.graph.unknown) this.graph.add(site.node, identity);
    else if (identity.kind === 'function') this.callFunction(site, identity, receiver);
    else if (identity.kind === 'class') this.hierarchy.whenKnown(this.construct, site, identity, undefined);
    else if (identity.kind === 'instance') this.invokeOn(identity, site, CALL_OPERATOR);
    else if (identity.kind === 'external' && (site.kind === 'construct' || site.fn.language.traits.callConstructs))
      this.graph.add(site.node, identity);
    else if (identity.kind === 'object' && identity.module) this.bind(site, identity.module, 'exact');
    else if (identity.kind === 'object' && identity.slots?.has(PASSED)) {
      for (const { node } of site.args) this.members.stores.storeOn(identity, PASSED, node, false);
    }
  };

  private callFunction(site: CallSite, fn: Fn, receiver: Identity | undefined): void {
    let self = receiver;
    if (site.kind === 'construct') {
      fn.constructed ??= { kind: 'constructed', ...NO_FIELDS, by: fn };
      self = fn.constructed;
      this.graph.add(site.node, self);
      site.constructs = [...(site.constructs ?? []), fn];
    }
    this.bind(site, fn, 'exact');
    this.giveReceiver(fn, self);
  }

  private giveReceiver(fn: Fn, receiver: Identity | undefined): void {
    if (receiver && !fn.owner && fn.self !== NONE) this.graph.add(fn.self, receiver);
  }

  private readonly construct = (site: CallSite, cls: Cls): void => {
    if (site.kind !== 'construct' && !site.fn.language.traits.callConstructs) {
      // Calling a type converts its argument to it.
      this.graph.add(site.node, cls.declared);
      this.graph.flow(site.args[0]?.node ?? NONE, site.node);
      return;
    }
    if (site.constructs?.includes(cls)) return;
    site.constructs = [...(site.constructs ?? []), cls];
    // A stand-in that a test makes must not hide the implementations that really run.
    this.graph.add(site.node, site.fn.file.standing ? cls.declared : cls.instance);
    const constructors = this.hierarchy.methods(cls, CONSTRUCTOR, countOf(site));
    for (const fn of constructors) this.bind(site, fn, 'exact');
    for (const { state } of constructors.length > 0 ? [] : this.hierarchy.libraryBases(cls)) {
      if (state.callEffects.length > 0 && !site.states.includes(state)) site.states = plus(site.states, state);
    }
  };

  /** `receiver.name(…)` */
  invoke(site: CallSite): void {
    this.graph.watch(site.receiver, this.invokeOn, site, site.name);
  }

  private readonly invokeOn = (identity: Identity, site: CallSite, name: string): void => {
    if (identity.kind === 'class' || identity.kind === 'instance') {
      this.hierarchy.whenKnown(this.dispatch, site, identity, name);
    } else if (identity.kind === 'library') {
      this.onLibraryMember(site, identity.state, name, 'call');
      if (!site.fn.language.traits.typesAreChecked) this.call(site, this.program.slot(identity, name).node, identity);
    } else if (identity.kind === 'function' && site.fn.language.traits.typesAreChecked) {
      this.hierarchy.whenKnown(() => {
        if (this.standsIn(site, identity)) this.bind(site, identity, 'exact');
      });
    } else if (identity.kind === 'object' && !identity.module) {
      // A list's elements are not its methods.
      const hasMethods = identity.shape === Shape.Object || identity.slots?.has(name) || /^\d+$/.test(name);
      if (!identity.isContainer && hasMethods) this.call(site, this.members.member(identity, name, site.fn), identity);
    } else if (identity.kind !== 'external') this.call(site, this.members.member(identity, name, site.fn), identity);
    else if (site.fn.language.traits.callConstructs) this.graph.add(site.node, identity);
  };

  /** A function that stands in for an interface answers that interface's one method. */
  private standsIn(site: CallSite, fn: Fn): boolean {
    const { parameters } = fn.body.info;
    if (!fn.owner && !parameters.some(({ rest }) => rest) && parameters.length !== site.args.length) return false;
    const types = this.graph.at(site.receiver).filter(({ kind }) => kind !== 'function');
    if (types.length === 0) return !site.fn.language.library.any.children.has(site.name);
    return types.some((type) =>
      type.kind === 'instance'
        ? this.hierarchy.methods(type.of, site.name).some(({ body }) => body.info.abstract)
        : mayBeFunction(type),
    );
  }

  private readonly dispatch = (site: CallSite, receiver: Cls | InstanceIdentity, name: string): void => {
    const { hierarchy } = this;
    const cls = receiver.kind === 'class' ? receiver : receiver.of;
    const isOpen = receiver.kind === 'instance' && receiver.declared && name !== CONSTRUCTOR;
    const own = hierarchy.methods(cls, name, countOf(site));
    // In checked code, a method that the declared class lacks is not the one being called.
    const isDeclared =
      own.length > 0 || !site.fn.language.traits.typesAreChecked || hierarchy.libraryBases(cls).length > 0;
    // A struct that embeds another does not override its methods.
    const isVirtual = cls.info.kind === 'interface' || !site.fn.language.traits.structuralInterfaces;
    const below = isOpen && isDeclared && isVirtual ? hierarchy.overrides(cls, name, countOf(site)) : EMPTY;
    if (receiver.kind === 'class' && site.fn.language.traits.callConstructs) {
      site.receiverIsArgument = own.some(({ method }) => method && !method.static);
    }
    for (const fn of own) this.bind(site, fn, isOpen ? 'declared' : 'exact');
    for (const fn of below) this.bind(site, fn, 'declared');
    if (own.some((fn) => !fn.body.info.abstract)) return;
    for (const base of hierarchy.libraryBases(cls)) this.onLibraryMember(site, base.state, name, 'call');
    if (own.length > 0) return;
    const isField = !site.fn.language.traits.typesAreChecked || hierarchy.hasField(cls, name);
    if (isField) this.call(site, this.members.member(receiver, name, site.fn), receiver);
    if (receiver.kind === 'instance' && below.length === 0) this.forward(site, receiver, name);
  };

  private forward(site: CallSite, receiver: InstanceIdentity, name: string): void {
    const { missingMethod } = site.fn.language.traits;
    const [catcher] = missingMethod ? this.hierarchy.methods(receiver.of, missingMethod) : EMPTY;
    if (!catcher || name === CONSTRUCTOR || name === CALL_OPERATOR) return;
    const forwarder = forwarderOf(catcher);
    for (const key of forwarder.keys) {
      this.graph.watch(this.members.member(receiver, key, site.fn), (held) => {
        for (const fn of held.kind === 'instance' ? this.hierarchy.methods(held.of, name) : EMPTY) {
          site.forwarded = withEntry(site.forwarded ?? EMPTY_MAP, fn, forwarder);
          this.bind(site, fn, 'declared');
          if (forwarder.returnsItself) this.graph.add(site.node, receiver);
        }
      });
    }
  }

  /** `super.name(…)` */
  invokeSuper(site: CallSite): void {
    this.hierarchy.whenKnown(() => {
      let method: Fn | undefined = site.fn;
      while (method && !method.owner) method = method.parent;
      const cls = method?.owner;
      if (!cls) return;
      const inherited = this.hierarchy.methods(cls, site.name, countOf(site), true);
      for (const fn of inherited) this.bind(site, fn, 'exact');
      for (const { state } of inherited.length > 0 ? [] : this.hierarchy.libraryBases(cls)) {
        if (site.name === CONSTRUCTOR) this.library.use(site, state);
        else this.onLibraryMember(site, state, site.name, 'call');
      }
    });
  }

  private onLibraryMember(site: CallSite, owner: State, name: string, use: Use): void {
    site.onLibrary = true;
    const state = owner.member(name, use);
    if (!state) return;
    const types = state.effects.call.length > 0 ? EMPTY : site.fn.language.library.typesRead(state);
    for (const type of types) this.library.use(site, type);
    if (types.length === 0) this.library.use(site, state);
  }

  /** A property access needs a site only when it runs an accessor or a model describes it. */
  readonly access = (identity: Identity, fn: Fn, value: Value): void => {
    if (identity.kind === 'library') this.accessLibrary(identity.state, fn, value);
    else if (identity.kind === 'class') this.hierarchy.whenKnown(this.accessClass, identity, fn, value);
    else if (identity.kind === 'instance') this.hierarchy.whenKnown(this.accessClass, identity.of, fn, value);
  };

  private accessLibrary(owner: State, fn: Fn, value: Value): void {
    const use = accessKind(fn.body, value);
    const state = owner.member(literalKey(fn.body, value) ?? '[]', use);
    if (state?.effects[use].length) this.library.use(accessSite(this.program, fn, value), state);
  }

  private readonly accessClass = (cls: Cls, fn: Fn, value: Value): void => {
    const key = literalKey(fn.body, value) ?? '[]';
    const accessors = this.hierarchy.accessors(cls, key, accessKind(fn.body, value));
    for (const accessor of accessors) this.bind(accessSite(this.program, fn, value), accessor, 'exact');
    if (accessors.length > 0) return;
    for (const base of this.hierarchy.libraryBases(cls)) this.accessLibrary(base.state, fn, value);
  };

  /** For a call on a value of which nothing is known: a method name that few classes have. */
  guess(site: CallSite): boolean {
    const owners = this.hierarchy.classesDeclaring(site.name);
    if (owners.length === 0 || owners.length > limits.methodsPerGuessedName) return false;
    const methods = owners
      .filter(({ scope }) => scope.language === site.fn.language && !scope.file.standing)
      .flatMap((cls) => this.hierarchy.methods(cls, site.name, countOf(site)))
      .filter((fn) => fn !== site.fn && fn.body.info.parameters.length >= Math.min(site.args.length, 1));
    for (const fn of methods) this.bind(site, fn, 'guessed');
    return methods.length > 0;
  }

  /** For a method chosen by a computed name, as in `getattr(commands, name)(…)`: any public one of the object. */
  guessComputed(site: CallSite): void {
    const classes = this.graph.at(site.receiver).flatMap((one) => (one.kind === 'instance' ? [one.of] : []));
    const methods = classes
      .flatMap((cls) => [...cls.methods].filter(([name]) => name !== CONSTRUCTOR && !/^[_#<]/.test(name)))
      .flatMap(([, named]) => named.filter((fn) => fn !== site.fn));
    if (methods.length <= limits.methodsPerComputedName) for (const fn of methods) this.bind(site, fn, 'guessed');
  }

  bind(site: CallSite, fn: Fn, dispatch: Dispatch): void {
    this.activations.join(site, fn);
    addTarget(site, fn, dispatch);
  }
}

/** Only the surest way that finds any target counts. */
function addTarget(site: CallSite, fn: Fn, dispatch: Dispatch): void {
  const lead = SURENESS.indexOf(dispatch) - (site.dispatch ? SURENESS.indexOf(site.dispatch) : -1);
  if (lead > 0) {
    site.dispatch = dispatch;
    site.targets = EMPTY;
  }
  if (lead >= 0 && !site.targets.includes(fn)) site.targets = plus(site.targets, fn);
}

export function countOf(site: CallSite): number | undefined {
  return site.args.some(({ spread }) => spread) ? undefined : site.args.length;
}
