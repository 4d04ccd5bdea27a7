// Matches calls to returns. An activation is one call of one function. It passes the arguments in, and puts the
// function's results in the caller's terms: a given becomes this call's argument, and an object or closure that the
// function made becomes this call's own copy.
import { EMPTY, plus } from '../ir/compact.ts';
import type { ParameterInfo } from '../ir/file.ts';
import { NONE, Op } from '../ir/instructions.ts';
import { limits } from '../ir/limits.ts';
import { argumentsFor, isPlainArgument, isPlainParameter, plainArgument } from './arguments.ts';
import { ClosureCopies } from './closure-copies.ts';
import {
  type Activation,
  ANY_KEY,
  type Duty,
  ELEMENT,
  type Fn,
  type Given,
  type Held,
  type Identity,
  type Invocation,
  type Node,
  type ObjectIdentity,
} from './entities.ts';
import { addChild, childOf, inboxOf, mayHaveChild, parameterGiven } from './givens.ts';
import type { Graph } from './graph.ts';
import { makerOf, newObject } from './identities.ts';
import type { Members } from './members.ts';
import type { Program } from './program.ts';
import type { TypeFilter } from './type-filter.ts';

const resultKey = (count: number): string => `\0result ${count}`;
const argumentKey = (index: number): string => `\0argument ${index}`;

export class Activations {
  private readonly program: Program;
  private readonly graph: Graph;
  private readonly members: Members;
  private readonly filter: TypeFilter;
  private readonly closures: ClosureCopies;

  constructor(program: Program, members: Members, filter: TypeFilter) {
    this.program = program;
    this.graph = program.graph;
    this.members = members;
    this.filter = filter;
    this.closures = new ClosureCopies(program, (frame, activation) => this.copyOf(frame, activation));
    program.translate = (from, into, activation) => this.translate(from, into, activation);
  }

  /** Joins a call to a function that it runs. */
  join(call: Invocation, fn: Fn): void {
    if (call.joined.includes(fn)) return;
    call.joined = plus(call.joined, fn);
    const inputs = this.inputsOf(call, fn);
    const gives = fn.method?.role !== 'constructor';
    if (fn.home !== fn || !fn.parent) {
      for (let index = 0; index < inputs.length; index++)
        this.filter.flowIn(inputs[index] as Node, this.entryOf(fn, index), fn, index);
      if (gives) this.graph.flow(fn.result, call.node);
      return;
    }
    const activation: Activation = { fn, call, inputs, made: undefined };
    fn.activations = plus(fn.activations, activation);
    for (let index = 0; index < inputs.length; index++) {
      const input = inputs[index] as Node;
      if (input !== NONE && !isText(call.fn, input))
        this.filter.pass(input, parameterGiven(this.graph, fn, index, this.entryOf(fn, index)));
    }
    if (gives) this.translate(fn.result, call.node, activation);
    for (const duty of fn.duties) this.perform(duty, activation);
  }

  /** Where a parameter's value enters the function. A rest parameter's goes into its list. */
  private entryOf(fn: Fn, index: number): Node {
    const isRest = fn.body.info.parameters[index]?.rest;
    return isRest ? this.program.slot(this.program.restOf(fn, index), ANY_KEY).node : (fn.parameters[index] as Node);
  }

  private inputsOf({ args: all, receiverIsArgument, fn: caller }: Invocation, fn: Fn): readonly Node[] {
    const { parameters } = fn.body.info;
    if (parameters.length === 0) return EMPTY;
    const args = receiverIsArgument ? all.slice(1) : all;
    if (args.every(isPlainArgument) && parameters.every(isPlainParameter))
      return parameters.map((_, index) => args[index]?.node ?? NONE);
    return parameters.map(({ name, rest }: ParameterInfo, index) => {
      const passed = argumentsFor(args, parameters, index);
      if (!rest && passed.length <= 1 && !passed[0]?.spread) return passed[0]?.node ?? NONE;
      const input = this.graph.nodes();
      const list = rest && this.program.restOf(fn, index);
      for (const { node, keyword, spread } of passed) {
        if (list && spread === 'keywords') this.members.stores.spread(fn.parameters[index] as Node, node);
        else if (spread) this.members.load(node, spread === 'keywords' ? name : ELEMENT, input, fn);
        else if (list && keyword !== undefined) this.members.stores.storeOn(list, keyword, node, true);
        else this.graph.flow(node, input);
        if (list && !spread && keyword === undefined && isInstruction(caller, node)) {
          const slot = this.program.slot(list, ANY_KEY);
          slot.stores = plus(slot.stores, node);
        }
      }
      return input;
    });
  }

  /** Calls whatever functions a node holds. */
  callAll(callee: Node, call: Invocation): void {
    this.graph.watchHeld(callee, this.callHeld, call, undefined);
  }

  private readonly callHeld = (held: Held, call: Invocation): void => {
    if (held.kind === 'function') this.join(call, held);
    else if (held.kind === 'given') this.graph.watch(held.meaning, this.callPassed, call, held);
  };

  /** A function that the caller passed is run by each caller for itself, so that it meets only that one's values. */
  readonly callPassed = (passed: Identity, call: Invocation, given: Given): void => {
    if (passed.kind !== 'function' || call.joined.includes(given)) return;
    const key = resultKey(call.args.length);
    if (!call.args.every(isPlainArgument) || !mayHaveChild(given, key)) {
      this.join(call, passed);
      return;
    }
    call.joined = plus(call.joined, given);
    let result = childOf(given, key);
    if (!result) {
      result = addChild(this.graph, given, key);
      this.program.newDuties.push({ kind: 'call', given, count: call.args.length, result });
    }
    this.graph.flow(result.node, call.node);
    call.args.forEach(({ node }, index) => {
      this.members.stores.storeOn(inboxOf(given), argumentKey(index), node, false);
    });
  };

  /** Has every call so far do what its function has newly been found to do, and says whether there was anything. */
  update(): boolean {
    const duties = this.program.newDuties.splice(0);
    for (const duty of duties) {
      const { fn } = duty.given;
      fn.duties = plus(fn.duties, duty);
      for (const activation of fn.activations) this.perform(duty, activation);
    }
    return duties.length > 0;
  }

  private perform(duty: Duty, activation: Activation): void {
    this.program.budget.spend('resolve', 1);
    const actual = this.actual(duty.given, activation);
    if (actual === NONE) return;
    if (duty.kind === 'store') {
      this.members.stores.store(actual, duty.slot.key, this.translated(duty.slot.node, activation), false);
      return;
    }
    const args = Array.from({ length: duty.count }, (_, index) => {
      const { node } = this.program.slot(inboxOf(duty.given), argumentKey(index));
      return plainArgument(this.translated(node, activation));
    });
    const node = this.actual(duty.result, activation);
    this.graph.flow(node, duty.result.meaning);
    const call = { fn: activation.call.fn, node, args, receiverIsArgument: false, joined: EMPTY };
    call.fn.delegated = plus(call.fn.delegated, call);
    this.callAll(actual, call);
  }

  /** The node for what one call passes for a given. */
  private actual(given: Given, activation: Activation): Node {
    const { parent, key, index, fn } = given;
    const passed = parent ? this.actual(parent, activation) : (activation.inputs[index] ?? NONE);
    if (passed === NONE || (!parent && !this.filter.narrows(fn, index))) return passed;
    activation.made ??= new Map();
    let node = activation.made.get(given) as Node | undefined;
    if (node === undefined) {
      node = this.graph.nodes();
      activation.made.set(given, node);
      if (!parent) this.filter.flowIn(passed, node, fn, index);
      else if (!key.startsWith('\0result')) this.members.load(passed, key, node, fn);
    }
    return node;
  }

  private translated(from: Node, activation: Activation): Node {
    const into = this.graph.nodes();
    this.translate(from, into, activation);
    return into;
  }

  private translate(from: Node, into: Node, activation: Activation): void {
    this.graph.watchHeld(from, this.carry, activation, into);
  }

  private readonly carry = (held: Held, activation: Activation, into: Node): void => {
    const { graph } = this;
    const { fn } = activation;
    if (held.kind === 'given' && held.fn === fn) graph.flow(this.actual(held, activation), into);
    else if (held.kind === 'object' && held.maker === fn && copyDepth(held) < limits.copyDepth)
      graph.add(into, this.copyOf(held, activation));
    else if (held.kind === 'function' && held.parent?.frame.maker === fn)
      graph.add(into, this.closures.copyFor(held, activation, into === activation.call.node));
    else graph.add(into, held);
  };

  /** A copy's slots are filled from the original's as they are read. */
  private copyOf(object: ObjectIdentity, activation: Activation): ObjectIdentity {
    activation.made ??= new Map();
    let copy = activation.made.get(object) as ObjectIdentity | undefined;
    if (!copy) {
      copy = newObject(makerOf(activation.call.fn), object.shape, object.isContainer);
      copy.origin = { of: object, activation, stored: EMPTY };
      copy.isShared = object.isShared;
      activation.made.set(object, copy);
      object.copies = plus(object.copies, copy);
      if (object.spread) this.program.slot(copy, object.spread.key);
    }
    return copy;
  }
}

function copyDepth(object: ObjectIdentity): number {
  let depth = 0;
  for (let { origin } = object; origin; origin = origin.of.origin) depth++;
  return depth;
}

const isInstruction = ({ base, body }: Fn, node: Node): boolean => node >= base && node < base + body.size;

function isText(fn: Fn, node: Node): boolean {
  const op = isInstruction(fn, node) ? fn.body.op(node - fn.base) : undefined;
  return op === Op.Constant || op === Op.Concat || op === Op.Operator;
}
