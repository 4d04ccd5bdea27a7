// Where a stored value shows. Plain markers are stored once for a route, and every page that may show them is read.
import type { Endpoint, Input } from '../../contract/surface.ts';
import { attributeOf, elementsOf } from '../../platform/html.ts';
import { fitsTemplate } from '../../platform/route-names.ts';
import { Refusal } from '../../target/errors.ts';
import type { Session } from '../../target/session.ts';
import type { Target } from '../../target/target.ts';
import { isHtml, type Reply, redirectOf, type TargetRequest } from '../../target/transport.ts';
import { isDenied } from '../attempts/health.ts';
import type { Trial } from '../attempts/trial.ts';
import type { Injector } from '../probes/injector.ts';
import { newMarker } from '../probes/marker.ts';
import { isStorable } from '../requests/inputs.ts';
import { isProtected } from '../requests/protected-inputs.ts';
import { type Assignment, withValues } from '../requests/request.ts';
import { isRead, label, pathInputs, remembering } from '../requests/routes.ts';
import { isReference } from '../requests/values.ts';
import { readersOf, readRequest } from './readers.ts';

const MAX_PAGES = 30;

export interface Display {
  page: Endpoint;
  session(writer: Session): Session;
  /** The request that shows what this reply's request stored. */
  requestAfter(written: Reply, writer: Session): Promise<TargetRequest>;
}

export interface Sighting extends Display {
  /** The reply in which the plain marker stood. */
  reply: Reply;
  marker: string;
}

export interface Survey {
  sightings: Sighting[];
  /** Some pages were not read. */
  isPartial: boolean;
}

const surveysOf = remembering((_: Target) => new Map<string, Survey>());

const isCalledByScript = ({ sources }: Endpoint): boolean =>
  sources.some(({ source }) => source === 'JavaScriptBundle');

export const mayShowValues = (route: Endpoint): boolean =>
  isRead(route) && (route.page === true || route.flows.some(({ input }) => input === null) || isCalledByScript(route));

function get(session: Session, request: TargetRequest, { path }: Endpoint): Promise<Reply | undefined> {
  return session.send(request, { purpose: 'readback', route: path }).catch((error: unknown) => {
    if (error instanceof Refusal && !error.gate.endsWith('_cap')) return undefined;
    throw error;
  });
}

/** The page to which the write redirects, which may show it only once. */
function landingOf({ endpoints }: Trial, written: Reply): Display[] {
  const next = redirectOf(written);
  const fitting = endpoints.filter(
    (each) => isRead(each) && each.origin === next?.origin && fitsTemplate(each.path, next.pathname),
  );
  return fitting.slice(0, 1).map((page) => ({
    page,
    session: (writer) => writer,
    requestAfter: async (reply) => ({ method: 'GET', url: (redirectOf(reply) ?? next)?.href ?? '' }),
  }));
}

function newestLink(list: Reply | undefined, page: Endpoint): string | undefined {
  const links = elementsOf(list?.text ?? '').flatMap(
    (each) => URL.parse(attributeOf(each, 'href') ?? '', list?.request.url) ?? [],
  );
  const idOf = ({ pathname, search }: URL): number => Number(/\d+(?=\D*$)/.exec(pathname + search)?.[0] ?? -1);
  const fitting = links.filter(
    (url) => url.origin === page.origin && fitsTemplate(page.path, url.pathname) && idOf(url) >= 0,
  );
  return fitting.sort((a, b) => idOf(b) - idOf(a))[0]?.href;
}

/** The pages of single records that a list links to. The one with the highest id is the one just written. */
function detailsOf({ endpoints }: Trial, list: Sighting): Display[] {
  return endpoints
    .filter((page) => isRead(page) && page !== list.page && newestLink(list.reply, page))
    .slice(0, 2)
    .map((page) => ({
      page,
      session: list.session,
      async requestAfter(written, writer) {
        const listed = await get(list.session(writer), await list.requestAfter(written, writer), list.page);
        return { method: 'GET', url: newestLink(listed, page) ?? list.reply.request.url };
      },
    }));
}

async function look(
  trial: Trial,
  writer: Session,
  written: Reply,
  display: Display,
): Promise<Omit<Sighting, 'marker'> | undefined> {
  const request = await display.requestAfter(written, writer);
  const reply = await get(display.session(writer), request, display.page);
  const admin = trial.target.profile.roles.find((role) => role.admin && role.name !== display.session(writer).name);
  if (reply && admin && isDenied(reply))
    return look(trial, writer, written, { ...display, session: () => trial.target.session(admin) });
  return reply && { ...display, reply };
}

async function survey({ trial, baseline }: Injector, inputs: Input[]): Promise<Map<Input, Survey> | undefined> {
  const { endpoint, endpoints } = trial;
  const markers = new Map(inputs.map((input) => [input, newMarker()]));
  const writer = baseline.session();
  const values: Assignment[] = withValues(baseline.values(), ...markers);
  const written = await trial.call(writer, 'control', baseline.endpoint, values);
  if (inputs.length > 1 && written.status !== baseline.reply.status) return undefined;
  const others = endpoints.filter((each) => mayShowValues(each) && pathInputs(each).length === 0);
  const pages = [...new Set([...readersOf(endpoints, endpoint, mayShowValues), ...others])];
  const waiting: Display[] = [
    ...landingOf(trial, written),
    ...pages.slice(0, MAX_PAGES).map((page) => ({
      page,
      session: (own: Session) => own,
      requestAfter: async () => readRequest(page, baseline.sent),
    })),
  ];
  const found = new Map(
    inputs.map((input): [Input, Survey] => [input, { sightings: [], isPartial: pages.length > MAX_PAGES }]),
  );
  const read = new Set<Endpoint>();
  for (const display of waiting) {
    if (read.has(display.page)) continue;
    const seen = await look(trial, writer, written, display);
    const shown = [...markers].filter(([, marker]) => seen?.reply.text.includes(marker));
    if (!seen || shown.length === 0) continue;
    read.add(display.page);
    for (const [input, marker] of shown) found.get(input)?.sightings.push({ ...seen, marker });
    if (isHtml(seen.reply) && read.size <= 2) waiting.push(...detailsOf(trial, { ...seen, marker: '' }));
  }
  return found;
}

/** Every place where the trial's input shows. Afterwards a plain value replaces the last probe. */
export async function sightingsOf(injector: Injector): Promise<Survey> {
  const { target, endpoint, input } = injector.trial;
  const known = surveysOf(target);
  const keyOf = ({ name }: Input): string => `${endpoint.encoding} ${endpoint.origin} ${label(endpoint)} ${name}`;
  if (!known.has(keyOf(input))) {
    const isFree = (each: Input): boolean =>
      each.name !== input.name &&
      isStorable(each) &&
      !each.format &&
      !isReference(each) &&
      !isProtected(endpoint, each) &&
      injector.baseline.sent.some(([{ name }]) => name === each.name) &&
      each.location !== 'file' &&
      each.examples.length < 2;
    const together = [input, ...endpoint.inputs.filter(isFree)];
    const found = (await survey(injector, together)) ?? (await survey(injector, [input]));
    for (const [each, own] of found ?? []) known.set(keyOf(each), own);
  }
  const own = known.get(keyOf(input)) ?? { sightings: [], isPartial: true };
  if (own.sightings.length > 0) injector.trial.afterwards(() => injector.send('setup', newMarker));
  return own;
}
