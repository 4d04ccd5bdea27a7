import { isLocalKind, type RepoProbe, type RepoSource } from '../contract/repo.ts';
import { GitError, type GitOptions } from './git.ts';
import { askGit, readLocalGit, requireFolder } from './local-folder.ts';
import { noSuchBranch } from './no-branch.ts';
import { findRemoteBranch } from './remote.ts';
import { absoluteLocation, branchNameOf, credentialsOf, problemOf, remoteUrlOf } from './source.ts';

const PROBE_TIMEOUT_MS = 15_000;

/** Checks that a source can be read, changing nothing. */
export async function probeSource(source: RepoSource, signal: AbortSignal): Promise<RepoProbe> {
  const problem = problemOf(source);
  if (problem) return { ok: false, message: problem, on_disk_git_remote: null };
  try {
    const probe = isLocalKind(source.source_kind) ? probeFolder : probeRemote;
    return await probe(source, { signal, timeoutMs: PROBE_TIMEOUT_MS });
  } catch (error) {
    if (error instanceof GitError) return { ok: false, message: error.message, on_disk_git_remote: null };
    throw error;
  }
}

async function probeRemote(source: RepoSource, limits: GitOptions): Promise<RepoProbe> {
  const options = { ...limits, config: credentialsOf(source) };
  const { name, tip } = await findRemoteBranch(remoteUrlOf(source), branchNameOf(source.branch), options);
  return { ok: true, message: `Reached it: ${name ?? 'HEAD'} is at ${tip.slice(0, 12)}.`, on_disk_git_remote: null };
}

async function probeFolder(source: RepoSource, limits: GitOptions): Promise<RepoProbe> {
  const folder = absoluteLocation(source);
  await requireFolder(folder);
  const local = await readLocalGit(folder, limits);
  if (!local) return { ok: true, message: 'The folder exists, outside git.', on_disk_git_remote: null };
  const remotes = (await askGit(folder, ['config', '--local', '--get-regexp', '^remote\\..*\\.url$'], limits)) ?? '';
  const url = (/^remote\.origin\.url (.*)$/m.exec(remotes) ?? /^\S+ (.*)$/m.exec(remotes))?.[1];
  const remote = url?.replace(/^(https?:\/\/)(?:[^/]*@)?([^?#]*).*/i, '$1$2') ?? null;
  const branch = branchNameOf(source.branch);
  const lacksBranch =
    branch !== null &&
    branch !== local.branch &&
    (await askGit(folder, ['rev-parse', '--quiet', '--verify', `refs/heads/${branch}`], limits)) === null;
  const message = lacksBranch
    ? noSuchBranch(branch, (await askGit(folder, ['for-each-ref', '--format=%(refname)', 'refs/heads'], limits)) ?? '')
    : 'The folder exists, in a git repo.';
  return { ok: !lacksBranch, message, on_disk_git_remote: remote };
}
