import { sql } from 'kysely';
import type { Page } from '../contract/common.ts';
import type { Dependency, DependencyQuery } from '../contract/dependency.ts';
import { batches } from '../platform/batches.ts';
import { sha256 } from '../platform/hash.ts';
import { type Db, WRITE_BATCH } from './database.ts';
import { mapPage, readPage } from './paging.ts';

/** Call it in a transaction. */
export async function replacePackages(
  db: Db,
  repo: string,
  packages: Omit<Dependency, 'repo'>[],
  gaps: string[],
): Promise<void> {
  const rows = packages.map((one, position) => ({
    repo,
    position,
    folded_name: one.name.toLowerCase(),
    detail_json: JSON.stringify(one),
  }));
  const digest = sha256(rows.map(({ detail_json }) => detail_json).join());
  const before = await db.selectFrom('package_lists').select('digest').where('repo', '=', repo).executeTakeFirst();
  const list = { repo, digest, gaps_json: JSON.stringify(gaps) };
  await db
    .insertInto('package_lists')
    .values(list)
    .onConflict((conflict) => conflict.column('repo').doUpdateSet(list))
    .execute();
  if (before?.digest === digest) return;
  await db.deleteFrom('packages').where('repo', '=', repo).execute();
  for (const batch of batches(rows, WRITE_BATCH)) await db.insertInto('packages').values(batch).execute();
}

/** Undefined until a scan has listed the repo's packages. */
export async function selectPackageGaps(db: Db, repo: string): Promise<string[] | undefined> {
  const row = await db.selectFrom('package_lists').select('gaps_json').where('repo', '=', repo).executeTakeFirst();
  return row && JSON.parse(row.gaps_json);
}

/** By name, then repo. */
export async function selectPackages(db: Db, filter: DependencyQuery): Promise<Page<Dependency>> {
  const { project_id, repo, q } = filter;
  let query = db.selectFrom('packages').selectAll();
  if (project_id !== undefined) {
    query = query.where('repo', 'in', db.selectFrom('repos').select('name').where('project_id', '=', project_id));
  }
  if (repo !== undefined) query = query.where('repo', '=', repo);
  if (q)
    query = query.where(sql<boolean>`folded_name like ${`%${q.toLowerCase().replace(/[!%_]/g, '!$&')}%`} escape '!'`);
  const page = await readPage(query, filter, { folded_name: 'string', repo: 'string', position: 'number' });
  return mapPage(page, (row) => ({ repo: row.repo, ...JSON.parse(row.detail_json) }));
}
