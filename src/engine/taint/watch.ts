// Calls that count as sinks for any request input, to tell whether it reaches a vulnerable package.
import type { Effect } from '../models/library.ts';
import type { SinkSpec } from '../models/schema.ts';
import type { CallSite } from '../resolve/entities.ts';
import type { Frame } from './frame.ts';
import type { Val } from './values.ts';

const SPEC: SinkSpec = { kind: 'untrusted_value', at: [], depth: 'deep', confidence: 'High' };
const EFFECT = { model: { advice: {} } } as Effect;

/** `values` include the result, since a function that gives input has parsed it. */
export function reachWatched(frame: Frame, site: CallSite, values: (Val | undefined)[]): void {
  const sink = frame.context.sink(SPEC, EFFECT, frame.fn, site.node, site.span, site);
  for (const value of values) if (value) frame.reach(sink, value);
}
