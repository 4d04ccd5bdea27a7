import type { Coverage, RouteCoverage } from '../../contract/coverage.ts';
import type { Run, RunRepo } from '../../contract/run.ts';
import { selectFiles, selectRouteCoverage, selectRoutes } from '../../store/inventory.ts';
import { readAll } from '../../store/paging.ts';
import type { App } from '../app.ts';
import { getRun } from '../runs/queries.ts';

/** Why the run has no result for this repo; null when it has one. */
export function whyUnscanned(repo: RunRepo): string | null {
  return repo.n_diags === null ? (repo.message ?? 'Its scan has not ended yet.') : null;
}

async function routeCoverageOf(app: App, run: Run): Promise<RouteCoverage[]> {
  const keyOf = (route: Pick<RouteCoverage, 'repo' | 'method' | 'path'>): string =>
    `${route.repo} ${route.method} ${route.path}`;
  const coverage = await selectRouteCoverage(app.db, run.id);
  const listed = new Set(coverage.map(keyOf));
  const reason = run.kind === 'Scan' ? 'A scan sends no live requests.' : 'No live request tested it.';
  for (const route of await readAll((page) => selectRoutes(app.db, run.id, page))) {
    if (listed.has(keyOf(route))) continue;
    listed.add(keyOf(route));
    coverage.push({
      repo: route.repo,
      method: route.method,
      path: route.path,
      role: null,
      status: 'skipped',
      reason,
      access: null,
      access_evidence: null,
    });
  }
  return coverage;
}

export async function coverageOf(app: App, id: string): Promise<Coverage> {
  const run = await getRun(app, id);
  return {
    run_id: run.id,
    unscanned_repos: run.repos.flatMap((repo) => {
      const reason = whyUnscanned(repo);
      return reason === null ? [] : { repo: repo.repo, reason };
    }),
    files: await readAll((page) => selectFiles(app.db, run.id, page)),
    routes: await routeCoverageOf(app, run),
  };
}
