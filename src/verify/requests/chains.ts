// Creates the objects that a route names, parents and references first, so that its ids are real and the run's own.
import type { Endpoint } from '../../contract/surface.ts';
import { Refusal } from '../../target/errors.ts';
import type { Session } from '../../target/session.ts';
import { isDenied } from '../attempts/health.ts';
import type { Trial } from '../attempts/trial.ts';
import { guess } from './guessing.ts';
import { seenValues } from './lists.ts';
import { notesOn } from './notebook.ts';
import { type Created, type Creating, type ObjectId, tryToCreate } from './objects.ts';
import { repaired } from './repair.ts';
import { type Assignment, inPathOf } from './request.ts';
import { creatorOf, type Resource, resourceAt } from './resources.ts';
import { isLogin, isRegistration, label, nounsOf, pathInputs, routeAt } from './routes.ts';
import { givenValues, isReference } from './values.ts';

export interface Made extends Pick<Created, 'isOurs'> {
  /** For every input of the route's path. */
  values: Assignment[];
}

/** The create routes that are waiting for this object. One that needs itself cannot be served. */
type Waiting = Endpoint[];
const MAX_CHAIN = 4;

/** An account is made by a visitor, since registering replaces the session, or else by an admin. */
async function createdBy(trial: Trial, session: Session, resource: Resource, creating: Creating): Promise<Created> {
  const { target } = trial;
  const admin = target.profile.roles.find((role) => role.admin);
  const creator = isRegistration(resource.create) ? target.visitor() : session;
  const created = await tryToCreate(trial, creator, resource, creating);
  const isRefused = isDenied(created.reply) || (creator !== session && created.id === undefined);
  return isRefused && admin && creator !== target.session(admin)
    ? tryToCreate(trial, target.session(admin), resource, creating)
    : created;
}

async function create(
  trial: Trial,
  session: Session,
  resource: Resource,
  waiting: Waiting,
  toDelete = false,
): Promise<(Created & { id: ObjectId; parent: Assignment[] }) | undefined> {
  const route = resource.create;
  if (waiting.includes(route) || waiting.length >= MAX_CHAIN || isLogin(route)) return undefined;
  const chain = [...waiting, route];
  const parent = pathInputs(route).length > 0 ? await sharedParent(trial, session, route, chain) : [];
  if (!parent) return undefined;
  try {
    const creating = { keep: true, parent, toDelete };
    let created = await createdBy(trial, session, resource, creating);
    const changes =
      created.id === undefined && created.reply.status >= 400
        ? await madeReferences(trial, session, route, parent, chain)
        : [];
    if (changes.length > 0) created = await createdBy(trial, session, resource, { ...creating, changes });
    return created.id === undefined ? undefined : { ...created, id: created.id, parent };
  } catch (error) {
    if (error instanceof Refusal && !error.gate.endsWith('cap')) return undefined;
    throw error;
  }
}

/** One parent serves all the children that a role makes, until the next reset. */
function sharedParent(
  trial: Trial,
  session: Session,
  route: Endpoint,
  waiting: Waiting,
): Promise<Assignment[] | undefined> {
  return trial.remembered(
    `own parent ${session.name} ${route.origin} ${label(route)}`,
    async () => (await madeFor(trial, session, route, { waiting }))?.values,
  );
}

/** Makes the object that the last input of the route's path names; undefined if the app has no way to. */
export async function madeFor(
  trial: Trial,
  session: Session,
  endpoint: Endpoint,
  { waiting = [], toDelete = false }: { waiting?: Waiting; toDelete?: boolean } = {},
): Promise<Made | undefined> {
  const resource = resourceAt(trial.endpoints, endpoint);
  const created = resource && (await create(trial, session, resource, waiting, toDelete));
  if (!created) return undefined;
  const parents = created.parent.map(([, id]) => id).slice(0, pathInputs(endpoint).length - 1);
  return { values: inPathOf(endpoint, [...parents, created.id]), isOurs: created.isOurs };
}

/** A relation such as `/me/following/:id` is there only once a POST or PUT to the same address has made it. */
export async function relate(trial: Trial, session: Session, endpoint: Endpoint, values: Assignment[]): Promise<void> {
  const maker = ['POST', 'PUT'].flatMap((method) => routeAt(trial.endpoints, endpoint, method, endpoint.path) ?? [])[0];
  if (!maker) return;
  const fixed = inPathOf(
    maker,
    values.map(([, id]) => id),
  );
  try {
    await guess(trial, maker, { session: () => session, fixed, purpose: 'setup' });
  } catch (error) {
    if (!(error instanceof Refusal) || error.gate.endsWith('cap')) throw error;
  }
}

/** Makes an object for each reference in the body, such as `categoryId`, of whose kind the app lists none. */
export async function madeReferences(
  trial: Trial,
  session: Session,
  endpoint: Endpoint,
  fixed: Assignment[],
  waiting: Waiting = [endpoint],
): Promise<Assignment[]> {
  const made: Assignment[] = [];
  const { inputs } = repaired(endpoint, notesOn(trial.target, endpoint).complaints);
  for (const input of inputs.filter((each) => each.location !== 'path' && isReference(each))) {
    const isGiven = fixed.some(([{ name }]) => name === input.name) || givenValues(trial, input).length > 0;
    const noun = nounsOf(input.name).findLast((word) => !/^(id|uuid|\d+)$/.test(word));
    const route = noun && !isGiven ? creatorOf(trial.endpoints, endpoint, noun) : undefined;
    if (!route || (await seenValues(trial, session, endpoint, input)).length > 0) continue;
    const created = await create(trial, session, { create: route, detail: undefined, list: undefined }, waiting);
    if (created) made.push([input, created.id]);
  }
  return made;
}
