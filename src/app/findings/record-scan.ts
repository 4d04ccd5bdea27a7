import { FORWARDED_INPUT } from '../../contract/chain.ts';
import { standingOf } from '../../contract/finding.ts';
import type { ScanFinding, ScanResult } from '../../engine/report/result.ts';
import { batches } from '../../platform/batches.ts';
import { atomically, type Db } from '../../store/database.ts';
import {
  insertChanges,
  insertHistory,
  saveFindingRows,
  selectCurrentDetails,
  selectStaticRows,
} from '../../store/finding-rows.ts';
import { isStillImported } from '../../store/finding-sources.ts';
import { insertInventory, type KeptFile } from '../../store/inventory.ts';
import { replacePackages } from '../../store/packages.ts';
import { selectRepo } from '../../store/repos.ts';
import { updateRunRepo } from '../../store/runs.ts';
import type { FindingRow } from '../../store/tables.ts';
import { isUnjudged } from '../dependencies/unjudged.ts';
import { adoptImported } from '../imports/adopt.ts';
import { historyEntry } from './changes.ts';
import { changed, type Scene } from './life.ts';
import { type FileFate, fileFates, matchFindings } from './match.ts';
import { whyNothingWasAnalysed } from './nothing-analysed.ts';
import { findingId, storeSightings } from './sightings.ts';

/** Findings that are prepared in one turn of the event loop, which takes a few milliseconds. */
const STEP = 50;

export interface RecordedScan {
  /** The result's findings, under the ids that the store knows them by. */
  findings: ScanFinding[];
  /** How many are neither suppressed nor in quarantine. */
  reported: number;
}

/** Stores one repo's result, and opens, follows and closes its findings: all of it, or none. */
export function recordScan(outer: Db, scene: Scene, result: ScanResult, manifests: KeptFile[]): Promise<RecordedScan> {
  return atomically(outer, async (db) => {
    if (!(await selectRepo(db, scene.run.project_id, scene.repo))) throw new Error('The repo was deleted.');
    const rows = (await selectStaticRows(db, scene.repo)).filter(({ cap }) => cap !== FORWARDED_INPUT);
    const fateOf = whyNothingWasAnalysed(result.files) ? (): FileFate => 'skipped' : fileFates(result.files);
    const matches = matchFindings(rows, result.findings, fateOf);
    await adoptImported(db, scene, result.findings, matches);
    const takenIds = new Set(rows.map((row) => row.id));

    const findings: ScanFinding[] = [];
    let reported = 0;
    for (const batch of batches(result.findings, STEP)) {
      const sightings = batch.map((detail) => {
        const before = matches.get(detail);
        // A renamed finding keeps its first id, which new code at the old path would be given again.
        const id = before?.id ?? (takenIds.has(detail.id) ? findingId(detail.id, scene.run.id) : detail.id);
        findings.push({ ...detail, id });
        return {
          before,
          sighting: { id, finderId: detail.id, renameKey: detail.rename_key, origin: 'Static' as const, detail },
        };
      });
      const views = await storeSightings(db, scene, sightings);
      const standings = views.map((view, index) =>
        standingOf({ ...view, suppression: batch[index]?.suppression ?? null }),
      );
      reported += standings.filter((standing) => standing === 'reported').length;
    }

    const matched = new Set([...matches.values()].map(({ id }) => id));
    const unseen = rows.filter((row) => row.tracked && !row.gone && !matched.has(row.id));
    for (const batch of batches(unseen, STEP)) await closeVanished(db, scene, batch, result, fateOf);
    await insertInventory(db, scene.run.id, scene.repo, { ...result, manifests });
    if (scene.ownBranch) await replacePackages(db, scene.repo, result.packages ?? [], result.package_gaps ?? []);
    await updateRunRepo(db, scene.run.id, scene.repo, { n_diags: reported });
    return { findings, reported };
  });
}

/** Not seeing a finding means that it is gone only if its file, and each file that its flow crosses, was read. */
async function closeVanished(
  db: Db,
  scene: Scene,
  unseen: FindingRow[],
  result: ScanResult,
  fateOf: (path: string) => FileFate,
): Promise<void> {
  const details = await selectCurrentDetails(
    db,
    unseen.map((row) => row.id),
  );
  const vanished = unseen.filter((row) => {
    if (isUnjudged(result, details.get(row.id) ?? row)) return false;
    const fate = fateOf(row.path);
    const flow = details.get(row.id)?.flow ?? [];
    return fate === 'deleted' || (fate === 'analysed' && flow.every((step) => fateOf(step.path) !== 'skipped'));
  });
  const runId = scene.run.id;
  const fixed = vanished.filter((row) => !row.verified && !isStillImported(row));
  await insertChanges(
    db,
    fixed.map((row) => ({ run_id: runId, finding_id: row.id, change: 'fixed' })),
  );
  if (!scene.ownBranch) return;
  await saveFindingRows(
    db,
    vanished.map((row) => changed(row, { gone: 1 })),
  );
  const closed = fixed.filter((row) => row.status !== 'Closed');
  await insertHistory(
    db,
    closed.map((row) => historyEntry(changed(row, { gone: 1 }), { action: 'Closed', runId })),
  );
}
