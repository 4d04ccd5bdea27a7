// What an object holds beyond its own slots, read off the solved graph without adding to it.
import { EMPTY } from '../ir/compact.ts';
import { Op } from '../ir/instructions.ts';
import { limits } from '../ir/limits.ts';
import { argumentsFor } from './arguments.ts';
import {
  type Activation,
  ANY_KEY,
  type Fn,
  type Invocation,
  type Node,
  type ObjectIdentity,
  type Slot,
} from './entities.ts';
import type { Program } from './program.ts';

/** Nothing for a function that takes no parameter or is too large to be worth a look at each call. */
export function activationOf(call: Invocation, fn: Fn): Activation | undefined {
  const isWorthwhile = fn.home === fn && fn.parameters.length > 0 && fn.body.size <= limits.copiedClosureSize;
  return isWorthwhile ? { fn, call, inputs: EMPTY, made: undefined } : undefined;
}

/** The instructions that a call passes for a parameter. Nothing if it passes a spread, or is not in the code. */
export function passedBy({ fn, call }: Activation, index: number): Node[] | undefined {
  const args = call.receiverIsArgument ? call.args.slice(1) : call.args;
  const passed = argumentsFor(args, fn.body.info.parameters, index);
  const isSpelled = call.fn.sites.get(call.node - call.fn.base) === call;
  return isSpelled && passed.every(({ spread }) => !spread) ? passed.map(({ node }) => node) : undefined;
}

/** The position of the parameter that an instruction of `activation`'s function is, if it is one. */
export function parameterAt({ fn: { base, body } }: Activation, node: Node): number | undefined {
  let value = node - base;
  if (value < 0 || value >= body.size) return undefined;
  while (body.op(value) === Op.Typed || body.op(value) === Op.Copy) value = body.a(value);
  return body.op(value) === Op.Parameter ? body.immediate(value) : undefined;
}

/** A slot of the original, as one call's copy has it: where the function stores a parameter, that call's argument. */
function asSeenBy(program: Program, copy: ObjectIdentity, activation: Activation, slot: Slot): Slot {
  const { fn } = activation;
  const rest = fn.body.info.parameters.findIndex(
    ({ rest }, index) => rest && slot.key === ANY_KEY && program.restOf(fn, index) === slot.holder,
  );
  const stores =
    (rest === -1 ? undefined : passedBy(activation, rest)) ??
    slot.stores.flatMap((node) => {
      const index = parameterAt(activation, node);
      const isWhole = index !== undefined && !fn.body.info.parameters[index]?.rest;
      return (isWhole && passedBy(activation, index)) || node;
    });
  // Only a slot that the code reads has been put in the call's own terms.
  return { ...slot, node: copy.slots?.get(slot.key)?.node ?? slot.node, stores };
}

function ownSlots(program: Program, object: ObjectIdentity, key: string | undefined): Slot[] {
  const { slots, origin } = object;
  const own = key === undefined ? [...(slots?.values() ?? [])] : [slots?.get(key) ?? []].flat();
  if (!origin) return own;
  const inherited = ownSlots(program, origin.of, key).map((slot) => asSeenBy(program, object, origin.activation, slot));
  return inherited.concat(own);
}

/** The slots of one key, or of all, in an object, in the original that it is a copy of and in what is spread into it. */
export function visibleSlots(program: Program, first: ObjectIdentity, key: string | undefined): Slot[] {
  const objects = new Set([first]);
  for (const { spread } of objects) {
    if (spread) for (const source of program.graph.at(spread.node)) if (source.kind === 'object') objects.add(source);
  }
  return [...objects].flatMap((object) => ownSlots(program, object, key));
}
