// Takes back an import. Whatever a person, a scan or a proof has changed since stays as it is.
import type { StatusReply } from '../../contract/common.ts';
import { ServiceError } from '../../contract/errors.ts';
import { batches } from '../../platform/batches.ts';
import { atomically, type Db } from '../../store/database.ts';
import { saveFindingRows, selectFindingRows } from '../../store/finding-rows.ts';
import { deleteFindings, deleteHistoryOfRun, selectImportChanges, selectViewKeys } from '../../store/import-undo.ts';
import { deleteRunRows } from '../../store/retention.ts';
import type { FindingRow, Tables } from '../../store/tables.ts';
import type { App } from '../app.ts';
import { changed } from '../findings/life.ts';
import { removeFolders } from '../repos.ts';
import { runFolder } from '../runs/lifecycle.ts';
import { getRun } from '../runs/queries.ts';

type Changes = Record<string, [before: unknown, after: unknown]>;

export function importChange(
  run_id: string,
  before: FindingRow | undefined,
  after: FindingRow,
): Tables['import_changes'] {
  const changes = Object.entries(before ?? {})
    .map(([field, value]) => [field, [value, after[field as keyof FindingRow]]] as const)
    .filter(([, [was, is]]) => was !== is);
  return { run_id, finding_id: after.id, changes_json: before ? JSON.stringify(Object.fromEntries(changes)) : null };
}

function reverted(row: FindingRow, changes: Changes, views: Set<string>): FindingRow {
  const untouched = Object.entries(changes).filter(([field, [, after]]) => row[field as keyof FindingRow] === after);
  const earlier = changed(row, Object.fromEntries(untouched.map(([field, [before]]) => [field, before])));
  if (views.has(`${row.id} ${earlier.detail_hash}`)) return earlier;
  // Retention has removed the earlier wording.
  const { detail_hash, path, cap, severity_rank, search_text } = row;
  return { ...earlier, detail_hash, path, cap, severity_rank, search_text };
}

async function revert(db: Db, runId: string, batch: Tables['import_changes'][]): Promise<void> {
  const changesOf = new Map(batch.map(({ finding_id, changes_json }) => [finding_id, changes_json]));
  const ids = [...changesOf.keys()];
  const views = await selectViewKeys(db, ids);
  const kept: FindingRow[] = [];
  const made: string[] = [];
  for (const row of await selectFindingRows(db, ids)) {
    const changes = changesOf.get(row.id);
    if (changes) kept.push(reverted(row, JSON.parse(changes), views));
    else if (row.origin === 'Import' && !row.verified) made.push(row.id);
    else kept.push(changed(row, { sources_json: null }));
  }
  await deleteFindings(db, made);
  await saveFindingRows(db, kept);
  await deleteHistoryOfRun(db, runId, ids);
}

export async function undoImport(app: App, runId: string): Promise<StatusReply> {
  await getRun(app, runId);
  await atomically(app.db, async (db) => {
    const changes = await selectImportChanges(db, runId);
    if (!changes || app.queue.runs().some(({ id }) => id === runId))
      throw new ServiceError('bad_request', "Only a repo's latest import can be undone, once it has ended.");
    for (const batch of batches(changes)) await revert(db, runId, batch);
    await deleteRunRows(db, runId);
  });
  await removeFolders([runFolder(app, runId)]);
  return { ok: true, message: 'The import is undone, and its run is removed.' };
}
