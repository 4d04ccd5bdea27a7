import { GitError, type GitOptions, git } from './git.ts';

export interface RemoteBranch {
  /** Null when the remote's HEAD is on no branch. */
  name: string | null;
  tip: string;
  isDefault: boolean;
}

/** Asks the remote for a branch, or for its default branch when `branch` is null. */
export async function findRemoteBranch(url: string, branch: string | null, options: GitOptions): Promise<RemoteBranch> {
  const ref = branch === null ? 'HEAD' : `refs/heads/${branch}`;
  const listing = await git(['ls-remote', '--symref', '--', url, 'HEAD', ref], options);
  const rows = listing.split('\n').map((line) => line.split('\t'));
  const tip = rows.find(([hash, name]) => name === ref && !hash?.startsWith('ref:'))?.[0];
  if (tip === undefined) {
    throw new GitError(
      branch === null ? 'The repo has no commit on its default branch.' : `The repo has no branch "${branch}".`,
    );
  }
  const defaultBranch = /^ref: refs\/heads\/(.+)\tHEAD$/m.exec(listing)?.[1] ?? null;
  return { name: branch ?? defaultBranch, tip, isDefault: branch === null || branch === defaultBranch };
}
