// Takes built text apart again, to tell which value lands where in it.
import { parseFormat } from '../ir/fold.ts';
import { NONE, Op } from '../ir/instructions.ts';
import { limits } from '../ir/limits.ts';
import type { Node } from './entities.ts';
import type { Resolution } from './resolution.ts';

/** Literal text, or a value of the same function that is not itself built from parts. */
export type TextPart = string | Node;

const MAX_PARTS = 64;

function operandsOf({ program, places, constants }: Resolution, node: Node): TextPart[] | undefined {
  const { body, base, sites } = program.functionOf(node);
  const value = node - base;
  const op = body.op(value);
  if (op === Op.Concat) return body.list(value).map((operand) => base + operand);
  if (op === Op.Typed || op === Op.Copy) return [base + body.a(value)];
  if (op === Op.Operator && body.text(value) === '+' && body.b(value) !== NONE)
    return [base + body.a(value), base + body.b(value)];
  const site = sites.get(value);
  const operation = site?.effects.find((effect) => effect.operation?.name === 'format')?.operation;
  const [format, ...others] = site && operation ? constants.at(site, operation.of) : [];
  if (!site || !operation || typeof format !== 'string' || others.length > 0) return undefined;
  const given = operation.with.flatMap((place) => places.items(site, place));
  return parseFormat(format).map((slot) => {
    if (typeof slot === 'string') return slot;
    return given[Number(slot.operand)] ?? site.args.find(({ keyword }) => keyword === slot.operand)?.node ?? node;
  });
}

export function textParts(resolution: Resolution, whole: Node): TextPart[] {
  let parts: TextPart[] = [whole];
  for (let depth = 0; depth < limits.constantDepth; depth++) {
    const finer = parts.flatMap((part) => (typeof part === 'string' ? part : (operandsOf(resolution, part) ?? part)));
    if (finer.length > MAX_PARTS || finer.every((part, index) => part === parts[index])) break;
    parts = finer;
  }
  return parts;
}
