// What each instruction gives.

import { Op, Shape, type Value } from '../../ir/instructions.ts';
import type { Fn } from '../../resolve/entities.ts';
import { literalKey } from '../../resolve/operands.ts';
import { isAnonymous, isDenial, isPrivilege, isVisitorsEntry } from '../fields.ts';
import { spelling } from '../vocabulary.ts';
import { call } from './calls.ts';
import { compare, type Relation } from './comparisons.ts';
import type { Frame } from './frame.ts';
import { carried, carry, holds, input, isRequest, meaningOfMember, negated, signIn, valueMeant } from './identity.ts';
import { elementOf, enrich, fieldOf } from './objects.ts';
import { noteGrant } from './queries.ts';
import { literal } from './replies.ts';
import {
  constant,
  decided,
  has,
  Is,
  isAbsent,
  join,
  joinAll,
  madeOf,
  NOTHING,
  textIn,
  UNKNOWN,
  type Val,
} from './values.ts';

const MAX_ENTRIES = 64;
const EMPTY_FIELDS: ReadonlyMap<string, Val> = new Map();
const RELATIONS: Record<string, [Relation, boolean]> = {
  '==': ['equals', true],
  '!=': ['equals', false],
  '>': ['above', true],
  '<=': ['above', false],
  '<': ['below', true],
  '>=': ['below', false],
};

function load(frame: Frame, value: Value): Val {
  const { body, sites } = frame.fn;
  const from = body.a(value);
  const owner = frame.get(from);
  const index = frame.get(body.c(value));
  const key = literalKey(body, value) ?? textIn(index);
  if (key === undefined && isAbsent(index)) return index;
  if (key !== undefined && !owner.fields?.has(key)) {
    const meant = valueMeant(frame, meaningOfMember(frame, from, key, value));
    if (meant) return meant;
    const source = sites.get(value)?.effects.find((effect) => effect.source?.kind === 'remote')?.source;
    if (source && !owner.part) return input(frame, source.in, source.name ? key : undefined);
    const left = has(owner, Is.self) || isRequest(frame, from) ? carried(frame, key) : undefined;
    if (left) return left;
  }
  if (owner.node !== undefined || has(owner, Is.self)) {
    if (key !== undefined) return frame.runner.declared.member(frame, value, owner, key);
  }
  const field = fieldOf(frame, owner, key);
  if (index.flags === 0 || key !== undefined) return field;
  if (has(owner, Is.caller) !== has(index, Is.caller)) compare(frame, value, 'holds', owner, index);
  const made = madeOf([field, index]);
  return { ...made, flags: made.flags & ~Is.credential };
}

function store(frame: Frame, value: Value): void {
  const { body } = frame.fn;
  const holder = body.a(value);
  const [owner, stored] = [frame.get(holder), frame.get(body.b(value))];
  const key = literalKey(body, value) ?? textIn(frame.get(body.c(value)));
  if (has(owner, Is.session)) {
    if (stored.truth !== false && !isVisitorsEntry(key ?? '')) signIn(frame);
    return;
  }
  if (key === undefined || (owner.fields?.size ?? 0) >= MAX_ENTRIES) {
    enrich(frame, holder, stored);
    return;
  }
  if (/^status(?:_?code)?$/i.test(key) && has(stored, Is.denial))
    frame.steps.push({ end: 'returns', value: UNKNOWN, refusal: 'denial', at: frame.block });
  if (stored.flags !== 0 && (has(owner, Is.self) || isRequest(frame, holder))) carry(frame, key, stored);
  if (has(owner, Is.request | Is.self) || owner.node !== undefined) return;
  noteGrant(frame, value, key, stored);
  // A store in a later block may not run.
  const isCertain = holder >= body.blockStart(frame.block) || !frame.scope;
  const entry = isCertain ? stored : join(fieldOf(frame, owner, key), stored);
  const fields = new Map(owner.fields).set(key, entry);
  const rest = owner.fields ? owner.rest : owner;
  if (body.op(holder) === Op.Load) enrich(frame, body.a(holder), stored);
  frame.set(holder, { ...madeOf([owner, stored]), truth: true, fields, rest, cls: owner.cls });
}

function append(frame: Frame, value: Value): void {
  const { body } = frame.fn;
  const holder = body.a(value);
  const [list, item] = [frame.get(holder), frame.get(body.b(value))];
  const isLiteral = body.op(holder) === Op.Allocate && (holder >= body.blockStart(frame.block) || !frame.scope);
  if (isLiteral && body.immediate(holder) === Shape.Results) {
    const fields = new Map(list.fields).set(String(list.fields?.size ?? 0), item);
    const flags = madeOf([list, item]).flags | (item.flags & Is.error);
    frame.set(holder, { ...madeOf([list, item]), flags, fields, need: list.need ?? item.need });
  } else if (isLiteral && list.items && list.items.length < MAX_ENTRIES * 4) {
    frame.set(holder, { ...madeOf([list, item]), items: [...list.items, item] });
  } else enrich(frame, holder, item);
}

function spread(frame: Frame, value: Value): void {
  const { body } = frame.fn;
  const [holder, source] = [frame.get(body.a(value)), frame.get(body.b(value))];
  const all = madeOf([holder, source]);
  if (holder.items && source.items) frame.set(body.a(value), { ...all, items: [...holder.items, ...source.items] });
  else if (!holder.fields) frame.set(body.a(value), all);
  else {
    const rest = source.fields ? (source.rest ?? holder.rest) : source;
    frame.set(body.a(value), {
      ...all,
      truth: true,
      fields: new Map([...holder.fields, ...(source.fields ?? [])]),
      rest,
    });
  }
}

function isOfType(frame: Frame, val: Val, type: string): Val {
  const isForVisitors = isAnonymous(type.replace(/(?:Authentication)?Token$/, ''));
  if (isAbsent(val)) return decided(isForVisitors, val.need, Is.caller);
  if (!has(val, Is.caller) || val.ids.length > 0 || has(val, Is.absent)) return madeOf([val]);
  return isPrivilege(type)
    ? holds(frame, type)
    : frame.vocabulary.returnsErrors
      ? decided(true, undefined, Is.caller)
      : madeOf([val]);
}

function operate(frame: Frame, value: Value): Val {
  const { body } = frame.fn;
  const operator = body.text(value);
  const [a, b] = [frame.get(body.a(value)), frame.get(body.b(value))];
  if (operator === 'not') return negated(a.items?.length === 0 && frame.fn.language.traits.emptyIsFalse ? NOTHING : a);
  if (operator === 'in') {
    const isHeader = b.part === 'header' || b.part === 'cookie';
    return isHeader ? negated(negated(fieldOf(frame, b, textIn(a)))) : compare(frame, value, 'holds', b, a);
  }
  if (operator === 'is') return isOfType(frame, a, spelling(frame.fn, body.b(value)));
  if (operator === 'typeof' && isAbsent(a)) return { ...constant('undefined'), need: a.need };
  if (operator === '&' && has(a, Is.caller) && !a.rule) return compare(frame, value, 'holds', a, b);
  // Guards that must both pass, or either.
  if ((operator === '&' || operator === 'bitwise') && [a, b].every(({ rule, cls, items }) => rule ?? cls ?? items))
    return { ...UNKNOWN, flags: operator === '&' ? 0 : Is.element, items: [a, b] };
  const [relation, isStraight] = RELATIONS[operator] ?? [];
  if (!relation) return concatenated([a, b], operator === '+');
  const result = compare(frame, value, relation, a, b);
  return isStraight ? result : negated(result);
}

function concatenated(parts: Val[], isText: boolean): Val {
  const texts = parts.map(textIn);
  if (isText && texts.every((text) => text !== undefined))
    return { ...literal(texts.join('')), ...(parts.some((part) => has(part, Is.route)) && { flags: Is.route }) };
  if (isText && parts.every(({ items }) => items))
    return { ...madeOf(parts), items: parts.flatMap(({ items = [] }) => items) };
  const made = madeOf(parts);
  return parts.some((part) => has(part, Is.denial)) ? { ...made, flags: made.flags | Is.denial } : made;
}

function result(frame: Frame, whole: Val, index: number): Val {
  if (whole.fields?.has(String(index))) return whole.fields.get(String(index)) as Val;
  if (index === 0) return has(whole, Is.error) ? frame.runner.identity() : whole;
  // Both a failed `ok` and an error that is not nil.
  if (isAbsent(whole) || has(whole, Is.error)) return { ...decided(false, whole.need, Is.error), known: false };
  return madeOf([whole]);
}

function typed(frame: Frame, value: Value): Val {
  const { fn, vocabulary } = frame;
  const val = frame.get(fn.body.a(value));
  if (!vocabulary.returnsErrors || spelling(fn, fn.body.b(value)) !== 'error' || val.known === null) return val;
  // An error that a call gave is taken to be nil, unless that call makes errors.
  const name = spelling(fn, fn.body.a(value));
  const isMade = has(val, Is.error | Is.denial) || /^(?:New|Wrap|Err|err[A-Z])|Error$/.test(name) || isDenial(name);
  return isMade ? { ...val, flags: val.flags | Is.error, known: undefined, truth: true } : val;
}

/** Where calls got copies of a closure, only those know what a framework passes to it. */
function asResolved({ runner }: Frame, closure: Fn | undefined): Fn | undefined {
  const { graph } = runner.context.resolution.program;
  const isTyped = ({ parameters }: Fn): boolean => parameters.some((node) => graph.at(node).length > 0);
  return !closure || closure.copies.length === 0 || isTyped(closure)
    ? closure
    : (closure.copies.find(isTyped) ?? closure);
}

export function evaluate(frame: Frame, value: Value): Val {
  const { fn, runner } = frame;
  const { body } = fn;
  switch (body.op(value)) {
    case Op.Constant: {
      const known = body.constant(value);
      return known === null ? NOTHING : literal(known);
    }
    case Op.Parameter:
      return frame.args[body.immediate(value)] ?? { ...UNKNOWN, node: fn.base + value };
    case Op.This:
      return frame.self === UNKNOWN ? { ...UNKNOWN, node: fn.base + value } : frame.self;
    case Op.ReadCell:
      return frame.scopeOf(value)?.cells.get(body.cell(value).name) ?? runner.declared.named(frame, value);
    case Op.Name:
    case Op.Import:
    case Op.Module:
    case Op.Class:
      return runner.declared.named(frame, value);
    case Op.WriteCell: {
      const [cells, val] = [frame.scopeOf(value)?.cells, frame.get(body.a(value))];
      const old = cells?.get(body.cell(value).name);
      const isReplaced = !old || old.known === null || frame.block === 0 || val.need;
      cells?.set(body.cell(value).name, isReplaced ? val : join(old, val));
      return UNKNOWN;
    }
    case Op.Load:
      return load(frame, value);
    case Op.Store:
      store(frame, value);
      return UNKNOWN;
    case Op.Append:
      append(frame, value);
      return UNKNOWN;
    case Op.Spread:
      spread(frame, value);
      return UNKNOWN;
    case Op.Element:
      return elementOf(frame.get(body.a(value)));
    case Op.Allocate:
      return body.immediate(value) === Shape.List
        ? { ...UNKNOWN, items: [] }
        : { ...UNKNOWN, truth: true, fields: EMPTY_FIELDS };
    case Op.Closure:
      return {
        ...UNKNOWN,
        truth: true,
        code: asResolved(frame, fn.closures.get(body.immediate(value))),
        scope: frame.scope,
      };
    case Op.Call:
    case Op.Invoke:
    case Op.New:
    case Op.Annotation:
      return call(frame, value);
    case Op.Decorate:
      return frame.get(body.b(value));
    case Op.Typed:
      return typed(frame, value);
    case Op.Keyword:
    case Op.Splat:
    case Op.KeywordSplat:
    case Op.Copy:
    case Op.Generic:
      return frame.get(body.a(value));
    case Op.Result:
      return result(frame, frame.get(body.a(value)), body.immediate(value));
    case Op.Operator:
      return operate(frame, value);
    case Op.Concat:
      return concatenated(
        body.list(value).map((part) => frame.get(part)),
        true,
      );
    case Op.Phi:
    case Op.Either: {
      const options = body.list(value).map((option) => frame.get(option));
      return options.find((option) => has(option, Is.caller | Is.session)) ?? joinAll(options);
    }
    default:
      return madeOf([body.a(value), ...body.list(value)].map((part) => frame.get(part)));
  }
}
