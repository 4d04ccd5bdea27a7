// What objects and lists hold.
import { NONE, Op, type Value } from '../../ir/instructions.ts';
import type { Frame } from './frame.ts';
import { attributeOf, input, sessionEntry } from './identity.ts';
import { constant, has, Is, isAbsent, joinAll, madeOf, NOTHING, UNKNOWN, type Val } from './values.ts';

/** A field of a value, by what the run itself knows of that value. */
export function fieldOf(frame: Frame, owner: Val, key: string | undefined): Val {
  if (owner.fields && key !== undefined) {
    const own = owner.fields.get(key);
    return own ?? (owner.rest ? fieldOf(frame, owner.rest, key) : NOTHING);
  }
  if (owner.items && !has(owner, Is.element)) {
    if (key === 'length') return constant(owner.items.length);
    return owner.items[Number(key)] ?? madeOf([owner]);
  }
  if (has(owner, Is.session)) return sessionEntry(frame, key ?? '');
  if (owner.part) return input(frame, owner.part, key ?? '');
  if (has(owner, Is.caller) && !owner.fields) return attributeOf(frame, owner, key ?? '');
  return owner.known === null ? owner : madeOf([owner]);
}

export function elementOf(list: Val): Val {
  if (list.items?.length && list.items.every(({ known }) => known !== undefined))
    return { ...UNKNOWN, flags: Is.element, items: list.items };
  if (list.items?.length) return joinAll(list.items);
  return isAbsent(list) ? list : { ...madeOf([list]), name: list.name, part: list.part };
}

/** Makes a value, and those that it was taken from, hold something more. */
export function enrich(frame: Frame, holder: Value, added: Val): void {
  const { body } = frame.fn;
  for (let at = holder; at !== NONE; at = body.op(at) === Op.Load ? body.a(at) : NONE) {
    const old = frame.get(at);
    if (has(old, Is.request | Is.self | Is.session) || old.node !== undefined) return;
    const rest = old.fields ? madeOf([old.rest ?? UNKNOWN, added]) : undefined;
    frame.set(at, {
      ...madeOf([old, added]),
      truth: old.truth,
      part: old.part,
      fields: at === holder ? old.fields : undefined,
      rest,
    });
  }
}
