// One finding for each sink and kind, with its best flow and every route that reaches it.
import type { Span } from '../ir/file.ts';
import { NONE } from '../ir/instructions.ts';
import { limits } from '../ir/limits.ts';
import { flowKinds, sourceKindNames, sourceKinds } from '../models/kinds.ts';
import type { SourceSpec } from '../models/schema.ts';
import { append } from '../resolve/hierarchy.ts';
import type { Resolution } from '../resolve/resolution.ts';
import { pathParameters } from '../routes/paths.ts';
import { asSent } from '../routes/sent-names.ts';
import { isHiddenKey, type Location } from '../taint/locations.ts';
import { type Flow, isShipped } from '../taint/solve.ts';
import type { Sink } from '../taint/summary.ts';
import { type Hop, hopsOf } from '../taint/trace.ts';
import { reachOfFlows } from './basis.ts';
import { byCause } from './causes.ts';
import { CONFIDENCES, harmlessByName, rate } from './confidence.ts';
import { type Draft, demoted } from './findings.ts';
import { isHarmless } from './harmless-flows.ts';
import { compareText } from './ids.ts';
import type { Confidence, FindingRoute, FlowStep } from './result.ts';
import { type IsScreened, screensOf } from './screens.ts';
import type { SourceText } from './source-text.ts';

const sourceOf = ({ ref }: Flow): SourceSpec => ref.location.source as SourceSpec;

/** A library's parameter at a sink that is marked for it costs only the steps down to Medium. */
function demotionOf(flow: Flow): number {
  const { kind } = sourceOf(flow);
  const { spec } = flow.sink;
  if (kind !== 'library' || !spec.exported) return sourceKinds[kind].demotion;
  return ['High', 'Critical'].indexOf(spec.severity ?? flowKinds[spec.kind].severity) + 1;
}

/** The field path below a source, as far as it is known. */
function parameterOf(location: Location): string | null {
  const keys: string[] = [];
  for (let step = location; step.parent?.source; step = step.parent) keys.unshift(step.key);
  const unknownAt = keys.findIndex((key) => key.startsWith('\0') || isHiddenKey(key));
  // Only a body has nested names; elsewhere a further key is an element or a property of the value.
  const known = keys
    .slice(0, unknownAt === -1 ? undefined : unknownAt)
    .slice(0, location.source?.in === 'body' ? undefined : 1);
  return known.join('.') || null;
}

export function routeOf(resolution: Resolution, flow: Flow): FindingRoute[] {
  const { route } = flow;
  const source = sourceOf(flow);
  if (!route) return [];
  const read = source.kind === 'remote' ? parameterOf(flow.ref.location) : null;
  const parameter = read && !source.name ? asSent(resolution, flow.entry, read) : read;
  // A handler that several routes share may read a path parameter that only some of them have.
  const names = pathParameters(route.path);
  const isAbsent = source.in === 'path' && parameter !== null && names.length === 0 && !route.path.includes('*');
  const location = source.kind === 'remote' ? (source.in ?? null) : null;
  return [{ method: route.method, path: route.path, parameter: isAbsent ? null : parameter, location }];
}

function describeSource(flow: Flow): string {
  const source = sourceOf(flow);
  const parameter = parameterOf(flow.ref.location);
  if (flow.written) return `the stored \`${flow.written.column}\`, which ${flow.written.by} takes,`;
  if (source.kind !== 'remote' || !source.in) return sourceKinds[source.kind].noun;
  const noun = {
    header: 'header',
    cookie: 'cookie',
    file: 'upload',
    body: 'body field',
    form: 'form field',
    path: 'path parameter',
    query: 'query parameter',
  }[source.in];
  return parameter ? `the ${noun} \`${parameter}\`` : `a ${noun.replace('upload', 'file upload')}`;
}

const capitalised = (text: string): string => text.charAt(0).toUpperCase() + text.slice(1);
const named = (name: string, otherwise: string): string => (name && !name.startsWith('<') ? `\`${name}\`` : otherwise);

function describeHop({ kind, name }: Hop, flow: Flow): Pick<FlowStep, 'kind' | 'message'> {
  switch (kind) {
    case 'source':
      return { kind, message: `${capitalised(describeSource(flow))} is read` };
    case 'call':
      return { kind, message: `Passed to ${named(name, 'a function')}` };
    case 'return':
      return { kind, message: `Returned from ${named(name, 'a function')}` };
    case 'text':
      return { kind: 'step', message: 'Joined into text' };
    case 'stored':
      return { kind: 'step', message: `Stored in ${named(name, 'an object')}` };
    case 'through':
      return { kind: 'step', message: `Passes through ${named(name, 'a call')}` };
  }
}

/** In a chain of calls over several lines, the sink is where its own name stands. */
function spanOf({ fn, span, site }: Sink, text: SourceText): Span {
  const receiver = site && site.receiver !== NONE ? fn.body.span(site.receiver - fn.base) : undefined;
  if (!site?.name || receiver?.start !== span.start || receiver.end >= span.end) return span;
  const at = text.slice(fn.file.path, { start: receiver.end, end: span.end }).indexOf(site.name);
  const start = receiver.end + at;
  return at !== -1 && text.slice(fn.file.path, { start: span.start, end: start }).includes('\n')
    ? { start, end: span.end }
    : span;
}

function stepsOf(flow: Flow, span: Span, text: SourceText): FlowStep[] {
  const step = (path: string, at: Span, description: Pick<FlowStep, 'kind' | 'message'>): FlowStep => {
    const region = text.region(path, at);
    return { ...region, kind: description.kind, message: description.message, code: text.line(path, region.line) };
  };
  const half = limits.stepsPerFlow / 2;
  const hops = hopsOf(flow.ref.trace, half);
  const isShortened = hops.length === limits.stepsPerFlow && hopsOf(flow.ref.trace, half + 1).length > hops.length;
  // Input that was read, replaced and read again starts at its first reading.
  const steps = hops
    .filter((hop, index) => hop.kind !== 'source' || index === 0)
    .map((hop) => step(hop.fn.file.path, hop.span, describeHop(hop, flow)));
  const distinct = steps.filter((one, index) => {
    const next = steps[index + 1];
    return !(
      next &&
      one.kind === 'step' &&
      one.message === next.message &&
      one.path === next.path &&
      one.line === next.line
    );
  });
  const { fn, spec } = flow.sink;
  const message = `Reaches ${flowKinds[spec.kind].sink}${isShortened ? ' (the middle of this long flow is not shown)' : ''}`;
  return [...distinct, step(fn.file.path, span, { kind: 'sink', message })];
}

function rank(flow: Flow, isScreened: IsScreened): number[] {
  const fromTest = !isShipped(flow);
  const { level } = rate(flow);
  return [
    Number(fromTest),
    Number(level === 0),
    Number(isScreened(flow)),
    -level,
    harmlessByName(flow).length,
    sourceKindNames.indexOf(sourceOf(flow).kind),
    Number(!flow.route),
    Number(!parameterOf(flow.ref.location)),
  ];
}

function bestFirst(flows: Flow[], isScreened: IsScreened): Flow[] {
  const compare = (first: number[], second: number[]): number =>
    first.map((value, index) => value - (second[index] as number)).find((difference) => difference !== 0) ?? 0;
  return flows
    .map((flow) => ({ flow, rank: rank(flow, isScreened) }))
    .sort((a, b) => compare(a.rank, b.rank))
    .map(({ flow }) => flow);
}

/** A named parameter stands for the whole input, and for its own fields. */
function distinctWays(ways: FindingRoute[]): FindingRoute[] {
  const keyOf = ({ method, path }: FindingRoute, parameter = ''): string => `${method} ${path} ${parameter}`;
  const named = new Set(ways.flatMap((way) => (way.parameter ? [keyOf(way), keyOf(way, way.parameter)] : [])));
  const isImplied = (way: FindingRoute): boolean =>
    way.parameter
      ? way.parameter.includes('.') && named.has(keyOf(way, way.parameter.replace(/\.[^.]*$/, '')))
      : named.has(keyOf(way));
  return [...new Map(ways.filter((way) => !isImplied(way)).map((way) => [JSON.stringify(way), way])).values()];
}

export function draftOf(
  resolution: Resolution,
  flows: Flow[],
  text: SourceText,
  isScreened: IsScreened = () => false,
): Draft {
  const ranked = bestFirst(flows, isScreened);
  const best = ranked[0] as Flow;
  const { spec, effect, fn, site } = best.sink;
  const kind = flowKinds[spec.kind];
  const source = sourceOf(best);
  const span = spanOf(best.sink, text);
  const { level, reasons } = rate(best);
  const direct = ranked.filter(
    (flow) => sourceOf(flow).kind === source.kind && (level === 0 || harmlessByName(flow).length === 0),
  );
  const routes = distinctWays(direct.flatMap((flow) => routeOf(resolution, flow)));
  const api = site ? site.name || (site.states[0]?.path.replace(/^.*\./, '') ?? '') : '';
  const where = site ? `in ${named(api, 'a call')}` : "as the handler's result";
  const by = best.route ? ` of ${best.route.method} ${best.route.path}` : '';
  return {
    fn,
    span,
    api,
    cap: spec.kind,
    cwe: kind.cwe,
    rule: spec.kind,
    title: kind.title,
    message: `${capitalised(describeSource(best))}${source.kind === 'remote' ? by : ''} reaches ${kind.sink} ${where}.`,
    remediation: effect.model.advice[spec.kind] ?? kind.remediation,
    severity: demoted(spec.severity ?? kind.severity, demotionOf(best) + Number(isScreened(best))),
    confidence: CONFIDENCES[level] as Confidence,
    confidence_reasons: reasons,
    routes,
    flow: stepsOf(best, span, text),
    isServed: isShipped(best),
    reach: reachOfFlows(resolution, flows, (flow) => parameterOf(flow.ref.location), text),
  };
}

export function flowDrafts(resolution: Resolution, flows: Flow[], text: SourceText): Draft[] {
  const isScreened = screensOf(resolution);
  const bySink = new Map<string, Flow[]>();
  for (const flow of flows) {
    if (isHarmless(flow)) continue;
    const { fn, span, spec } = flow.sink;
    append(bySink, `${fn.file.path} ${span.start} ${span.end} ${spec.kind}`, flow);
  }
  const found = [...bySink]
    .sort(([a], [b]) => compareText(a, b))
    .map(([, flows]) => ({ flows, draft: draftOf(resolution, flows, text, isScreened) }));
  return byCause(found, text);
}
