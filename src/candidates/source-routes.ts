// Endpoints from the static scan: its route inventory, and the flows that start at each route.

import type { Endpoint, Flow, Input } from '../contract/surface.ts';
import type { FindingRoute, RouteParameter, ScanRoute } from '../engine/report/result.ts';
import { readRepoFile } from '../platform/repo-file.ts';
import { isReadMethod } from '../platform/route-names.ts';
import type { EndpointDraft } from './endpoint-set.ts';
import { handlerText, literalsFor, traitsOf } from './handler-code.ts';
import type { ScannedRepo } from './repo-files.ts';

/** These carry the login or frame the request, and the session sets them. */
const MANAGED_HEADER = /^(authorization|cookie|host|origin|content-.*|accept.*|connection|transfer-encoding)$/i;

function inBody({ location }: Pick<FindingRoute, 'location'>): boolean {
  return location === 'body' || location === 'form' || location === 'file';
}

/** A route that takes any method is tried with GET, and with POST if it reads a body. */
function methodsOf(method: string, parameters: Pick<FindingRoute, 'location'>[]): string[] {
  if (method !== 'ANY') return [method];
  return parameters.some(inBody) ? ['GET', 'POST'] : ['GET'];
}

function inputsOf(method: string, parameters: RouteParameter[], code: string): Input[] {
  return parameters.flatMap(({ name, location }): Input[] => {
    if (location === 'header' && (MANAGED_HEADER.test(name) || !/^[\w-]+$/.test(name))) return [];
    // A library's "form value" is commonly read from the query too.
    const place = isReadMethod(method) && location === 'form' ? 'query' : location;
    return isReadMethod(method) && inBody({ location: place })
      ? []
      : [{ name, location: place, examples: literalsFor(code, name) }];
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

function fromRoute(repo: string, base: URL, route: ScanRoute, code: string): EndpointDraft[] {
  const { path, line } = route.handler;
  return methodsOf(route.method, route.parameters).map((method) => ({
    ...placed(base, route.path),
    method,
    inputs: inputsOf(method, route.parameters, code),
    writes: route.writes,
    handler: { repo, path, line },
    traits: traitsOf(code, route.middleware),
    sources: [{ source: 'SourceRoute', id: `route:${repo}:${path}:${line}` }],
  }));
}

function fromFlow(base: URL, route: FindingRoute, flow: Flow): EndpointDraft[] {
  const { parameter: name, location } = route;
  return methodsOf(route.method, [route]).map((method) => ({
    ...placed(base, route.path),
    method,
    inputs: name && location ? inputsOf(method, [{ name, location }], '') : [],
    flows: [flow],
    sources: [],
  }));
}

export async function sourceEndpoints(repo: ScannedRepo, base: URL): Promise<EndpointDraft[]> {
  const files = new Map<string, string[]>();
  const drafts: EndpointDraft[] = [];
  for (const route of repo.result.routes) {
    const { path, line } = route.handler;
    const lines = files.get(path) ?? (await readRepoFile(repo.root, path))?.split(/\r?\n/) ?? [];
    files.set(path, lines);
    drafts.push(...fromRoute(repo.name, base, route, handlerText(lines, line)));
  }
  for (const { id, cap, routes } of repo.result.findings) {
    for (const route of routes) drafts.push(...fromFlow(base, route, { findingId: id, cap, input: route.parameter }));
  }
  return drafts;
}
