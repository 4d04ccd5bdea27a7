import { GitError, type GitOptions, git } from './git.ts';
import { noSuchBranch } from './no-branch.ts';
import { withGitSuffix } from './source.ts';

export interface RemoteBranch {
  /** The address that answered. */
  url: string;
  /** Null when the remote's HEAD is on no branch. */
  name: string | null;
  tip: string;
  isDefault: boolean;
}

const REDIRECTED = /returned error: 30[12378]/;

async function listRefs(url: string, ref: string, options: GitOptions): Promise<{ url: string; listing: string }> {
  try {
    return { url, listing: await git(['ls-remote', '--symref', '--', url, 'HEAD', ref], options) };
  } catch (error) {
    if (!(error instanceof GitError && REDIRECTED.test(error.message))) throw error;
    if (withGitSuffix(url) !== url) return listRefs(withGitSuffix(url), ref, options);
    throw new GitError(
      'The remote redirects to another address, as when a repo has moved, and a token is sent only to the one given. Give the URL that the repo has now.',
    );
  }
}

/** Asks the remote for a branch, or for its default branch when `branch` is null. */
export async function findRemoteBranch(url: string, branch: string | null, options: GitOptions): Promise<RemoteBranch> {
  const ref = branch === null ? 'HEAD' : `refs/heads/${branch}`;
  const { url: answered, listing } = await listRefs(url, ref, options);
  const rows = listing.split('\n').map((line) => line.split('\t'));
  const tip = rows.find(([hash, name]) => name === ref && !hash?.startsWith('ref:'))?.[0];
  if (tip === undefined) {
    if (branch === null) throw new GitError('The repo has no commit on its default branch.');
    throw new GitError(noSuchBranch(branch, await git(['ls-remote', '--heads', '--', answered], options)));
  }
  const defaultBranch = /^ref: refs\/heads\/(.+)\tHEAD$/m.exec(listing)?.[1] ?? null;
  return { url: answered, name: branch ?? defaultBranch, tip, isDefault: branch === null || branch === defaultBranch };
}
