// What a repo's latest import changed, kept so that it can be taken back. Call these in a transaction.
import { batches } from '../platform/batches.ts';
import type { Db } from './database.ts';
import type { Tables } from './tables.ts';

export async function beginUndoable(db: Db, run_id: string, repo: string): Promise<void> {
  await db.deleteFrom('undoable_imports').where('repo', '=', repo).execute();
  await db.insertInto('undoable_imports').values({ run_id, repo }).execute();
}

export async function insertImportChanges(db: Db, rows: Tables['import_changes'][]): Promise<void> {
  for (const batch of batches(rows)) await db.insertInto('import_changes').values(batch).execute();
}

/** Undefined when the run is not its repo's latest import. */
export async function selectImportChanges(db: Db, runId: string): Promise<Tables['import_changes'][] | undefined> {
  const undoable = await db.selectFrom('undoable_imports').selectAll().where('run_id', '=', runId).executeTakeFirst();
  return undoable && db.selectFrom('import_changes').selectAll().where('run_id', '=', runId).execute();
}

/** Each stored view of these findings, as `ID HASH`. */
export async function selectViewKeys(db: Db, ids: string[]): Promise<Set<string>> {
  const rows = await db
    .selectFrom('finding_details')
    .select(['finding_id', 'hash'])
    .where('finding_id', 'in', ids)
    .execute();
  return new Set(rows.map(({ finding_id, hash }) => `${finding_id} ${hash}`));
}

export async function deleteFindings(db: Db, ids: string[]): Promise<void> {
  if (ids.length > 0) await db.deleteFrom('findings').where('id', 'in', ids).execute();
}

export async function deleteHistoryOfRun(db: Db, runId: string, ids: string[]): Promise<void> {
  await db.deleteFrom('finding_history').where('finding_id', 'in', ids).where('run_id', '=', runId).execute();
}
