// The built-in behaviours that models name under `operation`.
import { foldOperation, isPattern, parseFormat } from '../ir/fold.ts';
import type { Constant } from '../ir/instructions.ts';
import type { OperationSpec } from '../models/schema.ts';
import { isPositional } from '../resolve/arguments.ts';
import { ANY_KEY } from '../resolve/entities.ts';
import { type CallPlaces, keyOf } from './call-places.ts';
import { possible } from './facts.ts';
import type { Frame } from './frame.ts';
import type { Operand } from './invoke.ts';
import { TEXT } from './locations.ts';
import { afterReplacing } from './patterns.ts';
import { runShape } from './schemas.ts';
import { CUT, TRIMMED } from './steps.ts';
import { concatenate } from './text.ts';
import type { Hop } from './trace.ts';
import { compose, Flag, STRUCTURE, treatment, UNTREATED } from './treatment.ts';
import { CLEAN, constantValue, fromRefs, isFresh, isObject, join, joinAll, treatRefs, type Val } from './values.ts';

const AS_TEXT = treatment({ encoded: STRUCTURE, flags: Flag.derived });
const AS_PART = treatment({ encoded: STRUCTURE, flags: Flag.derived | Flag.partial });

function format(frame: Frame, template: Val, operands: Operand[], hop: Hop): Val {
  const { memory } = frame;
  const given = operands.filter(isPositional).map(({ value }) => value);
  if (typeof template.constant !== 'string')
    return concatenate(frame, [template, ...operands.map(({ value }) => value)], hop);
  // One list or map may carry all the operands.
  const [packed] = given.length === 1 ? given : [];
  const values = (packed && memory.positions(packed)) ?? given;
  const parts = parseFormat(template.constant).map((slot) => {
    if (typeof slot === 'string') return constantValue(slot);
    if (slot.numeric) return CLEAN;
    if (typeof slot.operand === 'number') return values[slot.operand] ?? (packed || CLEAN);
    const named = operands.find(({ keyword }) => keyword === slot.operand);
    return named?.value ?? memory.load(joinAll(operands.map(({ value }) => value)), slot.operand);
  });
  return concatenate(frame, parts, hop);
}

function replace(frame: Frame, name: string, subject: Val, [target, replacement = CLEAN]: Val[], hop: Hop): Val {
  const given = target?.constant;
  const regex = name === 'replace_regex' && typeof given === 'string' ? { pattern: given, flags: '' } : given;
  const several = (target && frame.memory.positions(target)?.map(({ constant }) => constant)) ?? [regex];
  const effect = afterReplacing({
    sought: isPattern(regex) ? regex : several.filter((text) => typeof text === 'string'),
    inserted: replacement.text,
    isEverywhere: name !== 'replace_first' || (isPattern(regex) && regex.flags.includes('g')),
  });
  const kept = fromRefs(treatRefs(frame.memory.deep(subject), compose(AS_TEXT, effect), hop));
  return join(kept, fromRefs(treatRefs(frame.memory.deep(replacement), AS_TEXT, hop)));
}

const SEPARATOR = constantValue('/');

/** Never a constant, as the library may tidy the path. */
function joinPath(frame: Frame, parts: Val[], hop: Hop, mayRestart: boolean): Val {
  const separated = parts.flatMap((part, index) => (index === 0 ? [part] : [SEPARATOR, part]));
  const { refs, text } = concatenate(frame, separated, hop, mayRestart);
  return { ...CLEAN, refs, text };
}

function take(frame: Frame, collection: Val, key: string): Val {
  const { memory } = frame;
  const taken = memory.load(collection, key);
  const elements = memory.positions(collection);
  const isPosition = /^-?\d+$/.test(key);
  if (elements && isPosition) memory.refill(collection, elements.toSpliced(Number(key), 1));
  else if (key !== ANY_KEY && !isPosition) memory.store(collection, key, CLEAN);
  else if (key !== '-1') memory.forgetPositions(collection);
  return taken;
}

function append(frame: Frame, builder: Val, parts: Val[], hop: Hop): void {
  const { memory } = frame;
  const objects = fromRefs(builder.refs.filter(isObject));
  const isEmpty = objects.refs.every((ref) => {
    const contents = memory.heap.get(ref.location);
    return isFresh(ref) && contents !== undefined && !contents.base && !contents.fields.has(TEXT);
  });
  // Other methods may change a builder unseen, so its text is never taken as a constant.
  const text = concatenate(frame, isEmpty ? parts : [memory.load(objects, TEXT), ...parts], hop);
  memory.store(objects, TEXT, { ...CLEAN, refs: text.refs, text: text.text });
}

/** Gives the operation's result, if it has one. */
export function runOperation(places: CallPlaces, spec: OperationSpec): Val | undefined {
  const { name, of, with: others } = spec;
  const { frame, site } = places;
  if (name === 'shape') {
    runShape(places, spec);
    return undefined;
  }
  const isResult = of[0]?.root.kind === 'return';
  const subject = isResult ? places.returnedObject() : places.read(of);
  const operands = others.flatMap((place) => places.operands(place));
  const values = operands.map(({ value }) => value);
  const hop = frame.hop(
    name === 'concat' || name === 'append' || name === 'format' ? 'text' : 'through',
    site.span,
    site.name,
  );
  if (name === 'concat' || name === 'join_path') {
    const mayRestart = site.effects.some(({ tags }) => tags?.includes('rooted'));
    return (name === 'concat' ? concatenate : joinPath)(
      frame,
      subject ? [subject, ...values] : values,
      hop,
      mayRestart,
    );
  }
  if (!subject) return undefined;
  switch (name) {
    case 'append':
      append(frame, subject, values, hop);
      return undefined;
    case 'format':
      frame.want(subject);
      return format(frame, subject, operands, hop);
    case 'replace_first':
    case 'replace_all':
    case 'replace_regex':
      return replace(frame, name, subject, values, hop);
    case 'take_first':
    case 'take_last':
    case 'take_at':
      return take(
        frame,
        subject,
        name === 'take_first' ? '0' : values[0] && name === 'take_at' ? keyOf(frame, values[0]) : '-1',
      );
    case 'reorder':
      frame.memory.forgetPositions(subject);
      return undefined;
    case 'clear':
      frame.memory.refill(subject, []);
      return undefined;
  }
  const constants = values.map(({ constant }) => constant);
  const isKnown = subject.constant !== undefined && !constants.includes(undefined);
  const folded = isKnown ? foldOperation(name, subject.constant as Constant, constants as Constant[]) : undefined;
  if (folded !== undefined) return constantValue(folded);
  if (name === 'length') return { ...CLEAN, ifTrue: possible(subject.ifTrue), ifFalse: possible(subject.ifFalse) };
  const isPart = name === 'char_at' || name === 'substring';
  const keepsStart = !isPart || constants[0] === 0 || constants[0] === null;
  const start = name === 'trim' ? TRIMMED : keepsStart ? UNTREATED : CUT;
  return fromRefs(treatRefs(frame.memory.deep(subject), compose(isPart ? AS_PART : AS_TEXT, start), hop));
}
