// Applies `[retention]`. Each removal stands alone, so a sweep that is cut off is finished by the next.
import { readdir, rm, stat } from 'node:fs/promises';
import { join } from 'node:path';
import { setTimeout } from 'node:timers/promises';
import type { Repo } from '../../contract/repo.ts';
import { codeOf, messageOf } from '../../platform/errors.ts';
import { atomically } from '../../store/database.ts';
import { DAY_MS } from '../../store/overview.ts';
import { selectProjects } from '../../store/projects.ts';
import { selectRepos } from '../../store/repos.ts';
import { deleteRunRows, holdsProof, isRunNeeded, selectRunEnds, selectWantedSources } from '../../store/retention.ts';
import type { App } from '../app.ts';
import { ARTIFACTS_FOLDER } from '../pentest/live-run.ts';
import { repoFolders } from '../repos.ts';
import { runFolder } from '../runs/lifecycle.ts';

const SWEEP_INTERVAL_MS = 60 * 60 * 1000;
const KEPT_SOURCE = /^[0-9a-f]{64}/;

type Kind = 'runs' | 'logs' | 'artifacts' | 'bundles' | 'sources';
/** How many of each kind went. */
export type Removed = Record<Kind, number>;

interface Sweep {
  app: App;
  /** What is older than this time has expired; nothing is older than 0. */
  cutoff(kind: Kind): number;
  removed: Removed;
}

/** Sweeps now and every hour. Settles once the daemon is closing and no sweep is left running. */
export async function startRetention(app: App): Promise<void> {
  while (!app.closing.aborted) {
    try {
      const removed = await applyRetention(app);
      if (Object.values(removed).some(Boolean)) app.log.info(removed, 'Removed what [retention] no longer keeps');
      if (removed.runs > 0) app.bus.announceChange();
    } catch (error) {
      if (!app.closing.aborted) app.log.error({ err: error }, 'Retention was not applied, and will be tried again');
    }
    await setTimeout(SWEEP_INTERVAL_MS, undefined, { signal: app.closing }).catch(() => {});
  }
}

export async function applyRetention(app: App, now = Date.now()): Promise<Removed> {
  const { retention } = app.config;
  const removed = { runs: 0, logs: 0, artifacts: 0, bundles: 0, sources: 0 };
  if (Object.keys(retention).length === 0) return removed;
  const cutoff = (kind: Kind): number =>
    Math.max(0, Math.floor(now - (retention[`${kind}_days`] ?? Infinity) * DAY_MS));
  const sweep = { app, cutoff, removed };
  for (const { id } of (await selectProjects(app.db)).items) {
    await sweepRuns(sweep, id);
    for (const repo of (await selectRepos(app.db, id)).items) {
      await sweepBundles(sweep, repo);
      // A file that only removed runs had can never be read again.
      if (retention.sources_days ?? retention.runs_days ?? retention.runs_per_project) await sweepSources(sweep, repo);
    }
  }
  return removed;
}

async function namesIn(folder: string): Promise<string[]> {
  const names = await readdir(folder).catch((error: unknown) => {
    if (codeOf(error) === 'ENOENT') return [];
    throw error;
  });
  return names.sort();
}

/** A file that cannot be removed must not keep all the others. */
async function remove({ app }: Sweep, path: string): Promise<number> {
  app.closing.throwIfAborted();
  try {
    await rm(path, { recursive: true, force: true });
    return 1;
  } catch (error) {
    app.log.warn({ path, cause: messageOf(error) }, 'An expired file could not be removed');
    return 0;
  }
}

async function sweepRuns(sweep: Sweep, projectId: string): Promise<void> {
  const { app, cutoff, removed } = sweep;
  const { runs_per_project = Infinity } = app.config.retention;
  for (const [place, { id, finished_at }] of (await selectRunEnds(app.db, projectId)).entries()) {
    app.closing.throwIfAborted();
    if (finished_at === null || app.queue.runs(projectId).some((run) => run.id === id)) continue;
    if ((finished_at < cutoff('runs') || place >= runs_per_project) && (await removeRun(sweep, id))) {
      removed.runs++;
      continue;
    }
    if (finished_at >= Math.max(cutoff('logs'), cutoff('artifacts'))) continue;
    for (const name of await namesIn(runFolder(app, id))) {
      const kind = name === ARTIFACTS_FOLDER ? 'artifacts' : 'logs';
      if (finished_at >= cutoff(kind) || (kind === 'artifacts' && (await holdsProof(app.db, id)))) continue;
      removed[kind] += await remove(sweep, join(runFolder(app, id), name));
    }
  }
}

async function removeRun(sweep: Sweep, id: string): Promise<boolean> {
  const { app } = sweep;
  // Asked first outside the transaction, so that the runs that stay do not hold up writers.
  if (await isRunNeeded(app.db, id)) return false;
  return atomically(app.db, async (db) => {
    // The folder goes first: without its run, nothing would lead to it again.
    if ((await isRunNeeded(db, id)) || !(await remove(sweep, runFolder(app, id)))) return false;
    await deleteRunRows(db, id);
    return true;
  });
}

async function sweepBundles(sweep: Sweep, repo: Repo): Promise<void> {
  if (sweep.cutoff('bundles') === 0) return;
  const folder = repoFolders(sweep.app, repo.name).bundles;
  for (const name of await namesIn(folder)) {
    const builtAt = (await stat(join(folder, name)).catch(() => null))?.mtimeMs ?? Infinity;
    if (builtAt >= sweep.cutoff('bundles')) continue;
    const gone = await remove(sweep, join(folder, name));
    if (name.endsWith('.tar')) sweep.removed.bundles += gone;
  }
}

/** A scan counts on the files that are there already, so this gives way to any run of the project. */
async function sweepSources(sweep: Sweep, { name: repo, project_id }: Repo): Promise<void> {
  const { app } = sweep;
  const isBusy = (): boolean => app.queue.runs(project_id).length > 0;
  const newestRun = async (): Promise<string | undefined> => (await selectRunEnds(app.db, project_id))[0]?.id;
  await Promise.all(app.queue.runs(project_id).map((run) => app.queue.settled(run.id)));
  const before = await newestRun();
  if (isBusy()) return;
  const folder = repoFolders(app, repo).sources;
  const names = await namesIn(folder);
  const wanted = await selectWantedSources(app.db, repo, sweep.cutoff('sources'));
  if ((await newestRun()) !== before) return;
  for (const name of names) {
    const hash = KEPT_SOURCE.exec(name)?.[0];
    if (isBusy()) return;
    if (hash === undefined || wanted.has(hash)) continue;
    const gone = await remove(sweep, join(folder, name));
    if (name === hash) sweep.removed.sources += gone;
  }
}
