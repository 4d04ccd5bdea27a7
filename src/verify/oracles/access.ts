// The oracle of access checks: content that its rightful reader gets, and a control request does not, reaches another.
import type { Endpoint } from '../../contract/surface.ts';
import type { Session } from '../../target/session.ts';
import { isSuccess, jsonOf, type Reply, type TargetRequest } from '../../target/transport.ts';
import { baselineOf } from '../attempts/baseline.ts';
import { confirmed, inconclusive, NOT_REPEATED, type Outcome, refuted, Undecided } from '../attempts/check.ts';
import { isDenied } from '../attempts/health.ts';
import type { Trial } from '../attempts/trial.ts';
import { newMarker } from '../probes/marker.ts';
import { likelyGuarded } from '../requests/guarded-routes.ts';
import { fieldsOf } from '../requests/json.ts';
import { buildRequest } from '../requests/request.ts';
import { ownWordsOf } from './likeness.ts';

/** Three requests each: with those before them, a reply chosen by a coin's toss passes once in 30,000 tries or less. */
const REPEATS = 4;
const PRIVATE_FIELD =
  /(secret|private|password|token|address|phone|card|iban|ssn|salary|balance|revenue|birth)(?!.*id$)/;
const EXCUSE = /denied|forbidden|unauthori[sz]ed|not (allowed|authori[sz]ed|found)|log ?in (first|required)/i;

export function privateFieldsOf(reply: Reply): string[] {
  return fieldsOf(jsonOf(reply), PRIVATE_FIELD).map(([name]) => name);
}

export function looksPrivate(reply: Reply): boolean {
  return privateFieldsOf(reply).length > 0 || /\w@[\w-]{1,63}\.[a-z]{2}/.test(reply.text.slice(0, 100_000));
}

export interface Exposure {
  owner: Session;
  intruder: Session;
  request: TargetRequest;
  route: string;
  /** Text that the operator says is private. Without it, the words that only the real object has are used. */
  marker?: string;
  /** The same request for something that does not exist. */
  missing(): TargetRequest;
}

export function elsewhere(request: TargetRequest): () => TargetRequest {
  return () => ({ ...request, url: `${new URL(request.url).origin}/${newMarker()}` });
}

export async function proveExposure(trial: Trial, exposure: Exposure, what: string): Promise<Outcome> {
  const { owner, intruder, request, route, marker, missing } = exposure;
  const control = (session: Session): Promise<Reply> =>
    trial.send(session, 'control', missing(), { route, noRenewal: true });
  const rightful = await trial.send(owner, 'baseline', request, { route, focus: marker });
  const excuse = rightful.text.length < 300 && EXCUSE.test(rightful.text);
  if (!isSuccess(rightful) || excuse || (marker && !rightful.text.includes(marker))) {
    return inconclusive(`Role "${owner.name}" did not get ${what} itself (it answered ${rightful.status}).`);
  }
  const first = await trial.send(intruder, 'probe', request, { route, focus: marker });
  const refusal = refuted(`Role "${owner.name}" gets ${what}, and "${intruder.name}" does not (${first.status}).`);
  if (first.status >= 500)
    return inconclusive(`The request as "${intruder.name}" made the app fail (${first.status}).`);
  if (!isSuccess(first)) return refusal;

  const generic = ownWordsOf(await control(owner));
  const again = ownWordsOf(await trial.send(owner, 'baseline', request, { route }));
  const distinctive = [...ownWordsOf(rightful)].filter((word) => again.has(word) && !generic.has(word));
  if (!marker && distinctive.length < 2)
    return inconclusive('The route answers as a missing one does, so it has no content to tell by.');
  const shows = (reply: Reply): boolean => {
    if (marker) return reply.text.includes(marker);
    const words = ownWordsOf(reply);
    return distinctive.filter((word) => words.has(word)).length >= distinctive.length * 0.9;
  };
  if (!shows(first)) return refusal;
  for (let round = 0; round < REPEATS; round++) {
    if (shows(await control(intruder)))
      return inconclusive('A request for something that does not exist showed the same content.');
    // Twice, or an app that alternates its replies would pass.
    for (let probes = 0; probes < 2; probes++) {
      if (!shows(await trial.send(intruder, 'probe', request, { route, focus: marker }))) return NOT_REPEATED;
    }
  }
  return confirmed(
    `Role "${intruder.name}" got ${what} just as "${owner.name}" does, on every repeat. A request for a missing one showed none of it.`,
  );
}

/** A request of the endpoint that works for some role, with that role's session. */
export async function workingRequest(
  trial: Trial,
): Promise<{ request: TargetRequest; session: Session; reply: Reply }> {
  const { endpoint, sent, session, reply } = await baselineOf(trial, trial.endpoint);
  if (!isSuccess(reply)) throw new Undecided(`No role got content from the route (it answered ${reply.status}).`);
  return { request: buildRequest(endpoint, sent), session: session(), reply };
}

/** A route that answers this session and turns a visitor away: the test of whether credentials count. */
export async function guardedRoute(trial: Trial, session: Session): Promise<Endpoint> {
  for (const endpoint of likelyGuarded(trial.endpoints)) {
    if (!isDenied(await trial.read(trial.target.visitor(), endpoint))) continue;
    if (isSuccess(await trial.call(session, 'baseline', endpoint))) return endpoint;
  }
  throw new Undecided(`No route was found that answers "${session.name}" and turns a visitor away.`);
}

/** Whether the route accepts exactly these credentials. Each repeat has its own control, which must be turned away. */
export async function acceptsAlone(
  trial: Trial,
  route: Endpoint,
  credentials: () => Record<string, string>,
  control: () => Record<string, string>,
): Promise<boolean> {
  const ask = (purpose: 'probe' | 'control', headers: Record<string, string>): Promise<Reply> =>
    trial.call(trial.target.visitor(), purpose, route, [], { headers, borrowed: true });
  if (!isSuccess(await ask('probe', credentials()))) return false;
  for (let round = 0; round < REPEATS; round++) {
    if (isSuccess(await ask('control', control())))
      throw new Undecided('The route accepted a control that has no valid login.');
    for (let probes = 0; probes < 2; probes++)
      if (!isSuccess(await ask('probe', credentials()))) throw new Undecided(NOT_REPEATED.reason);
  }
  return true;
}
