// Which routes create and show the objects that another route acts on.
import type { Endpoint, Input } from '../../contract/surface.ts';
import { segmentsOf } from '../../platform/route-names.ts';
import { plainName } from './json.ts';
import { collectionPath, isRead, nounsOf, objectPath, pathInputs, routeAt } from './routes.ts';

/** The routes that create and show the objects of one collection. It may lie below one parent: `/posts/:id/comments`. */
export interface Resource {
  create: Endpoint;
  detail: Endpoint | undefined;
  list: Endpoint | undefined;
}

/** The input that names the one object on which a route acts: its last path parameter, or an id in its body or query. */
export function keyOf(endpoint: Endpoint): Input | undefined {
  const names = ['', ...nounsOf(endpoint.path)].map((noun) => `${noun}id`);
  const elsewhere = isRead(endpoint)
    ? undefined
    : endpoint.inputs.find(
        ({ name, location }) =>
          /body|form|query/.test(location) &&
          name.split('.').length <= (endpoint.graphql ? 2 : 1) &&
          names.includes(plainName(name)),
      );
  return pathInputs(endpoint).at(-1) ?? elsewhere;
}

function collectionOf(endpoints: Endpoint[], endpoint: Endpoint): Resource | undefined {
  const path = collectionPath(endpoint.path);
  const create = routeAt(endpoints, endpoint, 'POST', path);
  const detail = routeAt(endpoints, endpoint, 'GET', `${path}/:id`);
  const list = routeAt(endpoints, endpoint, 'GET', path);
  return create && pathInputs(create).length === 0 && (detail || list) ? { create, detail, list } : undefined;
}

/** A PUT to a collection may replace all of it, so it counts only if its handler shows otherwise. */
function adds({ method, traits }: Endpoint): boolean {
  return method === 'POST' || (method === 'PUT' && traits.includes('only_inserts'));
}

/** For a route that takes an id in its body: a collection elsewhere that is named like it. */
function namesakeOf(endpoints: Endpoint[], endpoint: Endpoint): Resource | undefined {
  for (const noun of nounsOf(endpoint.path).slice(-2).toReversed()) {
    for (const create of endpoints.filter((each) => each.origin === endpoint.origin && adds(each))) {
      const fits = /s$/.test(create.path) && nounsOf(create.path).at(-1) === noun && pathInputs(create).length <= 1;
      const list = fits && routeAt(endpoints, create, 'GET', create.path);
      if (list) return { create, list, detail: undefined };
    }
    // A plural is the collection itself. Only a verb, as in `/reviews/like`, leaves the word before it to try.
    if (endpoint.path.endsWith('s')) break;
  }
  return undefined;
}

/** The resource whose objects an endpoint creates or acts on; undefined if they cannot be both created and read. */
export function resourceOf(endpoints: Endpoint[], endpoint: Endpoint): Resource | undefined {
  const takesIdInBody = keyOf(endpoint) && pathInputs(endpoint).length === 0;
  return collectionOf(endpoints, endpoint) ?? (takesIdInBody ? namesakeOf(endpoints, endpoint) : undefined);
}

/** Where pages keep the form that adds to a collection, besides the collection itself. */
const CREATE_ENDINGS = ['', '/new', '/create', '/add'];

/** The resource of the object that the last input of a path names, at any depth. It need not be readable. */
export function resourceAt(endpoints: Endpoint[], endpoint: Endpoint): Resource | undefined {
  const path = collectionPath(endpoint.path);
  const noun = nounsOf(path).at(-1);
  const detail = routeAt(endpoints, endpoint, 'GET', objectPath(endpoint.path));
  const list = routeAt(endpoints, endpoint, 'GET', path);
  const own = CREATE_ENDINGS.flatMap((ending) => routeAt(endpoints, endpoint, 'POST', path + ending) ?? []);
  // The id in `POST /following/:id` is the user's who is to be followed.
  const follows = !own[0] && /^(un)?follow(ing)?$/.test(noun ?? '') && pathInputs(endpoint).length === 1;
  const users = follows && creatorOf(endpoints, endpoint, 'user');
  if (users) return collectionOf(endpoints, users);
  // `/pets/:id` may be made at `/owners/:id/pets`, and `/post/:id` at `/posts`.
  const create =
    own[0] ?? (pathInputs(endpoint).length === 1 && noun ? creatorOf(endpoints, endpoint, noun) : undefined);
  return create && { create, detail, list };
}

/** The route that adds to the collection of this name, with the fewest parents. */
export function creatorOf(endpoints: Endpoint[], near: Endpoint, noun: string): Endpoint | undefined {
  const isCollection = ({ path }: Endpoint): boolean => nounsOf(segmentsOf(path).at(-1) ?? '').join('') === noun;
  return endpoints
    .filter((each) => each.origin === near.origin && each.method === 'POST' && isCollection(each))
    .toSorted((a, b) => pathInputs(a).length - pathInputs(b).length)[0];
}

/** The first resource whose own name is one of `nouns`. */
export function resourceNamed(endpoints: Endpoint[], nouns: RegExp): Resource | undefined {
  return endpoints
    .filter(
      (each) => each.method === 'POST' && pathInputs(each).length === 0 && nouns.test(nounsOf(each.path).at(-1) ?? ''),
    )
    .map((create) => collectionOf(endpoints, create))
    .find(Boolean);
}

const MAKES = /^(create|add|new|insert)$/;

/** Where a route's name is a verb and a noun, as in `#updateBook` or `/books.update`: the one that creates that noun. */
export function siblingCreator(endpoints: Endpoint[], endpoint: Endpoint): Resource | undefined {
  const own = nounsOf(endpoint.path);
  const create = endpoints.find((each) => {
    const words =
      each.method === 'POST' && each.origin === endpoint.origin && pathInputs(each).length === 0
        ? nounsOf(each.path)
        : [];
    const nouns = words.filter((word) => !MAKES.test(word));
    return (
      nouns.length > 0 &&
      nouns.length < words.length &&
      nouns.length === own.length - 1 &&
      nouns.every((noun) => own.includes(noun))
    );
  });
  return create && { create, detail: undefined, list: undefined };
}
