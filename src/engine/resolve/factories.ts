import { Body } from '../ir/body.ts';
import type { FunctionInfo } from '../ir/file.ts';
import { Exit, NONE, Op, type Value } from '../ir/instructions.ts';
import { limits } from '../ir/limits.ts';

const verdicts = new WeakMap<FunctionInfo, boolean>();

/**
 * Whether a function is a small wrapper factory: it returns a closure over one of its parameters.
 * Resolved once for all its callers, it would merge every handler that it wraps.
 */
export function isFactory(body: Body): boolean {
  let verdict = verdicts.get(body.info);
  if (verdict === undefined) {
    verdict = body.size <= limits.clonedFactorySize && capturesParameter(body) && returnsClosure(body) && isSmall(body);
    verdicts.set(body.info, verdict);
  }
  return verdict;
}

/** Whether a function only returns what another makes of its parameter, as a shorthand for a factory does. */
export function delegates(body: Body): boolean {
  const returned =
    body.exit(0) === Exit.Return && body.exitValue(0) !== NONE ? unwrapped(body, body.exitValue(0)) : NONE;
  if (returned === NONE || body.op(returned) !== Op.Call || !isSmall(body)) return false;
  return body.list(returned).some((argument) => body.op(unwrapped(body, argument)) === Op.Parameter);
}

function capturesParameter(body: Body): boolean {
  for (let value = 0; value < body.size; value++) {
    if (body.op(value) === Op.WriteCell && body.op(unwrapped(body, body.a(value))) === Op.Parameter) return true;
  }
  return false;
}

function unwrapped(body: Body, value: Value): Value {
  let inner = value;
  while (body.op(inner) === Op.Typed || body.op(inner) === Op.Copy || body.op(inner) === Op.Decorate) {
    inner = body.op(inner) === Op.Decorate ? body.b(inner) : body.a(inner);
  }
  return inner;
}

function returnsClosure(body: Body): boolean {
  for (let block = 0; block < body.info.blockCount; block++) {
    if (body.exit(block) !== Exit.Return || body.exitValue(block) === NONE) continue;
    const value = unwrapped(body, body.exitValue(block));
    // A library adapter around the closure counts too, as in `return lib.Handler(func…)`.
    const isCall = body.op(value) === Op.Call || body.op(value) === Op.Invoke;
    const isAdapter = isCall && [Op.Import as Op, Op.Name].includes(body.op(body.a(value)));
    if ((isAdapter ? body.list(value) : [value]).some((part) => body.op(part) === Op.Closure)) return true;
  }
  return false;
}

function isSmall({ file, index, info, size }: Body): boolean {
  let total = size;
  // A function's descendants follow it directly.
  for (let next = index + 1; (file.functions[next]?.parent ?? NONE) >= index; next++)
    total += new Body(file, next).size;
  return total <= limits.clonedFactorySize && info.parent !== NONE;
}
