// A helper that registers what it is passed, as in `add(path, handler)`, makes a route for each of its calls.
import type { Activation, Given, Identity } from '../resolve/entities.ts';
import type { Resolution } from '../resolve/resolution.ts';
import type { Registration } from './registrations.ts';

function passedFor(resolution: Resolution, { parent, key, index }: Given, activation: Activation): readonly Identity[] {
  const { program, members } = resolution;
  if (!parent) return program.graph.at(activation.inputs[index] as number);
  return passedFor(resolution, parent, activation)
    .flatMap((holder) => members.slotsOf(holder, key))
    .flatMap(({ node }) => program.graph.at(node));
}

/** Runs `add` once, or once for each call with that call's handler and constants. */
export function forEachCall(
  resolution: Resolution,
  registration: Registration,
  add: (one: Registration) => void,
): void {
  const { site, handlerNode, identities } = registration;
  const [given, other] = handlerNode === undefined ? [] : resolution.program.graph.heldAt(handlerNode);
  const calls = given?.kind === 'given' && !other && given.fn === site.fn ? site.fn.activations : [];
  const own = calls.map((activation) => passedFor(resolution, given as Given, activation));
  const found = new Set(own.flat());
  if (calls.length < 2 || !identities.every((identity) => found.has(identity))) add(registration);
  else
    calls.forEach((activation, at) => {
      resolution.constants.within(activation, () => add({ ...registration, identities: own[at] ?? [] }));
    });
}
