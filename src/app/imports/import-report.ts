// An import is a run: it takes its turn with the project's scans, and has their diff, summary and events.
import { setImmediate } from 'node:timers/promises';
import { ServiceError } from '../../contract/errors.ts';
import type { ImportCheck, ImportQuery, ImportReply } from '../../contract/import.ts';
import type { Project } from '../../contract/project.ts';
import { isLocalKind, type Repo } from '../../contract/repo.ts';
import { batches } from '../../platform/batches.ts';
import { Semaphore } from '../../platform/semaphore.ts';
import { importedSourcesOf } from '../../store/finding-sources.ts';
import { selectLastImport, selectRowsWithSources } from '../../store/imports.ts';
import { selectFiles, selectRoutes, selectRulesAndManifests } from '../../store/inventory.ts';
import { readAll } from '../../store/paging.ts';
import { selectRepos } from '../../store/repos.ts';
import type { App } from '../app.ts';
import { getProject } from '../projects.ts';
import { getRepo, repoFolders } from '../repos.ts';
import { dispatchRun } from '../runs/dispatch.ts';
import { beginRepo, finishRepo } from '../runs/lifecycle.ts';
import { getRun } from '../runs/queries.ts';
import type { Layout } from './layout.ts';
import { prepareInChild } from './prepare-in-child.ts';
import type { PreparedReport } from './prepared.ts';
import { recordImport, replyFor } from './record-import.ts';

/** Reports are held in memory while they wait. */
const MAX_WAITING_BYTES = 256 * 1024 * 1024;
let waitingBytes = 0;
const readingSlots = new Semaphore(2);

async function repoOf(app: App, project: Project, name: string | undefined): Promise<Repo> {
  if (name !== undefined) return getRepo(app, project.id, name);
  const [only, another] = (await selectRepos(app.db, project.id, { limit: 2 })).items;
  if (!only) throw new ServiceError('bad_request', 'The project has no repo for the findings to belong to. Add one.');
  if (another)
    throw new ServiceError('bad_request', 'repo: the project has several repos. Name the one that was scanned.');
  return only;
}

async function importedPathsOf(app: App, repo: string): Promise<string[]> {
  const paths = new Set<string>();
  for (const batch of batches(await selectRowsWithSources(app.db, repo))) {
    for (const { active, place } of batch.flatMap(importedSourcesOf)) {
      if (active && place.kind !== 'web') paths.add(place.path);
    }
    await setImmediate();
  }
  return [...paths].sort();
}

async function layoutOf(app: App, repo: Repo): Promise<Layout> {
  const { name, last_scan_run_id: runId } = repo;
  const folder = isLocalKind(repo.source_kind) ? repo.source_url_or_path : repoFolders(app, name).workspace;
  const imported = await importedPathsOf(app, name);
  if (runId === null) return { repo: name, folder, imported, files: [], routes: [] };
  const { manifests } = await selectRulesAndManifests(app.db, runId, name);
  const files = await readAll((page) => selectFiles(app.db, runId, page, name));
  const routes = await readAll((page) => selectRoutes(app.db, runId, page));
  return {
    ...{ repo: name, folder, imported },
    files: [...manifests, ...files].map(({ path }) => path).filter((path) => !path.endsWith('/')),
    routes: routes
      .filter((route) => route.repo === name)
      .map(({ method, path, handler }) => ({ method, path, handler })),
  };
}

async function repeatOf(app: App, repo: Repo, report: PreparedReport): Promise<ImportReply | undefined> {
  const isNext = app.queue
    .runs(repo.project_id)
    .every(({ record, targets }) => record.kind !== 'Import' || targets[0]?.repo !== repo.name);
  const last = isNext ? await selectLastImport(app.db, repo.name, report.scopes, report.digest) : undefined;
  if (!last) return undefined;
  const { suppressed, quarantined } = last;
  return { ...replyFor(report, last.run_id, repo.name), repeated: true, suppressed, quarantined };
}

async function runImport(app: App, project: Project, repo: string, report: PreparedReport): Promise<ImportReply> {
  let outcome: ImportReply | undefined;
  const runId = await dispatchRun(app, {
    ...{ project, targets: [{ repo }], kind: 'Import', trigger: 'Manual' },
    async work(run) {
      beginRepo(run, repo);
      const scene = { run: run.record, repo, ownBranch: true };
      const { reply, reported } = await recordImport(app.db, scene, report, run.signal);
      outcome = reply;
      run.publish({ kind: 'RepoStaticDone', ...run.ids, repo, n_diags: reported, elapsed_ms: run.elapsed(repo) });
      await finishRepo(app, run, repo);
    },
  });
  await app.queue.settled(runId);
  if (outcome) return outcome;
  const { error } = await getRun(app, runId);
  throw new ServiceError(app.closing.aborted ? 'shutting_down' : 'scan_internal', `Nothing was imported. ${error}`);
}

async function withReport<Result>(
  app: App,
  projectId: string,
  query: ImportQuery,
  bytes: Uint8Array,
  use: (project: Project, repo: Repo, report: PreparedReport) => Promise<Result>,
): Promise<Result> {
  app.queue.requireOpen();
  const project = await getProject(app, projectId);
  const repo = await repoOf(app, project, query.repo);
  if (waitingBytes + bytes.length > MAX_WAITING_BYTES) {
    throw new ServiceError('scan_backpressure', 'Too many large reports are waiting. Try again later.');
  }
  waitingBytes += bytes.length;
  try {
    const prepare = async (): Promise<PreparedReport> =>
      prepareInChild(bytes, { query, layout: await layoutOf(app, repo) }, app.closing);
    return await use(project, repo, await readingSlots.run(prepare, app.closing));
  } finally {
    waitingBytes -= bytes.length;
  }
}

/** Answers once the findings are stored. A report that is refused leaves no trace, not even a run. */
export function importReport(app: App, projectId: string, query: ImportQuery, bytes: Uint8Array): Promise<ImportReply> {
  return withReport(
    app,
    projectId,
    query,
    bytes,
    async (project, repo, report) => (await repeatOf(app, repo, report)) ?? runImport(app, project, repo.name, report),
  );
}

/** What importing it would warn of. Nothing is stored. */
export function checkReport(app: App, projectId: string, query: ImportQuery, bytes: Uint8Array): Promise<ImportCheck> {
  return withReport(app, projectId, query, bytes, async (_project, _repo, { warnings }) => ({ warnings }));
}
