// Merges what every source says of a route into one endpoint, keeping who said it.
import type { Endpoint, Flow, Input, Json } from '../contract/surface.ts';
import { fitsTemplate, isParameter, segmentsOf } from '../platform/route-names.ts';

const MAX_EXAMPLES = 8;
/** No route is named with a URL, a space, a quote or markup, so such an ending is a value. */
const TRAILING_VALUE = /\/(https?:\/.*|[^/]*%(20|22|27|3c)[^/]*)$/i;

export type EndpointDraft = Pick<Endpoint, 'origin' | 'method' | 'path' | 'sources'> & Partial<Endpoint>;

function distinct<Item>(items: Item[]): Item[] {
  return [...new Map(items.map((item) => [JSON.stringify(item), item])).values()];
}

function shapeOf({ origin, method, path }: EndpointDraft): string {
  const segments = segmentsOf(path).map((segment) => (isParameter(segment) ? ':' : segment));
  return `${method} ${origin}/${segments.join('/')}`;
}

/** Source code often cannot tell a form field from a JSON one. */
function slotOf({ location, name }: Input): string {
  return `${location === 'form' ? 'body' : location} ${location === 'header' ? name.toLowerCase() : name}`;
}

function mergeInputs(inputs: Input[]): Input[] {
  const merged = new Map<string, Input>();
  for (const input of inputs) {
    const known = merged.get(slotOf(input));
    merged.set(slotOf(input), {
      name: known?.name ?? input.name,
      location: known?.location ?? input.location,
      type: known?.type ?? input.type,
      format: known?.format ?? input.format,
      limits: known?.limits ?? input.limits,
      required: known?.required || (input.required ?? known?.required),
      examples: distinct<Json>([...(known?.examples ?? []), ...input.examples]).slice(0, MAX_EXAMPLES),
    });
  }
  const all = [...merged.values()];
  // `user` is no input of its own beside `user.name`.
  return all.filter((input) => !all.some((other) => slotOf(other).startsWith(`${slotOf(input)}.`)));
}

/** The app accepted these inputs together, so their values come first, and no other input is needed. */
function preferRecorded(endpoint: Endpoint, recorded: Input[]): void {
  for (const input of endpoint.inputs) {
    const sent = recorded.find((each) => slotOf(each) === slotOf(input));
    if (sent) input.examples = distinct([...sent.examples, ...input.examples]).slice(0, MAX_EXAMPLES);
    else input.required ??= false;
  }
}

/** The draft's inputs, with those of its path named as the known template names them. */
function inputsAs(known: Endpoint, draft: EndpointDraft): Input[] {
  const given = segmentsOf(draft.path);
  const inPath = segmentsOf(known.path).flatMap((segment, index): Input[] => {
    if (!isParameter(segment)) return [];
    const theirs = given[index] ?? '';
    const described = draft.inputs?.find(({ location, name }) => location === 'path' && `:${name}` === theirs);
    const examples = isParameter(theirs) ? (described?.examples ?? []) : [decodeSegment(theirs)];
    return [{ ...described, name: segment.slice(1), location: 'path', required: true, examples }];
  });
  return [...inPath, ...(draft.inputs ?? []).filter(({ location }) => location !== 'path')];
}

/** Nothing in it is fixed, as in `/:page`, so it stands for any number of unlike pages. */
function catchesAll({ path }: Endpoint): boolean {
  return path !== '/' && segmentsOf(path).every(isParameter);
}

/** With several open segments, such as `/:controller/:action`, words in them choose code and not an object. */
function isDispatcher(endpoint: Endpoint): boolean {
  const { path } = endpoint;
  return catchesAll(endpoint) || path.includes('*/') || segmentsOf(path).filter(isParameter).length > 1;
}

/** Whether the address is a page of its own that the template merely covers, and not one of the template's objects. */
export function picksCode(template: Endpoint, seen: Pick<EndpointDraft, 'path' | 'sources'>): boolean {
  const isRecorded = seen.sources.some(({ source }) => source === 'Recording');
  return catchesAll(template) || (!isRecorded && isDispatcher(template) && !/\/\d/.test(seen.path));
}

/** `/orders/7` gives `/orders/:id`. */
export function withOpenIds(path: string): string {
  let ids = 0;
  return path
    .replace(TRAILING_VALUE, '/:value')
    .replace(/\/(\d+|[0-9a-f]{24}|[0-9a-f-]{36})(?=\/|$)/gi, () => `/:id${ids++ ? ids : ''}`);
}

function decodeSegment(segment: string): string {
  return new URLSearchParams(`v=${segment.replace(/[+&]/g, encodeURIComponent)}`).get('v') ?? segment;
}

export class EndpointSet {
  readonly #byShape = new Map<string, Endpoint>();

  get all(): Endpoint[] {
    return [...this.#byShape.values()];
  }

  has(draft: EndpointDraft): boolean {
    return this.#byShape.has(shapeOf(draft));
  }

  /**
   * The endpoints that a request can be built for. An address that only a dispatcher's template covers takes from it
   * whether it writes, and the flows of a kind that only one finding has.
   */
  callable(): Endpoint[] {
    for (const endpoint of this.all.filter(({ method }) => method === 'POST'))
      if (this.has({ ...endpoint, method: 'DELETE', path: `${endpoint.path}/:id` })) endpoint.addsItem = true;
    const dispatchers = this.all.filter(isDispatcher);
    for (const endpoint of this.all.filter(({ handler }) => !handler)) {
      const covering = dispatchers.filter(
        (each) =>
          each.method === endpoint.method && each.origin === endpoint.origin && fitsTemplate(each.path, endpoint.path),
      );
      const flows = distinct(covering.flatMap((each) => each.flows));
      const isSole = (flow: Flow): boolean =>
        flows.every(({ cap, findingId }) => cap !== flow.cap || findingId === flow.findingId);
      endpoint.flows = distinct([...endpoint.flows, ...flows.filter(isSole)]);
      endpoint.writes ||= covering.some(({ writes }) => writes);
      if (covering.length > 0) endpoint.onlyReads = covering.every(({ onlyReads }) => onlyReads);
      endpoint.effectCause ??= covering.find(({ effectCause }) => effectCause)?.effectCause;
    }
    return this.all.filter(({ path }) => !path.includes('*/'));
  }

  add(draft: EndpointDraft): Endpoint {
    const { origin, method, path } = draft;
    const blank: Endpoint = { origin, method, path, inputs: [], writes: false, traits: [], flows: [], sources: [] };
    const known = this.#byShape.get(shapeOf(draft)) ?? blank;
    this.#byShape.set(shapeOf(draft), known);
    return this.#merge(known, draft);
  }

  remove(endpoint: Endpoint): void {
    this.#byShape.delete(shapeOf(endpoint));
  }

  /** Adds a concrete address that was seen on the app, as an example of the template that it fits, if one does. */
  addSeen(draft: EndpointDraft): Endpoint {
    const template = this.templateFor(draft);
    if (template && !(picksCode(template, draft) && draft.inputs?.length)) return this.#merge(template, draft);
    return this.#merge(this.add({ ...draft, path: withOpenIds(draft.path), inputs: [] }), draft);
  }

  templateFor(draft: Pick<Endpoint, 'origin' | 'method' | 'path'>): Endpoint | undefined {
    const parameters = ({ path }: Endpoint): number => segmentsOf(path).filter(isParameter).length;
    return this.all
      .filter(({ origin, method }) => origin === draft.origin && method === draft.method)
      .filter(({ path }) => !/[*#]/.test(path) && fitsTemplate(path, draft.path))
      .toSorted((a, b) => parameters(a) - parameters(b))[0];
  }

  #merge(known: Endpoint, draft: EndpointDraft): Endpoint {
    const inputs = inputsAs(known, draft);
    known.inputs = mergeInputs([...known.inputs, ...inputs]);
    if (draft.sources.some(({ source }) => source === 'Recording')) preferRecorded(known, inputs);
    if (draft.writes) known.byMiddleware = draft.byMiddleware && (!known.writes || known.byMiddleware);
    known.writes ||= draft.writes ?? false;
    if (draft.onlyReads !== undefined) known.onlyReads = known.onlyReads !== false && draft.onlyReads;
    if (draft.writes || !known.effectCause) known.effectCause = draft.effectCause ?? known.effectCause;
    known.encoding ??= draft.encoding;
    known.mayEndInSlash ||= draft.mayEndInSlash || (draft.path.endsWith('/') && !known.path.endsWith('/')) || undefined;
    known.graphql ??= draft.graphql;
    known.secured ??= draft.secured;
    known.page ??= draft.page;
    known.formPage ??= draft.formPage;
    known.handler ??= draft.handler;
    if (draft.domInputs) known.domInputs = distinct([...(known.domInputs ?? []), ...draft.domInputs]);
    known.traits = distinct([...known.traits, ...(draft.traits ?? [])]);
    known.flows = distinct([...known.flows, ...(draft.flows ?? [])]);
    known.sources = distinct([...known.sources, ...draft.sources]);
    return known;
  }
}
