import { existsSync } from 'node:fs';
import { realpath, rm } from 'node:fs/promises';
import { isAbsolute, join, resolve, sep } from 'node:path';
import type { Page, PageQuery, StatusReply } from '../contract/common.ts';
import { found, ServiceError } from '../contract/errors.ts';
import type { NewRepo, Repo, RepoPatch, RepoProbe, RepoSource } from '../contract/repo.ts';
import { messageOf } from '../platform/errors.ts';
import { probeSource } from '../repos/probe.ts';
import { absoluteLocation, problemOf } from '../repos/source.ts';
import { atomically, type Db } from '../store/database.ts';
import { selectProject } from '../store/projects.ts';
import { deleteRepoRow, saveRepo, selectRepo, selectRepoIgnoringCase, selectRepos } from '../store/repos.ts';
import type { App } from './app.ts';
import { cacheFilesOfOthers } from './scan/scan-cache.ts';
import { workingFolders } from './state-dir.ts';

/** The folders that the daemon makes for a repo, and removes with it. */
export function repoFolders(
  app: Pick<App, 'paths'>,
  name: string,
): { workspace: string; sources: string; bundles: string } {
  return {
    workspace: join(app.paths.repos, name),
    sources: join(app.paths.sources, name),
    bundles: join(app.paths.bundles, name),
  };
}

/** Removes what it can, and gives the first failure or null. */
export async function removeFolders(folders: string[]): Promise<string | null> {
  let failure: string | null = null;
  for (const folder of folders) {
    await rm(folder, { recursive: true, force: true }).catch((error: unknown) => {
      failure ??= messageOf(error);
    });
  }
  return failure;
}

/** What the scan cache holds of repos that are no longer registered. */
export async function orphanedCacheFiles(app: App): Promise<string[]> {
  const { items } = await selectRepos(app.db, null);
  return cacheFilesOfOthers(
    app.paths,
    items.map(({ name }) => name),
  );
}

async function requireProject(db: Db, id: string): Promise<void> {
  found(await selectProject(db, id), 'project', id);
}

export async function listRepos(app: App, projectId: string, page: PageQuery = {}): Promise<Page<Repo>> {
  await requireProject(app.db, projectId);
  return selectRepos(app.db, projectId, page);
}

export async function getRepo(app: App, projectId: string, name: string): Promise<Repo> {
  return found(await selectRepo(app.db, projectId, name), 'repo', name);
}

export async function probeRepo(app: App, projectId: string, source: RepoSource): Promise<RepoProbe> {
  await requireProject(app.db, projectId);
  return probeSource(source, app.closing);
}

/** The daemon overwrites and deletes these folders, so none of the operator's code may live there. */
async function isInOwnFolders(app: App, path: string): Promise<boolean> {
  const real = (name: string): Promise<string> => realpath(name).catch(() => resolve(name));
  const own = await Promise.all(workingFolders(app.paths).map(real));
  const inside = (await real(path)) + sep;
  return own.some((folder) => inside.startsWith(folder + sep));
}

async function checkAndSave(app: App, db: Db, draft: Repo): Promise<Repo> {
  const location = absoluteLocation(draft);
  const repo = {
    ...draft,
    source_url_or_path: location,
    branch: draft.branch || null,
    auth_ref: draft.auth_ref || null,
  };
  const problem = problemOf(repo);
  if (problem) throw new ServiceError('bad_request', problem);
  if (isAbsolute(location) && (await isInOwnFolders(app, location))) {
    throw new ServiceError('bad_request', "source_url_or_path: must not be inside the daemon's own working folders.");
  }
  await saveRepo(db, repo);
  return repo;
}

/** Creates the repo, or updates it if this project already has it. */
export function registerRepo(app: App, projectId: string, request: NewRepo): Promise<Repo> {
  return atomically(app.db, async (db) => {
    await requireProject(db, projectId);
    const existing = await selectRepoIgnoringCase(db, request.name);
    if (existing && existing.project_id !== projectId) {
      const project = await selectProject(db, existing.project_id);
      const owner = `The repo "${existing.name}" belongs to the project "${project?.name}" (${existing.project_id}).`;
      throw new ServiceError('bad_request', `${owner} Delete it there, or choose another name.`);
    }
    if (existing && existing.name !== request.name) {
      throw new ServiceError('bad_request', `name: differs only in letter case from the repo "${existing.name}".`);
    }
    const now = Date.now();
    return checkAndSave(app, db, {
      ...{ last_scan_run_id: null, last_scan_finished_at: null, created_at: now },
      ...existing,
      ...request,
      project_id: projectId,
      branch: request.branch ?? null,
      auth_ref: request.auth_ref ?? null,
      enabled: request.enabled ?? existing?.enabled ?? true,
      scan_history: request.scan_history ?? existing?.scan_history ?? false,
      updated_at: now,
    });
  });
}

export function patchRepo(app: App, projectId: string, name: string, patch: RepoPatch): Promise<Repo> {
  return atomically(app.db, async (db) => {
    const existing = found(await selectRepo(db, projectId, name), 'repo', name);
    return checkAndSave(app, db, { ...existing, ...patch, updated_at: Date.now() });
  });
}

export async function deleteRepo(app: App, projectId: string, name: string): Promise<StatusReply> {
  await getRepo(app, projectId, name);
  await deleteRepoRow(app.db, name);
  await Promise.all(app.queue.runs(projectId).map((run) => run.repo(name).stop?.(new Error('The repo was deleted.'))));
  const folders = repoFolders(app, name);
  const hadWorkspace = existsSync(folders.workspace);
  const failure = await removeFolders([...Object.values(folders), ...(await orphanedCacheFiles(app))]);
  const cleanly = hadWorkspace ? 'its workspace was removed cleanly.' : 'it had no workspace to be removed.';
  const workspace = failure ? `its workspace could not be removed: ${failure}` : cleanly;
  return { ok: true, message: `Deleted repo "${name}"; ${workspace}` };
}
