// What a run learnt of each repo besides findings: its files, routes, rules and manifests.
import { sql } from 'kysely';
import type { Page, PageQuery } from '../contract/common.ts';
import type { RouteCoverage, RunFile, RunRoute } from '../contract/coverage.ts';
import type { Rule } from '../contract/finding.ts';
import { factsOf, type ReadFacts } from '../contract/reading.ts';
import { batches, groupBy } from '../platform/batches.ts';
import type { Db } from './database.ts';
import { reserveSequence } from './finding-rows.ts';
import { saveVersions, versionsIn } from './inventory-versions.ts';
import { mapPage, readPage, type SortKey } from './paging.ts';
import { updateRunRepo } from './runs.ts';
import type { VersionRow } from './tables.ts';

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

const LONGEST_ROUTE_NAME = 300;

/** Names that keep the routes' order by path, and that do not shift when a route of another path comes or goes. */
function byName(routes: Inventory['routes']): Map<string, unknown> {
  const byPath = groupBy(routes, ({ path }) => JSON.stringify(path.slice(0, LONGEST_ROUTE_NAME)).slice(1, -1));
  return new Map(
    [...byPath].flatMap(([path, all]) =>
      all.map((route, index) => [`${path} ${String(index + 1).padStart(6, '0')}`, route] as const),
    ),
  );
}

/** Call it in a transaction. */
export async function insertInventory(
  db: Db,
  run: { id: string; project_id: string },
  repo: string,
  inventory: Inventory,
): Promise<void> {
  const scan_number = await reserveSequence(db, 1);
  const save = (kind: VersionRow['kind'], values: Iterable<readonly [string, unknown]>): Promise<void> =>
    saveVersions(db, { project_id: run.project_id, repo, kind }, scan_number, new Map(values));
  const { files, routes, rules, manifests } = inventory;
  await save(
    'file',
    files.map(({ path, language, status, sha256, lines, reason }) => [
      path,
      { language, status, sha256, lines, reason },
    ]),
  );
  await save('route', byName(routes));
  await save('list', Object.entries({ rules, manifests }));
  await updateRunRepo(db, run.id, repo, { scan_number, read_json: JSON.stringify(factsOf(inventory)) });
}

/** Within one repo the order is by name alone, which lets a page start with one seek. */
const orderOf = (repo: string | undefined): SortKey => ({
  ...(repo === undefined && { repo: 'string' }),
  name: 'string',
});

export async function selectFiles(db: Db, runId: string, page: PageQuery, repo?: string): Promise<Page<RunFile>> {
  const rows = await readPage(versionsIn(db, runId, 'file', repo), page, orderOf(repo));
  return mapPage(rows, (row) => ({ repo: row.repo, path: row.name, ...JSON.parse(row.value_json) }));
}

/** Of each repo that the run scanned. */
export async function selectReadFacts(db: Db, runId: string): Promise<ReadFacts[]> {
  const rows = await db.selectFrom('run_repos').select('read_json').where('run_id', '=', runId).execute();
  return rows.flatMap(({ read_json }) => (read_json === null ? [] : [JSON.parse(read_json)]));
}

export function countFiles(db: Db, runId: string): Promise<(Pick<RunFile, 'repo' | 'status'> & { count: number })[]> {
  // The two databases share no function for JSON.
  const status = sql<RunFile['status']>`case
    when value_json like '%"status":"analysed"%' then 'analysed'
    when value_json like '%"status":"partial"%' then 'partial'
    else 'skipped' end`;
  return versionsIn(db, runId, 'file')
    .clearSelect()
    .select(({ fn }) => ['repo', status.as('status'), fn.countAll<number>().as('count')])
    .groupBy(['repo', status])
    .execute();
}

export async function selectRoutes(db: Db, runId: string, page: PageQuery): Promise<Page<RunRoute>> {
  const rows = await readPage(versionsIn(db, runId, 'route'), page, orderOf(undefined));
  return mapPage(rows, (row) => ({ repo: row.repo, ...JSON.parse(row.value_json) }));
}

export async function selectRulesAndManifests(
  db: Db,
  runId: string,
  repo: string,
): Promise<Pick<Inventory, 'rules' | 'manifests'>> {
  const rows = await versionsIn(db, runId, 'list', repo).execute();
  const lists = Object.fromEntries(rows.map(({ name, value_json }) => [name, JSON.parse(value_json)]));
  return { rules: [], manifests: [], ...lists };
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
    .select(['repo', 'method', 'path', 'role', 'status', 'reason', 'access', 'access_evidence'])
    .where('run_id', '=', runId)
    .orderBy('repo', (order) => order.nullsFirst())
    .orderBy('path')
    .orderBy('method')
    .orderBy('role', (order) => order.nullsFirst())
    .execute();
}

/** The routes that the latest scan to find any found in this repo of the project. */
export async function selectLatestRoutes(db: Db, projectId: string, repo: string): Promise<RunRoute[]> {
  const routes = db.selectFrom('inventory').where((where) => where.and({ project_id: projectId, repo, kind: 'route' }));
  const latest = routes.select(({ fn }) => fn.max('until').as('until'));
  const rows = await routes.select('value_json').where('until', '=', latest).orderBy('name').execute();
  return rows.map(({ value_json }) => ({ repo, ...JSON.parse(value_json) }));
}
