// Values that the app itself shows: the ids and names in its lists.
import { type Endpoint, type Input, isHearsay, type Json } from '../../contract/surface.ts';
import { Refusal, TargetFault } from '../../target/errors.ts';
import type { Session } from '../../target/session.ts';
import { isSuccess, jsonOf, type Reply } from '../../target/transport.ts';
import type { Trial } from '../attempts/trial.ts';
import { fieldsOf, ID_FIELD, listedTexts, plainName, scalarsOf } from './json.ts';
import { inPathOf } from './request.ts';
import { collectionPath, isPlainRead, isRead, nounsOf, objectPath, pathBefore, routeAt } from './routes.ts';

export const SEARCH_NAME = /^(q|s|query|search|term|keywords?|filter|text)$/;
const MAX_LISTS = 3;
const MAX_SEEN = 10;

/** An example may be an attack on show, or name a host that the app would then call. Neither is ever replayed. */
export function isHarmless(example: Json): boolean {
  if (typeof example !== 'string') return typeof example !== 'object';
  return (
    /^[\p{L}\p{N} _.,@+/:-]{1,100}$/u.test(example) &&
    !/\.\.|\/\/|^\w+:$|^\/(etc|proc|dev|var|root|home)\b/.test(example)
  );
}

/** The routes that may list values for an input, the likeliest first. */
export function listsFor(endpoints: Endpoint[], endpoint: Endpoint, input: Input): Endpoint[] {
  const parent = input.location === 'path' ? pathBefore(endpoint, input) : collectionPath(endpoint.path);
  const nouns = nounsOf(parent);
  const hinted = nounsOf(input.name).filter((noun) => noun !== 'id');
  const score = (list: Endpoint): number => {
    const theirs = nounsOf(list.path);
    const last = theirs.at(-1) ?? '';
    const own = list.path.replace(/\/$/, '') === parent && input.location === 'path';
    const shared = theirs.filter((noun) => nouns.includes(noun)).length;
    return (
      (own ? 20 : 0) +
      (hinted.some((noun) => last.endsWith(noun)) ? 10 : 0) +
      (nouns.includes(last) ? 3 : 0) +
      shared * 2 -
      (shared ? theirs.length / 10 : 0)
    );
  };
  const lists = endpoints
    .filter((list) => isPlainRead(list) && list.origin === endpoint.origin && !list.page && score(list) > 0)
    .toSorted((a, b) => Number(isHearsay(a)) - Number(isHearsay(b)) || score(b) - score(a))
    .slice(0, MAX_LISTS);
  // An empty list of categories means that there is no `categoryId` yet, whatever ids the other lists hold.
  const namesakes = lists.filter((list) => !isHearsay(list) && hinted.includes(nounsOf(list.path).at(-1) ?? ''));
  return input.location !== 'path' && /id$/i.test(input.name) && namesakes.length > 0 ? namesakes : lists;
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

/** What `pick` finds in a reply. A list that the gate refuses, or that fails, holds nothing. */
async function picked(read: () => Promise<Reply>, pick: (json: unknown) => Json[]): Promise<Json[]> {
  try {
    const reply = await read();
    return isSuccess(reply) ? [...new Set(pick(jsonOf(reply)).filter(isHarmless))].slice(0, MAX_SEEN) : [];
  } catch (error) {
    if (error instanceof TargetFault || (error instanceof Refusal && !error.gate.endsWith('cap'))) return [];
    throw error;
  }
}

export async function seenValues(trial: Trial, session: Session, endpoint: Endpoint, input: Input): Promise<Json[]> {
  for (const list of listsFor(trial.endpoints, endpoint, input)) {
    const values = await picked(
      () => trial.read(session, list),
      (json) => valuesIn(json, endpoint, input),
    );
    if (values.length > 0) return values;
  }
  return [];
}

/** The values for a path's input below these parents: from their own list, or from the nearest parent's record. */
export async function seenBelow(
  trial: Trial,
  session: Session,
  endpoint: Endpoint,
  input: Input,
  parents: Json[],
): Promise<Json[]> {
  const path = pathBefore(endpoint, input);
  const noun = nounsOf(path).at(-1);
  const inParent = (json: unknown): unknown =>
    fieldsOf(json, new RegExp(`^${noun?.replace(/y$/, '(y|ie)')}s?$`))[0]?.[1];
  for (const [at, part] of [
    [path, (json: unknown) => json],
    [objectPath(path), inParent],
  ] as const) {
    const route = routeAt(trial.endpoints, endpoint, 'GET', at);
    if (!route || !isRead(route)) continue;
    const key = `read ${session.name} ${route.origin}${at} ${JSON.stringify(parents)}`;
    const values = await picked(
      () => trial.remembered(key, () => trial.call(session, 'baseline', route, inPathOf(route, parents))),
      (json) => valuesIn(part(json), { ...endpoint, path: `${path}/:id` }, input),
    );
    if (values.length > 0) return values;
  }
  return [];
}
