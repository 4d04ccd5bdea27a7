// Applies the parts of a model that move identities: result types, callback parameters and value flows.
import { EMPTY, plus, withEntry } from '../ir/compact.ts';
import { NONE } from '../ir/instructions.ts';
import type { Effect, State } from '../models/library.ts';
import type { Flow, Path, Place, Step } from '../models/place.ts';
import type { CallbackSpec } from '../models/schema.ts';
import type { Activations } from './activations.ts';
import { argumentsAt, plainArgument } from './arguments.ts';
import {
  ANY_KEY,
  APPENDED,
  type CallSite,
  ELEMENT,
  type Fn,
  type Held,
  type Identity,
  type Invocation,
  type Node,
  PASSED,
} from './entities.ts';
import type { Graph } from './graph.ts';
import type { Hierarchy } from './hierarchy.ts';
import { makerOf, newContainer, newObject } from './identities.ts';
import type { Members } from './members.ts';
import type { Program } from './program.ts';

/** A model names no later parameter of a callback that it passes values to. */
const CALLBACK_ARGUMENTS = 4;

const isWrapper = (held: Held): boolean => held.kind === 'library' && Boolean(held.state.option('transparent'));

export function effectsOf(site: CallSite, state: State): Effect[] {
  if (site.kind === 'entry') return state.effects.override;
  return site.kind === 'read' || site.kind === 'write' ? state.effects[site.kind] : state.callEffects;
}

export class LibraryCalls {
  /** Effects whose conditions have not held so far. */
  conditional: { site: CallSite; effect: Effect }[] = [];
  private readonly program: Program;
  private readonly graph: Graph;
  private readonly hierarchy: Hierarchy;
  private readonly members: Members;
  private readonly temporaries = new Map<CallSite, Node>();
  private readonly filledResults = new Set<CallSite>();
  private readonly activations: Activations;
  /** The calls that a library makes of the functions at each place of a site. */
  private readonly callbacks = new Map<CallSite, readonly { holder: Node; call: Invocation }[]>();
  /** What the effect at hand has read, so that two flows through one place meet. */
  private reads = new Map<string, Node>();

  constructor(program: Program, hierarchy: Hierarchy, members: Members, activations: Activations) {
    this.activations = activations;
    this.hierarchy = hierarchy;
    this.program = program;
    this.graph = program.graph;
    this.members = members;
  }

  use(site: CallSite, state: State): void {
    if (site.states.includes(state)) return;
    site.states = plus(site.states, state);
    const effects = effectsOf(site, state);
    const constructs = site.kind === 'construct' || (site.kind === 'call' && site.fn.language.traits.callConstructs);
    if (constructs && state.isType && !state.effects.call.some(({ returns }) => returns)) {
      this.graph.add(site.node, this.program.library(state, site));
    }
    for (const effect of effects) this.offer(site, effect);
  }

  offer(site: CallSite, effect: Effect): void {
    if (!effect.when && !effect.unless) this.apply(site, effect);
    else if (effect.returns || effect.elements || effect.instanceOf || effect.callbacks || effect.flows) {
      this.conditional.push({ site, effect });
    }
  }

  apply(site: CallSite, { returns, elements, instanceOf, callbacks, flows }: Effect): void {
    const { graph, program } = this;
    const { library } = site.fn.language;
    if (this.reads.size > 0) this.reads = new Map();
    const returned = returns && library.find(returns);
    if (returns === 'this') graph.flow(site.receiver, site.node);
    else if (returned) graph.add(site.node, program.library(returned, site));
    const element = elements && library.find(elements);
    if (element) {
      this.fillResult(site);
      this.members.stores.store(site.node, ANY_KEY, program.holding(program.library(element)), false);
    }
    for (const type of instanceOf ? this.nodesAt(site, instanceOf) : []) {
      graph.watch(type, (identity) => {
        if (identity.kind === 'class') graph.add(site.node, identity.declared);
        if (identity.kind === 'library') graph.add(site.node, identity);
      });
    }
    for (const callback of callbacks ?? EMPTY) {
      for (const node of this.nodesAt(site, callback.at)) {
        this.watchFunctions(site, node, (fn) => this.seedCallback(site, fn, callback));
      }
    }
    for (const flow of flows ?? EMPTY) if (!flow.derived) this.move(site, flow);
  }

  private watchFunctions(site: CallSite, node: Node, found: (fn: Fn) => void): void {
    this.graph.watch(node, (identity) =>
      identity.kind === 'function' ? found(identity) : this.within(site, identity, found),
    );
  }

  /** Handlers may be callable objects, and may come in lists. */
  private within(site: CallSite, identity: Identity, found: (fn: Fn) => void): void {
    if (identity.kind === 'instance')
      this.hierarchy.whenKnown(() => this.hierarchy.functionsOf(identity).forEach(found));
    if (identity.kind !== 'object') return;
    this.graph.watch(this.members.member(identity, ANY_KEY, site.fn), (element) => {
      if (element.kind === 'function') found(element);
    });
  }

  private callbackAt(site: CallSite, holder: Node): Invocation {
    const calls = this.callbacks.get(site) ?? EMPTY;
    const known = calls.find((one) => one.holder === holder);
    if (known) return known.call;
    const node = this.graph.nodes(1 + CALLBACK_ARGUMENTS);
    const args = Array.from({ length: CALLBACK_ARGUMENTS }, (_, index) => plainArgument(node + 1 + index));
    const call = { fn: site.fn, node, args, receiverIsArgument: false, joined: EMPTY };
    this.callbacks.set(site, plus(calls, { holder, call }));
    this.activations.callAll(holder, call);
    this.graph.watch(holder, (identity) => this.within(site, identity, (fn) => this.activations.join(call, fn)));
    return call;
  }

  private seedCallback(site: CallSite, fn: Fn, callback: CallbackSpec): void {
    const { parameters } = fn.body.info;
    if (parameters.length === callback.notArity || (callback.arity ?? parameters.length) !== parameters.length) return;
    const { library } = site.fn.language;
    const self = callback.this && library.find(callback.this);
    if (self && fn.self !== NONE) this.graph.add(fn.self, this.program.library(self, site));
    const restAt = parameters.findIndex(({ rest }) => rest);
    callback.params.forEach((type, position) => {
      const state = library.find(type);
      const isRest = restAt !== -1 && position >= restAt;
      const node = fn.parameters[isRest ? restAt : position];
      if (!state || node === undefined) return;
      const identity = this.program.library(state, site);
      if (isRest) this.members.stores.store(node, ANY_KEY, this.program.holding(identity), false);
      else this.graph.add(node, identity);
      const spec = state.option('source');
      if (spec && position < parameters.length)
        fn.parameterSources = withEntry(fn.parameterSources, position, { spec, name: undefined });
    });
  }

  private fillResult(site: CallSite): void {
    if (this.filledResults.has(site)) return;
    this.filledResults.add(site);
    this.graph.add(site.node, newContainer(makerOf(site.fn)));
  }

  private rootNodes(site: CallSite, { root }: Path): Node[] {
    if (root.kind === 'this') return site.receiver === NONE ? [] : [site.receiver];
    if (root.kind === 'return') return [site.node];
    if (root.kind === 'target') {
      const { of, parameter } = site.target ?? {};
      if (of?.kind === 'function' && parameter !== undefined) return of.parameters.slice(parameter, parameter + 1);
      return of ? [this.program.holding(of)] : [];
    }
    if (root.kind !== 'temp') return argumentsAt(site.args, root).map(({ node }) => node);
    return [this.temporaries.get(site) ?? this.addTemporary(site)];
  }

  /** It may be handed to a callback as a function, and then collects what it is called with. */
  private addTemporary(site: CallSite): Node {
    const object = newObject(makerOf(site.fn));
    this.program.slot(object, PASSED);
    const node = this.program.holding(object);
    this.temporaries.set(site, node);
    return node;
  }

  private nodesAt(site: CallSite, place: Place): Node[] {
    const nodes: Node[] = [];
    for (const path of place) {
      for (const root of this.rootNodes(site, path))
        nodes.push(path.steps.reduce((node, step) => this.read(site, node, step), root));
    }
    return nodes;
  }

  private read(site: CallSite, from: Node, step: Step): Node {
    if (step.kind === 'result') return this.callbackAt(site, from).node;
    if (step.kind === 'accepted') return this.callbackAt(site, from).args[0]?.node ?? NONE;
    const name = `${from} ${step.kind === 'field' ? `.${step.name}` : step.kind === 'parameter' ? step.index : step.kind}`;
    const known = this.reads.get(name);
    if (known !== undefined) return known;
    const node = this.graph.nodes();
    this.reads.set(name, node);
    if (step.kind === 'field') this.members.load(from, step.name, node, site.fn);
    else if (step.kind === 'passed') this.members.load(from, PASSED, node, site.fn);
    else if (step.kind === 'element' || step.kind === 'keyed') this.members.load(from, ELEMENT, node, site.fn);
    else if (step.kind === 'parameter') {
      this.watchFunctions(site, from, (fn) => this.graph.flow(fn.parameters[step.index] ?? NONE, node));
    }
    return node;
  }

  private move(site: CallSite, { from, to }: Flow): void {
    const values = this.nodesAt(site, from);
    for (const { root, steps } of values.length > 0 ? to : []) {
      if (root.kind === 'return' && steps.length > 0) this.fillResult(site);
      for (const holder of this.nodesAt(site, [{ root, steps: steps.slice(0, -1) }])) {
        for (const value of values)
          this.write(site, holder, steps.at(-1), value, root.kind === 'return' || root.kind === 'target');
      }
    }
  }

  private write(site: CallSite, holder: Node, step: Step | undefined, value: Node, isOwnNode: boolean): void {
    const { stores } = this.members;
    if (!step) {
      if (isOwnNode) this.graph.flow(value, holder);
    } else if (step.kind === 'parameter') {
      const passed = this.callbackAt(site, holder).args[step.index];
      if (passed) this.graph.watchHeld(value, this.passToCallback, passed.node, value === site.receiver);
    } else if (step.kind === 'receiver')
      this.watchFunctions(site, holder, (fn) => this.graph.flowMerged(value, fn.self));
    else if (step.kind === 'spread') stores.spread(holder, value);
    else if (step.kind === 'field') stores.store(holder, step.name, value, false);
    else if (step.kind !== 'key') {
      const isAppended = step.kind === 'append' && !site.fn.language.traits.listsHaveKeys;
      stores.store(holder, isAppended ? APPENDED : ANY_KEY, value, false);
    }
  }

  /** A callback is given what a promise or stream stands for, and never the wrapper. */
  private readonly passToCallback = (held: Held, into: Node, mayBeWrapper: boolean): void => {
    if (held.kind === 'given' && mayBeWrapper) this.graph.watch(held.meaning, this.passToCallback, into, false);
    else if (!isWrapper(held)) this.graph.add(into, held);
  };
}
