// What a function does, in terms of its symbolic inputs.
import type { Span } from '../ir/file.ts';
import type { Effect } from '../models/library.ts';
import type { SinkContext, SinkSpec } from '../models/schema.ts';
import type { CallSite, Fn } from '../resolve/entities.ts';
import type { Facts } from './facts.ts';
import type { Contents } from './heap.ts';
import type { Location } from './locations.ts';
import type { Ref, Val } from './values.ts';

export interface Sink {
  spec: SinkSpec;
  effect: Effect;
  fn: Fn;
  span: Span;
  /** Absent for a handler's return value. */
  site: CallSite | undefined;
  /** A ref that is neutralised for any of these does not count. */
  mask: number;
  context: SinkContext | undefined;
}

/** All the sinks that one input of one function reaches (see bundles.ts). */
export interface Bundle {
  members: Hit<Target>[];
  /** What is spread into an object counts as the object's own. */
  takesSpread: boolean;
  /** Its members name their own origins, whatever reaches it. */
  isClosed: boolean;
  opened: Hit<Sink>[] | undefined;
}

export type Target = Sink | Bundle;

export interface Hit<Reached extends Target> {
  target: Reached;
  ref: Ref;
}

/** For each target, the origins that reach it. */
export type Hits = Map<Target, Ref[]>;

/** A call of a function that the caller passed. `targets` are those that any caller does. */
export interface OpenCall {
  targets: readonly Fn[];
  args: readonly Val[];
}

export interface Summary {
  /** Absent when the function never returns, or never throws. */
  returns: Val | undefined;
  throws: Val | undefined;
  /** The inputs that it writes to, and the new objects that outlive it. */
  heap: ReadonlyMap<Location, Readonly<Contents>>;
  hits: Hits;
  /** The origins that it leaves in cells of shared state, beyond the writes in `heap`. */
  left: ReadonlyMap<Location, readonly Ref[]>;
  /** By the callee. */
  openCalls: ReadonlyMap<Location, OpenCall>;
  /** What holds whenever it returns; and whenever it calls a parameter with no arguments, as middleware does. */
  factsOnReturn: Facts;
  factsOnContinue: Facts;
  /** The parameters whose constant or exact type would sharpen it; `SELF` for the receiver. */
  wants: ReadonlySet<number>;
  /** What it cost to compute. */
  steps: number;
}

export const SELF = -1;

export interface Inputs {
  parameters: Val[];
  self: Val;
  closure: Val;
}

export interface Summaries {
  /** The summary that best fits these inputs. Undefined when there is none, and the call is then unknown. */
  of(fn: Fn, inputs: Inputs, caller: Fn, maySpecialise: boolean): Summary | undefined;
}
