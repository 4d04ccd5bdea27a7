// Endpoints from the static scan: its route inventory, and the flows that start at each route.

import { describeCause, type RouteEffect } from '../contract/coverage.ts';
import { ANY_PARAMETER, type Endpoint, type Flow, type Input } from '../contract/surface.ts';
import type { FindingRoute, RouteParameter, ScanRoute } from '../engine/report/result.ts';
import { isReadMethod } from '../platform/route-names.ts';
import type { EndpointDraft } from './endpoint-set.ts';
import type { ScannedRepo } from './repo-files.ts';

/** These carry the login or frame the request, and the session sets them. */
const MANAGED_HEADER =
  /^(authorization|cookie|host|origin|content-.*|accept(-encoding)?|connection|transfer-encoding)$/i;

/** What stands in where a flow starts at a whole query, form or set of headers, its names included. */
const ANY_INPUT: Partial<Record<RouteParameter['location'], string>> = {
  query: ANY_PARAMETER,
  form: ANY_PARAMETER,
  header: 'User-Agent',
};

const MIN_COMMON_ROUTES = 15;

function inBody({ location }: Pick<FindingRoute, 'location'>): boolean {
  return location === 'body' || location === 'form' || location === 'file';
}

/** A route that takes any method is tried with GET, and with POST if it reads a body. */
function methodsOf(method: string, parameters: Pick<FindingRoute, 'location'>[]): string[] {
  if (method !== 'ANY') return [method];
  return parameters.some(inBody) ? ['GET', 'POST'] : ['GET'];
}

function inputsOf(method: string, parameters: RouteParameter[]): Input[] {
  return parameters.flatMap(({ name, location, type, format, values = [] }): Input[] => {
    if (location === 'header' && (MANAGED_HEADER.test(name) || !/^[\w-]+$/.test(name))) return [];
    // A library's "form value" is commonly read from the query too.
    const place = isReadMethod(method) && location === 'form' ? 'query' : location;
    return isReadMethod(method) && inBody({ location: place })
      ? []
      : [{ name, location: place, type, format, examples: values }];
  });
}

/** The address of a source route on an app that is served below `base`. */
function placed(base: URL, path: string): Pick<Endpoint, 'origin' | 'path'> {
  const prefix = base.pathname.replace(/\/$/, '');
  const absolute = `/${path.replace(/^\//, '')}`
    .replace(/\/:(\w+)[?*+](?=\/|$)/g, '/:$1')
    .replace(/\/\*(\w+)$/, '/:$1');
  return { origin: base.origin, path: `${absolute}/`.startsWith(`${prefix}/`) ? absolute : prefix + absolute };
}

function effectOn({
  kind,
  cause,
}: RouteEffect): Pick<Endpoint, 'writes' | 'onlyReads' | 'effectCause' | 'byMiddleware'> {
  const effectCause = cause && describeCause(cause);
  return { writes: kind === 'writes', onlyReads: kind === 'reads', effectCause, byMiddleware: cause?.in_middleware };
}

function fromRoute(repo: string, base: URL, route: ScanRoute): EndpointDraft[] {
  const { path, line } = route.handler;
  return methodsOf(route.method, route.parameters).map((method) => ({
    ...placed(base, route.path),
    method,
    inputs: inputsOf(method, route.parameters),
    mayEndInSlash: route.trailing_slash,
    ...effectOn((method === 'GET' && route.effect_of_get) || route.effect),
    handler: { repo, path, line },
    traits: route.traits,
    sources: [{ source: 'SourceRoute', id: `route:${repo}:${path}:${line}` }],
  }));
}

function fromFlow(base: URL, route: FindingRoute, flow: Flow): EndpointDraft[] {
  const { parameter, location } = route;
  const name = parameter ?? (location && ANY_INPUT[location]);
  return methodsOf(route.method, [route]).map((method) => ({
    ...placed(base, route.path),
    method,
    inputs: name && location ? inputsOf(method, [{ name, location }]) : [],
    flows: [flow],
    sources: [],
  }));
}

/** The names that nearly every route has. They come from shared middleware, and would bury each route's own. */
function commonParameters(routes: ScanRoute[]): Set<string> {
  const counts = new Map<string, number>();
  for (const { name, location } of routes.flatMap(({ parameters }) => parameters)) {
    for (const key of location === 'path' ? [] : [`${location} ${name}`]) counts.set(key, (counts.get(key) ?? 0) + 1);
  }
  const withBody = routes.filter(({ method }) => !isReadMethod(method)).length;
  const isCommon = ([key, count]: [string, number]): boolean =>
    count >= MIN_COMMON_ROUTES && count > 0.6 * (key.startsWith('body') ? withBody : routes.length);
  return new Set([...counts].filter(isCommon).map(([key]) => key));
}

export function sourceEndpoints(repo: ScannedRepo, base: URL): EndpointDraft[] {
  const common = commonParameters(repo.result.routes);
  const drafts: EndpointDraft[] = [];
  for (const route of repo.result.routes) {
    const parameters = route.parameters.filter(
      ({ name, location, indirect }) => !common.has(`${location} ${name}`) || (inBody({ location }) && !indirect),
    );
    // Upload middleware names its field in an argument, which the inventory does not keep. This is the usual name.
    const takesUpload = route.middleware.some((name) => /(upload|multer)\w*\.single$/i.test(name));
    if (takesUpload && !parameters.some(inBody)) parameters.push({ name: 'file', location: 'file' });
    drafts.push(...fromRoute(repo.name, base, { ...route, parameters }));
  }
  for (const { id, cap, routes } of repo.result.findings) {
    for (const route of routes)
      drafts.push(...fromFlow(base, route, { findingId: id, cap, input: route.parameter, location: route.location }));
  }
  return drafts;
}
