// What templates share when they bind to routes.
import type { Profile } from '../../contract/profile.ts';
import type { Endpoint } from '../../contract/surface.ts';
import type { Session } from '../../target/session.ts';
import { type Known, needed, type Proposal, type Unbound } from '../attempts/check.ts';
import type { Trial } from '../attempts/trial.ts';
import { numberOf, scalarsOf } from './json.ts';
import { type Resource, resourceOf } from './resources.ts';
import { label, named, objectPath, ordinaryRole, pathInputs, strangerTo } from './routes.ts';

export function lacksUser({ profile }: Known): Unbound | undefined {
  return ordinaryRole(profile) ? undefined : { skip: 'The profile has no role without admin rights.' };
}

export function lacksStrangers(profile: Profile): Unbound | undefined {
  const paired = profile.roles.some((role) => !role.admin && strangerTo(profile, role));
  return paired ? undefined : { skip: 'The profile needs two roles without admin rights that are not of one tenant.' };
}

/** Proposes each route, unless the whole template has an obstacle, no route fits, or that route lacks something. */
export function bind(
  routes: Endpoint[],
  {
    wanted,
    obstacle,
    lacks,
  }: { wanted: string; obstacle?: Unbound; lacks?: (endpoint: Endpoint) => string | undefined },
): (Proposal | Unbound)[] {
  if (routes.length === 0) return [{ skip: `No route ${wanted}.` }];
  if (obstacle) return [obstacle];
  return routes.map((endpoint) => {
    const missing = lacks?.(endpoint);
    return missing ? { skip: `${label(endpoint)}: ${missing}` } : { endpoint };
  });
}

export function posts(endpoints: Endpoint[], words: RegExp): Endpoint[] {
  return endpoints.filter((each) => /^(POST|PUT|PATCH)$/.test(each.method) && named(each, words));
}

/** The actions on one object, such as `POST /orders/:id/pay`, whose last words fit. */
export function actions(endpoints: Endpoint[], words: RegExp): Endpoint[] {
  return endpoints.filter(
    (each) =>
      /^(POST|PUT|PATCH)$/.test(each.method) &&
      pathInputs(each).length === 1 &&
      named({ ...each, path: each.path.slice(objectPath(each.path).length) }, words),
  );
}

/** The action on the same object that pays for it or approves it. */
export function paymentStepOf(endpoints: Endpoint[], action: Endpoint): Endpoint | undefined {
  const object = (each: Endpoint): string => each.origin + objectPath(each.path).replace(/:[^/]+/g, ':');
  return actions(endpoints, /^(pay|payments?|charge|capture|approve)$/).find((each) => object(each) === object(action));
}

export function lacksResource(endpoints: Endpoint[]): (endpoint: Endpoint) => string | undefined {
  return (endpoint) =>
    resourceOf(endpoints, endpoint) ? undefined : 'no routes were found to create such an object and read it back.';
}

export function userOf({ target }: Trial): Session {
  return target.session(needed(ordinaryRole(target.profile), 'The profile has no role without admin rights.'));
}

export function ownResource({ endpoints, endpoint }: Trial): Resource {
  return needed(resourceOf(endpoints, endpoint), 'No routes were found to create such an object and read it back.');
}

export function totalOf(object: unknown): number | undefined {
  return numberOf(
    object,
    /^(grandtotal|total|totalprice|totalamount|totalcents|amountdue)$/,
    /^(amount|price|cost)(cents)?$/,
  );
}

/** The fields that say how far along an object is, as one text. */
export function stateOf(object: unknown): string {
  const flags =
    JSON.stringify(object).match(/"(is_?)?(paid|shipped|completed|fulfilled|delivered|confirmed)":(true|false)/gi) ??
    [];
  return [...scalarsOf(object, /(status|state|stage)$/), ...flags].join(', ');
}
