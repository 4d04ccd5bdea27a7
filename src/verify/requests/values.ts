// Plausible values for an endpoint's inputs: from the profile, from examples, from the app's own lists, or by name.
import { randomBytes, randomInt } from 'node:crypto';
import {
  ANY_PARAMETER,
  CHOICE,
  type Endpoint,
  type Input,
  type Json,
  UNIQUE,
  WHOLE_BODY,
} from '../../contract/surface.ts';
import { isReadMethod, wordsOf } from '../../platform/route-names.ts';
import type { Session } from '../../target/session.ts';
import { jsonOf } from '../../target/transport.ts';
import type { Trial } from '../attempts/trial.ts';
import { newMarker, newPassword } from '../probes/marker.ts';
import { plainName, scalarsOf } from './json.ts';
import { isNumeric, keepsLimits, makerWithin } from './limits.ts';
import { isHarmless, seenBelow, seenValues } from './lists.ts';
import { EMAIL, isProtected, PASSWORD, USERNAME } from './protected-inputs.ts';
import { type Assignment, PICTURE } from './request.ts';
import { isRead, isRegistration, named } from './routes.ts';

export const URL_NAME = /(url|uri|link|href|callback|webhook|endpoint|feed)$/;
export const REDIRECT_NAME = /^(next|to|goto|continue|dest|destination|back|target)$|redirect|return/;
const RESHAPING_NAME = /^(callback|jsonp|fields|select)$/;
const UNIQUE_NAME = /(title|name|slug|label)$/;
/** Things of which each user has their own. */
const PERSONAL_ID = /^(user|owner|account|customer|cart|basket)id$/;
/** The text for an input of which nothing is known. */
export const FILLER = 'assayer';

export function isReference(input: Input): boolean {
  const last = wordsOf(input.name).findLast((word) => !/^\d+$/.test(word)) ?? '';
  return input.location === 'path' || /^(ids?|uuid|code|sku|coupon|voucher)$/.test(last);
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
  if (input.name === ANY_PARAMETER) return underTest?.name === ANY_PARAMETER;
  const disturbs = isAmbient(input) || (input.location === 'query' && RESHAPING_NAME.test(plainName(input.name)));
  return !disturbs || input.required === true || input.examples.length > 0 || input.name === underTest?.name;
}

/** The session's own id for such a thing, as its login reply names it: in full, or short like `uid`. */
function personalId(session: Session, name: string): Json | undefined {
  const login = PERSONAL_ID.test(name) && session.loginReply && jsonOf(session.loginReply);
  return [name, `${name[0]}id`].flatMap((key) => scalarsOf(login, new RegExp(`^${key}$`)))[0];
}

/** A birth lies in the past, and most other dates must not. */
function dayFor(name: string): string {
  return `${/birth|born|^dob$/.test(name) ? 2000 : new Date().getFullYear() + 1}-01-01`;
}

function byName(endpoint: Endpoint, input: Input): Json {
  const name = plainName(input.name);
  if (input.name === WHOLE_BODY || /xml/.test(name)) return '<note>assayer</note>';
  if (input.location === 'file' && /image|photo|picture|avatar|logo|icon|cover/i.test(`${name} ${endpoint.path}`))
    return PICTURE;
  if (input.type === 'boolean') return false;
  if (input.type === 'object') return {};
  if (isNumeric(input)) return 1;
  if (takesUrl(input)) return `${endpoint.origin}/`;
  if (REDIRECT_NAME.test(name)) return '/';
  if (namesHost(input)) return '127.0.0.1';
  if (input.format === 'email' || EMAIL.test(name)) return `${newMarker()}@example.com`;
  if (input.format === 'uuid') return crypto.randomUUID();
  if (input.format === 'object-id') return randomBytes(12).toString('hex');
  if (input.format === 'time') return '12:00:00';
  if (input.format === 'ipv4') return '127.0.0.1';
  if (input.format === 'date-time') return `${dayFor(name)}T00:00:00Z`;
  if (input.format === 'date' || /date$/.test(name)) return dayFor(name);
  if (/phone|mobile/.test(name)) return '2025550100';
  if (/^(quantity|qty|count|amount|price|rating|stars|page|limit|size)$/.test(name)) return 1;
  return isReference(input) && /ids?$/.test(name) ? 1 : FILLER;
}

export function givenValues({ target }: Trial, input: Input): string[] {
  return Object.entries(target.profile.values).flatMap(([name, values]) =>
    plainName(name) === plainName(input.name) ? values : [],
  );
}

function createsRecords(endpoint: Endpoint): boolean {
  return (
    !isReadMethod(endpoint.method) &&
    !isRead(endpoint) &&
    !named(endpoint, /\b(search|find|query|lookup|filter|check|verify|log ?in)\b/)
  );
}

/** The id of the very item that the route adds. Given a real one, many apps overwrite that item. */
function namesNewItem({ addsItem }: Endpoint, { name, location }: Input): boolean {
  return addsItem === true && location !== 'path' && /^_?id$/i.test(name);
}

/** A function gives a value that must differ with each request. */
type Choice = Json | (() => Json);

async function shownValues(
  trial: Trial,
  session: Session,
  endpoint: Endpoint,
  input: Input,
  parents: Json[],
): Promise<Json[]> {
  const find = async (reader: Session): Promise<Json[]> => {
    const below = parents.length > 0 ? await seenBelow(trial, reader, endpoint, input, parents) : [];
    return below.length > 0 ? below : seenValues(trial, reader, endpoint, input);
  };
  const seen = await find(session);
  // An id that is only read may as well be another role's, if this one has no such object yet.
  const admin = trial.target.profile.roles.find((role) => role.admin);
  const mayBorrow = admin && isRead(endpoint) && input.location === 'path';
  return seen.length === 0 && mayBorrow ? find(trial.target.session(admin)) : seen;
}

/** What to try for an input, in order. `parents` are the values of the path before it. */
async function choicesFor(
  trial: Trial,
  session: Session,
  endpoint: Endpoint,
  input: Input,
  parents: Json[],
): Promise<Choice[]> {
  const name = plainName(input.name);
  const own = isReadMethod(endpoint.method) ? undefined : personalId(session, name);
  if (own !== undefined) return [own];
  // An example may be a real account's, which some apps would overwrite.
  if (isRegistration(endpoint) && (USERNAME.test(name) || name === 'name') && input.type !== 'object')
    return [makerWithin(input) ?? newMarker];
  if (isRegistration(endpoint) && EMAIL.test(name) && input.type !== 'boolean') return [() => byName(endpoint, input)];
  if (namesNewItem(endpoint, input)) return [isNumeric(input) ? () => randomInt(1e8, 1e9) : () => crypto.randomUUID()];
  const local = input.examples.filter((example) => String(example).startsWith(`${endpoint.origin}/`));
  if ((takesUrl(input) || namesHost(input)) && input.format !== CHOICE) return [...local, byName(endpoint, input)];
  const examples = input.examples.filter(isHarmless);
  if (input.format === CHOICE && examples.length > 0) return examples;
  if (input.format === UNIQUE || (createsRecords(endpoint) && !isReference(input) && examples.length < 2)) {
    if (input.format === 'email' || EMAIL.test(name)) return [() => byName(endpoint, input)];
    const isUnique = USERNAME.test(name) || (UNIQUE_NAME.test(name) && !/file/.test(name));
    if (input.format === UNIQUE || (isUnique && (input.type ?? 'string') === 'string' && !input.format))
      return [makerWithin(input) ?? newMarker, ...examples];
  }
  const linked = examples.length > 0 && endpoint.sources.some(({ source }) => source === 'Crawl');
  const listed = !linked && (isReference(input) || (!createsRecords(endpoint) && examples.length === 0));
  const seen = listed ? await shownValues(trial, session, endpoint, input, parents) : [];
  // A recorded id was real then, and a listed one is real now.
  return [...seen, ...examples, byName(endpoint, input)];
}

function withinLimits(input: Input, choices: Choice[]): Choice[] {
  const kept = choices.filter((choice) => typeof choice === 'function' || keepsLimits(input, choice));
  const made = kept.length === 0 && makerWithin(input);
  return made ? [made] : kept.length > 0 ? kept : choices;
}

function asDeclared(input: Input, value: Json): Json {
  if (isNumeric(input) && Number.isFinite(Number(value))) return Number(value);
  if (input.type === 'boolean' && typeof value === 'string') return /^(true|1|on|yes)$/i.test(value);
  return input.type === 'string' && typeof value === 'number' ? String(value) : value;
}

/** Gives the values of one request. Each `variant` below `variants` is another guess. */
export type ValueSource = ((variant?: number) => Assignment[]) & { variants: number };

/** `filler` is the text for inputs of which nothing is known. The inputs in `fixed` have their values already. */
export async function valueSourceFor(
  trial: Trial,
  session: Session,
  endpoint: Endpoint,
  { filler = FILLER, fixed = [] }: { filler?: string; fixed?: Assignment[] } = {},
): Promise<ValueSource> {
  const password = newPassword();
  trial.target.secrets.remember(password, 'THROWAWAY_PASSWORD');
  const choices: [Input, Choice[]][] = [];
  const parents: Json[] = [];
  const listFor = async (input: Input): Promise<Choice[]> => {
    const settled = fixed.find(([{ name, location }]) => name === input.name && location === input.location);
    if (settled) return [settled[1]];
    if (PASSWORD.test(plainName(input.name))) return [password];
    if (input.suggested !== undefined) return [input.suggested];
    const given = givenValues(trial, input);
    if (given.length > 0) return given;
    const found = await choicesFor(trial, session, endpoint, input, input.location === 'path' ? parents : []);
    return withinLimits(
      input,
      // An input of unknown type that fails on a word may take a number.
      [...new Set(found)].flatMap((choice) => (choice !== FILLER ? [choice] : input.type ? [filler] : [filler, '1'])),
    );
  };
  for (const input of endpoint.inputs) {
    if (isProtected(endpoint, input) || !isWorthSending(input, trial.hypothesis.input)) continue;
    const { name, location } = trial.hypothesis.input ?? {};
    if (namesNewItem(endpoint, input) && !input.required && (input.name !== name || input.location !== location))
      continue;
    const list = await listFor(input);
    choices.push([input, list]);
    if (input.location === 'path' && typeof list[0] !== 'function') parents.push(list[0] ?? '');
  }
  const source = (variant = 0): Assignment[] =>
    choices.map(([input, list]) => {
      const choice = list[Math.min(variant, list.length - 1)] ?? '';
      return [input, asDeclared(input, typeof choice === 'function' ? choice() : choice)];
    });
  return Object.assign(source, { variants: Math.max(1, ...choices.map(([, list]) => list.length)) });
}
