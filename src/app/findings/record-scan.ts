import { FORWARDED_INPUT } from '../../contract/chain.ts';
import { standingOf } from '../../contract/finding.ts';
import type { ScanFinding, ScanResult } from '../../engine/report/result.ts';
import { batches } from '../../platform/batches.ts';
import { atomically, type Db } from '../../store/database.ts';
import { selectStaticRows } from '../../store/finding-rows.ts';
import { insertInventory, type KeptFile } from '../../store/inventory.ts';
import { replacePackages } from '../../store/packages.ts';
import { selectRepo } from '../../store/repos.ts';
import { updateRunRepo } from '../../store/runs.ts';
import { adoptImported } from '../imports/adopt.ts';
import { followFindings, STEP, storeGone, storeUnseen } from './follow.ts';
import type { Scene } from './life.ts';
import { storeSightings } from './sightings.ts';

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
    const followed = await followFindings(db, scene, rows, result);
    await adoptImported(db, scene, result.findings, followed.matches);

    const findings: ScanFinding[] = [];
    let reported = 0;
    for (const batch of batches(result.findings, STEP)) {
      const sightings = batch.map((finding) => {
        const seen = followed.sightingOf(finding);
        findings.push({ ...finding, id: seen.sighting.id });
        return seen;
      });
      const views = await storeSightings(db, scene, sightings);
      const standings = views.map((view, index) =>
        standingOf({ ...view, suppression: batch[index]?.suppression ?? null }),
      );
      reported += standings.filter((standing) => standing === 'reported').length;
    }

    await storeGone(db, scene, followed.gone);
    await storeUnseen(db, scene, followed.unseen);
    await insertInventory(db, scene.run, scene.repo, { ...result, manifests });
    if (scene.ownBranch) await replacePackages(db, scene.repo, result.packages ?? [], result.package_gaps ?? []);
    await updateRunRepo(db, scene.run.id, scene.repo, { n_diags: reported });
    return { findings, reported };
  });
}
