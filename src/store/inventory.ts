// What a run learnt of each repo besides findings: its files, routes, rules and manifests.
import type { Page, PageQuery } from '../contract/common.ts';
import type { RouteCoverage, RunFile, RunRoute } from '../contract/coverage.ts';
import type { Rule } from '../contract/finding.ts';
import { factsOf, type ReadFacts } from '../contract/reading.ts';
import { batches } from '../platform/batches.ts';
import { type Db, WRITE_BATCH } from './database.ts';
import { mapPage, readPage } from './paging.ts';
import { updateRunRepo } from './runs.ts';

export interface KeptFile {
  path: string;
  sha256: string;
}

export interface Inventory {
  files: Omit<RunFile, 'repo'>[];
  routes: Omit<RunRoute, 'repo'>[];
  rules: Rule[];
  manifests: KeptFile[];
  unchecked?: string[];
}

export async function insertInventory(db: Db, runId: string, repo: string, inventory: Inventory): Promise<void> {
  const owner = { run_id: runId, repo };
  for (const files of batches(inventory.files, WRITE_BATCH)) {
    const rows = files.map(({ path, language, status, sha256, lines, reason }) => ({
      ...owner,
      ...{ path, language, status, sha256, lines },
      reason_code: reason?.code ?? null,
      reason_message: reason?.message ?? null,
    }));
    // Two names that are not valid UTF-8 can read alike.
    await db
      .insertInto('run_files')
      .values(rows)
      .onConflict((conflict) => conflict.doNothing())
      .execute();
  }
  let position = 0;
  for (const routes of batches(inventory.routes, WRITE_BATCH)) {
    const rows = routes.map((route) => ({ ...owner, position: position++, route_json: JSON.stringify(route) }));
    await db.insertInto('run_routes').values(rows).execute();
  }
  await updateRunRepo(db, runId, repo, {
    rules_json: JSON.stringify(inventory.rules),
    manifests_json: JSON.stringify(inventory.manifests),
    read_json: JSON.stringify(factsOf(inventory)),
  });
}

export async function selectFiles(db: Db, runId: string, page: PageQuery, repo?: string): Promise<Page<RunFile>> {
  let query = db.selectFrom('run_files').selectAll().where('run_id', '=', runId);
  if (repo !== undefined) query = query.where('repo', '=', repo);
  const rows = await readPage(query, page, { repo: 'string', path: 'string' });
  return mapPage(rows, ({ run_id, reason_code, reason_message, ...file }) => ({
    ...file,
    reason: reason_code === null ? null : { code: reason_code, message: reason_message ?? '' },
  }));
}

/** Of each repo that the run scanned. */
export async function selectReadFacts(db: Db, runId: string): Promise<ReadFacts[]> {
  const rows = await db.selectFrom('run_repos').select('read_json').where('run_id', '=', runId).execute();
  return rows.flatMap(({ read_json }) => (read_json === null ? [] : [JSON.parse(read_json)]));
}

export function countFiles(db: Db, runId: string): Promise<(Pick<RunFile, 'repo' | 'status'> & { count: number })[]> {
  return db
    .selectFrom('run_files')
    .select(({ fn }) => ['repo', 'status', fn.countAll<number>().as('count')])
    .where('run_id', '=', runId)
    .groupBy(['repo', 'status'])
    .execute();
}

export async function selectRoutes(db: Db, runId: string, page: PageQuery): Promise<Page<RunRoute>> {
  const query = db.selectFrom('run_routes').selectAll().where('run_id', '=', runId);
  const rows = await readPage(query, page, { repo: 'string', position: 'number' });
  return mapPage(rows, (row) => ({ repo: row.repo, ...JSON.parse(row.route_json) }));
}

export async function selectRulesAndManifests(
  db: Db,
  runId: string,
  repo: string,
): Promise<Pick<Inventory, 'rules' | 'manifests'>> {
  const row = await db
    .selectFrom('run_repos')
    .select(['rules_json', 'manifests_json'])
    .where('run_id', '=', runId)
    .where('repo', '=', repo)
    .executeTakeFirst();
  return { rules: JSON.parse(row?.rules_json ?? '[]'), manifests: JSON.parse(row?.manifests_json ?? '[]') };
}

export async function insertRouteCoverage(db: Db, runId: string, coverage: RouteCoverage[]): Promise<void> {
  for (const batch of batches(coverage)) {
    const rows = batch.map((row) => ({ ...row, run_id: runId }));
    await db.insertInto('route_coverage').values(rows).execute();
  }
}

export function selectRouteCoverage(db: Db, runId: string): Promise<RouteCoverage[]> {
  return db
    .selectFrom('route_coverage')
    .select(['repo', 'method', 'path', 'role', 'status', 'reason', 'access'])
    .where('run_id', '=', runId)
    .orderBy('repo', (order) => order.nullsFirst())
    .orderBy('path')
    .orderBy('method')
    .orderBy('role', (order) => order.nullsFirst())
    .execute();
}

/** The routes that the latest scan to find any found in this repo of the project. */
export async function selectLatestRoutes(db: Db, projectId: string, repo: string): Promise<RunRoute[]> {
  const ofRepo = db.selectFrom('run_routes').where('repo', '=', repo);
  const latest = ofRepo
    .innerJoin('runs', 'runs.id', 'run_id')
    .where('project_id', '=', projectId)
    .select('run_id')
    .orderBy('started_at', 'desc')
    .limit(1);
  const rows = await ofRepo.select('route_json').where('run_id', '=', latest).orderBy('position').execute();
  return rows.map(({ route_json }) => ({ repo, ...JSON.parse(route_json) }));
}
