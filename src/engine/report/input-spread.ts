// Roughly where request input goes: forwards through each function and into its callees, heeding no check or field.
// It is far cheaper than the taint pass, and good only for counting.
import { NONE, Op, type Value } from '../ir/instructions.ts';
import { argumentsFor } from '../resolve/arguments.ts';
import type { CallSite, Fn } from '../resolve/entities.ts';

export const readsRequest = ({ effects }: CallSite): boolean => effects.some(({ source }) => source?.kind === 'remote');

function operandsOf({ body }: Fn, value: Value): Value[] {
  const op = body.op(value);
  if ([Op.Phi, Op.Either, Op.Concat].includes(op)) return body.list(value);
  if (op === Op.Operator) return [body.a(value), body.b(value)];
  return [Op.Load, Op.Element, Op.Typed, Op.Copy, Op.Result].includes(op) ? [body.a(value)] : [];
}

/** The calls that leave the repo and are given input. Each function is read once for each parameter that gains it. */
export function callsGivenInput(readers: Fn[]): Set<CallSite> {
  const calls = new Set<CallSite>();
  const inputsOf = new Map(readers.map((fn) => [fn, new Set(fn.parameterSources.keys())]));
  const pending = new Set(readers);
  for (const fn of pending) {
    pending.delete(fn);
    const { body, base } = fn;
    const holds = new Set<Value>();
    const isInput = ({ node }: { node: number }): boolean => node !== NONE && holds.has(node - base);
    for (let value = 0; value < body.size; value++) {
      const site = fn.sites.get(value);
      const isGiven = site?.args.some(isInput) ?? false;
      const isCleaned = site?.effects.some(({ clears, flows }) => clears || flows?.length === 0);
      const passes = site?.targets.length === 0 && !isCleaned && (isGiven || isInput({ node: site.receiver }));
      const isParameter = body.op(value) === Op.Parameter && inputsOf.get(fn)?.has(body.immediate(value));
      if (isParameter || passes || (site && readsRequest(site)) || operandsOf(fn, value).some((one) => holds.has(one)))
        holds.add(value);
      if (!site || !isGiven) continue;
      if (site.targets.length === 0) calls.add(site);
      for (const callee of site.targets.slice(0, 2)) {
        const { parameters } = callee.body.info;
        const known = inputsOf.get(callee) ?? new Set();
        const before = known.size;
        for (const index of parameters.keys())
          if (argumentsFor(site.args, parameters, index).some(isInput)) known.add(index);
        inputsOf.set(callee, known);
        if (known.size > before) pending.add(callee);
      }
    }
  }
  return calls;
}
