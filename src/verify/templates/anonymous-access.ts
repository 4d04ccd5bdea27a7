import type { Endpoint } from '../../contract/surface.ts';
import { inconclusive, type Template } from '../attempts/check.ts';
import { elsewhere, looksPrivate, proveExposure, workingRequest } from '../oracles/access.ts';
import { bind } from '../requests/binding.ts';
import { isForAdmins, isRead, named } from '../requests/routes.ts';

const PRIVATE_NOUN =
  /\b(me|account|orders?|invoices?|billing|payments?|customers|exports?|reports?|private|backups?)\b/;

function isMeantPrivate(endpoint: Endpoint): boolean {
  return (
    endpoint.secured === true ||
    endpoint.traits.includes('checks_login') ||
    endpoint.flows.some(({ cap }) => cap === 'missing_authentication') ||
    isForAdmins(endpoint) ||
    named(endpoint, PRIVATE_NOUN)
  );
}

export const anonymousAccess: Template = {
  id: 'anonymous_access',
  cap: 'missing_authentication',
  cwe: 306,
  title: 'Private content is served without a login',
  severity: 'High',
  remediation: 'Require a login on the route, best by default for its whole router.',
  budget: 26,
  template: {
    version: '1',
    category: 'authentication',
    required_roles: ['user'],
    seed_data_description: 'Some private content for the route to show.',
    supported_route_patterns: [
      'GET routes with a declared login',
      'GET /admin/*',
      'GET /orders*',
      'GET /invoices*',
      'GET /export*',
    ],
    oracle_description: 'A role gets private content, a visitor gets the same, and a missing route shows none of it.',
  },
  propose: ({ endpoints, profile }) =>
    bind(
      endpoints.filter((each) => isRead(each) && isMeantPrivate(each)),
      {
        wanted: 'is declared or named as private',
        obstacle: profile.roles.length > 0 ? undefined : { skip: 'The profile has no role.' },
      },
    ),
  async prove(trial) {
    const { endpoint } = trial;
    const { request, session, reply } = await workingRequest(trial);
    const exposure = {
      owner: session,
      intruder: trial.target.visitor(),
      request,
      route: endpoint.path,
      missing: elsewhere(request),
    };
    const outcome = await proveExposure(trial, exposure, "the route's content");
    // A name or a blanket declaration alone does not make content private.
    if (
      outcome.status === 'Confirmed' &&
      (!looksPrivate(reply) || (endpoint.page && !endpoint.secured && !isForAdmins(endpoint)))
    ) {
      return inconclusive('A visitor gets the content, but nothing in it looks private.');
    }
    return outcome;
  },
};
