import type { Page, PageQuery, StatusReply } from '../contract/common.ts';
import { found, ServiceError } from '../contract/errors.ts';
import type { NewProject, Project, ProjectPatch } from '../contract/project.ts';
import { atomically } from '../store/database.ts';
import {
  deleteProjectRow,
  insertProject,
  isProjectName,
  selectProject,
  selectProjects,
  updateProject,
} from '../store/projects.ts';
import { selectRepos } from '../store/repos.ts';
import { selectRunIds } from '../store/runs.ts';
import type { App } from './app.ts';
import { orphanedCacheFiles, removeFolders, repoFolders } from './repos.ts';
import { RunStopped } from './runs/active-run.ts';
import { runFolder } from './runs/lifecycle.ts';

export function listProjects(app: App, page: PageQuery = {}): Promise<Page<Project>> {
  return selectProjects(app.db, page);
}

export async function getProject(app: App, id: string): Promise<Project> {
  return found(await selectProject(app.db, id), 'project', id);
}

function slugOf(name: string): string {
  const words = name
    .normalize('NFKD')
    .replace(/\p{M}/gu, '')
    .toLowerCase()
    .match(/[a-z\d]+/g) ?? ['project'];
  return words.join('-').slice(0, 40).replace(/-$/, '');
}

/** `sent` is the value as its sender wrote it. */
function serialise(envConfig: unknown, sent: string | undefined): string | null | undefined {
  if (envConfig === undefined || envConfig === null) return envConfig;
  try {
    // What cannot be written again could not be shown or edited either.
    const written = JSON.stringify(envConfig);
    return sent ?? written;
  } catch {
    throw new ServiceError('bad_request', 'env_config: nested too deeply.');
  }
}

export function createProject(app: App, request: NewProject, envConfigText?: string): Promise<Project> {
  const env_config_json = serialise(request.env_config, envConfigText) ?? null;
  return atomically(app.db, async (db) => {
    const now = Date.now();
    const idAt = (epoch: number): string => `proj-${slugOf(request.name)}-${epoch.toString(16)}`;
    let epoch = now;
    while (await selectProject(db, idAt(epoch))) epoch++;
    const project = await insertProject(db, {
      id: idAt(epoch),
      name: request.name,
      description: request.description ?? null,
      target_base_url: request.target_base_url ?? null,
      env_config_json,
      created_at: now,
      updated_at: now,
    });
    if (!project) throw nameTaken(request.name);
    return project;
  });
}

export function patchProject(
  app: App,
  id: string,
  { env_config, if_updated_at, ...fields }: ProjectPatch,
  envConfigText?: string,
): Promise<Project> {
  return atomically(app.db, async (db) => {
    const before = found(await selectProject(db, id), 'project', id);
    if (if_updated_at !== undefined && if_updated_at !== before.updated_at)
      throw new ServiceError('conflict', 'The project has been changed since you loaded it, so nothing was saved.');
    if (fields.name !== undefined && fields.name !== before.name && (await isProjectName(db, fields.name)))
      throw nameTaken(fields.name);
    const updated_at = Math.max(Date.now(), before.updated_at + 1);
    const change = { ...fields, env_config_json: serialise(env_config, envConfigText), updated_at };
    return found(await updateProject(db, id, change), 'project', id);
  });
}

function nameTaken(name: string): ServiceError {
  return new ServiceError('bad_request', `There is already a project named "${name}".`);
}

export async function deleteProject(app: App, id: string): Promise<StatusReply> {
  const stopRuns = (): Promise<unknown> =>
    Promise.all(
      app.queue.runs(id).map((run) => app.queue.stop(run.id, new RunStopped('Cancelled', 'The project was deleted.'))),
    );
  await stopRuns();
  const { project, repos, runIds } = await atomically(app.db, async (db) => {
    const project = found(await selectProject(db, id), 'project', id);
    const owned = { project, repos: (await selectRepos(db, id)).items, runIds: await selectRunIds(db, id) };
    await deleteProjectRow(db, id);
    return owned;
  });
  // A run may have been accepted while the others were stopping.
  await stopRuns();
  const leftOver = await removeFolders([
    ...repos.flatMap((repo) => Object.values(repoFolders(app, repo.name))),
    ...runIds.map((runId) => runFolder(app, runId)),
    ...(await orphanedCacheFiles(app)),
  ]);
  const deleted = `Deleted project "${project.name}" with its repos (${repos.length}), runs and findings.`;
  return { ok: true, message: leftOver ? `${deleted} Some files could not be removed: ${leftOver}` : deleted };
}
