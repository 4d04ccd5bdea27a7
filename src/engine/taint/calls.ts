// Decides what a call runs, using exact types where this path knows them, and value resolution otherwise.
import { CALL_OPERATOR, CONSTRUCTOR, NONE, Op } from '../ir/instructions.ts';
import { limits } from '../ir/limits.ts';
import { isPlainArgument } from '../resolve/arguments.ts';
import { countOf } from '../resolve/calls.ts';
import type { CallSite, Cls, Fn } from '../resolve/entities.ts';
import { withObject } from './apply.ts';
import { CallPlaces } from './call-places.ts';
import { closureOf, scopesOf } from './closures.ts';
import type { Frame } from './frame.ts';
import { invoke, type Operand, passThrough, positional } from './invoke.ts';
import { runModelledCall, runUnknownCall } from './library-call.ts';
import { frameKey } from './locations.ts';
import { leaveOpen } from './open-calls.ts';
import { reachDeclared } from './outbound.ts';
import { asNumber, isScalarType } from './scalars.ts';
import { Flag, treatment } from './treatment.ts';
import { CLEAN, join, joinAll, treat, type Val } from './values.ts';
import { reachWatched } from './watch.ts';

const GUESSED = treatment({ flags: Flag.guessedCall });

/** The arguments, with a spread list of known length written out. */
function operandsOf(frame: Frame, site: CallSite): Operand[] {
  const operands: Operand[] = [];
  for (const { node, keyword, spread } of site.args) {
    const value = frame.get(node - frame.fn.base);
    const elements = spread === 'positional' ? frame.memory.positions(value) : undefined;
    if (elements) for (const element of elements) operands.push(positional(element, NONE));
    else operands.push({ value, node, keyword, spread });
  }
  return operands;
}

/** The functions that run, when the values on this path say so exactly. */
function exactTargets(frame: Frame, site: CallSite, receiver: Val | undefined, callee: Val): Fn[] | undefined {
  const { hierarchy } = frame.context.resolution;
  const isMethod = receiver !== undefined && !callee.types?.length;
  const types = isMethod ? receiver.types : callee.types;
  if (!types?.length || site.name === CONSTRUCTOR) return undefined;
  const found = types.map((type) => {
    if (type.kind === 'instance')
      return hierarchy.methods(type.of, isMethod ? site.name : CALL_OPERATOR, countOf(site));
    return type.kind === 'function' && (!isMethod || frame.fn.language.traits.typesAreChecked) ? [type] : [];
  });
  if (found.some((functions) => functions.length === 0)) return undefined;
  // This call may have its own copy of a returned closure.
  return [...new Set(found.flat())].map(
    (fn) => site.targets.find((copy) => copy.copy && copy.body.info === fn.body.info) ?? fn,
  );
}

function construct(frame: Frame, site: CallSite, type: Cls | Fn, callee: Val, args: Operand[]): Val {
  const { hierarchy } = frame.context.resolution;
  const self = frame.newObject(site.node, type, type.kind === 'class' ? [type.instance] : undefined);
  const call = { node: site.node, span: site.span, self, closure: self };
  if (type.kind === 'function') {
    const returned = invoke(frame, type, { ...call, args, closure: callee });
    return returned.refs.length > 0 ? join(self, returned) : self;
  }
  for (const key of scopesOf(frame, type).map(frameKey)) frame.memory.store(self, key, frame.memory.load(callee, key));
  for (const initialiser of hierarchy.initialisers(type))
    invoke(frame, initialiser, { ...call, args: [], silent: true });
  const constructors = hierarchy.methods(type, CONSTRUCTOR, countOf(site));
  frame.alternatives(constructors, (fn) => invoke(frame, fn, { ...call, args }));
  if (constructors.length > 0) return self;
  if (site.effects.length > 0) {
    const made = runModelledCall(new CallPlaces(frame, site, undefined, args));
    frame.memory.spread(self, made);
    return self;
  }
  // A constructor that we cannot see keeps its arguments: named ones as fields.
  for (const { keyword, spread, value } of args) {
    if (keyword !== undefined) frame.memory.store(self, keyword, value);
    else frame.memory.underlay(self, spread === 'keywords' ? value : passThrough(frame, [value], site, type.info.name));
  }
  return self;
}

/** A call's values on the current path. */
interface Call {
  site: CallSite;
  op: Op;
  receiver: Val | undefined;
  /** The function value; for a method of an ordinary object, the field that holds it. */
  callee: Val;
  args: Operand[];
}

function readCall(frame: Frame, site: CallSite): Call {
  const { body, base } = frame.fn;
  const op = body.op(site.node - base);
  const receiver = site.receiver === NONE ? undefined : frame.get(site.receiver - base);
  let callee = CLEAN;
  if (op === Op.Call || op === Op.New || op === Op.Decorate) callee = frame.get(body.a(site.node - base));
  else if (op === Op.Invoke && receiver && site.effects.length === 0 && !site.targets[0]?.owner) {
    callee = frame.memory.load(receiver, site.name);
  }
  return { site, op, receiver, callee, args: operandsOf(frame, site) };
}

/** Narrows a call to exact targets, or notes what a caller could tell us that would. */
function narrow(frame: Frame, { site, op, receiver, callee }: Call): Fn[] | undefined {
  const isSuper = op === Op.Invoke && frame.fn.body.b(site.node - frame.fn.base) !== NONE;
  if (site.kind !== 'call' || isSuper) return undefined;
  const exact = exactTargets(frame, site, op === Op.Invoke ? receiver : undefined, callee);
  if (exact) return exact;
  const isOpen = site.targets.length > (site.dispatch === 'exact' ? 1 : 0);
  if (op !== Op.Invoke) frame.want(callee);
  else if (isOpen && receiver) frame.want(receiver);
  return undefined;
}

function runTarget(frame: Frame, { site, op, receiver, callee, args }: Call, fn: Fn, isGuess: boolean): Val {
  const self = (site.receiverIsArgument ? args[0]?.value : receiver) ?? CLEAN;
  const passed = site.receiverIsArgument ? args.slice(1) : args;
  // A method's captures are on its object, and so are those of a function that stands in for an interface.
  const standsIn = op === Op.Invoke && frame.fn.language.traits.typesAreChecked && !callee.types?.length;
  return invoke(frame, fn, {
    node: site.node,
    span: site.span,
    args: isGuess ? passed.map((argument) => ({ ...argument, value: treat(argument.value, GUESSED) })) : passed,
    self: fn.owner && !receiver ? callee : self,
    closure: fn.owner || standsIn ? self : closureOf(frame, site.node, fn, callee),
  });
}

function runForwarded(frame: Frame, call: Call, fn: Fn): Val | undefined {
  const { site, receiver = CLEAN } = call;
  const forwarder = site.forwarded?.get(fn);
  if (!forwarder) return undefined;
  const inner = joinAll(forwarder.keys.map((key) => frame.memory.load(receiver, key)));
  const result = runTarget(frame, { ...call, receiver: inner }, fn, false);
  return forwarder.returnsItself ? join(result, receiver) : result;
}

/** Whether a model says that a called value gives something of its own, as cheerio's `$` does. */
const passesItself = ({ effects }: CallSite): boolean =>
  effects.some(({ flows }) => flows?.some(({ from }) => from.some(({ root }) => root.kind === 'this')));

function dispatch(frame: Frame, call: Call): Val {
  const { site, op, receiver, callee, args } = call;
  const exact = narrow(frame, call);
  const targets = (exact ?? site.targets).filter((fn) => !fn.body.info.abstract);
  if (op === Op.Decorate && targets.length === 0) return args[0]?.value ?? CLEAN;
  const isPlainCall = op === Op.Call && !exact && site.effects.length === 0 && args.every(isPlainArgument);
  const open =
    isPlainCall &&
    leaveOpen(
      frame,
      callee,
      targets,
      args.map(({ value }) => value),
    );
  if (open) return open;

  const isGuess = !exact && site.dispatch === 'guessed';
  const options: (Fn | 'modelled' | 'unknown')[] = [...targets];
  if (!exact && site.effects.length > 0) options.push('modelled');
  else if (options.length === 0 || isGuess) options.push('unknown');
  const run = (option: (typeof options)[number]): Val => {
    if (typeof option !== 'string') return runForwarded(frame, call, option) ?? runTarget(frame, call, option, isGuess);
    const self = receiver ?? (option === 'modelled' && op === Op.Call && passesItself(site) ? callee : undefined);
    const places = new CallPlaces(frame, site, self, args);
    return option === 'modelled'
      ? runModelledCall(places)
      : runUnknownCall(places, op === Op.Call ? callee : undefined);
  };
  if (targets.length <= limits.fewTargets) return frame.alternatives(options, run);
  return joinAll([frame.anyOf(targets, run), ...options.slice(targets.length).map(run)]);
}

export function runCall(frame: Frame, site: CallSite): Val {
  const { body, base } = frame.fn;
  const { resolution } = frame.context;
  const call = readCall(frame, site);
  const { op, callee, args } = call;
  if (site.constructs) {
    const exact = site.constructs.filter((type) => callee.types?.includes(type));
    const types = exact.length > 0 ? exact : site.constructs;
    const make = (type: Cls | Fn): Val => construct(frame, site, type, closureOf(frame, site.node, type, callee), args);
    return types.length > limits.fewTargets ? frame.anyOf(types, make) : frame.alternatives(types, make);
  }
  if (op === Op.Call) {
    if (args.length === 0 && callee.refs[0]?.location.kind === 'parameter') frame.noteContinue();
    const isConversion = resolution.program.graph.at(base + body.a(site.node - base))[0]?.kind === 'class';
    if (isConversion && args[0]) return { ...args[0].value, types: undefined };
  }

  if (op === Op.Invoke) reachDeclared(frame, site);
  const result = dispatch(frame, call);
  if (frame.context.watched?.has(site))
    reachWatched(frame, site, [call.receiver, ...args.map(({ value }) => value), result]);
  const [declared] = site.targets;
  const isNumber = declared && isScalarType(resolution, declared.parent, declared.body.info.returnType);
  return isNumber ? asNumber(frame, result) : withObject(frame, site.node, result);
}
