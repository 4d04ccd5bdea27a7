// The constants that a value may be, found on demand by walking back through its definitions.
import { foldOperation, HOLE, isPattern, joinText, parseFormat } from '../ir/fold.ts';
import { type Constant, NONE, Op, Shape } from '../ir/instructions.ts';
import { limits } from '../ir/limits.ts';
import type { Place } from '../models/place.ts';
import type { OperationSpec } from '../models/schema.ts';
import { argumentsFor } from './arguments.ts';
import { type Activation, ANY_KEY, type CallSite, type Fn, type Identity, type Node, type Slot } from './entities.ts';
import { effectsOf } from './library-calls.ts';
import type { Members } from './members.ts';
import { literalKey } from './operands.ts';
import type { Places } from './places.ts';
import { ancestor, nodeOf, type Program } from './program.ts';
import { activationOf, parameterAt, passedBy } from './slot-views.ts';

/** A library's constant, known only by its last name. */
export interface Named {
  named: string;
}
/** In a string, `HOLE` marks an unknown part; `HOLE` alone is a wholly unknown value. */
export type Known = Constant | Named;

export const isNamed = (known: Known): known is Named =>
  typeof known === 'object' && known !== null && 'named' in known;
export const textOf = (known: Known): string => (typeof known === 'object' ? HOLE : String(known));
const isWhole = (known: Known): known is Constant =>
  !isNamed(known) && !(typeof known === 'string' && known.includes(HOLE));

const UNKNOWN: Known[] = [HOLE];

function bounded(alternatives: Known[]): Known[] {
  if (alternatives.length === 1) return alternatives;
  const distinct = [...new Set(alternatives)];
  if (distinct.length === 0) return UNKNOWN;
  return distinct.length > limits.constantsPerValue ? [...distinct.slice(0, limits.constantsPerValue), HOLE] : distinct;
}

function product(parts: Known[][]): Known[] {
  return parts.reduce<Known[]>(
    (starts, ends) => bounded(starts.flatMap((start) => ends.map((end) => joinText(textOf(start), textOf(end))))),
    [''],
  );
}

interface Inside {
  activation: Activation;
  known: Map<Node, Known[]>;
  outer: Inside | undefined;
  depth: number;
}

export class Constants {
  private readonly program: Program;
  private readonly members: Members;
  private readonly places: Places;
  private readonly known = new Map<Node, Known[]>();
  private readonly fixedValues = new Map<Node, Constant | undefined>();
  private depth = 0;
  /** The calls that are being looked into, innermost first, each with what is known of its function's values. */
  private inside: Inside | undefined;

  constructor(program: Program, members: Members, places: Places) {
    this.program = program;
    this.members = members;
    this.places = places;
  }

  /** Answers go stale while the graph still grows. */
  forget(): void {
    this.known.clear();
    this.members.forget();
  }

  /** Never empty. */
  of(node: Node): Known[] {
    const { inside } = this;
    const isInside = inside !== undefined && this.program.functionOf(node) === inside.activation.fn;
    const cache = isInside ? inside.known : this.known;
    const known = cache.get(node);
    if (known) return known;
    if (this.depth >= limits.constantDepth) return UNKNOWN;
    cache.set(node, UNKNOWN);
    this.depth++;
    if (!isInside) this.inside = undefined;
    const found = bounded(this.evaluate(node));
    this.inside = inside;
    this.depth--;
    cache.set(node, found);
    return found;
  }

  /** Runs `ask` with the parameters of the call's function standing for that call's arguments alone. */
  within<Answer>(activation: Activation, ask: () => Answer): Answer {
    const outer = this.inside;
    this.inside = { activation, known: new Map(), outer, depth: (outer?.depth ?? 0) + 1 };
    const answer = ask();
    this.inside = outer;
    return answer;
  }

  /** Empty when the place is absent from the call. */
  at(site: CallSite, place: Place): Known[] {
    const literals = place.flatMap(({ root }) => (root.kind === 'literal' ? [root.text] : []));
    const found = this.places.values(site, place).flatMap((node) => this.of(node));
    return found.length > 0 ? found : literals;
  }

  /** Like `at`, with each list replaced by its elements. */
  itemsAt(site: CallSite, place: Place): Known[] {
    const items = this.places.items(site, place).flatMap((node) => this.of(node));
    return items.length > 0 || this.places.values(site, place).length > 0 ? items : this.at(site, place);
  }

  private all(nodes: Node[]): Known[] {
    if (nodes.length === 1) return this.of(nodes[0] as Node);
    const found = nodes.slice(0, limits.constantsPerValue).flatMap((node) => this.of(node));
    return nodes.length > limits.constantsPerValue ? [...found, HOLE] : found;
  }

  private evaluate(node: Node): Known[] {
    const fn = this.program.functionOf(node);
    const { body } = fn;
    const value = node - fn.base;
    const operands = (): Node[] => body.list(value).map((operand) => fn.base + operand);
    const site = fn.sites.get(value);
    switch (body.op(value)) {
      case Op.Constant:
        return [body.constant(value)];
      case Op.Phi:
      case Op.Either:
        return this.all(operands());
      case Op.Typed:
      case Op.Copy:
        return this.of(nodeOf(fn, body.a(value)));
      case Op.Result:
        return body.immediate(value) === 0 ? this.of(nodeOf(fn, body.a(value))) : UNKNOWN;
      case Op.Concat:
        return product(operands().map((operand) => this.of(operand)));
      case Op.Operator:
        return this.operate(fn, value);
      case Op.Parameter:
        return this.passedTo(fn, body.immediate(value));
      case Op.Element:
        return this.all(
          this.identitiesOf(nodeOf(fn, body.a(value))).flatMap((list) =>
            list.kind === 'object' ? this.members.storesIn(list) : [],
          ),
        );
      case Op.ReadCell:
      case Op.Name:
      case Op.Import:
      case Op.Load:
        return this.stored(fn, value);
      default:
        return site ? this.returned(site) : UNKNOWN;
    }
  }

  private operate({ body, base }: Fn, value: number): Known[] {
    const left = this.of(base + body.a(value));
    if (body.text(value) === 'negate') return left.map((known) => (typeof known === 'number' ? -known : HOLE));
    if (body.text(value) === 'not') return left.map((known) => (typeof known === 'boolean' ? !known : HOLE));
    if (body.text(value) !== '+') return UNKNOWN;
    const right = this.of(base + body.b(value));
    return [...left, ...right].every((known) => typeof known === 'number') ? UNKNOWN : product([left, right]);
  }

  private passedTo(fn: Fn, index: number): Known[] {
    if (fn.parameterSources.has(index)) return UNKNOWN;
    const { inside } = this;
    if (inside?.activation.fn === fn) {
      const passed = passedBy(inside.activation, index);
      this.inside = inside.outer;
      const found = !passed ? UNKNOWN : passed.length === 0 ? [null] : this.all(passed);
      this.inside = inside;
      return found;
    }
    if (fn.callers.length > limits.constantsPerValue) return UNKNOWN;
    return fn.callers.flatMap((site) => {
      const passed = argumentsFor(site.args, fn.body.info.parameters, index);
      return passed.length === 0 ? [null] : passed.flatMap(({ node, spread }) => (spread ? UNKNOWN : this.of(node)));
    });
  }

  /** The slots that a variable read or a load sees. */
  slotsRead(fn: Fn, value: number): readonly Slot[] {
    const { body } = fn;
    const op = body.op(value);
    if (op === Op.ReadCell) {
      const { frame } = ancestor(fn, body.cell(value).owner);
      const { name } = body.cell(value);
      return frame.origin ? this.members.slotsOf(frame, name) : [this.program.slot(frame, name)];
    }
    if (op !== Op.Load) return this.members.slotsLinkedTo(fn.base + value);
    const key = literalKey(body, value);
    if (key === undefined) return [];
    const objects = this.identitiesOf(nodeOf(fn, body.a(value)));
    if (objects.length === 1) return this.slotsAt(objects[0] as Identity, key);
    return objects.flatMap((identity) => this.slotsAt(identity, key));
  }

  /** A list's elements share one slot, so a position is known only in a list of one. */
  private slotsAt(identity: Identity, key: string): Slot[] {
    const slots = this.members.slotsOf(identity, key);
    if (key !== '0' || identity.kind !== 'object' || identity.shape !== Shape.List) return slots;
    const elements = this.members.slotsOf(identity, ANY_KEY);
    return elements.flatMap(({ stores }) => stores).length === 1 ? slots.concat(elements) : slots;
  }

  /** Inside a call, a parameter is what that call passes. */
  identitiesOf(node: Node): readonly Identity[] {
    const { graph } = this.program;
    const activation = this.inside?.activation;
    const index = activation && parameterAt(activation, node);
    const isWhole = activation && index !== undefined && !activation.fn.body.info.parameters[index]?.rest;
    const passed = isWhole ? passedBy(activation, index) : undefined;
    return passed ? passed.flatMap((argument) => graph.at(argument)) : graph.at(node);
  }

  private targetsOf({ fn, node, targets }: CallSite): readonly Fn[] {
    if (!this.inside || targets.length < 2 || fn.body.op(node - fn.base) !== Op.Call) return targets;
    const passed = this.identitiesOf(nodeOf(fn, fn.body.a(node - fn.base)));
    return passed.length > 0 && passed.every((one) => one.kind === 'function') ? passed : targets;
  }

  private stored(fn: Fn, value: number): Known[] {
    const { body } = fn;
    const { graph } = this.program;
    // One identity stands for every object of a library's type. What another file stores is most likely in another.
    const near = ({ holder, stores }: Slot): readonly Node[] =>
      holder.kind === 'library' && !holder.site
        ? stores.filter((node) => this.program.functionOf(node).file === fn.file)
        : stores;
    const found = this.all(this.slotsRead(fn, value).flatMap(near));
    const isPartial =
      body.op(value) === Op.Load && graph.at(nodeOf(fn, body.a(value))).some(({ kind }) => kind === 'unknown');
    if (isPartial) return [...found, HOLE];
    if (found.some((known) => known !== HOLE) || fn.sites.get(value)?.states.length) return found;
    const isInput = fn.sites
      .get(body.a(value))
      ?.states.some(({ effects }) => effects.read.some(({ source }) => source));
    const owners = body.op(value) === Op.Load && !isInput ? graph.at(nodeOf(fn, body.a(value))) : [];
    const isNamedConstant =
      body.op(value) === Op.Name ||
      owners.some(({ kind }) => kind === 'library' || kind === 'external' || kind === 'class');
    return isNamedConstant && body.text(value) ? [{ named: body.text(value).replace(/^.*[.\\]/, '') }] : UNKNOWN;
  }

  private returned(site: CallSite): Known[] {
    const targets = this.targetsOf(site);
    const [only, second] = targets;
    const activation = only && !second && (this.inside?.depth ?? 0) < limits.givenDepth && activationOf(site, only);
    if (activation) return this.within(activation, () => this.all(activation.fn.returned as Node[]));
    if (only) return this.all(targets.flatMap((fn) => fn.returned));
    return site.states.flatMap((state) =>
      effectsOf(site, state).flatMap(({ operation, flows = [], returns }) => {
        if (operation) return this.operation(site, operation);
        const moved = flows.filter(
          ({ derived, to }) => !derived && to[0]?.root.kind === 'return' && !to[0].steps.length,
        );
        const itself = returns === 'this' && site.receiver !== NONE ? this.of(site.receiver) : [];
        return [...itself, ...moved.flatMap(({ from }) => this.at(site, from))];
      }),
    );
  }

  private operation(site: CallSite, { name, of, with: places }: OperationSpec): Known[] {
    const operands = places.flatMap((place) => this.places.values(site, place)).map((node) => this.of(node));
    const subjects = this.at(site, of);
    if (name === 'concat') return product([subjects.length > 0 ? subjects : [''], ...operands]);
    if (name === 'join_path') return product([subjects, ...operands.flatMap((operand) => [['/'], operand])]);
    return subjects.flatMap((subject) => {
      if (name === 'format' && typeof subject === 'string') {
        const slots = parseFormat(subject);
        return product(
          slots.map((slot) => (typeof slot === 'string' ? [slot] : (operands[Number(slot.operand)] ?? UNKNOWN))),
        );
      }
      const given = operands.map(([first = HOLE]) => (isWhole(first) ? first : null));
      return [(isWhole(subject) ? foldOperation(name, subject, given) : undefined) ?? HOLE];
    });
  }

  /**
   * The one value that a variable or static field has on every run. A field of an ordinary object never counts:
   * configuration, reflection or a request may change it unseen.
   */
  fixed(node: Node, depth = 0): Constant | undefined {
    if (this.fixedValues.has(node) || depth > limits.constantDepth) return this.fixedValues.get(node);
    const constant = this.evaluateFixed(node, depth + 1);
    this.fixedValues.set(node, constant);
    return constant;
  }

  private evaluateFixed(node: Node, depth: number): Constant | undefined {
    const fn = this.program.functionOf(node);
    const { body } = fn;
    const value = node - fn.base;
    const op = body.op(value);
    if (op === Op.Constant) return body.constant(value);
    if (op === Op.Typed || op === Op.Copy) return this.fixed(nodeOf(fn, body.a(value)), depth);
    if (op === Op.Concat || (op === Op.Operator && body.text(value) === '+')) {
      const operands = op === Op.Concat ? body.list(value) : [body.a(value), body.b(value)];
      const parts = operands.map((operand) => this.fixed(fn.base + operand, depth));
      return parts.every((part) => typeof part === 'string') ? parts.join('') : undefined;
    }
    if (op !== Op.ReadCell && op !== Op.Name && op !== Op.Import && op !== Op.Load) {
      const [only, ...others] = fn.sites.has(value) ? this.of(node) : UNKNOWN;
      return isPattern(only) && others.length === 0 ? only : undefined;
    }
    const owners = op === Op.Load ? this.program.graph.at(nodeOf(fn, body.a(value))) : [];
    const isStatic = owners.every(
      (owner) => owner.kind === 'class' || owner.kind === 'namespace' || (owner.kind === 'object' && owner.module),
    );
    const [only, ...others] = this.slotsRead(fn, value).flatMap(({ stores }) => stores);
    return isStatic && only !== undefined && others.length === 0 ? this.fixed(only, depth) : undefined;
  }
}
