// The part that a route plays in the app, judged by its method, path and parameters.
import type { Profile, Role } from '../../contract/profile.ts';
import type { Endpoint, Input } from '../../contract/surface.ts';
import {
  isParameter,
  isReadMethod,
  namesLogin,
  namesLogout,
  namesRegistration,
  namesWrite,
  routeWords,
  segmentsOf,
} from '../../platform/route-names.ts';
import { plainName } from './json.ts';

const GENERIC_WORD = /^(api|rest|graphql|v\d+|php|html|index|get|list|all|my)$/;

/** Binding compares every route with every other, so what follows from one route, or from the list, is computed once. */
export function remembering<Key extends object, Value>(compute: (key: Key) => Value): (key: Key) => Value {
  const known = new WeakMap<Key, Value>();
  return (key) => {
    if (!known.has(key)) known.set(key, compute(key));
    return known.get(key) as Value;
  };
}

const wordsOfRoute = remembering((endpoint: Endpoint) => routeWords(endpoint.path));

export function label({ method, path }: Endpoint): string {
  return `${method} ${path}`;
}

export function named(endpoint: Endpoint, words: RegExp): boolean {
  return words.test(wordsOfRoute(endpoint));
}

/** The nouns of a path, in the singular. */
export function nounsOf(path: string): string[] {
  return routeWords(path)
    .split(' ')
    .filter((word) => word !== '' && !GENERIC_WORD.test(word))
    .map((word) => word.replace(/ies$/, 'y').replace(/s$/, ''));
}

export function pathInputs({ inputs }: Endpoint): Input[] {
  return inputs.filter(({ location }) => location === 'path');
}

export function inputNamed({ inputs }: Endpoint, name: RegExp): Input | undefined {
  return inputs.find((input) => name.test(plainName(input.name)));
}

/** It is meant for reading. Its handler may still write, say to a log table, and the gate then decides. */
export function isRead(endpoint: Endpoint): boolean {
  const words = wordsOfRoute(endpoint);
  const asks = isReadMethod(endpoint.method) || endpoint.graphql?.startsWith('query') === true;
  return asks && !namesWrite(words) && !namesLogout(words);
}

export function changesState(endpoint: Endpoint): boolean {
  return !isReadMethod(endpoint.method) || !isRead(endpoint) || endpoint.writes;
}

/** A read that needs no value from us. */
export function isPlainRead(endpoint: Endpoint): boolean {
  const needsValue = endpoint.inputs.some(({ required }) => required) || endpoint.path.includes('*');
  return isRead(endpoint) && !needsValue;
}

/** It is named so, or takes a name and a password and nothing else to store. */
export function isLogin(endpoint: Endpoint): boolean {
  if (endpoint.method !== 'POST') return false;
  const words = wordsOfRoute(endpoint);
  if (namesLogin(words)) return true;
  const fields = endpoint.inputs
    .filter(({ location, format }) => location !== 'header' && location !== 'cookie' && format !== 'submit')
    .map(({ name }) => plainName(name))
    .filter((name) => !/^(remember|next|redirect|return|submit|granttype|scope|client)/.test(name));
  const isLoginShaped = /^(email|login|user|username) pass(word|wd)?$|^pass(word|wd)? user(name)?$/.test(
    fields.sort().join(' '),
  );
  return (
    isLoginShaped &&
    !namesWrite(words) &&
    !/pass|pw|user|account|profile|edit|setting|regist|sign ?up|\bme\b/.test(words)
  );
}

export function isRegistration(endpoint: Endpoint): boolean {
  const open = endpoint.method === 'POST' && pathInputs(endpoint).length === 0 && !named(endpoint, /\badmin\b/);
  return open && namesRegistration(wordsOfRoute(endpoint), endpoint.addsItem);
}

export function isAboutAccount(endpoint: Endpoint): boolean {
  return named(endpoint, /\b(me|profile|account|settings|users?|self)\b/);
}

export function isForAdmins(endpoint: Endpoint): boolean {
  return (
    named(endpoint, /\b(admin|administration|manage|management|staff|internal|backoffice)\b/) ||
    endpoint.traits.includes('checks_admin')
  );
}

/** Routes that tell a user who they are, the likeliest first. */
export function identityRoutes(endpoints: Endpoint[]): Endpoint[] {
  const ending = (words: RegExp): Endpoint[] =>
    endpoints.filter((endpoint) => isPlainRead(endpoint) && named(endpoint, words));
  return [...ending(/\b(me|who ?am ?i|current ?user|self|user ?info)$/), ...ending(/\b(profile|account|user)$/)];
}

/** `/orders/:id/pay` gives `/orders/:id`; a path with no parameter gives itself. */
export function objectPath(path: string): string {
  const segments = segmentsOf(path);
  const last = segments.findLastIndex(isParameter);
  return last === -1 ? path : `/${segments.slice(0, last + 1).join('/')}`;
}

/** `/orders/:id/pay` gives `/orders`; a path with no parameter gives itself. */
export function collectionPath(path: string): string {
  return objectPath(path).replace(/\/:[^/]*$/, '');
}

/** The part of an endpoint's path that stands before one of its inputs. */
export function pathBefore({ path }: Endpoint, { name }: Input): string {
  const segments = path.split('/');
  return segments.slice(0, segments.indexOf(`:${name}`)).join('/');
}

function shapeOf(path: string): string {
  return segmentsOf(path)
    .map((segment) => (isParameter(segment) ? ':' : segment))
    .join('/');
}

const byShape = remembering(
  (endpoints: Endpoint[]) =>
    new Map(endpoints.map((each) => [`${each.method} ${each.origin} ${shapeOf(each.path)}`, each])),
);

export function routeAt(endpoints: Endpoint[], near: Endpoint, method: string, path: string): Endpoint | undefined {
  return byShape(endpoints).get(`${method} ${near.origin} ${shapeOf(path)}`);
}

/** The role that most checks act as: the first without admin rights. */
export function ordinaryRole({ roles }: Profile): Role | undefined {
  return roles.find(({ admin }) => !admin);
}

/** An ordinary role that should not share objects with `role`. */
export function strangerTo({ roles }: Profile, role: Role): Role | undefined {
  return roles.find(
    (other) => other !== role && !other.admin && (other.tenant === undefined || other.tenant !== role.tenant),
  );
}
