import { randomBytes } from 'node:crypto';
import type { Project } from '../../contract/project.ts';
import type { Run, RunKind, RunPurpose, RunRepo, RunTrigger } from '../../contract/run.ts';
import { messageOf } from '../../platform/errors.ts';
import { redact } from '../../platform/redact.ts';
import { insertRun } from '../../store/runs.ts';
import type { App } from '../app.ts';
import { type ActiveRun, RunStopped, type ScanTarget } from './active-run.ts';
import { activate, beginRun, finishRun } from './lifecycle.ts';
import { getRun } from './queries.ts';

export interface RunRequest {
  project: Project;
  kind: RunKind;
  purpose?: RunPurpose;
  trigger: RunTrigger;
  targets: ScanTarget[];
  /** Runs between `ProjectStarted` and `ProjectFinished`. If it throws, the run fails with that message. */
  work(run: ActiveRun): Promise<unknown>;
}

let lastStart = 0;

/** No two runs share a start, since `diff_status` tells runs apart by it. */
function nextStart(): number {
  lastStart = Math.max(Date.now(), lastStart + 1);
  return lastStart;
}

export function pendingRepo({ repo, branch, commit }: ScanTarget): RunRepo {
  const ref = branch === undefined ? null : `refs/heads/${branch}`;
  const own_branch = branch === undefined && commit === undefined;
  return {
    repo,
    ref,
    commit: commit ?? null,
    own_branch,
    outcome: null,
    message: null,
    n_diags: null,
    elapsed_ms: null,
    reading: null,
    removed: false,
  };
}

/** Queues a run of any kind, and gives its id once it is stored. Throws `scan_backpressure` or `shutting_down`. */
export async function dispatchRun(app: App, request: RunRequest): Promise<string> {
  const started_at = nextStart();
  const record: Run = {
    id: `run-${started_at.toString(16)}-${randomBytes(4).toString('hex')}`,
    project_id: request.project.id,
    kind: request.kind,
    purpose: request.purpose ?? null,
    trigger: request.trigger,
    status: 'Running',
    started_at,
    finished_at: null,
    wall_clock_ms: null,
    repos: request.targets.map(pendingRepo),
    error: null,
  };
  const run = activate(app, record, request.project);
  run.targets = request.targets;
  if (request.trigger === 'Webhook') for (const { repo } of request.targets) run.pushed.add(repo);
  app.queue.add(run, () => execute(app, run, request));
  run.stored = insertRun(app.db, record);
  await run.stored.catch((error: unknown) => {
    run.stop(new RunStopped('Failed', messageOf(error)));
    throw error;
  });
  return run.id;
}

async function execute(app: App, run: ActiveRun, request: RunRequest): Promise<void> {
  try {
    await run.stored;
  } catch {
    // It was never accepted, and the caller has the error.
    return;
  }
  let failure: RunStopped | null = null;
  try {
    beginRun(run);
    if (!run.signal.aborted) await request.work(run);
  } catch (error) {
    if (!run.signal.aborted) app.log.error({ err: error, run_id: run.id }, 'A run failed');
    failure = new RunStopped('Failed', redact(messageOf(error)));
  }
  await finishRun(app, run, run.signal.aborted ? (run.signal.reason as RunStopped) : failure);
}

/** Answers once the run's processes are gone. A run that has already ended stays as it is. */
export async function cancelRun(app: App, id: string): Promise<Run> {
  await app.queue.stop(id, new RunStopped('Cancelled', 'The run was cancelled.'));
  return getRun(app, id);
}
