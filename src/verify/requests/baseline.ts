// A request that the endpoint accepts, found before any probe. Probes then change one input of it.
import type { Endpoint, Input } from '../../contract/surface.ts';
import { isReadMethod } from '../../platform/route-names.ts';
import { TargetFault } from '../../target/errors.ts';
import type { Session } from '../../target/session.ts';
import { type Reply, redirectOf, wantsLogin } from '../../target/transport.ts';
import { Withheld } from '../attempts/check.ts';
import type { Trial } from '../attempts/trial.ts';
import { accountObstacle, identifying, register } from './accounts.ts';
import { plainName } from './json.ts';
import { addressing, tryToCreate } from './objects.ts';
import { type Assignment, withValues } from './request.ts';
import { keyOf, resourceOf } from './resources.ts';
import {
  changesState,
  isAboutAccount,
  isLogin,
  isRead,
  isRegistration,
  label,
  named,
  ordinaryRole,
  pathInputs,
} from './routes.ts';
import { isOwnUsername, isProtected, isWorthSending, PASSWORD, valueSourceFor } from './values.ts';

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

export function isDenied(reply: Reply): boolean {
  return reply.status === 403 || wantsLogin(reply);
}

export function isHealthy(reply: Reply): boolean {
  return reply.status < 400 && !wantsLogin(reply);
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
async function ownObjectValues(trial: Trial, session: Session, endpoint: Endpoint): Promise<Assignment[]> {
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
function loginValues(trial: Trial, endpoint: Endpoint): Assignment[] {
  const role = ordinaryRole(trial.target.profile);
  const login = role && trial.target.session(role).login;
  if (login?.kind !== 'request' || new URL(login.path, endpoint.origin).pathname !== endpoint.path) return [];
  return Object.entries(login.json ?? login.form ?? {}).map(([name, value]) => [
    { name, location: login.form ? 'form' : 'body' },
    value,
  ]);
}

async function guess(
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
      return guess(trial, { ...endpoint, path: `${endpoint.path}/` }, session, fixed, 2);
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

async function findBaseline(trial: Trial, endpoint: Endpoint, knownUser: boolean): Promise<Baseline> {
  const { target } = trial;
  const visitor = (): Session => target.visitor();
  // These replace the session that calls them, so no role's own is used.
  if (isLogin(endpoint) || isRegistration(endpoint)) {
    return guess(trial, endpoint, visitor, knownUser ? loginValues(trial, endpoint) : []);
  }
  const roles = [ordinaryRole(target.profile), target.profile.roles.find(({ admin }) => admin)].filter(
    (role) => role !== undefined,
  );
  let found: Baseline | undefined;
  let loginFault: TargetFault | undefined;
  for (const session of roles.map((role) => target.session(role))) {
    try {
      await session.ready();
    } catch (error) {
      if (!(error instanceof TargetFault)) throw error;
      loginFault ??= error;
      continue;
    }
    found = await guess(trial, endpoint, () => session, await ownObjectValues(trial, session, endpoint));
    if (!isDenied(found.reply)) return found;
  }
  const session = visitor();
  found ??= await guess(trial, endpoint, () => session, await ownObjectValues(trial, session, endpoint));
  // What a visitor gets says nothing of what the role would have got, unless the route plainly serves visitors.
  if (loginFault && !isHealthy(found.reply)) throw loginFault;
  return found;
}

/** A user name may be what logs a role in, so it is changed only on an account that the run registers. */
async function onOwnAccount(trial: Trial, endpoint: Endpoint): Promise<Baseline> {
  const obstacle = accountObstacle({ endpoints: trial.endpoints, profile: trial.target.profile });
  if (obstacle)
    throw new Withheld(`It would change a role's user name, and the run has no account of its own. ${obstacle.skip}`);
  const account = await register(trial);
  const own = endpoint.inputs.filter((each) => isProtected(endpoint, each));
  return guess(trial, endpoint, () => account.session, identifying(own, account));
}

export async function baselineOf(trial: Trial, endpoint: Endpoint, input?: Input): Promise<Baseline> {
  const credentials = changesState(endpoint) && named(endpoint, /pass ?word|passwd|\be ?mail\b|\b(2fa|mfa|totp)\b/);
  const ownAccount = input !== undefined && isOwnUsername(endpoint, input);
  if (
    (credentials && !isLogin(endpoint) && !named(endpoint, /forgot/)) ||
    (input && isProtected(endpoint, input) && !ownAccount)
  ) {
    throw new Withheld(
      "It could change a role's credentials or rights. Only the account templates do that, on accounts of their own.",
    );
  }
  // Wrong passwords for a real user could lock that user out.
  const knownUser = !(input && PASSWORD.test(plainName(input.name)));
  const inputs = endpoint.inputs.filter((each) => isWorthSending(each, input));
  const key = `baseline ${knownUser} ${ownAccount} ${inputs.map(({ name }) => name)} ${endpoint.encoding} ${endpoint.origin} ${label(endpoint)}`;
  const baseline = await trial.remembered(key, () =>
    ownAccount ? onOwnAccount(trial, { ...endpoint, inputs }) : findBaseline(trial, { ...endpoint, inputs }, knownUser),
  );
  trial.cite({ purpose: 'baseline', role: baseline.session().name, reply: baseline.reply });
  return baseline;
}
