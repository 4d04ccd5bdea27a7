// The values of code that a request does not run: constants, imports, and the expressions that make middleware.
import { usersOf } from '../../checks/uses.ts';
import { NONE, Op, type Value } from '../../ir/instructions.ts';
import type { Cls, Fn, Node, Slot } from '../../resolve/entities.ts';
import { isDenial } from '../fields.ts';
import { lastOf, libraryName, spelling } from '../vocabulary.ts';
import type { Declared, Runner } from './frame.ts';
import { Frame } from './frame.ts';
import { valueMeant } from './identity.ts';
import { evaluate } from './instructions.ts';
import type { Place } from './outcomes.ts';
import { Is, UNKNOWN, type Val } from './values.ts';

const MAX_DEPTH = 24;
const FILLS = new Set([Op.Store, Op.Append, Op.Spread]);
const CALLS = new Set([Op.Call, Op.Invoke, Op.New]);
const CONSTANT_NAME = /^[A-Z]/;

export class DeclaredValues implements Declared {
  private readonly runner: Runner;
  private readonly frames = new Map<Fn, Frame>();
  private readonly names = new Map<Node, Val | string>();
  private depth = 0;

  constructor(runner: Runner) {
    this.runner = runner;
  }

  frameOf(fn: Fn): Frame {
    const frame = this.frames.get(fn) ?? new Frame(this.runner, fn);
    this.frames.set(fn, frame);
    return frame;
  }

  ofNode(node: Node): Val {
    if (node === NONE) return UNKNOWN;
    const fn = this.runner.context.resolution.program.functionOf(node);
    return this.at(fn, node - fn.base);
  }

  at(fn: Fn, value: Value): Val {
    const frame = this.frameOf(fn);
    const known = frame.values[value];
    if (known || this.depth >= MAX_DEPTH || value >= fn.body.size) return known ?? UNKNOWN;
    this.runner.context.resolution.program.budget.spend('access', 1);
    this.depth++;
    frame.values[value] = UNKNOWN;
    frame.values[value] = evaluate(frame, value);
    if (fn.body.op(value) === Op.Allocate) {
      for (const user of usersOf({ fn, value }))
        if (FILLS.has(fn.body.op(user)) && fn.body.a(user) === value) evaluate(frame, user);
    }
    frame.steps.length = 0;
    this.depth--;
    return frame.values[value] as Val;
  }

  /** A variable that the run did not set, an import, or another file's name. */
  named(frame: Frame, value: Value): Val {
    const { fn, vocabulary } = frame;
    const { resolution } = this.runner.context;
    const node = fn.base + value;
    let known = this.names.get(node);
    if (known === undefined) {
      const op = fn.body.op(value);
      const slots = op === Op.Module || op === Op.Class ? [] : resolution.constants.slotsRead(fn, value);
      const name = libraryName(resolution, fn, value);
      const isImported = slots.every(({ stores }) => !stores.some((store) => this.isCall(store)));
      known =
        isImported && vocabulary.knows(lastOf(name)) && vocabulary.meaningOf(name)
          ? name
          : this.held(node, slots, spelling(fn, value));
      this.names.set(node, known);
    }
    return typeof known === 'string' ? (valueMeant(frame, vocabulary.meaningOf(known)) ?? UNKNOWN) : known;
  }

  /** A member of a module, a class or a long-lived object. */
  member({ fn }: Frame, value: Value, owner: Val, key: string): Val {
    const node = fn.base + value;
    if (owner.cls && owner.flags & Is.self) return this.held(node, this.slotsOf(owner.cls, key), key);
    const known =
      this.names.get(node) ?? this.held(node, this.runner.context.resolution.constants.slotsRead(fn, value), key);
    this.names.set(node, known);
    return known as Val;
  }

  /** A function that is kept in a field. */
  method(fn: Fn, owner: Value, key: string): Val | undefined {
    const { program, members } = this.runner.context.resolution;
    const slots = program.graph.at(fn.base + owner).flatMap((identity) => members.slotsOf(identity, key));
    const val = this.held(NONE, slots, key);
    return val.code ? val : undefined;
  }

  /** A function with the variables that it captured, if one call is known to have made it. */
  closureOf(code: Fn): Val {
    const { fn, node } = code.copy?.call ?? {};
    const made = fn && node !== undefined && fn.sites.has(node - fn.base) ? this.at(fn, node - fn.base) : undefined;
    return made?.code?.body.info === code.body.info ? made : { ...UNKNOWN, truth: true, code };
  }

  /** The library's guards that a class extends. */
  rulesAbove(cls: Cls): (Val & Place)[] {
    return this.runner.context.resolution.hierarchy.lineage(cls).flatMap(({ scope, info }) =>
      info.supertypes.flatMap((value) => {
        const val = this.at(scope, value);
        return val.rule ? { ...val, fn: scope, span: scope.body.span(value) } : [];
      }),
    );
  }

  /** The nearest class's value for a field. */
  slotsOf(cls: Cls, key: string): Slot[] {
    for (const one of this.runner.context.resolution.hierarchy.lineage(cls)) {
      const slot = [one.slots?.get(key), one.instance.slots?.get(key)].find((each) => each?.stores.length);
      if (slot) return [slot];
    }
    return [];
  }

  private isCall(node: Node): boolean {
    const { body, base } = this.runner.context.resolution.program.functionOf(node);
    return CALLS.has(body.op(node - base));
  }

  /** Only a call that makes a function or a library's guard is worth running. */
  private isWorthRunning(node: Node): boolean {
    const { resolution } = this.runner.context;
    const { fn, vocabulary } = this.frameOf(resolution.program.functionOf(node));
    if (resolution.program.graph.at(node).some(({ kind }) => kind === 'function')) return true;
    const site = fn.sites.get(node - fn.base);
    if (site?.targets.length) return site.targets.every(({ body }) => body.info.blockCount === 1);
    const isCollection = /^(?:Set|set|frozenset|of|asList|freeze|compile|MustCompile|filter)$/.test(
      spelling(fn, node - fn.base),
    );
    return isCollection || vocabulary.meaningOf(libraryName(resolution, fn, node - fn.base)) !== undefined;
  }

  private held(node: Node, slots: readonly Slot[], name: string): Val {
    const { program } = this.runner.context.resolution;
    const stores = slots.flatMap((slot) => slot.stores);
    const [only] = stores.length === 1 ? stores : [];
    const label = CONSTANT_NAME.test(name) ? name : undefined;
    const flags = label && isDenial(name) ? Is.denial : 0;
    const [identity, second] = program.graph.at(node);
    const cls = !second && identity?.kind === 'class' ? identity : undefined;
    const own: Val = { ...UNKNOWN, flags, name: label, node, cls };
    if (only === undefined || cls || (this.isCall(only) && !this.isWorthRunning(only))) return own;
    const val = this.ofNode(only);
    // A switch, or an object of settings, may be set otherwise where the app runs.
    const isFixed =
      typeof val.known === 'boolean' || val.known === null || val.known === '' ? false : val.known !== undefined;
    if (isFixed) return { ...val, flags: val.flags | flags, name: label };
    return val.code || val.rule || val.items?.length || val.flags & (Is.request | Is.session) ? val : own;
  }
}
