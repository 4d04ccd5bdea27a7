// Objects that the run creates for itself, so that no proof has to change the operator's own.
import type { Endpoint } from '../../contract/surface.ts';
import type { Session } from '../../target/session.ts';
import { isSuccess, jsonOf, type Reply, redirectOf } from '../../target/transport.ts';
import { needed, Undecided } from '../attempts/check.ts';
import type { Trial } from '../attempts/trial.ts';
import { newMarker } from '../probes/marker.ts';
import { ID_FIELD, type JsonRecord, plainName, recordsOf, scalarsOf } from './json.ts';
import { type Assignment, withValues } from './request.ts';
import { keyOf, type Resource } from './resources.ts';
import { label, nounsOf, pathInputs, routeAt } from './routes.ts';
import { FILLER, valueSourceFor } from './values.ts';

const MAX_CREATE_TRIES = 3;

export type ObjectId = string | number;

export function isAccepted(reply: Reply): boolean {
  return isSuccess(reply) || reply.status === 302 || reply.status === 303;
}

/** The value for the input that names the endpoint's object. */
export function addressing(endpoint: Endpoint, id: ObjectId): Assignment[] {
  const key = keyOf(endpoint);
  return key ? [[key, id]] : [];
}

function ownIdOf(record: JsonRecord): ObjectId | undefined {
  const [, id] = Object.entries(record).find(([name]) => ID_FIELD.test(plainName(name))) ?? [];
  return typeof id === 'string' || typeof id === 'number' ? id : undefined;
}

/** The parent below which the run keeps its objects of a nested collection. */
function parentOf(trial: Trial, session: Session, { create }: Resource): Promise<Assignment[]> {
  return trial.remembered(`parent ${create.origin} ${label(create)}`, async () =>
    (await valueSourceFor(trial, session, { ...create, inputs: pathInputs(create) }))(),
  );
}

async function listed(trial: Trial, session: Session, resource: Resource, list: Endpoint): Promise<Reply> {
  return trial.call(session, 'readback', list, await parentOf(trial, session, resource));
}

function idOf(reply: Reply, sent: Assignment[], { create, detail }: Resource): ObjectId | undefined {
  const key = plainName((detail && pathInputs(detail).at(-1)?.name) ?? 'id');
  const json = jsonOf(reply);
  const given = sent.find(([{ name, location }]) => location !== 'path' && plainName(name) === key)?.[1];
  const location = reply.headers.location ?? redirectOf(reply)?.pathname;
  return [
    ...scalarsOf(json, new RegExp(`^${key}$`)),
    ...(typeof given === 'string' ? [given] : []),
    ...scalarsOf(json, ID_FIELD),
    ...scalarsOf(json, new RegExp(`^${nounsOf(create.path).at(-1)}id$`)),
    ...(/\/([\w-]*\d[\w-]*)\/?$/.exec(location ?? '')?.slice(1) ?? []),
  ][0];
}

/** Whether the list has the object as one of its own rows, and not as a record inside one. */
function listsRow(reply: Reply, id: ObjectId): boolean {
  const json = jsonOf(reply);
  const rows = [json, ...recordsOf(json).flatMap((record) => Object.values(record))].find(Array.isArray) ?? [];
  return isSuccess(reply) && rows.some((row) => row !== null && String(ownIdOf(row)) === String(id));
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
  const source = await valueSourceFor(trial, session, create);
  const parent = await parentOf(trial, session, resource);
  const remove = keep ? undefined : routeAt(trial.endpoints, create, 'DELETE', `${create.path}/:id`);
  // A create may answer with an object that was there before, which is not ours to delete.
  const before = remove && list && (await listed(trial, session, resource, list));
  const marker = newMarker();
  const valuesOf = (variant: number): Assignment[] =>
    withValues(
      source(variant).map(([input, value]): Assignment => [input, value === FILLER ? marker : value]),
      ...parent,
      ...changes,
    );
  const cursor = `variant ${create.origin} ${label(create)}`;
  let variant = await trial.remembered(cursor, async () => 0);
  let values = valuesOf(variant);
  let reply = await trial.call(session, purpose, create, values);
  // A product may go into a cart only once, so a conflict is worth another of the values that were seen.
  const ids = (each: Assignment[]): string =>
    String(each.filter(([{ name }]) => /id$/i.test(name)).map(([, id]) => id));
  for (let tries = 1; tries < MAX_CREATE_TRIES && (reply.status === 409 || reply.status >= 500); tries++) {
    if (ids(valuesOf(variant + 1)) === ids(values)) break;
    values = valuesOf(++variant);
    trial.world.memory.set(cursor, Promise.resolve(variant));
    reply = await trial.call(session, purpose, create, values);
  }
  let id = isAccepted(reply) ? idOf(reply, values, resource) : undefined;
  if (isAccepted(reply) && id === undefined && list) {
    const records = recordsOf(jsonOf(await listed(trial, session, resource, list)));
    id = records.filter((record) => Object.values(record).includes(marker)).map(ownIdOf)[0];
  }
  const isNew = before && isSuccess(before) && !scalarsOf(jsonOf(before), ID_FIELD).map(String).includes(String(id));
  if (remove && list && id !== undefined && reply.status === 201 && isNew) {
    trial.afterwards(async () => {
      // The id in the reply may be something else's, such as its author's.
      if (listsRow(await listed(trial, session, resource, list), id))
        await trial.call(session, 'setup', remove, addressing(remove, id), { ownObject: true });
    });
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
export async function readObject(trial: Trial, session: Session, resource: Resource, id: ObjectId): Promise<unknown> {
  const { detail, list } = resource;
  const route = needed(detail ?? list, 'No route reads the object back.');
  const reply = await (detail
    ? trial.call(session, 'readback', route, addressing(route, id))
    : listed(trial, session, resource, route));
  if (!isSuccess(reply)) throw new Undecided(`${label(route)} did not show the object (it answered ${reply.status}).`);
  if (detail) return jsonOf(reply) ?? reply.text;
  const record = recordsOf(jsonOf(reply)).find((each) => String(ownIdOf(each)) === String(id));
  return needed(record, `${label(route)} does not list the object.`);
}

/** The values of an action on one object, plausible ones for all but its id. */
export async function actionValues(
  trial: Trial,
  session: Session,
  action: Endpoint,
  id: ObjectId,
): Promise<Assignment[]> {
  const others = { ...action, inputs: action.inputs.filter((input) => input !== keyOf(action)) };
  return withValues((await valueSourceFor(trial, session, others))(), ...addressing(action, id));
}

/** Calls an action on one object, such as `POST /orders/:id/pay`. */
export async function actOn(
  trial: Trial,
  session: Session,
  purpose: 'setup' | 'control' | 'probe',
  action: Endpoint,
  id: ObjectId,
  changes: Assignment[] = [],
): Promise<Reply> {
  return trial.call(session, purpose, action, withValues(await actionValues(trial, session, action, id), ...changes));
}
