// The elements of a list that a library makes, as `List.of(a, b)` or `add` on a new list does.
import { Op } from '../ir/instructions.ts';
import type { Root } from '../models/place.ts';
import { accompanies } from './control-flow.ts';
import type { CallSite, Node } from './entities.ts';

/** Whether the call adds its arguments to the end of its result or its receiver. */
function appendsTo({ states }: CallSite, list: Root['kind']): boolean {
  return states.some(({ callEffects }) =>
    callEffects.some(({ flows = [] }) =>
      flows.some(({ to: [path] }) => path?.root.kind === list && path.steps[0]?.kind === 'append'),
    ),
  );
}

/** The first element of the list `node` at the call `use`, if the same function builds it and always starts it so. */
export function firstElement(use: CallSite, node: Node): Node | undefined {
  const { body, base, sites } = use.fn;
  const origin = (value: number): number => (body.op(value) === Op.Typed ? origin(body.a(value)) : value);
  const list = origin(node - base);
  const maker = sites.get(list);
  if (!maker) return undefined;
  if (appendsTo(maker, 'return')) return maker.args[0]?.node;
  if (maker.kind !== 'construct' || maker.states.length === 0) return undefined;
  const [copied] = maker.args;
  if (copied) return firstElement(use, copied.node);
  for (let value = list + 1; value < use.node - base; value++) {
    const site = sites.get(value);
    if (!site || site.receiver < base || origin(site.receiver - base) !== list) continue;
    const isFirst = site.args.length === 1 && appendsTo(site, 'this') && accompanies(body, value, use.node - base);
    return isFirst ? site.args[0]?.node : undefined;
  }
  return undefined;
}

/** All that the function of `use` has appended to the list `node` before it, on any path. */
export function appendedElements({ fn: { base, sites }, node: use }: CallSite, node: Node): Node[] {
  const isAppend = (site: CallSite): boolean => site.receiver === node && site.node < use && appendsTo(site, 'this');
  return node < base ? [] : [...sites.values()].filter(isAppend).flatMap(({ args }) => args.map((one) => one.node));
}
