// Notes the input that a call sends to another service. Each part of the URL and each field of the data is a sink of
// its own, so that a flow says where its input lands.
import { NONE, Op } from '../ir/instructions.ts';
import type { Effect } from '../models/library.ts';
import type { Path } from '../models/place.ts';
import type { SinkSpec } from '../models/schema.ts';
import type { CallSite, Node } from '../resolve/entities.ts';
import { textParts } from '../resolve/text-parts.ts';
import { declaredCallAt, type Slot } from '../routes/declared-calls.ts';
import type { CallPlaces } from './call-places.ts';
import type { Frame } from './frame.ts';
import type { Sink } from './summary.ts';
import { isFresh, isObject, type Val } from './values.ts';

/** A value in the URL, or a field. Without a name, the input is all of the data or its field is not known. */
export type Landing = { part: Node } | { slot: number } | Slot;

const QUERY_OPTIONS = /^(params|searchParams|qs|query)$/;
/** Calls whose result is their argument, written for the wire. */
const SERIALISERS =
  /^(stringify|dumps|Marshal|json_encode|writeValueAsString|toJson|urlencode|http_build_query|URLSearchParams|NewReader|NewBuffer(String)?|HttpEntity)$/;
const FIELD_DEPTH = 2;
const MAX_FIELDS = 48;
const MAX_WRAPPERS = 6;

const specs = new WeakMap<CallSite, Map<string, SinkSpec>>();
const landings = new WeakMap<SinkSpec, Landing>();

export const landingOf = ({ spec }: Sink): Landing | undefined => landings.get(spec);

function reach(
  { frame, site }: Pick<CallPlaces, 'frame' | 'site'>,
  effect: Effect,
  landing: Landing,
  value: Val,
  depth: SinkSpec['depth'],
): void {
  if (value.refs.length === 0) return;
  const known = specs.get(site) ?? new Map<string, SinkSpec>();
  const key = JSON.stringify([landing, depth]);
  // Only a check against fixed values stops this kind. What else the input can no longer cause stays on the flow.
  const spec = known.get(key) ?? { kind: 'untrusted_value', at: [], depth, confidence: 'High' };
  specs.set(site, known.set(key, spec));
  landings.set(spec, landing);
  frame.reach(frame.context.sink(spec, effect, frame.fn, site.node, site.span, site), value);
}

const isOwn = ({ fn }: Frame, node: Node): boolean => node >= fn.base && node < fn.base + fn.body.size;

function unserialised({ fn: { body, base, sites } }: Frame, whole: Node): Node {
  let node = whole;
  for (let count = 0; count < MAX_WRAPPERS; count++) {
    const site = sites.get(node - base);
    const name = site?.name || site?.states[0]?.path.replace(/^.*\./, '');
    const op = body.op(node - base);
    if (op === Op.Result || op === Op.Typed || op === Op.Copy) node = base + body.a(node - base);
    else if (site?.args[0] && SERIALISERS.test(name ?? '')) node = site.args[0].node;
  }
  return node;
}

/** The fields that this function has written, and those that its callers' objects have. */
function fieldsOf({ memory, context }: Frame, value: Val, node: Node): string[] {
  const written = value.refs
    .filter(isObject)
    .flatMap(({ location }) => [...(memory.heap.get(location)?.fields.keys() ?? [])]);
  const isGiven = node !== NONE && value.refs.some(({ location }) => location.kind === 'parameter');
  const objects = isGiven ? context.resolution.program.graph.at(node) : [];
  const given = objects.flatMap((one) =>
    one.kind === 'object' || one.kind === 'instance'
      ? context.resolution.members.slotsIn(one).map(({ key }) => key)
      : [],
  );
  return [...new Set([...written, ...given])].filter((key) => !key.startsWith('\0')).slice(0, MAX_FIELDS);
}

function reachData(
  places: Pick<CallPlaces, 'frame' | 'site'>,
  effect: Effect,
  location: 'query' | 'body',
  value: Val,
  node: Node,
  path: string[],
): void {
  const { frame } = places;
  const landing = { location, name: path.join('.') || null };
  const fields = path.length < FIELD_DEPTH ? fieldsOf(frame, value, node) : [];
  reach(places, effect, landing, value, fields.length > 0 || path.length === 0 ? 'own' : 'deep');
  for (const ref of value.refs.filter(isFresh)) {
    const spread = frame.memory.heap.get(ref.location)?.base;
    if (spread) reach(places, effect, landing, spread, 'own');
  }
  for (const key of fields) reachData(places, effect, location, frame.memory.load(value, key), NONE, [...path, key]);
}

function locationOf({ name }: CallSite, { root, steps }: Path): 'query' | 'body' {
  const last = steps.at(-1);
  const option = last?.kind === 'field' ? last.name : root.kind === 'keyword' ? root.name : undefined;
  return (option === undefined ? /^(get|head)$/i.test(name) : QUERY_OPTIONS.test(option)) ? 'query' : 'body';
}

export function reachOutbound(places: CallPlaces, effect: Effect): void {
  const { frame, site } = places;
  const { resolution } = frame.context;
  if (!effect.outbound) return;
  const valueOfNode = (node: Node): Val => frame.get(node - frame.fn.base);
  const [url] = resolution.places.values(site, effect.outbound.url);
  for (const part of url === undefined ? [] : textParts(resolution, url)) {
    if (typeof part !== 'string' && isOwn(frame, part)) reach(places, effect, { part }, valueOfNode(part), 'own');
  }
  places.operands(effect.outbound.variables ?? []).forEach(({ value }, slot) => {
    reach(places, effect, { slot }, value, 'own');
  });
  for (const path of effect.outbound.data ?? []) {
    const written = resolution.places.values(site, [path]);
    if (written.length === 0) continue;
    const given = written.find((node) => isOwn(frame, node));
    const node = given === undefined ? NONE : unserialised(frame, given);
    const value = node === NONE ? places.read([path]) : valueOfNode(node);
    if (value) reachData(places, effect, locationOf(site, path), value, node, []);
  }
}

export function reachDeclared(frame: Frame, site: CallSite): void {
  const declared = declaredCallAt(frame.context.resolution, site);
  declared?.slots.forEach((slot, index) => {
    const node = site.args[index]?.node;
    if (!slot || node === undefined) return;
    const value = frame.get(node - frame.fn.base);
    if ('variable' in slot) reach({ frame, site }, declared.effect, slot, value, 'own');
    else reachData({ frame, site }, declared.effect, slot.location, value, node, slot.name ? [slot.name] : []);
  });
}
