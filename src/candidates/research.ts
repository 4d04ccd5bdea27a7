// Research mode: rules that the product keeps almost everywhere, and the routes that break them.
import type { Endpoint, Hypothesis, Input, Trait } from '../contract/surface.ts';
import { isParameter, isReadMethod, segmentsOf } from '../platform/route-names.ts';

/** A rule needs at least this many routes that keep it, and they must be the majority. */
const MIN_KEEPERS = 2;
const AMOUNT = /(^|[._])(unit_?)?(price|amount|total|cost)(_?cents)?$/i;

export interface Exception {
  /** The business-logic template whose oracle decides it. */
  check: Hypothesis['check'];
  endpoint: Endpoint;
  input: Input | null;
  invariant: string;
  /** It alone breaks the rule, which another read keeps. Such a route is tried outside research mode too. */
  isSingledOut?: boolean;
}

/** `/api/v1/orders/:id/pay` belongs to `/api/v1/orders`. */
function resourceOf({ origin, path }: Endpoint): string {
  const segments = segmentsOf(path);
  const named = segments.findIndex((segment) => !/^(api|rest|v\d+)$/.test(segment));
  return `${origin}/${segments.slice(0, named + 1).join('/')}`;
}

function takesId({ path }: Endpoint): boolean {
  return segmentsOf(path).some(isParameter);
}

function breakers(routes: Endpoint[], trait: Trait, rule: string): Omit<Exception, 'check' | 'input'>[] {
  const keepers = routes.filter(({ traits }) => traits.includes(trait));
  if (keepers.length < MIN_KEEPERS || keepers.length * 2 <= routes.length) return [];
  return routes
    .filter((endpoint) => !keepers.includes(endpoint))
    .map((endpoint) => {
      const resource = new URL(resourceOf(endpoint)).pathname;
      return {
        endpoint,
        isSingledOut: keepers.length === routes.length - 1 && keepers.some(({ method }) => isReadMethod(method)),
        invariant: `${keepers.length} of ${routes.length} routes of ${resource} ${rule}; this one does not.`,
      };
    });
}

export function findExceptions(endpoints: Endpoint[]): Exception[] {
  const resources = new Map<string, Endpoint[]>();
  for (const endpoint of endpoints.filter(({ handler }) => handler)) {
    resources.set(resourceOf(endpoint), [...(resources.get(resourceOf(endpoint)) ?? []), endpoint]);
  }
  const guards = [...resources.values()].flatMap((routes): Exception[] => [
    ...breakers(routes.filter(takesId), 'checks_owner', 'that take an id check its owner').map((broken) => ({
      ...broken,
      input: null,
      check: isReadMethod(broken.endpoint.method) ? 'tenant_object_isolation' : 'cross_tenant_write',
    })),
    ...breakers(routes, 'checks_admin', 'need an admin').map((broken) => ({
      ...broken,
      input: null,
      check: 'function_level_authorization',
    })),
    ...breakers(routes, 'checks_login', 'need a login').map((broken) => ({
      ...broken,
      input: null,
      check: 'anonymous_access',
    })),
  ]);
  const amounts = endpoints
    .filter(({ method }) => method === 'POST')
    .flatMap((endpoint) =>
      endpoint.inputs
        .filter(({ name }) => AMOUNT.test(name))
        .map((input) => ({
          check: 'price_quantity_tampering',
          endpoint,
          input,
          invariant: `The amount "${input.name}" is taken from the client.`,
        })),
    );
  return [...guards, ...amounts];
}
