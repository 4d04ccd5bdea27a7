import { type Finding, type RunDiff, standingOf } from '../../contract/finding.ts';
import { selectChangedFindings } from '../../store/finding-queries.ts';
import { readInSteps } from '../../store/paging.ts';
import { selectBaselineRunId } from '../../store/runs.ts';
import type { RunChangeRow } from '../../store/tables.ts';
import type { App } from '../app.ts';
import { getRun } from '../runs/queries.ts';

/** A first scan's diff has every finding, so the lists are read as they are sent. */
type StreamedDiff = {
  [Key in keyof RunDiff]: RunDiff[Key] extends Finding[] ? AsyncIterable<Finding[]> : RunDiff[Key];
};

/** What a run changed from the project's last scan of each repo's own branch. */
export async function diffRun(app: App, id: string): Promise<StreamedDiff> {
  const run = await getRun(app, id);
  async function* list(change: RunChangeRow['change']): AsyncGenerator<Finding[]> {
    for await (const findings of readInSteps((page) => selectChangedFindings(app.db, run.id, change, page)))
      yield findings.filter((finding) => standingOf(finding) === 'reported');
  }
  return {
    run_id: run.id,
    prior_run_id: await selectBaselineRunId(app.db, run),
    new: list('new'),
    fixed: list('fixed'),
    regressed: list('regressed'),
    not_seen: list('not_seen'),
  };
}
