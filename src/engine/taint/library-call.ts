// Runs a call that leaves the repo: by its model's effects, or as an unknown call.
import { EMPTY, EMPTY_MAP } from '../ir/compact.ts';
import { CONSTRUCTOR, NONE } from '../ir/instructions.ts';
import type { Effect } from '../models/library.ts';
import type { Flow } from '../models/place.ts';
import type { GuardSpec, SourceSpec } from '../models/schema.ts';
import { type CallSite, PASSED } from '../resolve/entities.ts';
import { type CallPlaces, keyOf } from './call-places.ts';
import { isCanonical } from './canonical-paths.ts';
import { both, NEVER } from './facts.ts';
import type { Frame } from './frame.ts';
import { CHECKED, factsOn, type Outcome, rulesHeld, runGuard } from './guards.ts';
import { callBack, type Operand, passThrough, positional } from './invoke.ts';
import type { Location } from './locations.ts';
import { runOperation } from './operations.ts';
import { reachOutbound } from './outbound.ts';
import { runRender } from './render.ts';
import { treatmentOf } from './sanitisers.ts';
import { readSource } from './sources.ts';
import { compose, DERIVED, type Treatment, UNTREATED } from './treatment.ts';
import {
  CLEAN,
  constantValue,
  fromRefs,
  isFresh,
  join,
  joinAll,
  treat,
  treatRefs,
  type Val,
  withFacts,
} from './values.ts';

const saysWhatFlows = (effect: Effect): boolean =>
  Boolean(
    effect.flows || effect.source || effect.sink || effect.guard || effect.operation || effect.route || effect.mount,
  ) || Boolean(effect.writes || effect.outbound || effect.render);

/** A flow that reads what callbacks do runs after them. */
const isLate = ({ from }: Flow): boolean =>
  from.some(({ steps }) =>
    steps.some(({ kind }) => kind === 'result' || kind === 'accepted' || kind === 'passed' || kind === 'parameter'),
  );

function runFlow(places: CallPlaces, { from, to, derived }: Flow, ofResult: Treatment): void {
  const { frame, site } = places;
  // An error quotes the text that the call could not clean.
  const effect = to[0]?.root.kind === 'thrown' ? DERIVED : ofResult;
  for (const { value } of places.operands(from)) {
    const hop = derived || effect !== UNTREATED ? frame.hop('through', site.span, site.name) : undefined;
    places.write(to, derived ? fromRefs(treatRefs(frame.memory.deep(value), effect, hop)) : treat(value, effect, hop));
  }
}

function runSource(places: CallPlaces, spec: SourceSpec, effect: Treatment): void {
  const { frame, site } = places;
  const name = spec.name && places.read(spec.name);
  // Each read of a database is a new value; a request's parts stay the same, and so does one archive entry's name.
  const isOfEntry = spec.kind === 'archive' && places.receiver && site.args.length === 0;
  const own = isOfEntry ? `${site.receiver} ${site.name}` : String(site.node);
  const which = spec.kind === 'remote' || spec.kind === 'browser' ? site.name : own;
  const read = readSource(frame, { spec, which, name: name && keyOf(frame, name), fn: frame.fn, span: site.span });
  const input = treat(read, effect);
  if (spec.into) places.write(spec.into, input);
  else places.result = join(places.result, input);
}

function runGuards(places: CallPlaces, guards: GuardSpec[]): void {
  const { frame } = places;
  for (const guard of guards) {
    const value = guard.test === 'rules' ? CLEAN : places.read(guard.of);
    if (!value) continue;
    const operand = (guard.with && places.read(guard.with)) ?? CLEAN;
    const lacksSeparator = guard.test === 'prefix' && guard.with !== undefined && isCanonical(places, guard.with);
    const outcome = runGuard(frame, guard, value, operand, lacksSeparator);
    if (guard.passes === 'returns') frame.memory.facts = both(frame.memory.facts, outcome.ifPassed);
    else if (guard.by) {
      const result = places.returnedObject();
      for (const key of guard.by)
        frame.memory.store(result, key, withOutcome(frame.memory.load(result, key), outcome, guard));
    } else places.result = withOutcome(places.result ?? CLEAN, outcome, guard);
  }
}

function withOutcome(result: Val, { ifPassed, ifFailed, passed }: Outcome, { passes }: GuardSpec): Val {
  if (passes === 'index') {
    const known = result.meaning?.kind === 'index' ? result.meaning : { ifFound: [], ifMissing: [] };
    return {
      ...result,
      meaning: { kind: 'index', ifFound: both(known.ifFound, ifPassed), ifMissing: both(known.ifMissing, ifFailed) },
    };
  }
  if (passes === 'equal') return { ...result, meaning: { kind: 'common', ifEqual: ifPassed } };
  if (passed !== undefined && result.refs.length === 0) return constantValue(passed === (passes === 'truthy'));
  const [ifTrue, ifFalse] = passes === 'truthy' ? [ifPassed, ifFailed] : [ifFailed, ifPassed];
  return { ...result, ifTrue: both(result.ifTrue, ifTrue), ifFalse: both(result.ifFalse, ifFalse) };
}

function reachSinks(places: CallPlaces, effect: Effect): void {
  const { frame, site } = places;
  for (const spec of effect.sink ?? EMPTY) {
    const at = spec.at.filter(({ steps }) => steps.every(({ kind }) => kind !== 'result'));
    const sink = frame.context.sink(spec, effect, frame.fn, site.node, site.span, site);
    for (const { value } of places.operands(at)) frame.reach(sink, value);
  }
}

export function runModelledCall(places: CallPlaces): Val {
  const { frame, site, receiver, args } = places;
  const { effects } = site;
  const effect = treatmentOf(effects);
  const returnsReceiver = receiver && effects.some(({ returns }) => returns === 'this');
  if (site.kind === 'construct' && !(effect.cleared && !effect.encoded)) places.returnedObject();

  for (const one of effects) {
    reachSinks(places, one);
    reachOutbound(places, one);
    const result = one.operation && runOperation(places, one.operation);
    if (result) places.result = join(places.result, treat(result, effect));
    if (one.source) runSource(places, one.source, treatmentOf([one]));
  }
  if (!effects.some(saysWhatFlows)) {
    const given = [...(receiver && !returnsReceiver ? [receiver] : []), ...args].map(({ value }) => value);
    const origins = frame.memory.deep(joinAll(given));
    const passed = fromRefs(treatRefs(origins, compose(DERIVED, effect), frame.hop('through', site.span, site.name)));
    if (returnsReceiver) frame.memory.underlay(receiver.value, passed);
    places.result = join(places.result, passed);
  }
  if (returnsReceiver) places.result = join(places.result, treat(receiver.value, effect));
  for (const { flows } of effects) for (const flow of flows ?? EMPTY) if (!isLate(flow)) runFlow(places, flow, effect);
  // A route's handlers are run for each route, with its middleware, and not from here.
  if (!effects.some(({ route, mount }) => route || mount)) places.runCallbacks();
  for (const { flows } of effects) for (const flow of flows ?? EMPTY) if (isLate(flow)) runFlow(places, flow, effect);
  for (const one of effects) runRender(places, one);
  for (const { guard } of effects) if (guard) runGuards(places, guard);

  if (effects.some(({ rule }) => rule?.does === 'reports'))
    frame.memory.facts = both(frame.memory.facts, rulesHeld(frame));
  if (effects.some(({ exits }) => exits)) frame.isLive = false;
  const result = places.result ?? CLEAN;
  return effects.some(({ truthy }) => truthy) ? { ...result, ifFalse: NEVER } : result;
}

/** Code that we cannot see may fill in an object that it is given. */
function forgetConstants(frame: Frame, objects: Location[]): void {
  for (const location of objects) {
    for (const [key, { constant }] of frame.memory.heap.get(location)?.fields ?? EMPTY_MAP) {
      if (constant !== undefined && typeof constant !== 'object') frame.memory.storeAt(location, key, CLEAN, false);
    }
  }
}

/** Functions in an options object, such as `{ success() {} }`. */
function optionCallbacks(frame: Frame, objects: Location[]): Operand[] {
  const found: Operand[] = [];
  for (const location of objects) {
    frame.memory.heap.get(location)?.fields.forEach((field) => {
      if (field.types?.some(({ kind }) => kind === 'function')) found.push(positional(field, NONE));
    });
  }
  return found;
}

/** Whether the callee may be one that a model makes to collect what it is called with, as a promise's `resolve` is. */
function mayCollect({ context, fn: { body, base } }: Frame, { node }: CallSite): boolean {
  const callees = context.resolution.program.graph.at(base + body.a(node - base));
  return callees.some((callee) => callee.kind === 'object' && callee.slots?.has(PASSED));
}

export function runUnknownCall(places: CallPlaces, callee: Val | undefined): Val {
  const { frame, site, receiver, args } = places;
  const { memory } = frame;
  const given = args.map(({ value }) => value);
  const passed = passThrough(frame, receiver ? [receiver.value, ...given] : given, site, site.name);
  if (callee && given.length > 0 && mayCollect(frame, site)) memory.store(callee, PASSED, joinAll(given), true);

  const objects: Location[] = [];
  for (const { refs } of given) for (const ref of refs) if (isFresh(ref)) objects.push(ref.location);
  let result = passed;
  // The first parameter is often an error, so each of the first few may get the data.
  for (const callback of args.concat(optionCallbacks(frame, objects))) {
    const returned = callBack(frame, callback, [passed, passed, passed], site);
    if (returned) result = join(result, fromRefs(returned.refs));
  }
  forgetConstants(frame, objects);
  const isOwnObject = receiver?.value.refs.some(({ location }) => location.opaque) || site.name === CONSTRUCTOR;
  if (receiver && isOwnObject && given.length > 0) {
    const keeper =
      site.name === CONSTRUCTOR
        ? receiver.value
        : fromRefs(receiver.value.refs.filter(({ location }) => location.opaque));
    frame.memory.underlay(keeper, passThrough(frame, given, site, site.name));
  }
  if (site.kind === 'construct') places.returnedObject();

  if (places.result) result = join(result, places.result);
  // If the result is then tested, the test may be a check that we do not recognise.
  const checked = factsOn(
    frame,
    fromRefs(passed.refs.filter(({ location }) => location.kind !== 'global')),
    CHECKED,
  ).filter(({ only }) => !only);
  return withFacts(result, checked, checked);
}
