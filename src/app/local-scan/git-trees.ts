// Copies a folder as it was at an earlier commit, or as it is staged. Only git commands that run none of the
// repo's hooks, filters or monitors are used, and the repo itself is left untouched.
import { existsSync, mkdirSync, readdirSync, readFileSync, realpathSync, truncateSync, writeFileSync } from 'node:fs';
import { basename, dirname, join, relative, resolve, sep } from 'node:path';
import { buffer } from 'node:stream/consumers';
import { decodeSource } from '../../engine/scan/source-tree.ts';
import { inheritEnv, startChild } from '../../platform/child.ts';
import { decodeText } from '../../platform/text.ts';
import { isInside, type Target } from './targets.ts';

/** Above any file that a scan reads. */
const MAX_BLOB_BYTES = 8 * 1024 * 1024;
const BATCH_BYTES = 64 * 1024 * 1024;

interface TreeEntry {
  mode: string;
  hash: string;
  size: number;
  path: string;
}

/** Null when git says no. */
async function git(folder: string, args: string[], input = '', env = {}): Promise<Buffer | null> {
  const child = startChild('git', ['-C', folder, '-c', 'core.fsmonitor=false', '--literal-pathspecs', ...args], {
    // HOME brings `safe.directory`. With no protocol allowed, a partial clone cannot start a fetch.
    env: { ...inheritEnv('HOME', 'XDG_CONFIG_HOME'), GIT_ALLOW_PROTOCOL: 'none', ...env },
    stdio: ['pipe', 'pipe', 'ignore'],
  });
  child.process.stdin?.end(input);
  const output = child.process.stdout ? await buffer(child.process.stdout).catch(() => null) : null;
  const { exitCode, startError } = await child.exited;
  if (startError) throw new Error(`--since and --staged need git, which could not start: ${startError.message}`);
  return exitCode === 0 ? output : null;
}

const answerOf = async (folder: string, ...args: string[]): Promise<string | undefined> =>
  (await git(folder, args))?.toString().trim();

/** `flag` is for the message. */
export async function findCommit({ root, shownRoot }: Target, ref: string, flag: string): Promise<string | undefined> {
  if ((await answerOf(root, 'rev-parse', '--is-inside-work-tree')) !== 'true') {
    throw new Error(`${flag} needs a git checkout, and git does not take ${shownRoot} as one.`);
  }
  return answerOf(root, 'rev-parse', '--verify', '--quiet', '--end-of-options', `${ref}^{commit}`);
}

/** Where HEAD left `ref`, so that work done on `ref` since then does not count. */
export async function findForkPoint(target: Target, ref: string): Promise<string> {
  const { root, shownRoot } = target;
  const commit = await findCommit(target, ref, '--since');
  if (!commit) throw new Error(`--since: ${shownRoot} has no commit named ${ref}. In a shallow clone, fetch it first.`);
  // A shallow clone may lack the history between the two.
  return (await answerOf(root, 'merge-base', commit, 'HEAD')) ?? commit;
}

export async function holdsFile(folder: string, commit: string, path: string): Promise<boolean> {
  return Boolean((await git(folder, ['ls-tree', commit, '--', path]))?.length);
}

export async function exportTree(
  folder: string,
  commit: string,
  destination: string,
  only: string[] = [],
): Promise<void> {
  const listing = await git(folder, ['ls-tree', '-r', '-z', '--long', commit, '--', ...only]);
  if (listing === null) throw missingContent(folder, `commit ${commit}`);
  const entries = [...decodeText(listing).matchAll(/(\d+) \w+ (\w+) +(\S+)\t([^\0]+)\0/g)].map(
    ([, mode = '', hash = '', size, path = '']): TreeEntry => ({ mode, hash, size: Number(size), path }),
  );
  await writeEntries(folder, entries, destination, `commit ${commit}`);
}

/** What the next commit would hold. */
export async function exportIndex(folder: string, destination: string): Promise<void> {
  // For `git commit -a` or `git commit FILE`, git gives its hooks an index of its own.
  const index = process.env.GIT_INDEX_FILE;
  const gitFolder = await answerOf(folder, 'rev-parse', '--absolute-git-dir');
  const isOwn = index && gitFolder && isInside(gitFolder, join(realpathSync(dirname(index)), basename(index)));
  const listing = await git(folder, ['ls-files', '--stage', '-z'], '', isOwn ? { GIT_INDEX_FILE: resolve(index) } : {});
  if (listing === null) throw new Error(`--staged: git cannot read the index of ${folder}.`);
  const rows = [...decodeText(listing).matchAll(/(\d+) (\w+) (\d)\t([^\0]+)\0/g)];
  const conflict = rows.find(([, , , stage]) => stage !== '0');
  if (conflict) throw new Error(`--staged: ${conflict[4]} has a merge conflict. Resolve it and stage it first.`);
  const hashes = rows.map(([, , hash]) => `${hash}\n`).join('');
  const sizes = (await git(folder, ['cat-file', '--batch-check=%(objectsize)'], hashes))?.toString().split('\n');
  const entries = rows.map(([, mode = '', hash = '', , path = ''], at) => ({
    mode,
    hash,
    path,
    size: Number(sizes?.[at]),
  }));
  await writeEntries(folder, entries, destination, 'its index');
}

async function writeEntries(folder: string, all: TreeEntry[], destination: string, origin: string): Promise<void> {
  const entries = all.filter(
    ({ path }) => isInside(destination, join(destination, path)) && !path.includes('node_modules/'),
  );
  const write = (path: string, bytes: Uint8Array): void => {
    mkdirSync(dirname(join(destination, path)), { recursive: true });
    writeFileSync(join(destination, path), bytes);
  };
  const batches: TreeEntry[][] = [];
  let total = 0;
  for (const entry of entries.filter(({ mode }) => mode.startsWith('100'))) {
    if (Number.isNaN(entry.size)) throw missingContent(folder, origin);
    if (entry.size > MAX_BLOB_BYTES) {
      // An empty file of its size, so that the scan names it as too large.
      write(entry.path, new Uint8Array());
      truncateSync(join(destination, entry.path), entry.size);
      continue;
    }
    if (total >= batches.length * BATCH_BYTES) batches.push([]);
    batches.at(-1)?.push(entry);
    total += entry.size;
  }
  for (const batch of batches) {
    const output = await git(folder, ['cat-file', '--batch'], batch.map(({ hash }) => `${hash}\n`).join(''));
    if (output === null) throw missingContent(folder, origin);
    let offset = 0;
    for (const { path, size } of batch) {
      const start = output.indexOf('\n', offset) + 1;
      write(path, output.subarray(start, start + size));
      offset = start + size + 1;
    }
  }
  for (const { mode, hash, path } of entries) {
    const checkedOutSubmodule = mode === '160000' && existsSync(join(folder, path, '.git'));
    if (checkedOutSubmodule) await exportTree(join(folder, path), hash, join(destination, path));
  }
}

/** Of an exported tree, by path. */
export function ignoreFilesIn(folder: string): Map<string, string> {
  const files = readdirSync(folder, { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile() && ['.gitignore', '.assayerignore'].includes(entry.name))
    .map(({ parentPath, name }) => join(parentPath, name));
  return new Map(files.map((file) => [relative(folder, file).replaceAll(sep, '/'), decodeSource(readFileSync(file))]));
}

function missingContent(folder: string, origin: string): Error {
  return new Error(`The clone at ${folder} lacks the files of ${origin}. Fetch it in full first.`);
}
