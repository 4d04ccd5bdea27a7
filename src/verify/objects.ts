// Objects that the run creates for itself, so that no proof has to change the operator's own.
import type { Endpoint } from '../contract/surface.ts';
import type { Session } from '../target/session.ts';
import { isSuccess, jsonOf, type Reply, redirectOf } from '../target/transport.ts';
import { needed, Undecided } from './check.ts';
import { ID_FIELD, plainName, recordsOf, scalarsOf } from './json.ts';
import { type Assignment, withValues } from './request.ts';
import { collectionPath, label, nounsOf, pathInputs, routeAt } from './routes.ts';
import type { Trial } from './trial.ts';
import { valueSourceFor } from './values.ts';

/** The routes that create and show the objects of one collection. */
export interface Resource {
  create: Endpoint;
  detail: Endpoint | undefined;
  list: Endpoint | undefined;
}

export type ObjectId = string | number;

/** The resource whose objects an endpoint creates or acts on; undefined if they cannot be both created and read. */
export function resourceOf(endpoints: Endpoint[], endpoint: Endpoint): Resource | undefined {
  const path = collectionPath(endpoint.path);
  const create = routeAt(endpoints, endpoint, 'POST', path);
  const detail = routeAt(endpoints, endpoint, 'GET', `${path}/:id`);
  const list = routeAt(endpoints, endpoint, 'GET', path);
  return create && pathInputs(create).length === 0 && (detail || list) ? { create, detail, list } : undefined;
}

/** The first resource whose own name is one of `nouns`. */
export function resourceNamed(endpoints: Endpoint[], nouns: RegExp): Resource | undefined {
  return endpoints
    .filter(
      (each) => each.method === 'POST' && pathInputs(each).length === 0 && nouns.test(nounsOf(each.path).at(-1) ?? ''),
    )
    .map((create) => resourceOf(endpoints, create))
    .find(Boolean);
}

export function isAccepted(reply: Reply): boolean {
  return isSuccess(reply) || reply.status === 302 || reply.status === 303;
}

/** The value for the endpoint's last path parameter. */
export function addressing(endpoint: Endpoint, id: ObjectId): Assignment[] {
  return pathInputs(endpoint)
    .slice(-1)
    .map((input) => [input, id]);
}

function idOf(reply: Reply, sent: Assignment[], { create, detail }: Resource): ObjectId | undefined {
  const key = plainName((detail && pathInputs(detail).at(-1)?.name) ?? 'id');
  const json = jsonOf(reply);
  const given = sent.find(([{ name }]) => plainName(name) === key)?.[1];
  const location = reply.headers.location ?? redirectOf(reply)?.pathname;
  return [
    ...scalarsOf(json, new RegExp(`^${key}$`)),
    ...(typeof given === 'string' ? [given] : []),
    ...scalarsOf(json, ID_FIELD),
    ...scalarsOf(json, new RegExp(`^${nounsOf(create.path).at(-1)}id$`)),
    ...(/\/([\w-]*\d[\w-]*)\/?$/.exec(location ?? '')?.slice(1) ?? []),
  ][0];
}

export interface Created {
  reply: Reply;
  /** Undefined when the app refused. */
  id: ObjectId | undefined;
}

/** Tries to create an object. One that was created is deleted afterwards, if the app has a route for that. */
export async function tryToCreate(
  trial: Trial,
  session: Session,
  resource: Resource,
  {
    changes = [],
    purpose = 'setup',
    keep = false,
  }: { changes?: Assignment[]; purpose?: 'setup' | 'control' | 'probe'; keep?: boolean } = {},
): Promise<Created> {
  const { create, list } = resource;
  const values = withValues((await valueSourceFor(trial, session, create))(), ...changes);
  const remove = keep ? undefined : routeAt(trial.endpoints, create, 'DELETE', `${create.path}/:id`);
  // A create may answer with an object that was there before, which is not ours to delete.
  const before = remove && list && (await trial.call(session, 'setup', list));
  const reply = await trial.call(session, purpose, create, values);
  const id = isAccepted(reply) ? idOf(reply, values, resource) : undefined;
  const isNew = before && isSuccess(before) && !scalarsOf(jsonOf(before), ID_FIELD).map(String).includes(String(id));
  if (remove && id !== undefined && reply.status === 201 && isNew) {
    trial.afterwards(() => trial.call(session, 'setup', remove, addressing(remove, id), { ownObject: true }));
  }
  return { reply, id };
}

export async function createObject(
  trial: Trial,
  session: Session,
  resource: Resource,
  changes: Assignment[] = [],
): Promise<ObjectId> {
  const { reply, id } = await tryToCreate(trial, session, resource, { changes });
  return needed(id, `${label(resource.create)} gave no object to test with (it answered ${reply.status}).`);
}

/** The object as the app now holds it: parsed JSON, or the text of a page. */
export async function readObject(
  trial: Trial,
  session: Session,
  { detail, list }: Resource,
  id: ObjectId,
): Promise<unknown> {
  const route = needed(detail ?? list, 'No route reads the object back.');
  const reply = await trial.call(session, 'readback', route, addressing(route, id));
  if (!isSuccess(reply)) throw new Undecided(`${label(route)} did not show the object (it answered ${reply.status}).`);
  if (detail) return jsonOf(reply) ?? reply.text;
  const record = recordsOf(jsonOf(reply)).find((each) => String(scalarsOf(each, ID_FIELD)[0]) === String(id));
  return needed(record, `${label(route)} does not list the object.`);
}

/** Calls an action on one object, such as `POST /orders/:id/pay`, with plausible values for its other inputs. */
export async function actOn(
  trial: Trial,
  session: Session,
  purpose: 'setup' | 'control' | 'probe',
  action: Endpoint,
  id: ObjectId,
  changes: Assignment[] = [],
): Promise<Reply> {
  const others = { ...action, inputs: action.inputs.filter((input) => input !== pathInputs(action).at(-1)) };
  const values = (await valueSourceFor(trial, session, others))();
  return trial.call(session, purpose, action, withValues(values, ...addressing(action, id), ...changes));
}
