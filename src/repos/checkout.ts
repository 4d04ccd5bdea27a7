import { existsSync } from 'node:fs';
import { mkdir, rm, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { isLocalKind, type RepoSource } from '../contract/repo.ts';
import { failureOf, GitError, type GitOptions, git, tryGit } from './git.ts';
import { mainBranchOf, readLocalGit, requireFolder } from './local-folder.ts';
import { findRemoteBranch } from './remote.ts';
import { absoluteLocation, branchNameOf, credentialsOf, remoteUrlOf } from './source.ts';

/** What to scan in place of the tip of the repo's own branch. */
export interface Revision {
  branch?: string;
  commit?: string;
  /** Fetch the commits before it too. */
  withHistory?: boolean;
}

export interface Checkout {
  root: string;
  ref: string | null;
  commit: string | null;
  onOwnBranch: boolean;
  /** A local folder with no branch of its own set, which is not on its main branch. */
  onWorkBranch?: boolean;
  atTip: boolean;
}

/**
 * Gives the folder to scan. A local folder is scanned where it is, uncommitted work included, unless a commit or a
 * branch that it is not on is wanted. All else is fetched into `workspace`, which nothing may use meanwhile.
 */
export async function checkOut(
  source: RepoSource,
  revision: Revision,
  workspace: string,
  options: GitOptions,
): Promise<Checkout> {
  const ownBranch = branchNameOf(source.branch);
  if (!isLocalKind(source.source_kind)) {
    return fetchRevision(remoteUrlOf(source), ownBranch, revision, workspace, {
      ...options,
      config: credentialsOf(source),
    });
  }
  const folder = absoluteLocation(source);
  await requireFolder(folder);
  const local = await readLocalGit(folder, options);
  if (!local) {
    if (revision.commit || (revision.branch && revision.branch !== ownBranch)) {
      throw new GitError(`${folder} is not a git repo that Assayer can read, so it has no branch or commit to scan.`);
    }
    return { root: folder, ref: null, commit: null, onOwnBranch: true, atTip: true };
  }
  const branch = revision.branch ?? ownBranch ?? local.branch;
  const onWorkBranch = ownBranch === null && !local.isBare && branch !== (await mainBranchOf(folder, options));
  if (!local.isBare && !revision.commit && branch === local.branch) {
    const onOwnBranch = ownBranch === null || ownBranch === branch;
    return { root: folder, ref: refOf(branch), commit: local.commit, onOwnBranch, onWorkBranch, atTip: true };
  }
  const fetched = await fetchRevision(local.gitDir, ownBranch, revision, workspace, options);
  return { ...fetched, onWorkBranch, root: join(workspace, local.prefix) };
}

function refOf(branch: string | null): string | null {
  return branch === null ? null : `refs/heads/${branch}`;
}

async function fetchRevision(
  url: string,
  ownBranch: string | null,
  revision: Revision,
  workspace: string,
  options: GitOptions,
): Promise<Checkout> {
  const branch = await findRemoteBranch(url, revision.branch ?? ownBranch, options);
  const ref = refOf(branch.name);
  const inWorkspace = { ...options, cwd: workspace };

  // The mark is absent while git works, so a workspace that a crash left locked or half written is started afresh.
  const idleMark = join(workspace, '.git', 'assayer-idle');
  if (existsSync(idleMark)) await rm(idleMark);
  else {
    await rm(workspace, { recursive: true, force: true });
    await mkdir(workspace, { recursive: true });
    await git(['init', '--quiet', '--template='], inWorkspace);
  }
  const commit = await fetchCommit(branch.url, ref ?? 'HEAD', revision, inWorkspace);
  await git(['checkout', '--quiet', '--force', '--detach', commit], inWorkspace);
  await git(['clean', '-ffdxq'], inWorkspace);
  await writeFile(idleMark, '');

  const onOwnBranch = ownBranch === null ? branch.isDefault : branch.name === ownBranch;
  return { root: workspace, ref, commit, onOwnBranch, atTip: !revision.commit || commit === branch.tip };
}

async function fetchCommit(
  url: string,
  ref: string,
  { commit, withHistory }: Revision,
  options: GitOptions,
): Promise<string> {
  const fetch = ['fetch', '--quiet', '--no-tags', '--no-recurse-submodules'];
  const deepen = existsSync(join(options.cwd ?? '', '.git', 'shallow')) ? '--unshallow' : '--update-shallow';
  const depth = withHistory ? deepen : '--depth=1';
  const exact = await tryGit([...fetch, depth, '--', url, `+${commit ?? ref}:refs/scanned`], options);
  if (exact.exitCode !== 0) {
    // Some servers give neither shallow history nor a commit by its hash.
    if (!commit && !/shallow/.test(exact.stderr)) throw failureOf('fetch', exact);
    await git([...fetch, deepen, '--', url, `+${ref}:refs/scanned`], options);
  }
  const found = await tryGit(['rev-parse', '--quiet', '--verify', `${commit ?? 'refs/scanned'}^{commit}`], options);
  if (found.exitCode !== 0) throw new GitError(`The repo has no commit ${commit ?? ref}.`);
  return found.stdout.trim();
}
