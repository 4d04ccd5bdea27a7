import { FindingDetail, type Origin } from '../../contract/finding.ts';
import { sha256 } from '../../platform/hash.ts';
import { atomically, type Db } from '../../store/database.ts';
import {
  insertChanges,
  insertDetails,
  insertHistory,
  reserveSequence,
  saveFindingRows,
  selectFindingRows,
} from '../../store/finding-rows.ts';
import { saveSightings } from '../../store/sightings.ts';
import { type FindingRow, flag, type RunChangeRow } from '../../store/tables.ts';
import { causesOf, historyEntry } from './history.ts';
import { type Scene, type Sighting, sighted } from './life.ts';

export function findingId(...parts: string[]): string {
  return `find-${sha256(JSON.stringify(parts)).slice(0, 16)}`;
}

function changeOf(before: FindingRow | undefined, after: FindingRow): RunChangeRow['change'] | null {
  if (!before?.tracked || (!before.admitted && after.admitted)) return 'new';
  return before.status === 'Closed' && after.status !== 'Closed' ? 'regressed' : null;
}

/** Stores one batch of what a run saw, inside a transaction. Gives each finding as that run has it. */
export async function storeSightings(
  db: Db,
  scene: Scene,
  batch: { before: FindingRow | undefined; sighting: Sighting }[],
): Promise<FindingRow[]> {
  const firstSeq = await reserveSequence(db, batch.length);
  const run_id = scene.run.id;
  const seen = batch.map(({ before, sighting }, index) => {
    const detail_json = JSON.stringify(FindingDetail.parse(sighting.detail));
    const view = sighted(before, scene, {
      ...sighting,
      detailHash: sha256(detail_json).slice(0, 32),
      seq: firstSeq + index,
    });
    const isAside = before?.tracked && !scene.ownBranch;
    const saved = isAside ? { ...before, run_id, last_seen: view.last_seen } : view;
    return {
      view,
      saved,
      detail_json,
      causes: isAside ? [] : causesOf(before, saved, sighting),
      change: changeOf(before, view),
    };
  });
  await saveFindingRows(
    db,
    seen.map(({ saved }) => saved),
  );
  await insertDetails(
    db,
    seen.map(({ view, detail_json }) => ({ finding_id: view.id, hash: view.detail_hash, detail_json })),
  );
  await saveSightings(
    db,
    run_id,
    seen.map(({ view: { id, detail_hash, severity_rank, seq, suppressed } }) => ({
      ...{ finding_id: id, detail_hash, severity_rank, seq, suppressed },
      own_branch: flag(scene.ownBranch),
    })),
  );
  await insertHistory(
    db,
    seen.flatMap(({ saved, causes }) => causes.map((cause) => historyEntry(saved, { ...cause, runId: run_id }))),
  );
  await insertChanges(
    db,
    seen.flatMap(({ view, change }) => (change ? { run_id, finding_id: view.id, change } : [])),
  );
  return seen.map(({ view }) => view);
}

/**
 * Stores a finding that no static scan makes, or sees it again if `id` (see `findingId`) is known.
 * It starts `Open`, or in quarantine if its confidence is low. No scan ever closes it.
 */
export function recordFinding(
  outer: Db,
  scene: Omit<Scene, 'ownBranch'>,
  finding: { id: string; origin: Exclude<Origin, 'Static'>; detail: FindingDetail },
): Promise<void> {
  return atomically(outer, async (db) => {
    const [before] = await selectFindingRows(db, [finding.id]);
    const sighting = { ...finding, finderId: finding.id, renameKey: null };
    await storeSightings(db, { ...scene, ownBranch: true }, [{ before, sighting }]);
  });
}
