// The route inventory as the scan reports it, with what each handler reads and whether it writes.
import type { Access, AccessMap } from '../access/map.ts';
import type { Resolution } from '../resolve/resolution.ts';
import type { Input } from '../routes/input-types.ts';
import { inputsRead } from '../routes/inputs.ts';
import { pathParameters } from '../routes/paths.ts';
import type { Route } from '../routes/route.ts';
import type { Symbols } from './findings.ts';
import type { RouteParameter, ScanRoute } from './result.ts';
import { accessRow } from './route-access.ts';
import { effectReporter } from './route-effect.ts';
import { traitsOf } from './route-traits.ts';
import type { SourceText } from './source-text.ts';

const MAX_NAME_LENGTH = 80;

const MAX_VALUES = 8;
/** A literal that such a parameter is compared with would be a secret in every report. */
const MAY_BE_SECRET = /pass|pwd|secret|token|key|auth|credential|otp|pin$|sig|code$|cookie/i;
const PLAIN_VALUE = /^[\w.:/@ -]{1,24}$/;

function parametersOf(resolution: Resolution, { path, handler, standsInAt }: Route): RouteParameter[] {
  const inPath = pathParameters(path).map((name): Input => ({ name, location: 'path' }));
  // A stand-in has no code of its own, only that of the function around it.
  const read = (standsInAt ? [] : inputsRead(resolution, handler)).filter(
    ({ name, location }) => location !== 'path' || inPath.some((input) => input.name === name),
  );
  const merged = new Map<string, RouteParameter>();
  for (const { name, location, values = [], indirect, ...kind } of [...inPath, ...read]) {
    if (!location) continue;
    const { values: earlier = [], indirect: wasIndirect, ...known } = merged.get(`${location} ${name}`) ?? { indirect };
    const kept = values.filter((value) => !MAY_BE_SECRET.test(name) && PLAIN_VALUE.test(String(value)));
    const all = [...new Set([...earlier, ...kept])].slice(0, MAX_VALUES);
    merged.set(`${location} ${name}`, {
      ...{ name, location, ...kind, ...known },
      ...(all.length > 0 && { values: all }),
      ...(indirect && wasIndirect && { indirect }),
    });
  }
  return [...merged.values()];
}

export function routeRows(
  resolution: Resolution,
  routes: Route[],
  access: AccessMap,
  symbols: Symbols,
  text: SourceText,
): ScanRoute[] {
  const served = routes.filter(({ isTestOnly }) => !isTestOnly);
  if (served.length === 0) return [];
  const effectOf = effectReporter(resolution, served, text);
  return served.map((route): ScanRoute => {
    const { method, path, framework, handler, middleware, owner, standsInAt } = route;
    const at = standsInAt ?? { path: handler.file.path, span: handler.body.info };
    const names = middleware.map(({ fn, span }) => {
      const [name = ''] =
        /^@?[\w$.\\:]*/.exec(text.slice(fn.file.path, span).slice(0, MAX_NAME_LENGTH).replace(/^['"]/, '')) ?? [];
      return /^(async|function|func|fn)?$/.test(name) ? 'anonymous' : name.replace(/^@/, '');
    });
    return {
      method,
      path,
      framework,
      handler: {
        path: at.path,
        line: text.region(at.path, at.span).line,
        symbol: standsInAt ? (owner?.info.name ?? '') : symbols.of(handler),
      },
      middleware: names,
      parameters: parametersOf(resolution, route),
      traits: traitsOf(route, names, access.get(route) as Access),
      access: accessRow(access.get(route) as Access, text),
      ...(route.isSpelledWithSlash && !path.endsWith('/') && { trailing_slash: true }),
      ...effectOf(route),
    };
  });
}
