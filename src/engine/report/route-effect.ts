// A route's effect as the scan reports it. The call is named without its arguments, which may hold secrets.
import { calledName, receiverNames } from '../effects/library-calls.ts';
import { type RouteCause, RouteEffects } from '../effects/route-effects.ts';
import { Op } from '../ir/instructions.ts';
import type { Resolution } from '../resolve/resolution.ts';
import type { Route } from '../routes/route.ts';
import type { RouteEffect, ScanRoute } from './result.ts';
import type { SourceText } from './source-text.ts';

const MAX_NAMES = 3;

function nameOf({ fn, value }: RouteCause): string {
  const { body, base, sites } = fn;
  if (body.op(value) === Op.WriteCell) return body.cell(value).name;
  const site = body.op(value) === Op.Store ? undefined : sites.get(value);
  const names = site
    ? [calledName(site), ...receiverNames(site)]
    : receiverNames({ fn, receiver: base + body.a(value) });
  const name = names.filter(Boolean).slice(0, MAX_NAMES).reverse().join('.');
  return site ? `${name || 'a function'}()` : name;
}

export function effectReporter(
  resolution: Resolution,
  routes: Route[],
  text: SourceText,
): (route: Route) => Pick<ScanRoute, 'writes' | 'effect' | 'effect_of_get'> {
  const effects = new RouteEffects(resolution, routes, ({ fn, value }) =>
    text.slice(fn.file.path, fn.body.span(value)),
  );
  const effectOf = (route: Route, method: string): RouteEffect => {
    const cause = effects.of(route, method);
    if (route.standsInAt && method !== 'GET' && cause?.kind !== 'writes') return { kind: 'writes' };
    if (!cause) {
      const isUnseen = route.standsInAt && !route.owner && !route.registration?.spec.byLibrary;
      return { kind: isUnseen ? 'unknown' : 'reads' };
    }
    const { kind, fn, value, inMiddleware } = cause;
    const { path } = fn.file;
    const { line } = text.region(path, fn.body.span(value));
    return { kind, cause: { call: nameOf(cause), path, line, in_middleware: inMiddleware } };
  };
  return (route) => {
    const effect = effectOf(route, route.method);
    const ofGet = route.method === 'ANY' ? effectOf(route, 'GET') : effect;
    return { writes: effect.kind === 'writes', effect, ...(ofGet.kind !== effect.kind && { effect_of_get: ofGet }) };
  };
}
