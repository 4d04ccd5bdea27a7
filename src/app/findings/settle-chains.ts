// A chain lives while its last finding is open. Its stamps and its hops follow that, after a scan and after triage.
import { FORWARDED_INPUT } from '../../contract/chain.ts';
import { selectLiveChains, stampChains } from '../../store/chains.ts';
import type { Db } from '../../store/database.ts';
import { insertChanges, insertHistory, saveFindingRows, selectRowsOfCap } from '../../store/finding-rows.ts';
import { readAll } from '../../store/paging.ts';
import { historyEntry } from './history.ts';
import { changed } from './life.ts';

/** Call it in a transaction. `runId` is null when a person or a retest is the cause. */
export async function settleChains(db: Db, projectId: string, runId: string | null): Promise<void> {
  const live = await readAll((page) => selectLiveChains(db, projectId, page));
  await stampChains(db, projectId, live);
  const members = new Set(live.flatMap(({ finding_ids }) => finding_ids));
  const hops = await selectRowsOfCap(db, { project_id: projectId }, FORWARDED_INPUT);
  const turned = hops
    .filter((row) => row.tracked && members.has(row.id) === (row.gone === 1))
    .map((row) => changed(row, { gone: row.gone ? 0 : 1, not_seen: null }));
  await saveFindingRows(db, turned);
  await insertHistory(
    db,
    turned.map((row) =>
      historyEntry(
        row,
        row.gone
          ? { action: 'Closed', runId, note: 'It no longer leads to an open finding.' }
          : { action: 'Reopened', runId, note: 'It leads to an open finding again.' },
      ),
    ),
  );
  if (runId === null) return;
  await insertChanges(
    db,
    turned.map(({ id, gone }) => ({ run_id: runId, finding_id: id, change: gone ? 'fixed' : 'regressed' })),
  );
}
