// Plausible values for an endpoint's inputs: from the profile, from examples, from the app's own lists, or by name.
import { type Endpoint, type Input, isHearsay, type Json, WHOLE_BODY } from '../../contract/surface.ts';
import { isReadMethod, wordsOf } from '../../platform/route-names.ts';
import { Refusal, TargetFault } from '../../target/errors.ts';
import type { Session } from '../../target/session.ts';
import { isSuccess, jsonOf } from '../../target/transport.ts';
import type { Trial } from '../attempts/trial.ts';
import { newMarker, newPassword } from '../probes/marker.ts';
import { fieldsOf, ID_FIELD, listedTexts, plainName, scalarsOf } from './json.ts';
import type { Assignment } from './request.ts';
import {
  collectionPath,
  isAboutAccount,
  isLogin,
  isPlainRead,
  isRead,
  isRegistration,
  named,
  nounsOf,
} from './routes.ts';

export const PASSWORD = /passw|^pwd?$|^pass$/;
export const EMAIL = /e?mail(address)?$/;
export const USERNAME = /^(user|username|login|handle|nickname)$/;
export const PRIVILEGE = /^(is)?(admin|staff|superuser)$|^roles?$/;
export const URL_NAME = /(url|uri|link|href|callback|webhook|endpoint|feed)$/;
export const REDIRECT_NAME = /^(next|to|goto|continue|dest|destination|back|target)$|redirect|return/;
export const SEARCH_NAME = /^(q|s|query|search|term|keywords?|filter|text)$/;
const RESHAPING_NAME = /^(callback|jsonp|fields|select)$/;
const UNIQUE_NAME = /(title|name|slug|label)$/;
const MAX_LISTS = 3;
const MAX_SEEN = 10;
/** Things of which each user has their own. */
const PERSONAL_ID = /^(user|owner|account|customer|cart|basket)id$/;
/** The text for an input of which nothing is known. */
export const FILLER = 'assayer';

export function isReference(input: Input): boolean {
  const last = wordsOf(input.name).findLast((word) => !/^\d+$/.test(word)) ?? '';
  return input.location === 'path' || /^(ids?|uuid|code|sku|coupon|voucher)$/.test(last);
}

/** Changing it could lock a role out, or hand it rights. */
export function isProtected(endpoint: Endpoint, input: Input): boolean {
  const name = plainName(input.name);
  if (isReadMethod(endpoint.method) || input.location === 'path' || isLogin(endpoint)) return false;
  if (PRIVILEGE.test(name)) return !input.required;
  const credential = PASSWORD.test(name) || EMAIL.test(name) || USERNAME.test(name);
  return credential && isAboutAccount(endpoint) && !isRegistration(endpoint);
}

/** The caller's own user name, which may be probed on an account that the run registers. */
export function isOwnUsername(endpoint: Endpoint, input: Input): boolean {
  const addressed = endpoint.inputs.some(({ location }) => location === 'path');
  return isProtected(endpoint, input) && USERNAME.test(plainName(input.name)) && !addressed;
}

/** An example may be an attack on show, or name a host that the app would then call. Neither is ever replayed. */
function isHarmless(example: Json): boolean {
  if (typeof example !== 'string') return typeof example !== 'object';
  return (
    /^[\p{L}\p{N} _.,@+/:-]{1,100}$/u.test(example) &&
    !/\.\.|\/\/|^\w+:$|^\/(etc|proc|dev|var|root|home)\b/.test(example)
  );
}

export function takesUrl(input: Input): boolean {
  const shown = input.examples.some((example) => /^https?:/.test(String(example)));
  return shown || /^ur[il]$/.test(input.format ?? '') || URL_NAME.test(plainName(input.name));
}

export function namesHost(input: Input): boolean {
  return /^(host|hostname|ip|domain|server)$/.test(plainName(input.name));
}

/** Headers and cookies come with every route of an app, so without a flow they get only the cheapest checks. */
export function isAmbient({ location }: Input): boolean {
  return location === 'header' || location === 'cookie';
}

/** An invented header or cookie could displace the session's own, and some parameters reshape the reply. */
export function isWorthSending(input: Input, underTest?: Input | null): boolean {
  const disturbs = isAmbient(input) || (input.location === 'query' && RESHAPING_NAME.test(plainName(input.name)));
  return !disturbs || input.required === true || input.examples.length > 0 || input.name === underTest?.name;
}

/** The session's own id for such a thing, as its login reply names it: in full, or short like `uid`. */
function personalId(session: Session, name: string): Json | undefined {
  const login = PERSONAL_ID.test(name) && session.loginReply && jsonOf(session.loginReply);
  return [name, `${name[0]}id`].flatMap((key) => scalarsOf(login, new RegExp(`^${key}$`)))[0];
}

function byName(endpoint: Endpoint, input: Input): Json {
  const name = plainName(input.name);
  if (input.name === WHOLE_BODY || /xml/.test(name)) return '<note>assayer</note>';
  if (input.type === 'boolean') return false;
  if (input.type === 'integer' || input.type === 'number') return 1;
  if (takesUrl(input)) return `${endpoint.origin}/`;
  if (REDIRECT_NAME.test(name)) return '/';
  if (namesHost(input)) return '127.0.0.1';
  if (input.format === 'email' || EMAIL.test(name)) return `${newMarker()}@example.com`;
  if (input.format === 'uuid') return crypto.randomUUID();
  if (input.format === 'date-time') return '2030-01-01T00:00:00Z';
  if (input.format === 'date' || /date$/.test(name)) return '2030-01-01';
  if (/^(quantity|qty|count|amount|price|rating|stars|page|limit|size)$/.test(name)) return 1;
  return isReference(input) && /ids?$/.test(name) ? 1 : FILLER;
}

/** The routes that may list values for an input, the likeliest first. */
export function listsFor(endpoints: Endpoint[], endpoint: Endpoint, input: Input): Endpoint[] {
  const parent =
    input.location === 'path' ? (endpoint.path.split(`/:${input.name}`)[0] ?? '') : collectionPath(endpoint.path);
  const nouns = nounsOf(parent);
  const hinted = nounsOf(input.name).filter((noun) => noun !== 'id');
  const score = (list: Endpoint): number => {
    const theirs = nounsOf(list.path);
    const last = theirs.at(-1) ?? '';
    const own = list.path.replace(/\/$/, '') === parent && input.location === 'path';
    const shared = theirs.filter((noun) => nouns.includes(noun)).length;
    return (
      (own ? 20 : 0) +
      (hinted.includes(last) ? 10 : 0) +
      (nouns.includes(last) ? 3 : 0) +
      shared * 2 -
      (shared ? theirs.length / 10 : 0)
    );
  };
  return endpoints
    .filter((list) => isPlainRead(list) && list.origin === endpoint.origin && !list.page && score(list) > 0)
    .toSorted((a, b) => Number(isHearsay(a)) - Number(isHearsay(b)) || score(b) - score(a))
    .slice(0, MAX_LISTS);
}

/** The values for an input that a list holds. */
export function valuesIn(list: unknown, endpoint: Endpoint, input: Input): (string | number)[] {
  const name = plainName(input.name);
  const resource = nounsOf(collectionPath(endpoint.path)).at(-1);
  // The shallowest key wins: in a list of orders, `orderId` is the order's own and a deeper `id` is a product's.
  const [[key] = []] = fieldsOf(list, new RegExp(`^(${name}${name === 'id' ? `|${resource}id` : ''})$`));
  if (key) return scalarsOf(list, new RegExp(`^${plainName(key)}$`));
  if (/ids?$/.test(name)) return scalarsOf(list, ID_FIELD);
  if (SEARCH_NAME.test(name)) return scalarsOf(list, /^(name|title|username)$/);
  return [...(input.location === 'path' ? scalarsOf(list, /^(code|slug|name|id)$/) : []), ...listedTexts(list)];
}

export async function seenValues(trial: Trial, session: Session, endpoint: Endpoint, input: Input): Promise<Json[]> {
  for (const list of listsFor(trial.endpoints, endpoint, input)) {
    try {
      const reply = await trial.read(session, list);
      const values = isSuccess(reply) ? valuesIn(jsonOf(reply), endpoint, input).filter(isHarmless) : [];
      if (values.length > 0) return [...new Set(values)].slice(0, MAX_SEEN);
    } catch (error) {
      const passing = error instanceof TargetFault || (error instanceof Refusal && !error.gate.endsWith('cap'));
      if (!passing) throw error;
    }
  }
  return [];
}

export function givenValues({ target }: Trial, input: Input): string[] {
  return Object.entries(target.profile.values).flatMap(([name, values]) =>
    plainName(name) === plainName(input.name) ? values : [],
  );
}

function createsRecords(endpoint: Endpoint): boolean {
  return (
    !isReadMethod(endpoint.method) && !named(endpoint, /\b(search|find|query|lookup|filter|check|verify|log ?in)\b/)
  );
}

/** What to try for an input, in order. A function gives a value that must differ with each request. */
async function choicesFor(
  trial: Trial,
  session: Session,
  endpoint: Endpoint,
  input: Input,
): Promise<(Json | (() => Json))[]> {
  const name = plainName(input.name);
  if (input.suggested !== undefined) return [input.suggested];
  const given = givenValues(trial, input);
  if (given.length > 0) return given;
  const own = isReadMethod(endpoint.method) ? undefined : personalId(session, name);
  if (own !== undefined) return [own];
  const local = input.examples.filter((example) => String(example).startsWith(`${endpoint.origin}/`));
  if (takesUrl(input) || namesHost(input)) return [...local, byName(endpoint, input)];
  const examples = input.examples.filter(isHarmless);
  if (createsRecords(endpoint) && !isReference(input) && examples.length < 2) {
    if (input.format === 'email' || EMAIL.test(name)) return [() => byName(endpoint, input)];
    if (USERNAME.test(name) || (UNIQUE_NAME.test(name) && !/file/.test(name))) return [newMarker, ...examples];
  }
  const linked = endpoint.sources.some(({ source }) => source === 'Crawl') && examples.length > 0;
  const listed = !linked && (isReference(input) || (!createsRecords(endpoint) && examples.length === 0));
  const seen = listed ? await seenValues(trial, session, endpoint, input) : [];
  // An id that is only read may as well be another role's, if this one has no such object yet.
  const admin = trial.target.profile.roles.find((role) => role.admin);
  if (listed && seen.length === 0 && admin && isRead(endpoint) && input.location === 'path') {
    seen.push(...(await seenValues(trial, trial.target.session(admin), endpoint, input)));
  }
  return [...seen, ...examples, byName(endpoint, input)];
}

/** Gives the values of one request. Each `variant` from 0 up is another guess. */
export type ValueSource = (variant?: number) => Assignment[];

export async function valueSourceFor(trial: Trial, session: Session, endpoint: Endpoint): Promise<ValueSource> {
  const password = newPassword();
  trial.target.secrets.remember(password, 'THROWAWAY_PASSWORD');
  const choices: [Input, (Json | (() => Json))[]][] = [];
  for (const input of endpoint.inputs) {
    if (isProtected(endpoint, input) || !isWorthSending(input, trial.hypothesis.input)) continue;
    const isPassword = PASSWORD.test(plainName(input.name));
    choices.push([input, isPassword ? [password] : await choicesFor(trial, session, endpoint, input)]);
  }
  return (variant = 0) =>
    choices.map(([input, list]) => {
      const choice = list[Math.min(variant, list.length - 1)] ?? '';
      const value = typeof choice === 'function' ? choice() : choice;
      const numeric = input.type === 'integer' || input.type === 'number';
      return [input, numeric && Number.isFinite(Number(value)) ? Number(value) : value];
    });
}
