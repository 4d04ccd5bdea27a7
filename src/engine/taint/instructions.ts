// What each instruction does to values and memory.
import { HOLE, isPattern } from '../ir/fold.ts';
import { NONE, Op, Shape, type Value } from '../ir/instructions.ts';
import { EVERY_KIND } from '../models/kinds.ts';
import type { Effect } from '../models/library.ts';
import { isNamed } from '../resolve/constants.ts';
import { ANY_KEY, type Cls, type Fn, type Identity, type Slot } from '../resolve/entities.ts';
import { literalKey } from '../resolve/operands.ts';
import { keyOf, storeKeyed } from './call-places.ts';
import { runCall } from './calls.ts';
import { closureOver, variablesOf } from './closures.ts';
import type { Frame } from './frame.ts';
import { withoutInertGlobals } from './globals.ts';
import { callBack, passThrough, positional } from './invoke.ts';
import { KEYS } from './locations.ts';
import { operate } from './operators.ts';
import { asDeclaredField, asNumber, isScalarType } from './scalars.ts';
import { concatenate } from './text.ts';
import { neutralises, STRUCTURE, UNTREATED } from './treatment.ts';
import { CLEAN, constantValue, isFresh, joinAll, type Ref, treat, type Val, valueAt } from './values.ts';

const isNeverConstant = ({ kind }: Identity): boolean => kind === 'instance' || kind === 'class' || kind === 'function';

/** What value resolution knows of a variable or field that this function has not itself written. */
function withKnownConstant(frame: Frame, value: Value, loaded: Val): Val {
  const read = withoutInertGlobals(frame, loaded);
  if (read.constant !== undefined || read.text !== undefined) return read;
  if (!read.refs.every(({ location: { kind } }) => kind === 'global' || kind === 'this' || kind === 'closure'))
    return read;
  const { constants, program } = frame.context.resolution;
  if (program.graph.at(frame.fn.base + value).some(isNeverConstant)) return read;
  const fixed = constants.fixed(frame.fn.base + value);
  if (fixed !== undefined && fixed !== null) return constantValue(fixed);
  const [only, ...others] = constants.of(frame.fn.base + value).filter((known) => known !== null);
  if (only === undefined || others.length > 0 || isNamed(only)) return read;
  if (isPattern(only)) return constantValue(only);
  return typeof only === 'string' && only !== HOLE ? { ...read, text: only } : read;
}

/** A name or import: the shared variable that it links to, or the module or class that it is. */
function linked(frame: Frame, value: Value): Val {
  const { resolution, roots } = frame.context;
  const node = frame.fn.base + value;
  const slots = resolution.members.slotsLinkedTo(node);
  const holders = resolution.program.graph.at(node).filter(({ kind }) => kind === 'object' || kind === 'class');
  const found =
    slots.length > 0
      ? slots.map(({ holder, key }) => frame.memory.load(valueAt(roots.global(holder)), key))
      : holders.map((identity) => valueAt(roots.global(identity)));
  return withKnownConstant(frame, value, joinAll(found));
}

/** A property whose model only gives it a type is read like any other. */
function computesValue(effect: Effect): boolean {
  const { source, sink, flows, clears, encodes, decodes, sanitises, tags, operation, guard } = effect;
  return Boolean(source || sink || flows || clears || encodes || decodes || sanitises || tags || operation || guard);
}

function load(frame: Frame, value: Value): Val {
  const { body, base, sites } = frame.fn;
  const { resolution, roots } = frame.context;
  const site = sites.get(value);
  if (site && (site.effects.some(computesValue) || site.targets.length > 0)) return runCall(frame, site);
  const key = body.c(value) === NONE ? body.text(value) : keyOf(frame, frame.get(body.c(value)));
  const object = frame.get(body.a(value));
  if (typeof object.constant === 'string' && /^\d+$/.test(key))
    return constantValue(object.constant.charAt(Number(key)));
  // Static fields, and a package's variables, are the same objects by whatever way the code reaches them.
  const literal = literalKey(body, value);
  const shared: Slot[] = [];
  for (const owner of literal === undefined ? [] : resolution.program.graph.at(base + body.a(value))) {
    const { kind } = owner;
    if (
      kind !== 'class' &&
      kind !== 'namespace' &&
      kind !== 'instance' &&
      (kind !== 'library' || object.refs.length > 0)
    )
      continue;
    for (const slot of resolution.members.slotsOf(owner, literal as string))
      if (slot.holder.kind !== 'instance' && slot.stores.length > 0) shared.push(slot);
  }
  const statics = shared.map((slot) => frame.memory.load(valueAt(roots.global(slot.holder)), slot.key));
  const own = statics.length > 0 && object.refs.length === 0 ? [] : [frame.memory.load(object, key)];
  const read = withKnownConstant(frame, value, joinAll([...own, ...statics]));
  return asDeclaredField(frame, body.a(value), key, read);
}

function store(frame: Frame, value: Value): void {
  const { body, base, sites, language } = frame.fn;
  const { resolution, roots } = frame.context;
  const site = sites.get(value);
  if (site && (site.effects.length > 0 || site.targets.length > 0)) runCall(frame, site);
  if (site?.targets.length) return;
  let object = frame.get(body.a(value));
  let stored = frame.get(body.b(value));
  const key = body.text(value);
  if (!object.refs.every(isFresh)) stored = treat(stored, UNTREATED, frame.hop('stored', body.span(value), key));
  for (const identity of resolution.program.graph.at(base + body.a(value))) {
    if (identity.kind === 'class' && !language.traits.callConstructs) object = valueAt(roots.global(identity));
    if (identity.kind === 'namespace') {
      const [slot] = resolution.members.slotsOf(identity, key).filter(({ holder }) => holder !== identity);
      if (slot) object = valueAt(roots.global(slot.holder));
    }
    if (identity.kind !== 'library' && identity.kind !== 'external') continue;
    // A library's own object, such as a per-request context, keeps what is put on it.
    if (identity.slots?.has(key) && object.refs.length === 0) object = valueAt(roots.global(identity));
    // A function stored on a library's object, as in `socket.onmessage = …`, will be called.
    callBack(frame, positional(stored, NONE), [], { node: base + value, span: body.span(value) });
    const effects = identity.kind === 'library' ? identity.state.member(key, 'read')?.effects.read : undefined;
    for (const { source } of effects ?? []) {
      const input = source?.kind === 'remote' && roots.source(source, key);
      // Putting input back unprotected, as a body parser does, changes nothing.
      const isSame = (ref: Ref): boolean =>
        ref.location === input && !neutralises(ref.treatment, EVERY_KIND & ~STRUCTURE);
      if (input && !stored.refs.some(isSame)) frame.memory.store(valueAt(roots.input), input.key, stored);
    }
  }
  if (body.c(value) === NONE) frame.memory.store(object, key, stored);
  else storeKeyed(frame, object, frame.get(body.c(value)), stored);
}

function result(frame: Frame, call: Val, index: number): Val {
  const tuples = call.refs.filter(({ location }) => location.isResults);
  const others = call.refs.filter(({ location }) => !location.isResults);
  // A library call's later results, such as an error, say whether its test passed.
  const single =
    index === 0
      ? { ...call, refs: others }
      : {
          ...CLEAN,
          ifTrue: call.ifTrue.length ? call.ifTrue : CLEAN.ifTrue,
          ifFalse: call.ifFalse.length ? call.ifFalse : CLEAN.ifFalse,
        };
  if (tuples.length === 0) return single;
  const own = frame.memory.load({ ...call, refs: tuples }, String(index));
  return others.length === 0 ? own : joinAll([own, single]);
}

function copy(frame: Frame, value: Value, original: Val): Val {
  const isAggregate =
    original.refs.length > 0 && original.refs.every((ref) => isFresh(ref) && frame.memory.heap.get(ref.location));
  const isByHandle = original.types?.length && !frame.fn.language.traits.structuralInterfaces;
  if (!isAggregate || isByHandle || original.refs.some(({ location }) => location.opaque)) return original;
  const duplicate = frame.newObject(frame.fn.base + value, undefined, original.types && [...original.types], true);
  frame.memory.spread(duplicate, original);
  return duplicate;
}

const operandsOf = (frame: Frame, value: Value): Val[] =>
  frame.fn.body.list(value).map((operand) => frame.get(operand));

/** Phis, parameters and caught exceptions are the block loop's business. */
export function execute(frame: Frame, value: Value): Val {
  const { fn, memory } = frame;
  const { body } = fn;
  switch (body.op(value)) {
    case Op.Constant:
      return constantValue(body.constant(value));
    case Op.Module:
      return variablesOf(frame, 0);
    case Op.Import:
    case Op.Name:
      return linked(frame, value);
    case Op.ReadCell:
      return withKnownConstant(
        frame,
        value,
        memory.load(variablesOf(frame, body.cell(value).owner), body.cell(value).name),
      );
    case Op.WriteCell: {
      const { owner, name } = body.cell(value);
      const written = frame.get(body.a(value));
      const hop = owner === body.index ? undefined : frame.hop('stored', body.span(value), name.replace(/#\d+$/, ''));
      memory.store(variablesOf(frame, owner), name, treat(written, UNTREATED, hop));
      return CLEAN;
    }
    case Op.Load:
      return load(frame, value);
    case Op.Store:
      store(frame, value);
      return CLEAN;
    case Op.Element:
    case Op.Key:
      return memory.load(frame.get(body.a(value)), body.op(value) === Op.Key ? KEYS : ANY_KEY);
    case Op.Allocate: {
      const shape = body.immediate(value);
      // All of a function's returns share one list, or many would be folded and its error would mix with its value.
      const node = shape === Shape.Results ? fn.base : fn.base + value;
      const object = frame.newObject(node, shape, undefined, shape !== Shape.Object);
      for (const { location } of object.refs) location.isResults = shape === Shape.Results;
      return object;
    }
    case Op.Append:
      memory.append(frame.get(body.a(value)), frame.get(body.b(value)));
      return CLEAN;
    case Op.Spread:
      memory.spread(frame.get(body.a(value)), frame.get(body.b(value)));
      return CLEAN;
    case Op.Closure:
      return closureOver(frame, fn.base + value, fn.closures.get(body.immediate(value)) as Fn);
    case Op.Class:
      return closureOver(frame, fn.base + value, fn.classes.get(body.immediate(value)) as Cls);
    case Op.Call:
    case Op.Invoke:
    case Op.New:
    case Op.Decorate: {
      const site = fn.sites.get(value);
      return site ? runCall(frame, site) : CLEAN;
    }
    case Op.Concat:
      return concatenate(frame, operandsOf(frame, value), frame.hop('text', body.span(value)));
    case Op.Operator:
      return operate(frame, value);
    case Op.Typed: {
      const typed = frame.get(body.a(value));
      return isScalarType(frame.context.resolution, fn, body.b(value)) ? asNumber(frame, typed) : typed;
    }
    case Op.Result:
      return result(frame, frame.get(body.a(value)), body.immediate(value));
    case Op.Copy:
      return copy(frame, value, frame.get(body.a(value)));
    case Op.Either:
      return joinAll(operandsOf(frame, value));
    case Op.Unknown:
      return passThrough(frame, operandsOf(frame, value), { node: fn.base + value, span: body.span(value) }, '');
    default:
      return CLEAN;
  }
}
