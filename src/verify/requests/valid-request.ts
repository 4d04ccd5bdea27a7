// A request that the endpoint accepts, found before any probe. Probes then change one input of it.
import type { Endpoint, Input } from '../../contract/surface.ts';
import { isReadMethod } from '../../platform/route-names.ts';
import type { Session } from '../../target/session.ts';
import { type Reply, redirectOf } from '../../target/transport.ts';
import { Withheld } from '../attempts/check.ts';
import { isDenied, isHealthy } from '../attempts/health.ts';
import type { Trial } from '../attempts/trial.ts';
import { addressing, tryToCreate } from './objects.ts';
import { type Assignment, withValues } from './request.ts';
import { keyOf, resourceOf } from './resources.ts';
import { isAboutAccount, isRead, named, ordinaryRole, pathInputs } from './routes.ts';
import { valueSourceFor } from './values.ts';

const MAX_GUESSES = 4;
/** Verbs that act on an object which is already there. */
const ALTERS =
  /\b(update|edit|modify|change|rename|cancel|approve|reject|(de)?activate|enable|disable|toggle|refund|revoke|ban|archive|close)\b/;
/** How validators commonly name a missing field. */
const MISSING_FIELD = [
  /['"`\\]*([A-Za-z_][\w.]{0,40})['"`\\]* (?:is|are) (?:a )?(?:required|missing)/gi,
  /(?:missing|required) (?:required )?(?:property|field|parameter|argument|key)s?:? ['"`\\]+([A-Za-z_][\w.]{0,40})/gi,
  /"(?:loc|path)":\s*\[(?:"(?:body|query)",\s*)?"(\w{1,40})"\]/g,
];

export interface Baseline {
  endpoint: Endpoint;
  session(): Session;
  values(): Assignment[];
  reply: Reply;
  sent: Assignment[];
}

/** The endpoint, changed by what a refusal says of it; the same object if it says nothing new. */
function corrected(endpoint: Endpoint, reply: Reply): Endpoint {
  const names = MISSING_FIELD.flatMap((pattern) =>
    [...reply.text.slice(0, 5000).matchAll(pattern)].map(([, name = '']) => name),
  );
  const location = isReadMethod(endpoint.method) ? 'query' : 'body';
  const added = [...new Set(names)]
    .filter(
      (name) =>
        !/^(field|parameter|value|body|it|this)$/i.test(name) && !endpoint.inputs.some((input) => input.name === name),
    )
    .map((name): Input => ({ name, location, examples: [] }));
  if (added.length > 0) return { ...endpoint, inputs: [...endpoint.inputs, ...added] };
  const unsure = !endpoint.encoding && endpoint.inputs.some((input) => input.location === 'body');
  return unsure ? { ...endpoint, encoding: 'form' } : endpoint;
}

/** The id for a state-changing route: an object made for the purpose, unless a reset will undo the change. */
export async function ownObjectValues(trial: Trial, session: Session, endpoint: Endpoint): Promise<Assignment[]> {
  if (isRead(endpoint) || !keyOf(endpoint)) return [];
  const resource = isAboutAccount(endpoint) ? undefined : resourceOf(trial.endpoints, endpoint);
  // An id in the body of a POST may as well be a parent's, or the new object's own.
  const mayCreate = endpoint.method === 'POST' && pathInputs(endpoint).length === 0 && !named(endpoint, ALTERS);
  if (mayCreate && (!resource || resource.create.path === endpoint.path)) return [];
  const id = resource && (await tryToCreate(trial, session, resource, { keep: true })).id;
  if (id !== undefined) return addressing(endpoint, id);
  if (trial.target.profile.launch.reset.length > 0) return [];
  throw new Withheld('It would change an object that the run did not create, and the profile has no reset.');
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
  start: Endpoint,
  session: () => Session,
  fixed: Assignment[],
  firstGuess = 1,
): Promise<Baseline> {
  let endpoint = start;
  let variant = 0;
  let best: Baseline | undefined;
  for (let guesses = firstGuess; ; guesses++) {
    const source = await valueSourceFor(trial, session(), endpoint);
    const chosen = variant;
    const values = (): Assignment[] => withValues(source(chosen), ...fixed);
    const sent = values();
    const reply = await trial.call(session(), 'baseline', endpoint, sent);
    const baseline = { endpoint, session, values, reply, sent };
    best ??= baseline;
    if (guesses === 1 && redirectOf(reply)?.pathname === `${new URL(reply.request.url).pathname}/`) {
      return findValidRequest(trial, { ...endpoint, path: `${endpoint.path}/` }, session, fixed, 2);
    }
    if (isHealthy(reply)) return baseline;
    if (isDenied(reply) || reply.status === 405 || guesses === MAX_GUESSES) return best;
    const next = corrected(endpoint, reply);
    const unchanged = JSON.stringify(withValues(source(chosen + 1), ...fixed)) === JSON.stringify(sent);
    if (next === endpoint && unchanged) return best;
    if (next === endpoint) variant++;
    endpoint = next;
  }
}
