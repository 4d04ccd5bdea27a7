import { ServiceError } from '../contract/errors.ts';
import { type Login, Profile } from '../contract/profile.ts';
import type { Json } from '../contract/surface.ts';
import { envNameOf } from '../platform/secret-ref.ts';
import { TargetFault } from './errors.ts';
import { resolveHost } from './gate.ts';
import { patternProblem } from './path-patterns.ts';
import { addressRefusal, type Scope } from './scope.ts';
import { isSecretName, variableName } from './secrets.ts';

function rejected(problem: string): ServiceError {
  return new ServiceError('scan_rejected', `The launch profile is not ready: ${problem}`);
}

/** Validates a stored or loaded profile. `baseUrl` wins over a `target_base_url` inside it. */
export function parseProfile(config: unknown, baseUrl?: string | null): Profile {
  const fields = config ?? {};
  if (typeof fields !== 'object' || Array.isArray(fields)) throw rejected('it must be an object.');
  const given = { ...fields, ...(baseUrl ? { target_base_url: baseUrl.trim() } : {}) };
  const parsed = Profile.safeParse(given, { error: (issue) => (issue.input === undefined ? 'is missing' : undefined) });
  if (!parsed.success) {
    throw rejected(
      parsed.error.issues.map(({ path, message }) => `${path.join('.') || 'profile'}: ${message}.`).join(' '),
    );
  }
  const profile = parsed.data;
  if ([profile.target_base_url, ...profile.targets].some((url) => new URL(url).username !== '')) {
    throw rejected('a target URL holds a user name. Put credentials in a role, with a login of kind "headers".');
  }
  for (const key of ['exclude', 'read_only'] as const) {
    const problem = profile[key].map(patternProblem).find(Boolean);
    if (problem) throw rejected(`${key}: ${problem}.`);
  }
  return profile;
}

export function originsOf(profile: Profile): string[] {
  return [...new Set([profile.target_base_url, ...profile.targets].map((url) => new URL(url).origin))];
}

/** The variables that `env:NAME` texts anywhere in the value name. */
export function variablesOf(value: unknown): string[] {
  if (typeof value === 'string') return [envNameOf(value) ?? []].flat();
  return typeof value === 'object' && value !== null ? [...new Set(Object.values(value).flatMap(variablesOf))] : [];
}

/** What can be checked before a run is accepted: variables, the repo to launch, and scope. Sends nothing. */
export async function checkReadiness(profile: Profile, repos: string[], scope: Scope): Promise<void> {
  const unset = variablesOf([profile.roles, profile.headers, profile.launch.env]).filter((name) => !process.env[name]);
  if (unset.length > 1) throw rejected(`the environment variables ${unset.join(', ')} are not set.`);
  if (unset.length > 0) throw rejected(`the environment variable ${unset[0]} is not set.`);
  const { mode, repo } = profile.launch;
  if (repo !== undefined && !repos.includes(repo)) {
    throw rejected(`launch.repo: "${repo}" is not one of the repos (${repos.join(', ')}).`);
  }
  if (repo === undefined && mode !== 'running' && repos.length !== 1) {
    throw rejected('launch.repo: is missing, and there is more than one repo to choose from.');
  }
  await checkScope(scope);
}

/** Throws `scan_rejected` for an origin that the gate would refuse. */
export async function checkScope(scope: Scope): Promise<void> {
  for (const url of scope.origins.map((origin) => new URL(origin))) {
    const addresses = await resolveHost(url).catch((error: unknown) => {
      throw error instanceof TargetFault ? rejected(error.message) : error;
    });
    const refusal = addresses.map(({ address }) => addressRefusal(scope, url, address)).find(Boolean);
    if (refusal) throw rejected(refusal);
  }
}

/** Rewrites each text of a login. `secretName` is the variable that would stand for it, when it is a secret. */
export function mapLogin(role: string, login: Login, change: (text: string, secretName?: string) => string): Login {
  const field = (key: string, text: string, secret = isSecretName(key)): string =>
    change(text, secret ? variableName(role, key) : undefined);
  const fields = (record: Record<string, string>, secret?: true): Record<string, string> =>
    Object.fromEntries(Object.entries(record).map(([key, text]) => [key, field(key, text, secret)]));
  const nested = (key: string, value: Json): Json => {
    if (typeof value === 'string') return field(key, value);
    if (typeof value === 'number' && isSecretName(key)) return field(key, String(value));
    if (Array.isArray(value)) return value.map((item) => nested(key, item));
    if (typeof value !== 'object' || value === null) return value;
    return Object.fromEntries(Object.entries(value).map(([name, item]) => [name, nested(name, item)]));
  };
  const basic = 'basic' in login &&
    login.basic && {
      basic: { username: field('username', login.basic.username), password: field('password', login.basic.password) },
    };
  switch (login.kind) {
    case 'headers':
      return { ...login, ...basic, ...(login.headers && { headers: fields(login.headers, true) }) };
    case 'request':
      if (login.form) return { ...login, ...basic, form: fields(login.form) };
      return { ...login, ...basic, json: nested('', login.json ?? {}) as Record<string, Json> };
    case 'browser':
      // A selector need not say which field is the password, so every value counts as secret.
      return {
        ...login,
        steps: login.steps.map((step, index) =>
          'fill' in step ? { ...step, value: field(`step_${index + 1}`, step.value, true) } : step,
        ),
      };
    case 'command':
      return { ...login, command: field('login_command', login.command, true) };
  }
}

/** Rewrites the value of each of the profile's own headers, as `mapLogin` does. */
export function mapHeaders(
  { headers = {} }: Profile,
  change: (text: string, secretName: string) => string,
): Record<string, string> {
  return Object.fromEntries(
    Object.entries(headers).map(([name, text]) => [name.toLowerCase(), change(text, variableName('header', name))]),
  );
}

/** The profile for an app that is already up, with every secret turned into an `env:` reference. */
export function portableProfile(profile: Profile): Profile {
  const asReference = (text: string, name?: string): string =>
    name && envNameOf(text) === null ? `env:${name}` : text;
  const { health, ready_timeout_ms } = profile.launch;
  return {
    ...profile,
    launch: { mode: 'running', health, ready_timeout_ms, build: [], seed: [], reset: [], env: {} },
    openapi: [],
    headers: profile.headers && mapHeaders(profile, asReference),
    seeds: [],
    roles: profile.roles.map((role) => ({ ...role, login: mapLogin(role.name, role.login, asReference) })),
  };
}
