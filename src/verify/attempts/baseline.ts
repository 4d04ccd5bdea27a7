// Chooses who sends an attempt's valid request, and withholds one that could change a role's credentials.

import type { Endpoint, Input } from '../../contract/surface.ts';
import { TargetFault } from '../../target/errors.ts';
import type { Session } from '../../target/session.ts';
import { accountObstacle, identifying, register } from '../requests/accounts.ts';
import type { Baseline } from '../requests/baseline.ts';
import { plainName } from '../requests/json.ts';
import { isOwnUsername, isProtected, PASSWORD } from '../requests/protected-inputs.ts';
import { changesState, isLogin, isRegistration, label, named, ordinaryRole } from '../requests/routes.ts';
import { findValidRequest, loginValues, ownObjectValues } from '../requests/valid-request.ts';
import { isWorthSending } from '../requests/values.ts';
import { Withheld } from './check.ts';
import { isDenied, isHealthy } from './health.ts';
import { examineLogin } from './login-evidence.ts';
import type { Trial } from './trial.ts';

async function findBaseline(trial: Trial, endpoint: Endpoint, knownUser: boolean): Promise<Baseline> {
  const { target } = trial;
  const visitor = (): Session => target.visitor();
  // These replace the session that calls them, so no role's own is used.
  if (isLogin(endpoint) || isRegistration(endpoint)) {
    return findValidRequest(trial, endpoint, visitor, knownUser ? loginValues(trial, endpoint) : []);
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
    await examineLogin(target, session, trial.endpoints);
    found = await findValidRequest(trial, endpoint, () => session, await ownObjectValues(trial, session, endpoint));
    if (!isDenied(found.reply)) return found;
  }
  const session = visitor();
  found ??= await findValidRequest(trial, endpoint, () => session, await ownObjectValues(trial, session, endpoint));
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
  return findValidRequest(trial, endpoint, () => account.session, identifying(own, account));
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
  if (endpoint.path === trial.endpoint.path && endpoint.method === trial.endpoint.method) trial.baseline = baseline;
  trial.cite({ purpose: 'baseline', role: baseline.session().name, reply: baseline.reply });
  return baseline;
}
