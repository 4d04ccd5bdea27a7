// The operator's own folder is only ever read, with git commands that run nothing from it.
import { stat } from 'node:fs/promises';
import { codeOf, messageOf } from '../platform/errors.ts';
import { GitError, type GitOptions, tryGit } from './git.ts';

export interface LocalGit {
  gitDir: string;
  isBare: boolean;
  /** The folder's place within its git repo, such as `services/shop/`; empty at the top. */
  prefix: string;
  /** Null when HEAD is detached. */
  branch: string | null;
  /** Null before the first commit. */
  commit: string | null;
}

export async function requireFolder(path: string): Promise<void> {
  const stats = await stat(path).catch((error: unknown) => {
    throw new GitError(codeOf(error) === 'ENOENT' ? `${path} does not exist.` : messageOf(error));
  });
  if (!stats.isDirectory()) throw new GitError(`${path} is not a folder.`);
}

/** git's answer in that folder; null when it has none, or git is not installed. */
export async function askGit(folder: string, args: string[], options: GitOptions): Promise<string | null> {
  const result = await tryGit(args, { ...options, cwd: folder }).catch(() => null);
  options.signal?.throwIfAborted();
  return result?.exitCode === 0 ? result.stdout.trimEnd() : null;
}

/** Null for a folder outside git. */
export async function readLocalGit(folder: string, options: GitOptions): Promise<LocalGit | null> {
  const place = await askGit(
    folder,
    ['rev-parse', '--is-bare-repository', '--absolute-git-dir', '--show-prefix'],
    options,
  );
  if (place === null) return null;
  const [isBare, gitDir = '', prefix = ''] = place.split('\n');
  const [ref, commit] = await Promise.all([
    askGit(folder, ['symbolic-ref', '--quiet', 'HEAD'], options),
    askGit(folder, ['rev-parse', '--quiet', '--verify', 'HEAD'], options),
  ]);
  return { gitDir, isBare: isBare === 'true', prefix, branch: ref?.replace(/^refs\/heads\//, '') ?? null, commit };
}

/** The branch that its remote calls the default, or else `main` or `master`. Undefined when it has none of them. */
export async function mainBranchOf(folder: string, options: GitOptions): Promise<string | undefined> {
  const refs = ['refs/remotes/origin/HEAD', 'refs/heads/main', 'refs/heads/master'];
  const format = '--format=%(if)%(symref)%(then)%(symref:lstrip=3)%(else)%(refname:lstrip=2)%(end)';
  const names = await askGit(folder, ['for-each-ref', '--sort=refname', '--sort=-symref', format, ...refs], options);
  return names?.split('\n')[0] || undefined;
}
