// What scans learn of a repo, stored once for as long as it stays the same. Scans are numbered, and a row holds from the
// scan `since` up to, but not for, the scan `until`.
import { type SqlBool, sql } from 'kysely';
import { batches } from '../platform/batches.ts';
import { type Db, WRITE_BATCH } from './database.ts';
import { readAll, readPage } from './paging.ts';
import type { VersionRow } from './tables.ts';

/** The `until` of what the latest scan still saw. */
const STILL = Number.MAX_SAFE_INTEGER;

type Shelf = Pick<VersionRow, 'project_id' | 'repo' | 'kind'>;

/** Makes these values, by name, all that the shelf holds from this scan on. Call it in a transaction. */
export async function saveVersions(db: Db, shelf: Shelf, scan: number, values: Map<string, unknown>): Promise<void> {
  const fresh = new Map([...values].map(([name, value]) => [name, JSON.stringify(value)]));
  const standing = { ...shelf, until: STILL };
  const query = db
    .selectFrom('inventory')
    .select(['name', 'value_json'])
    .where((where) => where.and(standing));
  const ended: string[] = [];
  for (const { name, value_json } of await readAll((page) => readPage(query, page, { name: 'string' }))) {
    if (fresh.get(name) === value_json) fresh.delete(name);
    else ended.push(name);
  }
  for (const names of batches(ended)) {
    await db
      .updateTable('inventory')
      .set({ until: scan })
      .where((where) => where.and(standing))
      .where('name', 'in', names)
      .execute();
  }
  for (const batch of batches([...fresh], WRITE_BATCH)) {
    const rows = batch.map(([name, value_json]) => ({ ...standing, name, since: scan, value_json }));
    // Two file names that are not valid UTF-8 can read alike.
    await db
      .insertInto('inventory')
      .values(rows)
      .onConflict((conflict) => conflict.doNothing())
      .execute();
  }
}

/** The rows that hold for a run's scans. */
export function versionsIn(db: Db, runId: string, kind: VersionRow['kind'], repo?: string) {
  const repos = db.selectFrom('run_repos').select('repo').where('run_id', '=', runId);
  const scan = sql`(select scan_number from run_repos as r where r.run_id = ${runId} and r.repo = inventory.repo)`;
  const query = db
    .selectFrom('inventory')
    .select(['repo', 'name', 'value_json'])
    .where('project_id', '=', db.selectFrom('runs').select('project_id').where('id', '=', runId))
    .where('kind', '=', kind)
    .where(sql<SqlBool>`${scan} between since and until - 1`);
  return repo === undefined ? query.where('repo', 'in', repos) : query.where('repo', '=', repo);
}

/** Deletes the rows that hold for no other run. */
export async function deleteVersionsOf(db: Db, runId: string): Promise<void> {
  const scans = await db
    .selectFrom('run_repos')
    .innerJoin('runs', 'runs.id', 'run_id')
    .select(['project_id', 'repo', 'scan_number'])
    .where('run_id', '=', runId)
    .execute();
  for (const { project_id, repo, scan_number } of scans) {
    if (scan_number === null) continue;
    const { before, after } = await db
      .selectFrom('run_repos')
      .innerJoin('runs', 'runs.id', 'run_id')
      .select(sql<number | null>`max(case when scan_number < ${scan_number} then scan_number end)`.as('before'))
      .select(sql<number | null>`min(case when scan_number > ${scan_number} then scan_number end)`.as('after'))
      .where((where) => where.and({ project_id, repo }))
      .executeTakeFirstOrThrow();
    await db
      .deleteFrom('inventory')
      .where((where) => where.and({ project_id, repo }))
      .where('since', '>', before ?? Number.MIN_SAFE_INTEGER)
      .where('until', '<=', after ?? STILL)
      .execute();
  }
}
