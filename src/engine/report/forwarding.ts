// Input that the repo sends on to another service, as hops that a chain may join to that service's routes.
import { HOLE, joinText } from '../ir/fold.ts';
import { Op } from '../ir/instructions.ts';
import { limits } from '../ir/limits.ts';
import { flowKindNames, maskOf } from '../models/kinds.ts';
import { argumentsFor } from '../resolve/arguments.ts';
import { isNamed, textOf } from '../resolve/constants.ts';
import type { CallSite, Node } from '../resolve/entities.ts';
import type { Resolution } from '../resolve/resolution.ts';
import { textParts } from '../resolve/text-parts.ts';
import { declaredCallAt } from '../routes/declared-calls.ts';
import { methodNamed } from '../routes/paths.ts';
import { type Landing, landingOf } from '../taint/outbound.ts';
import { type Flow, isShipped } from '../taint/solve.ts';
import { type Hop, hopsOf } from '../taint/trace.ts';
import { isDerived } from '../taint/treatment.ts';
import { type Draft, type Symbols, stateFindings } from './findings.ts';
import { draftOf, routeOf } from './flow-findings.ts';
import type { Unnumbered } from './ids.ts';
import type { ForwardedInput, ForwardingHop, Rule } from './result.ts';
import type { SourceText } from './source-text.ts';

export const forwardingRule: Rule = {
  id: 'forwarded_input',
  cap: 'forwarded_input',
  cwe: 20,
  title: 'Forwarded input',
  description:
    'Input is passed on to another service, where it reaches a flaw. It is reported only as a part of that chain.',
  remediation:
    'Fix the flaw at the end of the chain. Validating the value here as well keeps it from every service behind this one.',
  severity: 'Low',
};

/** Stands in a URL where the flow's input may be. */
const INPUT = '\u0001';
const UNKNOWN = new RegExp(`[${HOLE}${INPUT}]+`, 'g');
/** A fixed start of this call's URL says nothing of what the next service does with the value. */
const OF_THIS_URL = maskOf('ssrf', 'open_redirect');

type Target = Pick<ForwardingHop['target'], 'host' | 'path' | 'has_base'>;

/** The texts that a value may be on one flow: a wrapper's parameter is what the caller on that flow gave it. */
class FlowTexts {
  private readonly resolution: Resolution;
  private readonly calls: Hop[];
  private readonly known = new Map<Node, string[]>();

  constructor(resolution: Resolution, { ref }: Flow) {
    this.resolution = resolution;
    this.calls = hopsOf(ref.trace, limits.stepsPerFlow).filter(({ kind }) => kind === 'call');
  }

  of(node: Node, input?: Node, depth = 0): string[] {
    const parts = textParts(this.resolution, node).map((part) => {
      if (typeof part === 'string') return [part];
      const texts = this.known.get(part) ?? this.ofPart(part, depth);
      this.known.set(part, texts);
      return part === input ? texts.map((text) => text.replaceAll(HOLE, INPUT)) : texts;
    });
    return parts.reduce(
      (starts, ends) =>
        starts.flatMap((start) => ends.map((end) => joinText(start, end))).slice(0, limits.constantsPerValue),
      [''],
    );
  }

  private ofPart(node: Node, depth: number): string[] {
    const { program, constants } = this.resolution;
    const { body, base, callers } = program.functionOf(node);
    const isOnFlow = ({ fn, span }: CallSite): boolean =>
      this.calls.some((hop) => hop.fn === fn && hop.span.start === span.start && hop.span.end === span.end);
    const caller =
      body.op(node - base) === Op.Parameter && depth < limits.constantDepth ? callers.find(isOnFlow) : undefined;
    const [given] = caller ? argumentsFor(caller.args, body.info.parameters, body.immediate(node - base)) : [];
    if (given && !given.spread) return this.of(given.node, undefined, depth + 1);
    return constants
      .of(node)
      .map((known) =>
        isNamed(known) && /^(Method\w+|GET|POST|PUT|PATCH|DELETE)$/.test(known.named) ? known.named : textOf(known),
      );
  }
}

function methodsOf({ places }: Resolution, { sink }: Flow, site: CallSite, texts: FlowTexts): string[] {
  const { method, defaultMethod = 'ANY' } = sink.effect.outbound ?? {};
  const given = (method ? places.values(site, method) : []).flatMap((node) => texts.of(node));
  if (given.length > 0) return [...new Set(given.map((text) => methodNamed(text) ?? 'ANY'))];
  return [defaultMethod === 'name' ? (methodNamed(site.name || (site.states[0]?.path ?? '')) ?? 'ANY') : defaultMethod];
}

function parseUrl(url: string): { target: Target; places: ForwardedInput['into'][] } {
  const [address = '', query = ''] = url.split(/[?#]/);
  const isRelative = !address.includes('://') && address.search(UNKNOWN) !== 0;
  const [authority = '', ...rest] = (isRelative ? `/${address}` : address.replace(/^[^/]*:\/\//, '')).split('/');
  const segments = rest.filter(Boolean);
  const [host = ''] = authority.split(':');
  const inQuery = query.split('&').filter((pair) => pair.includes(INPUT));
  return {
    target: {
      host: host === '' || host.search(UNKNOWN) !== -1 ? null : host,
      path: `/${segments.join('/').replace(UNKNOWN, '*')}`,
      has_base: !address.includes('://'),
    },
    places: [
      ...segments.flatMap((segment, index) =>
        segment.includes(INPUT) ? [{ location: 'path' as const, segment: index }] : [],
      ),
      ...inQuery.map((pair) => ({ location: 'query' as const, name: /^([\w.[\]-]+)=/.exec(pair)?.[1] ?? null })),
    ],
  };
}

function inputsOf(resolution: Resolution, flow: Flow, places: ForwardedInput['into'][]): ForwardedInput[] {
  const { treatment } = flow.ref;
  const [from = null] = routeOf(resolution, flow);
  const stops = flowKindNames.filter((kind) => (treatment.cleared | treatment.ruledOut) & maskOf(kind) & ~OF_THIS_URL);
  return places.map((into) => {
    // A named value that went through code we cannot see into most likely kept its name.
    const isLost = into.location !== 'path' && into.name === null && isDerived(treatment) && from?.parameter;
    return { from, into: isLost ? { ...into, name: from.parameter } : into, stops };
  });
}

function filledIn(template: string, landing: Landing): string {
  const variable = 'variable' in landing ? landing.variable : undefined;
  return template.replace(/\$?:(\w+)/g, (_, name) => (name === variable ? INPUT : HOLE));
}

/** A client fills the `{name}` slots of a URL from its further arguments, in order. */
function expanded(template: string, landing: Landing): string {
  const slot = 'slot' in landing ? landing.slot : undefined;
  let count = 0;
  return template.replace(/\{\w+\}/g, () => (count++ === slot ? INPUT : HOLE));
}

interface Group {
  target: ForwardingHop['target'];
  flows: Flow[];
  inputs: Map<string, ForwardedInput>;
}

/** One for each call, method and URL. */
function groupFlows(resolution: Resolution, flows: Flow[]): Group[] {
  const groups = new Map<string, Group>();
  for (const flow of flows) {
    const { site, effect, fn } = flow.sink;
    const landing = landingOf(flow.sink);
    if (!site || !landing || !isShipped(flow)) continue;
    const texts = new FlowTexts(resolution, flow);
    const declared = declaredCallAt(resolution, site);
    const [address] = effect.outbound && !declared ? resolution.places.values(site, effect.outbound.url) : [];
    const written = address === undefined ? [] : texts.of(address, 'part' in landing ? landing.part : undefined);
    const expand = (url: string): string => (effect.outbound?.variables ? expanded(url, landing) : url);
    for (const url of declared?.urls.map((template) => filledIn(template, landing)) ?? written.map(expand)) {
      const { target, places } = parseUrl(url);
      const inputs = inputsOf(resolution, flow, 'location' in landing ? [landing] : places);
      for (const method of inputs.length > 0 ? methodsOf(resolution, flow, declared?.annotation ?? site, texts) : []) {
        const key = JSON.stringify([fn.file.path, site.span, method, target.path]);
        const group: Group = groups.get(key) ?? { target: { method, ...target }, flows: [], inputs: new Map() };
        // Of a default address and one from the environment, the default names the host and the other may add a base.
        group.target.host ??= target.host;
        group.target.has_base ||= target.has_base;
        group.flows.push(flow);
        for (const input of inputs) group.inputs.set(JSON.stringify(input), input);
        groups.set(key, group);
      }
    }
  }
  return [...groups.values()];
}

function hopDraft(
  resolution: Resolution,
  { target, flows, inputs }: Group,
  text: SourceText,
): Draft & Pick<ForwardingHop, 'target' | 'inputs'> {
  const { id: rule, description: _, ...stated } = forwardingRule;
  const draft = draftOf(resolution, flows, text);
  const call = `${target.method} ${target.path}`;
  return {
    ...draft,
    ...stated,
    rule,
    api: call,
    message: draft.message.replace(/ reaches .*$/, () => ` is sent on to ${call} of another service.`),
    flow: draft.flow.map((step) => (step.kind === 'sink' ? { ...step, message: `Sent on to ${call}` } : step)),
    target,
    inputs: [...inputs.values()],
  };
}

export const isForwarding = ({ sink }: Flow): boolean => landingOf(sink) !== undefined;

export function forwardingHops(
  resolution: Resolution,
  flows: Flow[],
  repo: string,
  symbols: Symbols,
  text: SourceText,
): Unnumbered<ForwardingHop>[] {
  const drafts = groupFlows(resolution, flows).map((group) => hopDraft(resolution, group, text));
  return stateFindings(drafts, repo, symbols, text) as Unnumbered<ForwardingHop>[];
}
