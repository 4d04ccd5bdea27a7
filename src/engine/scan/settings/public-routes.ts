// The routes that a repo's settings say are public on purpose.
import { nearest } from '../../../platform/nearest.ts';
import type { FindingRoute, ScanResult } from '../../report/result.ts';
import { joinPaths, shapeOf } from '../../routes/paths.ts';
import { type RepoSettings, SETTINGS_FILE } from './settings.ts';

type Named = Pick<FindingRoute, 'method' | 'path'>;

const ANSWERED = ['missing_authentication', 'access_opened'];

/** Parameters may be spelled as the framework does, and under any name. */
function names(statement: string, route: Named): boolean {
  const [path = '', method = route.method] = statement.trim().split(/\s+/).reverse();
  const stated = { method: route.method === 'ANY' ? 'ANY' : method.toUpperCase(), path: joinPaths(path) };
  return shapeOf(stated) === shapeOf({ ...route, path: joinPaths(route.path) });
}

/** `isWhole`: the scan saw every route, so a statement that names none is a mistake. */
export function withPublicRoutes(result: ScanResult, statements: RepoSettings['public'], isWhole: boolean): ScanResult {
  if (!statements) return result;
  for (const [index, { route: stated }] of statements.entries()) {
    const unmatched = isWhole ? stated.find((text) => !result.routes.some((route) => names(text, route))) : undefined;
    if (unmatched === undefined) continue;
    const all = result.routes.map(({ method, path }) => `${method} ${path}`);
    const hint = all.length > 0 ? `the nearest one is ${nearest(unmatched, all)}` : 'the scan found none';
    throw new Error(`${SETTINGS_FILE}: public[${index}].route: "${unmatched}" matches no route; ${hint}`);
  }
  // One that still has a guard is not public, so what else it loses is not excused.
  const guarded = new Set(
    result.routes.filter(({ access }) => access?.level === 'signed_in' || access?.level === 'privileged').map(shapeOf),
  );
  const reasonFor = (route: Named): string | undefined =>
    guarded.has(shapeOf(route))
      ? undefined
      : statements.find(({ route: stated }) => stated.some((text) => names(text, route)))?.reason;
  return {
    ...result,
    routes: result.routes.map((route) => {
      const reason = reasonFor(route);
      return reason && route.access ? { ...route, access: { ...route.access, public_because: reason } } : route;
    }),
    findings: result.findings.map((finding) => {
      const reasons = ANSWERED.includes(finding.rule) ? finding.routes.map(reasonFor) : [];
      if (reasons.length === 0 || !reasons.every(Boolean)) return finding;
      return { ...finding, suppression: finding.suppression ?? { reason: `Public on purpose: ${reasons[0]}` } };
    }),
  };
}
