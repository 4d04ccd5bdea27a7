import type { Readable } from 'node:stream';
import type { Page, PageQuery } from '../../contract/common.ts';
import type { RunRoute } from '../../contract/coverage.ts';
import { found } from '../../contract/errors.ts';
import type { Run, RunQuery } from '../../contract/run.ts';
import { selectRoutes } from '../../store/inventory.ts';
import { selectProject } from '../../store/projects.ts';
import { selectPriorRunId, selectRun, selectRuns } from '../../store/runs.ts';
import type { App } from '../app.ts';
import { streamEvents } from '../events/event-log.ts';
import { runFolder } from './lifecycle.ts';

export async function listRuns(app: App, query: RunQuery): Promise<Page<Run>> {
  if (query.project_id !== undefined) found(await selectProject(app.db, query.project_id), 'project', query.project_id);
  return selectRuns(app.db, query);
}

export async function getRun(app: App, id: string): Promise<Run> {
  return found(await selectRun(app.db, id), 'run', id);
}

/** The run before this one on the install, whatever its project. */
export function priorRunId(app: App, run: Run): Promise<string | null> {
  return selectPriorRunId(app.db, run);
}

export function listRunRoutes(app: App, run: Run, page: PageQuery): Promise<Page<RunRoute>> {
  return selectRoutes(app.db, run.id, page);
}

export async function readRunEvents(app: App, id: string): Promise<Readable> {
  const run = await getRun(app, id);
  // The status is stored a moment before the last events are written.
  if (run.status !== 'Running') await app.queue.settled(run.id);
  return streamEvents(runFolder(app, run.id));
}
