// Joins what the source says of each route with what the running app answered each role.
import type { RouteAccess } from '../../../src/contract/access.ts';
import type { RouteCoverage, RunRoute } from '../../../src/contract/coverage.ts';

export const VISITOR = 'anonymous';

export interface AccessRow {
  name: string;
  repo: string | null;
  source: RouteAccess | undefined;
  cells: RouteCoverage[];
  /** How the running app contradicts the source, if it does. */
  disagreement: string | undefined;
}

function disagreementOf(source: RouteAccess | undefined, cells: RouteCoverage[]): string | undefined {
  const visitor = cells.find(({ role }) => role === VISITOR)?.access;
  const roles = cells.filter(({ role }) => role !== null && role !== VISITOR);
  if (!source || source.level === 'unknown') return undefined;
  if (source.level === 'public')
    return visitor === 'denied' ? 'The source shows no guard, and a visitor was refused.' : undefined;
  if (visitor === 'allowed') return 'The source shows a guard, and a visitor got in.';
  const admitsAll = roles.length > 1 && roles.every(({ access }) => access === 'allowed');
  return source.level === 'privileged' && admitsAll
    ? 'The source needs a privilege, and every role got in.'
    : undefined;
}

const shapeOf = (repo: string | null, method: string, path: string): string =>
  `${repo} ${method} ${path.replace(/[:*]\w+[?*+]?/g, ':')}`;

/** Disagreements come first. */
export function accessRowsOf(routes: RunRoute[], coverage: RouteCoverage[]): AccessRow[] {
  const sources = new Map(routes.map(({ repo, method, path, access }) => [shapeOf(repo, method, path), access]));
  const byRoute = new Map<string, RouteCoverage[]>();
  for (const cell of coverage) {
    const key = `${cell.repo} ${cell.method} ${cell.path}`;
    byRoute.set(key, [...(byRoute.get(key) ?? []), cell]);
  }
  const rows = [...byRoute.values()].map((cells) => {
    const [{ repo, method, path }] = cells as [RouteCoverage];
    const source = sources.get(shapeOf(repo, method, path)) ?? sources.get(shapeOf(repo, 'ANY', path));
    return { name: `${method} ${path}`, repo, source, cells, disagreement: disagreementOf(source, cells) };
  });
  return rows.toSorted((a, b) => Number(!a.disagreement) - Number(!b.disagreement));
}
