// One run of one function: its values, and what it has been seen to do.

import type { Context } from '../../checks/context.ts';
import type { Span } from '../../ir/file.ts';
import { NONE, Op, type Value } from '../../ir/instructions.ts';
import { limits } from '../../ir/limits.ts';
import type { CallSite, Cls, Fn, Node, Slot } from '../../resolve/entities.ts';
import type { Route } from '../../routes/route.ts';
import { type Vocabulary, vocabularyOf } from '../vocabulary.ts';
import type { Outcome, Place } from './outcomes.ts';
import type { Persona } from './values.ts';
import { type Scope, UNKNOWN, type Val } from './values.ts';

export interface Query {
  kind: 'query';
  action: 'reads' | 'adds' | 'changes';
  record: string;
  ids: readonly string[];
  isByCaller: boolean;
  site: CallSite;
  /** The outermost call on the way to it. */
  call: CallSite;
}

export type Event =
  | Query
  /** These ids, or records that they picked, are compared with each other or with the caller. */
  | ({ kind: 'test'; ids: readonly string[]; isByCaller: boolean; isPermission?: boolean } & Place)
  /** The request gives the value of a field that says what an account may do. */
  | ({ kind: 'grant'; field: string } & Place);

export interface Summary {
  outcome: Outcome;
  events: readonly Event[];
  usesCaller: boolean;
  /** It holds for one route only. */
  usesRoute: boolean;
  /** It reads a password or a token, or starts a session. */
  signsIn: boolean;
  /** It looked on the request for something that no middleware is yet known to leave there. */
  misses: boolean;
  /** A limit left some of it out. */
  isCut: boolean;
}

/** What all personas' runs share. */
export interface Shared {
  context: Context;
  handlers: ReadonlySet<Fn>;
  /** The keys under which middleware leaves the caller, or input, for what follows it. */
  carried: Map<string, Val>;
}

export interface Call {
  args: readonly Val[];
  self?: Val | undefined;
  scope?: Scope | undefined;
  /** The framework makes this call. */
  isEntry?: boolean;
}

/** The values of code that a request does not run. */
export interface Declared {
  frameOf(fn: Fn): Frame;
  at(fn: Fn, value: Value): Val;
  ofNode(node: Node): Val;
  named(frame: Frame, value: Value): Val;
  member(frame: Frame, value: Value, owner: Val, key: string): Val;
  method(fn: Fn, owner: Value, key: string): Val | undefined;
  closureOf(code: Fn): Val;
  rulesAbove(cls: Cls): (Val & Place)[];
  slotsOf(cls: Cls, key: string): Slot[];
}

export interface Runner {
  readonly context: Context;
  readonly shared: Shared;
  readonly persona: Persona;
  readonly declared: Declared;
  /** The route at hand, and what its annotations say, by key. */
  route: Route | undefined;
  metadata: ReadonlyMap<string, Val>;
  /** The keys that middleware has asked for. */
  readonly metadataRead: Set<string>;
  inMiddleware: boolean;
  /** The caller's identity, which a visitor lacks. */
  identity(flags?: number): Val;
  run(fn: Fn, call: Call): Summary;
}

export class Frame implements Omit<Summary, 'outcome' | 'events'> {
  readonly runner: Runner;
  readonly fn: Fn;
  readonly vocabulary: Vocabulary;
  readonly values: (Val | undefined)[] = [];
  readonly events = new Map<string, Event>();
  /** Absent for code that is not run, whose values are worked out one at a time. */
  scope: Scope | undefined;
  args: readonly Val[] = [];
  self: Val = UNKNOWN;
  usesCaller = false;
  usesRoute = false;
  signsIn = false;
  misses = false;
  isCut = false;
  /** The block at hand, and what its calls have come to. */
  block = 0;
  steps: Outcome[] = [];

  constructor(runner: Runner, fn: Fn) {
    this.runner = runner;
    this.fn = fn;
    this.vocabulary = vocabularyOf(fn);
  }

  get(value: Value): Val {
    if (value === NONE) return UNKNOWN;
    return this.values[value] ?? (this.scope ? UNKNOWN : this.runner.declared.at(this.fn, value));
  }

  /** Replaces what a value is known to be, under its other names too. */
  set(value: Value, val: Val): void {
    const { body } = this.fn;
    for (let at = value; at !== NONE; at = body.a(at)) {
      this.values[at] = val;
      if (body.op(at) === Op.ReadCell) this.scopeOf(at)?.cells.set(body.cell(at).name, val);
      if (body.op(at) !== Op.Typed && body.op(at) !== Op.Copy) break;
    }
  }

  /** The scope that holds the variable which an instruction names, if this run has it. */
  scopeOf(value: Value): Scope | undefined {
    const { owner } = this.fn.body.cell(value);
    let { scope } = this;
    while (scope && scope.owner.body.index !== owner) scope = scope.outer;
    return scope;
  }

  placeOf(value: Value): Place {
    return { fn: this.fn, span: this.fn.body.span(value) };
  }

  source({ start, end }: Span, limit: number): string {
    return this.runner.context.textOf(this.fn.file.path).slice(start, Math.min(end, start + limit));
  }

  note(event: Event): void {
    const key =
      event.kind === 'grant'
        ? event.field
        : `${event.kind === 'query' && event.action + event.record} ${event.ids} ${event.isByCaller}`;
    if (this.events.has(key)) return;
    if (this.events.size < limits.accessEvents) this.events.set(key, event);
    else this.isCut = true;
  }

  /** Takes on what a callee did. */
  absorb(summary: Summary, adapt: (event: Event) => Event = (event) => event): void {
    this.usesCaller ||= summary.usesCaller;
    this.usesRoute ||= summary.usesRoute;
    this.signsIn ||= summary.signsIn;
    this.misses ||= summary.misses;
    this.isCut ||= summary.isCut;
    for (const event of summary.events) this.note(adapt(event));
  }

  summary(outcome: Outcome): Summary {
    const { usesCaller, usesRoute, signsIn, misses, isCut } = this;
    return { outcome, events: [...this.events.values()], usesCaller, usesRoute, signsIn, misses, isCut };
  }
}
