// Accounts whose credentials a proof may change: ones that the run registers, or a role marked `disposable`.

import { credentialsKey, type Profile, type RequestLogin } from '../../contract/profile.ts';
import type { Endpoint, Input, Json } from '../../contract/surface.ts';
import { Refusal, TargetFault } from '../../target/errors.ts';
import type { Session } from '../../target/session.ts';
import { isSuccess, jsonOf } from '../../target/transport.ts';
import { type Known, needed, type Unbound, Undecided } from '../attempts/check.ts';
import { examineLogin } from '../attempts/login-evidence.ts';
import type { Trial } from '../attempts/trial.ts';
import { tokenOf } from '../probes/credentials.ts';
import { newMarker, newPassword } from '../probes/marker.ts';
import { plainName } from './json.ts';
import { EMAIL, PASSWORD, USERNAME } from './protected-inputs.ts';
import { type Assignment, withValues } from './request.ts';
import { identityRoutes, isRegistration, label, named } from './routes.ts';
import { valueSourceFor } from './values.ts';

const THROWAWAY = 'throwaway';

export interface Account {
  session: Session;
  username: string;
  email: string;
  password: string;
  /** It is a role of the profile, so its password is worth putting back. */
  isRole: boolean;
  /** Whether a fresh login with this password is accepted. */
  acceptsPassword(password: string): Promise<boolean>;
}

function loginPattern({ roles }: Profile): RequestLogin | undefined {
  return roles.map(({ login }) => login).find((login) => login.kind === 'request');
}

function registrationOf(endpoints: Endpoint[]): Endpoint | undefined {
  const routes = endpoints.filter(isRegistration);
  return routes.find((each) => named(each, /regist|sign ?up/)) ?? routes[0];
}

/** Why no throwaway account can be had; undefined when one can. */
export function accountObstacle({ endpoints, profile }: Known, { disposable = false } = {}): Unbound | undefined {
  if (disposable && profile.roles.some((role) => role.disposable && role.login.kind === 'request')) return undefined;
  if (!registrationOf(endpoints))
    return { skip: `No registration route was found${disposable ? ', and no role is marked disposable' : ''}.` };
  return loginPattern(profile)
    ? undefined
    : { skip: 'No role has a login of kind "request" for a new account to copy.' };
}

function fieldsOf(login: RequestLogin): Record<string, Json> {
  return login[credentialsKey(login)] ?? {};
}

function accountOf(
  trial: Trial,
  name: string,
  pattern: RequestLogin,
  identity: Pick<Account, 'username' | 'email' | 'password'>,
): Account {
  const sessionWith = (password: string): Session => {
    const own = (key: string, value: Json): Json => {
      const field = plainName(key);
      if (typeof value === 'object' && value !== null && !Array.isArray(value))
        return Object.fromEntries(Object.entries(value).map(([inner, item]) => [inner, own(inner, item)]));
      if (PASSWORD.test(field)) return password;
      if (EMAIL.test(field) || String(value).includes('@')) return identity.email;
      return USERNAME.test(field) || field === 'name' ? identity.username : value;
    };
    return trial.target.newSession(name, { ...pattern, [credentialsKey(pattern)]: own('', fieldsOf(pattern)) });
  };
  const own = sessionWith(identity.password);
  const acceptsPassword = async (password: string): Promise<boolean> => {
    const session = sessionWith(password);
    session.witness = own.witness;
    try {
      await session.ready();
      return true;
    } catch (error) {
      // Only the app's own refusal means "no". A failure to answer means nothing.
      if (error instanceof TargetFault && session.loginReply && session.loginReply.status < 500) return false;
      throw error;
    } finally {
      if (session.loginReply) trial.cite({ purpose: 'readback', role: name, reply: session.loginReply });
    }
  };
  return { ...identity, isRole: name !== THROWAWAY, session: own, acceptsPassword };
}

export function throwawayPassword(trial: Trial): string {
  const password = newPassword();
  trial.target.secrets.remember(password, 'THROWAWAY_PASSWORD');
  return password;
}

export function throwawayEmail(): string {
  return `${newMarker()}@example.com`;
}

/** The account's own values for whichever of the inputs ask for them. */
export function identifying(
  inputs: Input[],
  account: Pick<Account, 'username' | 'email'> & { password?: string },
): Assignment[] {
  return inputs.flatMap((input): Assignment[] => {
    const name = plainName(input.name);
    if (PASSWORD.test(name)) return account.password === undefined ? [] : [[input, account.password]];
    if (EMAIL.test(name)) return [[input, account.email]];
    return USERNAME.test(name) || name === 'name' ? [[input, account.username]] : [];
  });
}

/** Registers an account and logs it in. `extra` values are sent along. */
export async function register(
  trial: Trial,
  extra: Assignment[] = [],
  route = registrationOf(trial.endpoints),
): Promise<Account> {
  const { target } = trial;
  const role = target.profile.roles.find(({ login }) => login.kind === 'request');
  const pattern = needed(
    role && (target.session(role).login as RequestLogin),
    'No role has a login of kind "request" to copy.',
  );
  const endpoint = needed(route, 'No registration route was found.');
  const username = newMarker();
  const identity = { username, email: `${username}@example.com`, password: throwawayPassword(trial) };
  // A route whose fields are unknown is taken to want those of the login.
  const loginInputs = Object.keys(fieldsOf(pattern)).map((name): Input => ({ name, location: 'body', examples: [] }));
  const inputs = endpoint.inputs.some(({ name }) => PASSWORD.test(plainName(name)))
    ? endpoint.inputs
    : [...endpoint.inputs, ...loginInputs];
  const visitor = target.visitor();
  const values = withValues(
    (await valueSourceFor(trial, visitor, endpoint))(),
    ...identifying(inputs, identity),
    ...extra,
  );
  const reply = await trial.call(visitor, extra.length > 0 ? 'probe' : 'setup', endpoint, values);
  if (reply.status >= 400)
    throw new RegistrationRefused(`${label(endpoint)} refused a new account (${reply.status}).`, reply.status);
  const account = accountOf(trial, THROWAWAY, pattern, identity);
  await account.session.ready();
  // A token shows that a password was accepted, and a cookie does not.
  if (!pattern.token) await examineLogin(target, account.session, trial.endpoints);
  return account;
}

export class RegistrationRefused extends Undecided {
  readonly status: number;

  constructor(message: string, status: number) {
    super(message);
    this.status = status;
  }
}

/** A new account if the app lets anyone register, else the disposable role's. */
export async function disposableAccount(trial: Trial): Promise<Account> {
  const role = trial.target.profile.roles.find(({ disposable, login }) => disposable && login.kind === 'request');
  if (!role) return register(trial);
  try {
    return await register(trial);
  } catch (error) {
    if (!(error instanceof Undecided || error instanceof Refusal)) throw error;
  }
  const login = trial.target.session(role).login as RequestLogin;
  const fields = Object.entries(fieldsOf(login));
  const password = String(fields.find(([key]) => PASSWORD.test(plainName(key)))?.[1]);
  const username = String(fields.find(([key]) => !PASSWORD.test(plainName(key)))?.[1]);
  const account = accountOf(trial, role.name, login, { username, email: username, password });
  const [shown] = /[\w.+-]{1,64}@[\w.-]{1,200}/.exec(JSON.stringify(await identityOf(trial, account))) ?? [];
  return { ...account, email: username.includes('@') ? username : (shown ?? username) };
}

/** What the app says of the account: the replies of its identity routes, and its token's claims. */
export async function identityOf(trial: Trial, { session }: Pick<Account, 'session'>): Promise<unknown[]> {
  const views: unknown[] = [];
  for (const route of identityRoutes(trial.endpoints).slice(0, 2)) {
    const reply = await trial.call(session, 'readback', route, [], { noRenewal: true });
    if (isSuccess(reply)) views.push(jsonOf(reply) ?? reply.text);
  }
  return [...views, tokenOf(session, trial.endpoint.origin)?.claims ?? null];
}
