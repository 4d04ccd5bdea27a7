// What stands in for a function that took too many steps: whatever goes in may come out, or end up in any object
// that it was given. If no source or sink lies in or below the function, that loses no flaw.
import { EMPTY_MAP } from '../ir/compact.ts';
import { NONE } from '../ir/instructions.ts';
import type { Fn } from '../resolve/entities.ts';
import { NO_FACTS } from './facts.ts';
import type { Contents } from './heap.ts';
import { fewLeft } from './left-behind.ts';
import type { Location, Roots } from './locations.ts';
import type { Summary } from './summary.ts';
import { Flag, treatment } from './treatment.ts';
import { fromRefs, type Val } from './values.ts';

const PASSED_ON = Flag.derived | Flag.partial | Flag.unknownCall | Flag.folded;

/** What was found before the steps ran out. */
export type Findings = Pick<Summary, 'hits' | 'left' | 'openCalls'>;

export function roughSummary(roots: Roots, fn: Fn, found: Findings, isLossy: boolean): Summary {
  const inputs = [
    ...fn.parameters.map((_, index) => roots.parameter(index)),
    ...(fn.self === NONE ? [] : [roots.self]),
  ];
  const how = treatment({ flags: PASSED_ON | (isLossy ? Flag.unanalysed : 0) });
  const from = (locations: Location[]): Val =>
    fromRefs(locations.map((location) => ({ location, treatment: how, trace: undefined })));
  const heap = new Map<Location, Contents>();
  for (const input of isLossy || inputs.length < 2 ? [] : inputs) {
    const base = from(inputs.filter((other) => other !== input && other !== roots.self));
    if (base.refs.length > 0) heap.set(input, { fields: new Map(), length: undefined, base, owner: heap });
  }
  const all = from([...inputs, roots.closure]);
  return {
    hits: found.hits,
    left: fewLeft(found.left),
    openCalls: found.openCalls,
    returns: all,
    throws: from(inputs.filter((input) => input !== roots.self)),
    heap: heap.size > 0 ? heap : EMPTY_MAP,
    factsOnReturn: NO_FACTS,
    factsOnContinue: NO_FACTS,
    wants: new Set(),
    steps: Infinity,
  };
}
