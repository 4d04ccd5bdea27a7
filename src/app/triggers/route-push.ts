// Which projects a push is for, and which of their repos get the pushed commit rather than their own branch.
import { isLocalKind, type Repo } from '../../contract/repo.ts';
import { askGit } from '../../repos/local-folder.ts';
import { remoteUrlOf } from '../../repos/source.ts';
import { selectRepos } from '../../store/repos.ts';
import type { App } from '../app.ts';
import { listProjects } from '../projects.ts';
import type { ScanTarget } from '../runs/active-run.ts';
import type { Push } from './push-event.ts';
import { repoAddress } from './repo-address.ts';

const GIT = { timeoutMs: 5000 };

/** The targets by project id, or why there are none. */
export async function routePush(
  app: App,
  push: Push,
  projectId: string | undefined,
): Promise<Map<string, ScanTarget[]> | { ignored: string }> {
  const projects = (await listProjects(app)).items.filter(({ id }) => projectId === undefined || id === projectId);
  if (projects.length === 0)
    return { ignored: `There is no project${projectId === undefined ? '' : ` "${projectId}"`}.` };
  const { items: repos } = await selectRepos(app.db, projectId ?? null);

  const named = await reposNamedBy(push, repos);
  const chosen = (named.length > 0 ? named : repos).filter(({ enabled }) => enabled);
  if (named.length > 0 && chosen.length === 0) return { ignored: 'The pushed repo is disabled.' };
  // A lone repo is the pushed one if the hook was set up for its project, or sends a commit and names no other repo.
  const implied = repos.length === 1 && (projectId !== undefined || (push.urls.length === 0 && !!push.commit));

  const scans = new Map<string, ScanTarget[]>(projects.map(({ id }) => [id, []]));
  for (const repo of chosen) {
    const pushed = isLocalKind(repo.source_kind) ? await hasPush(repo, push) : named.length > 0 || implied;
    scans.get(repo.project_id)?.push({ repo: repo.name, ...(pushed && { branch: push.branch, commit: push.commit }) });
  }
  return new Map([...scans].filter(([, targets]) => named.length === 0 || targets.length > 0));
}

async function reposNamedBy({ urls }: Push, repos: Repo[]): Promise<Repo[]> {
  const addresses = new Set(urls.map(repoAddress));
  const named: Repo[] = [];
  for (const repo of addresses.size > 0 ? repos : []) {
    if ((await urlsOf(repo)).some((url) => addresses.has(repoAddress(url)))) named.push(repo);
  }
  return named;
}

/** A local folder also goes by the URL of its `origin`. */
async function urlsOf(repo: Repo): Promise<string[]> {
  if (!isLocalKind(repo.source_kind)) return [remoteUrlOf(repo)];
  const origin = await askGit(repo.source_url_or_path, ['config', '--local', '--get', 'remote.origin.url'], GIT);
  return [repo.source_url_or_path, ...(origin ? [origin] : [])];
}

/** Nothing is ever fetched into the operator's own folder, so it may not have what was pushed. */
async function hasPush({ source_url_or_path: folder }: Repo, { branch, commit }: Push): Promise<boolean> {
  if (commit === undefined) return false;
  return (await askGit(folder, ['merge-base', '--is-ancestor', commit, `refs/heads/${branch}`], GIT)) !== null;
}
