import { type RunDiff, standingOf } from '../../contract/finding.ts';
import { selectChangedFindings } from '../../store/finding-queries.ts';
import { readAll } from '../../store/paging.ts';
import { selectBaselineRunId } from '../../store/runs.ts';
import type { RunChangeRow } from '../../store/tables.ts';
import type { App } from '../app.ts';
import { getRun } from '../runs/queries.ts';

/** What a run changed from the project's last scan of each repo's own branch. */
export async function diffRun(app: App, id: string): Promise<RunDiff> {
  const run = await getRun(app, id);
  const list = async (change: RunChangeRow['change']): Promise<RunDiff['new']> => {
    const findings = await readAll((page) => selectChangedFindings(app.db, run.id, change, page));
    return findings.filter((finding) => standingOf(finding) === 'reported');
  };
  return {
    run_id: run.id,
    prior_run_id: await selectBaselineRunId(app.db, run),
    new: await list('new'),
    fixed: await list('fixed'),
    regressed: await list('regressed'),
    not_seen: await list('not_seen'),
  };
}
