// Every change to a finding that no scan makes: by a person, a live proof or a retest.
import { found } from '../../contract/errors.ts';
import { batches } from '../../platform/batches.ts';
import { selectChainedProjects } from '../../store/chains.ts';
import { atomically, type Db } from '../../store/database.ts';
import { insertHistory, saveFindingRows, selectFindingRows } from '../../store/finding-rows.ts';
import type { FindingRow } from '../../store/tables.ts';
import { type Cause, historyEntry } from './history.ts';
import { changed } from './life.ts';
import { settleChains } from './settle-chains.ts';

/** Changes all of the findings and adds to their history, or, if one does not exist, none. */
export function changeFindings(
  outer: Db,
  ids: string[],
  cause: Cause,
  changeOf: (row: FindingRow) => Partial<FindingRow>,
): Promise<void> {
  return atomically(outer, async (db) => {
    const chained = new Set<string>();
    for (const batch of batches([...new Set(ids)])) {
      const stored = new Map((await selectFindingRows(db, batch)).map((row) => [row.id, row]));
      const rows = batch.map((id) => found(stored.get(id), 'finding', id)).map((row) => changed(row, changeOf(row)));
      await saveFindingRows(db, rows);
      await insertHistory(
        db,
        rows.map((row) => historyEntry(row, cause)),
      );
      for (const projectId of await selectChainedProjects(db, batch)) chained.add(projectId);
    }
    for (const projectId of chained) await settleChains(db, projectId, null);
  });
}

/** A live proof. It overturns "fixed" and "false positive", but not an accepted risk. */
export function markVerified(db: Db, id: string, runId: string | null): Promise<void> {
  return changeFindings(db, [id], { action: 'Verified', runId }, ({ triage_state }) => ({
    verified: 1,
    admitted: 1,
    triage_state: triage_state === 'Fixed' || triage_state === 'FalsePositive' ? 'Open' : triage_state,
  }));
}

/** A retest whose control passed and whose probe failed. */
export function markFixed(db: Db, id: string, note: string): Promise<void> {
  return changeFindings(db, [id], { action: 'Closed', note }, () => ({ triage_state: 'Fixed' }));
}
