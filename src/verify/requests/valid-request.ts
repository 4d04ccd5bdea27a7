// A request that the endpoint accepts, found before any probe. Probes then change one input of it.

import type { Endpoint } from '../../contract/surface.ts';
import type { Session } from '../../target/session.ts';
import { Withheld } from '../attempts/check.ts';
import { isDenied, isHealthy } from '../attempts/health.ts';
import type { Trial } from '../attempts/trial.ts';
import type { Baseline } from './baseline.ts';
import { madeFor, madeReferences, relate } from './chains.ts';
import { guess } from './guessing.ts';
import { addressing, tryToCreate } from './objects.ts';
import type { Assignment } from './request.ts';
import { keyOf, resourceOf, siblingCreator } from './resources.ts';
import { isAboutAccount, isRead, named, ordinaryRole, pathInputs } from './routes.ts';

/** Verbs that act on an object which is already there. */
const ALTERS =
  /\b(update|edit|modify|change|rename|cancel|approve|reject|(de)?activate|enable|disable|toggle|refund|revoke|ban|archive|close)\b/;

export class NoOwnObject extends Withheld {}

async function idInBody(trial: Trial, session: Session, endpoint: Endpoint): Promise<Assignment[] | undefined> {
  const resource = isAboutAccount(endpoint)
    ? undefined
    : (resourceOf(trial.endpoints, endpoint) ?? siblingCreator(trial.endpoints, endpoint));
  // An id in the body of a POST may as well be a parent's, or the new object's own.
  const mayCreate = endpoint.method === 'POST' && !named(endpoint, ALTERS);
  if (mayCreate && (!resource || resource.create.path === endpoint.path)) return [];
  const id = resource && (await tryToCreate(trial, session, resource, { keep: true })).id;
  return id === undefined ? undefined : addressing(endpoint, id);
}

/** The ids for a state-changing route: of objects made for the purpose, unless a reset will undo the change. */
export async function ownObjectValues(trial: Trial, session: Session, endpoint: Endpoint): Promise<Assignment[]> {
  if (isRead(endpoint) || !keyOf(endpoint)) return [];
  const own =
    pathInputs(endpoint).length > 0
      ? (await madeFor(trial, session, endpoint))?.values
      : await idInBody(trial, session, endpoint);
  if (own) return own;
  if (trial.target.profile.launch.reset.length > 0) return [];
  throw new NoOwnObject('It would change an object that the run did not create, and the profile has no reset.');
}

/** A role's own login fields, so that a condition on the user name has a row to narrow. */
export function loginValues(trial: Trial, endpoint: Endpoint): Assignment[] {
  const role = ordinaryRole(trial.target.profile);
  const login = role && trial.target.session(role).login;
  if (login?.kind !== 'request' || new URL(login.path, endpoint.origin).pathname !== endpoint.path) return [];
  return Object.entries(login.json ?? login.form ?? {}).map(([name, value]) => [
    { name, location: login.form ? 'form' : 'body' },
    value,
  ]);
}

export async function findValidRequest(
  trial: Trial,
  endpoint: Endpoint,
  session: () => Session,
  fixed: Assignment[],
): Promise<Baseline> {
  const found = await guess(trial, endpoint, { session, fixed, purpose: 'baseline' });
  const { reply } = found;
  if (isHealthy(reply) || isDenied(reply) || reply.status === 405 || !trial.target.gate.policy.mode.stateChanging)
    return found;
  // The app may hold no such object yet.
  const made =
    isRead(endpoint) && pathInputs(endpoint).length > 0
      ? ((await madeFor(trial, session(), endpoint))?.values ?? [])
      : await madeReferences(trial, session(), endpoint, fixed);
  if (made.length === 0) return found;
  const withMade = (): Promise<Baseline> =>
    guess(trial, endpoint, { session, fixed: [...made, ...fixed], purpose: 'baseline' });
  let again = await withMade();
  if (again.reply.status === 404 && isRead(endpoint) && pathInputs(endpoint).length > 0) {
    await relate(trial, session(), endpoint, made);
    again = await withMade();
  }
  return isHealthy(again.reply) ? again : found;
}
