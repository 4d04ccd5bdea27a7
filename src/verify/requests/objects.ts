// Objects that the run creates for itself, so that no proof has to change the operator's own.

import type { Endpoint } from '../../contract/surface.ts';
import type { Session } from '../../target/session.ts';
import { isSuccess, jsonOf, type Reply, redirectOf, wantsLogin } from '../../target/transport.ts';
import { needed, Undecided } from '../attempts/check.ts';
import type { Trial } from '../attempts/trial.ts';
import { newMarker } from '../probes/marker.ts';
import type { Baseline } from './baseline.ts';
import { type Guessing, guess } from './guessing.ts';
import { ID_FIELD, type JsonRecord, plainName, recordsOf, scalarsOf } from './json.ts';
import { isFreshText } from './limits.ts';
import { type Assignment, inPathOf, withValues } from './request.ts';
import { keyOf, type Resource } from './resources.ts';
import { label, nounsOf, pathInputs, routeAt } from './routes.ts';
import { valueSourceFor } from './values.ts';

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

async function listed(trial: Trial, session: Session, list: Endpoint, parent: Assignment[]): Promise<Reply> {
  return trial.call(
    session,
    'readback',
    list,
    inPathOf(
      list,
      parent.map(([, id]) => id),
    ),
  );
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
  /** Whether the app shows that the object is new. A create may answer with one that was there, or with its author's id. */
  isOurs(): Promise<boolean>;
}

export interface Creating {
  changes?: Assignment[];
  purpose?: 'setup' | 'control' | 'probe';
  /** It is not deleted afterwards. */
  keep?: boolean;
  /** The caller will ask whether it is ours, which takes a look at the list first. */
  toDelete?: boolean;
  /** The values of the create route's own path. */
  parent?: Assignment[];
}

async function sendCreate(trial: Trial, create: Endpoint, how: Guessing): Promise<Pick<Baseline, 'reply' | 'sent'>> {
  const cursor = `variant ${create.origin} ${label(create)}`;
  const firstVariant = await trial.remembered(cursor, async () => 0);
  // A product may go into a cart only once, so the next create starts from the values that last worked.
  const found = await guess(trial, create, { ...how, firstVariant });
  trial.world.memory.set(cursor, Promise.resolve(found.variant));
  return found;
}

/** Tries to create an object. One that was created is deleted afterwards, if the app has a route for that. */
export async function tryToCreate(
  trial: Trial,
  session: Session,
  resource: Resource,
  creating: Creating = {},
): Promise<Created> {
  const { changes = [], purpose = 'setup', keep = false, toDelete = false } = creating;
  const { create, list, detail } = resource;
  const parent = creating.parent ?? (await parentOf(trial, session, resource));
  const remove = keep ? undefined : routeAt(trial.endpoints, create, 'DELETE', `${create.path}/:id`);
  const before = (remove || toDelete) && list ? await listed(trial, session, list, parent) : undefined;
  const filler = newMarker();
  const fixed = [...parent, ...changes];
  const { reply, sent } = await sendCreate(trial, create, { session: () => session, fixed, purpose, filler });
  const fresh = sent.map(([, value]) => value).filter(isFreshText);
  const holdsFresh = (record: JsonRecord): boolean =>
    Object.values(record).some((value) => fresh.some((text) => text === value));
  const isCreated = isAccepted(reply) && !wantsLogin(reply);
  let id = isCreated ? idOf(reply, sent, resource) : undefined;
  if (isCreated && id === undefined && list)
    id = recordsOf(jsonOf(await listed(trial, session, list, parent)))
      .filter(holdsFresh)
      .map(ownIdOf)[0];
  const isOurs = async (): Promise<boolean> => {
    if (id === undefined) return false;
    const isItself = (record: JsonRecord): boolean =>
      holdsFresh(record) && Object.values(record).some((value) => String(value) === String(id));
    if (before && list && isSuccess(before)) {
      if (scalarsOf(jsonOf(before), ID_FIELD).map(String).includes(String(id))) return false;
      const after = await listed(trial, session, list, parent);
      if (listsRow(after, id) && (reply.status === 201 || recordsOf(jsonOf(after)).some(isItself))) return true;
    }
    if (reply.status !== 201 || !detail) return false;
    const ids = [...parent.map(([, value]) => value).slice(0, pathInputs(detail).length - 1), id];
    return recordsOf(jsonOf(await trial.call(session, 'readback', detail, inPathOf(detail, ids)))).some(isItself);
  };
  if (remove && before && id !== undefined) {
    const values = [
      ...inPathOf(
        remove,
        parent.map(([, value]) => value),
      ),
      ...addressing(remove, id),
    ];
    trial.afterwards(async () => (await isOurs()) && trial.call(session, 'setup', remove, values, { ownObject: true }));
  }
  return { reply, id, isOurs };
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
    : listed(trial, session, route, await parentOf(trial, session, resource)));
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
