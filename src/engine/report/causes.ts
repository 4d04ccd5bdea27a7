// One value left in shared state, such as a setting, may reach many sinks. One fix mends them all, so they are one finding.
import { flowKinds } from '../models/kinds.ts';
import { append } from '../resolve/hierarchy.ts';
import type { Flow } from '../taint/solve.ts';
import { type Hop, hopsOf } from '../taint/trace.ts';
import { rate } from './confidence.ts';
import type { Draft } from './findings.ts';
import type { SourceText } from './source-text.ts';

interface AtSink {
  flows: Flow[];
  draft: Draft;
}

const FEWEST_SINKS = 3;
const LISTED_SINKS = 5;

/** Where the input is read, if only what is left in shared state shows at the sink. */
function causeOf({ flows, draft }: AtSink, text: SourceText): Hop | undefined {
  const shown = draft.confidence === 'Low' ? flows : flows.filter((flow) => rate(flow).level > 0);
  if (!shown.every(({ isIndirect, ref }) => isIndirect && ref.location.source?.kind === 'remote')) return undefined;
  const [start] = draft.flow;
  return shown
    .map(({ ref }) => hopsOf(ref.trace, 1)[0])
    .find(
      (hop) =>
        hop?.kind === 'source' &&
        hop.fn.file.path === start?.path &&
        text.region(start.path, hop.span).line === start.line,
    );
}

function atCause(cause: Hop, group: AtSink[], text: SourceText): Draft {
  const { draft, flows } = group.find((one) => one.draft.confidence !== 'Low') ?? (group[0] as AtSink);
  const places = group.map(({ draft: { fn, span } }) => `${fn.file.path}:${text.region(fn.file.path, span).line}`);
  const more = places.length > LISTED_SINKS ? ' and more' : '';
  const { sink } = flowKinds[(flows[0] as Flow).sink.spec.kind];
  return {
    ...draft,
    fn: cause.fn,
    span: cause.span,
    api: '',
    message: `${draft.message} It is kept for later requests, and reaches ${sink} in ${places.length} places: ${places.slice(0, LISTED_SINKS).join(', ')}${more}. Check it here, before it is kept.`,
    reach: { ...draft.reach, files: [...new Set(group.flatMap((one) => one.draft.reach.files))].sort() },
  };
}

export function byCause(found: AtSink[], text: SourceText): Draft[] {
  const drafts: Draft[] = [];
  const groups = new Map<string, AtSink[]>();
  for (const one of found) {
    const cause = causeOf(one, text);
    if (cause) append(groups, `${cause.fn.file.path} ${cause.span.start} ${one.draft.cap}`, one);
    else drafts.push(one.draft);
  }
  for (const group of groups.values()) {
    if (group.length < FEWEST_SINKS) drafts.push(...group.map(({ draft }) => draft));
    else drafts.push(atCause(causeOf(group[0] as AtSink, text) as Hop, group, text));
  }
  return drafts;
}
