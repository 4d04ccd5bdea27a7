// Runs one of the repo's functions on given arguments.
import type { ParameterInfo } from '../ir/file.ts';
import { CALL_OPERATOR, NONE, Op } from '../ir/instructions.ts';
import { limits } from '../ir/limits.ts';
import { argumentsFor, isPlainArgument, isPlainParameter, isPositional } from '../resolve/arguments.ts';
import { ANY_KEY, type Argument, type Fn, type Node } from '../resolve/entities.ts';
import { applySummary, type CallPoint, Substitution } from './apply.ts';
import { both } from './facts.ts';
import type { Frame } from './frame.ts';
import { TooManySteps } from './heap.ts';
import { factsAsserted, isNeverAwaited } from './indirect-guards.ts';
import { isFrameKey, type Location, RESULT } from './locations.ts';
import { leaveOpen } from './open-calls.ts';
import { type Inputs, SELF, type Summary } from './summary.ts';
import { Flag, treatment } from './treatment.ts';
import {
  CLEAN,
  fromRefs,
  isFresh,
  isObject,
  join,
  joinAll,
  NULL,
  type Ref,
  treat,
  treatRefs,
  type Val,
} from './values.ts';

/** An argument's value, and its node when it is an instruction's. */
export interface Operand extends Argument {
  value: Val;
}

export const positional = (value: Val, node: Node): Operand => ({ value, node, keyword: undefined, spread: undefined });

export const UNKNOWN_CALL = treatment({ flags: Flag.derived | Flag.partial | Flag.unknownCall });

const UNANALYSED = treatment({ flags: Flag.unanalysed });

export interface Invocation extends CallPoint {
  args: Operand[];
  self: Val;
  closure: Val;
}

function bind(frame: Frame, fn: Fn, { args, node, optional }: Invocation): Val[] {
  const { memory } = frame;
  const { parameters } = fn.body.info;
  if (args.every(isPlainArgument) && parameters.every(isPlainParameter))
    return parameters.map((_, index) => args[index]?.value ?? (optional ? CLEAN : NULL));
  return parameters.map((parameter: ParameterInfo, index) => {
    const given = argumentsFor(args, parameters, index);
    if (!parameter.rest) {
      if (given.length === 0) return optional ? CLEAN : NULL;
      return joinAll(
        given.map(({ value, spread }) =>
          spread ? memory.load(value, spread === 'keywords' ? parameter.name : ANY_KEY) : value,
        ),
      );
    }
    const collected = frame.newObject(node, parameter, undefined, parameter.rest !== 'keywords');
    for (const argument of given) {
      if (argument.spread) memory.spread(collected, argument.value);
      else if (isPositional(argument)) memory.append(collected, argument.value);
      else memory.store(collected, argument.keyword ?? ANY_KEY, argument.value);
    }
    return collected;
  });
}

/** Whatever goes in may come out. */
export function passThrough(frame: Frame, values: Val[], point: CallPoint, name: string): Val {
  const origins = frame.memory.deep(joinAll(values));
  return fromRefs(treatRefs(origins, UNKNOWN_CALL, frame.hop('through', point.span, name)));
}

/** Which of all the functions that callers pass this value may be. */
function chosen(frame: Frame, value: Val, node: Node, targets: readonly Fn[]): readonly Fn[] {
  if (value.types || (node !== NONE && value.refs.length > 0)) return functionsOf(frame, { value, node });
  const named = value.refs.map(({ location }) => location.identity);
  if (named.every((identity) => identity !== undefined)) return targets.filter((fn) => named.includes(fn));
  // An object that this code made, such as options where a function may stand, is not called.
  const isData = (ref: Ref): boolean =>
    isObject(ref) ? isFresh(ref) && !isClosure(frame, ref) : !(ref.treatment.flags & Flag.folded);
  return value.refs.every(isData) ? [] : targets;
}

const isClosure = ({ memory }: Frame, { location }: Ref): boolean =>
  [...(memory.heap.get(location)?.fields.keys() ?? [])].some(isFrameKey);

/** Open calls may lead to one another in circles. */
function isNewRun({ openRuns }: Frame, fn: Fn, args: Val[]): boolean {
  const known = openRuns?.get(fn);
  const joined = args.map((value, index) => join(known?.[index], fromRefs(value.refs)));
  openRuns?.set(fn, joined);
  return !known || joined.some((value, index) => value.refs.length > (known[index]?.refs.length ?? 0));
}

/** Runs the functions that the callee's summary leaves to its caller, and then applies that summary. */
export function runSummary(substitution: Substitution, summary: Summary, given: readonly Operand[]): Val {
  const { frame, point } = substitution;
  const isOutermost = summary.openCalls.size > 0 && !frame.openRuns;
  if (isOutermost) frame.openRuns = new Map();
  if (++frame.openDepth > limits.summariesAtOnce) throw new TooManySteps();
  for (const [location, { targets, args }] of summary.openCalls) {
    const value = substitution.location(location);
    const node = given.find((operand) => operand.value.refs === value.refs)?.node ?? NONE;
    const passed = args.map((argument) => substitution.value(argument));
    const functions = chosen(frame, value, node, targets);
    const result =
      leaveOpen(frame, value, functions, passed) ??
      callBack(
        frame,
        positional(value, node),
        passed,
        point,
        undefined,
        functions.filter((fn) => isNewRun(frame, fn, passed)),
      );
    substitution.define(location.child(RESULT) as Location, result ?? passThrough(frame, passed, point, ''));
  }
  frame.openDepth--;
  if (isOutermost) frame.openRuns = undefined;
  return applySummary(substitution, summary);
}

export function invoke(frame: Frame, fn: Fn, invocation: Invocation): Val {
  const { self, closure, args } = invocation;
  frame.memory.heap.meter.spend(limits.stepsPerCall);
  const inputs: Inputs = { parameters: bind(frame, fn, invocation), self, closure };
  const summary = frame.context.summaries.of(fn, inputs, frame.fn, !frame.heldWrites);
  if (!summary) {
    return treat(
      passThrough(frame, [self, ...args.map(({ value }) => value)], invocation, fn.body.info.name),
      UNANALYSED,
    );
  }
  for (const index of summary.wants) frame.want(index === SELF ? self : (inputs.parameters[index] ?? CLEAN));
  const { facts } = frame.memory;
  const result = runSummary(new Substitution(frame, fn, inputs, invocation), summary, args);
  if (invocation.optional || frame.heldWrites) return result;
  frame.memory.facts = both(frame.memory.facts, factsAsserted(frame, fn, summary, inputs));
  const checks = frame.memory.facts !== facts || result.ifTrue.length + result.ifFalse.length > 0;
  if (!fn.body.info.async || !checks || !isNeverAwaited(frame.fn.body, invocation.node - frame.fn.base)) return result;
  frame.memory.facts = facts;
  return fromRefs(result.refs);
}

/** The functions that an operand may be. */
export function functionsOf(frame: Frame, { value, node }: Pick<Operand, 'value' | 'node'>): Fn[] {
  const { program, hierarchy } = frame.context.resolution;
  const functions: Fn[] = [];
  for (const identity of value.types ?? program.graph.at(node))
    for (const fn of hierarchy.functionsOf(identity)) functions.push(fn);
  if (functions.length > 0) frame.want(value);
  if (value.types || functions.length <= limits.fewTargets || !program.graph.isJumble(node)) return functions;
  program.budget.cut('identitiesPerValue', frame.fn);
  return [];
}

/** Calls a function that was handed to a library. */
export function callBack(
  frame: Frame,
  callback: Operand,
  args: Val[],
  point: CallPoint,
  self?: Val,
  functions: readonly Fn[] = functionsOf(frame, callback),
): Val | undefined {
  const open = leaveOpen(frame, callback.value, functions, args);
  if (open) return open;
  if (functions.length === 0) return undefined;
  const run = (fn: Fn): Val => {
    // A method used as a value keeps its receiver, which the instruction that loaded it names.
    const load = callback.node - frame.fn.base;
    const isLoaded = fn.owner && callback.node !== NONE && frame.fn.body.op(load) === Op.Load;
    const receiver =
      fn.method?.name === CALL_OPERATOR ? callback.value : isLoaded ? frame.get(frame.fn.body.a(load)) : CLEAN;
    return invoke(frame, fn, {
      node: point.node,
      span: point.span,
      optional: true,
      args: Array.from(args, (value = CLEAN) => positional(value, NONE)),
      self: self ?? receiver,
      closure: fn.owner ? receiver : callback.value,
    });
  };
  return functions.length > limits.fewTargets ? frame.anyOf(functions, run) : joinAll(functions.map(run));
}
