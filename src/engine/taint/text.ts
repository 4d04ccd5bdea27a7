// Building text. What stands before a value decides what it can still do: a fixed host, SQL quotes.
import { HOLE, joinText } from '../ir/fold.ts';
import { NEEDS_TEXT } from '../models/kinds.ts';
import type { Frame } from './frame.ts';
import { TEXT } from './locations.ts';
import { FOLLOWED, placed } from './steps.ts';
import type { Hop } from './trace.ts';
import { addRef, bounded, CLEAN, constantValue, isObject, type Ref, treatRefs, type Val } from './values.ts';

/** Where one method gives an object's text, an object without it gives none of what it holds. */
function hasNoText({ fn, context }: Frame, { types }: Val): boolean {
  const { textMethod } = fn.language.traits;
  if (!textMethod || !types?.length) return false;
  const { hierarchy } = context.resolution;
  return types.every(
    (type) =>
      type.kind === 'instance' &&
      hierarchy.methods(type.of, textMethod).length + hierarchy.libraryBases(type.of).length === 0,
  );
}

/** A string builder stands for its text. */
function builtText(frame: Frame, value: Val): Val {
  const [only, ...others] = value.refs;
  const text = only && others.length === 0 && isObject(only) && frame.memory.heap.get(only.location)?.fields.get(TEXT);
  return text ? frame.memory.load(value, TEXT) : value;
}

const ENDS_A_STRING = /\0['"]/;

const mayBeInput = ({ location, treatment }: Ref): boolean =>
  (location.kind === 'parameter' || location.source !== undefined) && (treatment.cleared & NEEDS_TEXT) !== NEEDS_TEXT;

/** `mayRestart`: a part that starts from the root drops those before it, as in some joins of paths. */
export function concatenate(frame: Frame, operands: Val[], hop: Hop, mayRestart = false): Val {
  const parts = operands.map((operand) => builtText(frame, operand));
  let refs: Ref[] = [];
  let text = '';
  parts.forEach((part, index) => {
    if (index < parts.length - 1) frame.want(part);
    const origins = hasNoText(frame, part) ? [] : frame.memory.deep(part);
    if (origins.length > 0) {
      if (refs.length > 0 && ENDS_A_STRING.test(text) && origins.some(mayBeInput))
        refs = [...treatRefs(refs, FOLLOWED)];
      for (const ref of treatRefs(origins, placed({ before: text, own: part.text, mayRestart }), hop))
        addRef(refs, ref);
    }
    text = joinText(text, part.text ?? HOLE);
  });
  if (parts.every(({ constant }) => constant !== undefined) && !text.includes(HOLE)) return constantValue(text);
  return { ...CLEAN, refs: bounded(refs), text };
}
