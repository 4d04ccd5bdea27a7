// Which of the app's known routes would answer a request.
import type { Endpoint } from '../contract/surface.ts';
import { decoded, fitsSegments, isParameter, isReadMethod, segmentsOf, servedPath } from '../platform/route-names.ts';

interface Template {
  route: Endpoint;
  segments: string[];
  fixedSegments: number;
}

const templates = new WeakMap<Endpoint[], Template[]>();

/** Split once for each list of routes, since every request is compared with all of them. */
function templatesOf(routes: Endpoint[]): Template[] {
  const known =
    templates.get(routes) ??
    routes.map((route) => {
      const segments = segmentsOf(servedPath(route.path).toLowerCase());
      return { route, segments, fixedSegments: segments.filter((each) => !isParameter(each) && each !== '*').length };
    });
  templates.set(routes, known);
  return known;
}

/** Those that fit it most closely. The handler of GET answers HEAD and OPTIONS too. */
export function routesAnswering(routes: Endpoint[], method: string, url: URL): Endpoint[] {
  const path = segmentsOf(url.pathname.toLowerCase()).map(decoded);
  const served = isReadMethod(method) ? 'GET' : method;
  const fitting = templatesOf(routes).filter(
    ({ route, segments }) => route.method === served && route.origin === url.origin && fitsSegments(segments, path),
  );
  const best = Math.max(...fitting.map(({ fixedSegments }) => fixedSegments));
  return fitting.filter(({ fixedSegments }) => fixedSegments === best).map(({ route }) => route);
}

/** Such as `/*` or `/:slug`, which fit even an address that leads nowhere. */
export function isCatchAll({ path }: Endpoint): boolean {
  const segments = segmentsOf(path);
  return segments.length > 0 && segments.every((segment) => isParameter(segment) || segment === '*');
}
