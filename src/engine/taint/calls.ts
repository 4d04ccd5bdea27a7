// Decides what a call runs, using exact types where this path knows them, and value resolution otherwise.
import { CALL_OPERATOR, CONSTRUCTOR, NONE, Op } from '../ir/instructions.ts';
import { limits } from '../ir/limits.ts';
import { countOf } from '../resolve/calls.ts';
import type { CallSite, Cls, Fn } from '../resolve/entities.ts';
import { withObject } from './apply.ts';
import { CallPlaces } from './call-places.ts';
import { closureOf, scopesOf } from './closures.ts';
import type { Frame } from './frame.ts';
import { invoke, type Operand, passThrough, positional } from './invoke.ts';
import { runModelledCall, runUnknownCall } from './library-call.ts';
import { frameKey } from './locations.ts';
import { asNumber, isScalarType } from './scalars.ts';
import { Flag, treatment } from './treatment.ts';
import { CLEAN, join, treat, type Val } from './values.ts';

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
  // This call may have its own copy of a factory.
  return [...new Set(found.flat())].map(
    (fn) => site.targets.find((copy) => copy.clonedFor && copy.body.info === fn.body.info) ?? fn,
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

export function runCall(frame: Frame, site: CallSite): Val {
  const { body, base } = frame.fn;
  const value = site.node - base;
  const op = body.op(value);
  const receiver = site.receiver === NONE ? undefined : frame.get(site.receiver - base);
  if (op === Op.Call && site.args.length === 0 && frame.get(body.a(value)).refs[0]?.location.kind === 'parameter')
    frame.noteContinue();
  const isSuper = op === Op.Invoke && body.b(value) !== NONE;
  const isDirect = op === Op.Call || op === Op.New || op === Op.Decorate;
  const needsCallee = op === Op.Invoke && site.effects.length === 0 && !site.targets[0]?.owner;
  const callee = isDirect
    ? frame.get(body.a(value))
    : needsCallee && receiver
      ? frame.memory.load(receiver, site.name)
      : CLEAN;
  let args = operandsOf(frame, site);

  if (site.constructs) {
    const exact = site.constructs.filter((type) => callee.types?.includes(type));
    const types = exact.length > 0 ? exact : site.constructs.slice(0, limits.targetsPerCall);
    return frame.alternatives(types, (type) =>
      construct(frame, site, type, closureOf(frame, site.node, type, callee), args),
    );
  }

  const isConversion =
    op === Op.Call && frame.context.resolution.program.graph.at(base + body.a(value))[0]?.kind === 'class';
  if (isConversion && args[0]) return { ...args[0].value, types: undefined };

  const dispatches = !isSuper && (isDirect || op === Op.Invoke) && site.kind === 'call';
  const exact = dispatches ? exactTargets(frame, site, op === Op.Invoke ? receiver : undefined, callee) : undefined;
  if (dispatches && !exact && (site.targets.length !== 1 || isDirect || site.dispatch !== 'exact')) {
    if (isDirect || site.targets.length > 0) frame.want(isDirect ? callee : (receiver ?? CLEAN));
  }
  const targets = (exact ?? site.targets).filter((fn) => !fn.body.info.abstract);
  if (targets.length > limits.targetsPerCall) frame.context.limited.set(frame.fn, 'targetsPerCall');
  if (op === Op.Decorate && targets.length === 0) return frame.get(body.b(value));

  const places = new CallPlaces(frame, site, receiver, args);
  const isGuess = !exact && site.dispatch === 'guessed';
  let self = receiver ?? CLEAN;
  if (site.receiverIsArgument) [self, args] = [args[0]?.value ?? CLEAN, args.slice(1)];
  if (isGuess) args = args.map((argument) => ({ ...argument, value: treat(argument.value, GUESSED) }));

  const options: (Fn | 'modelled' | 'unknown')[] = targets.slice(0, limits.targetsPerCall);
  if (!exact && site.effects.length > 0) options.push('modelled');
  else if (options.length === 0 || isGuess || targets.length > limits.targetsPerCall) options.push('unknown');
  const result = frame.alternatives(options, (option) => {
    if (option === 'modelled') return runModelledCall(places);
    if (option === 'unknown') return runUnknownCall(places, op === Op.Call ? callee : undefined);
    const isFunctionalReceiver = op === Op.Invoke && frame.fn.language.traits.typesAreChecked && !callee.types?.length;
    const closure = option.owner || isFunctionalReceiver ? self : closureOf(frame, site.node, option, callee);
    return invoke(frame, option, {
      node: site.node,
      span: site.span,
      args,
      self: option.owner && !receiver ? callee : self,
      closure,
    });
  });
  const [declared] = site.targets;
  if (declared && isScalarType(frame.context.resolution, declared.parent, declared.body.info.returnType))
    return asNumber(frame, result);
  return withObject(frame, site.node, result);
}
