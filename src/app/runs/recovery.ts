import { selectProject } from '../../store/projects.ts';
import { selectRuns } from '../../store/runs.ts';
import type { App } from '../app.ts';
import { mendEventLog } from '../events/event-log.ts';
import { activate, finishRun } from './lifecycle.ts';

/** Marks `Failed` the runs that a crash cut off, and completes their logs. None is retried. */
export async function failInterruptedRuns(app: App): Promise<void> {
  const { items } = await selectRuns(app.db, { status: 'Running' });
  for (const record of items.toReversed()) {
    const project = await selectProject(app.db, record.project_id);
    if (!project) continue;
    const run = activate(app, record, project);
    for (const { event } of await mendEventLog(run.folder)) {
      if (event.kind === 'Run') run.follow(event.data);
    }
    await finishRun(app, run, { status: 'Failed', message: 'The daemon stopped unexpectedly before this run ended.' });
  }
}
