import type { Page, PageQuery } from '../contract/common.ts';
import type { Repo } from '../contract/repo.ts';
import { deleteAiCandidates } from './candidates.ts';
import { atomically, type Db } from './database.ts';
import { mapPage, readPage } from './paging.ts';
import { flag, type Tables } from './tables.ts';

function toRepo({ folded_name, enabled, scan_history, ...row }: Tables['repos']): Repo {
  return { ...row, i_own_this: true, enabled: enabled === 1, scan_history: scan_history === 1 };
}

/** The repos of one project, or of all when `projectId` is null. */
export async function selectRepos(db: Db, projectId: string | null, page: PageQuery = {}): Promise<Page<Repo>> {
  let query = db.selectFrom('repos').selectAll();
  if (projectId !== null) query = query.where('project_id', '=', projectId);
  return mapPage(await readPage(query, page, { folded_name: 'string' }), toRepo);
}

/** The repo of this name in any letter case, in any project. */
export async function selectRepoIgnoringCase(db: Db, name: string): Promise<Repo | undefined> {
  const row = await db.selectFrom('repos').selectAll().where('folded_name', '=', name.toLowerCase()).executeTakeFirst();
  return row && toRepo(row);
}

export async function selectRepo(db: Db, projectId: string, name: string): Promise<Repo | undefined> {
  const repo = await selectRepoIgnoringCase(db, name);
  return repo?.name === name && repo.project_id === projectId ? repo : undefined;
}

export async function saveRepo(db: Db, { i_own_this, ...repo }: Repo): Promise<void> {
  const row = {
    ...repo,
    folded_name: repo.name.toLowerCase(),
    enabled: flag(repo.enabled),
    scan_history: flag(repo.scan_history),
  };
  await db
    .insertInto('repos')
    .values(row)
    .onConflict((conflict) => conflict.column('name').doUpdateSet(row))
    .execute();
}

export async function stampLastScan(db: Db, name: string, runId: string, finishedAt: number): Promise<void> {
  const stamp = { last_scan_run_id: runId, last_scan_finished_at: finishedAt };
  await db.updateTable('repos').set(stamp).where('name', '=', name).execute();
}

/** Its findings and a model's candidates go with it, and the chains that they were part of; past runs stay. */
export function deleteRepoRow(outer: Db, name: string): Promise<void> {
  return atomically(outer, async (db) => {
    const chainIds = db.selectFrom('chain_members').select('chain_id').where('repo', '=', name);
    const memberIds = db.selectFrom('chain_members').select('finding_id').where('chain_id', 'in', chainIds);
    await db
      .updateTable('findings')
      .set({ chain_id: null })
      .where('id', 'in', memberIds)
      .where('chain_id', 'in', chainIds)
      .execute();
    await db.deleteFrom('chains').where('id', 'in', chainIds).execute();
    await db.deleteFrom('findings').where('repo', '=', name).execute();
    await deleteAiCandidates(db, name);
    await db.deleteFrom('repos').where('name', '=', name).execute();
  });
}
