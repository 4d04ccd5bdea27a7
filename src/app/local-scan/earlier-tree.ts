// Copies a folder as it was at an earlier commit, for `--since`. Only git commands that run none of the
// repo's hooks, filters or monitors are used, and the repo itself is left untouched.
import { existsSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname, join, relative, sep } from 'node:path';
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
async function git(folder: string, args: string[], input = ''): Promise<Buffer | null> {
  const child = startChild('git', ['-C', folder, '--literal-pathspecs', ...args], {
    // HOME brings `safe.directory`. With no protocol allowed, a partial clone cannot start a fetch.
    env: { ...inheritEnv('HOME', 'XDG_CONFIG_HOME'), GIT_ALLOW_PROTOCOL: 'none' },
    stdio: ['pipe', 'pipe', 'ignore'],
  });
  child.process.stdin?.end(input);
  const output = child.process.stdout ? await buffer(child.process.stdout).catch(() => null) : null;
  const { exitCode, startError } = await child.exited;
  if (startError) throw new Error(`--since needs git, which could not start: ${startError.message}`);
  return exitCode === 0 ? output : null;
}

/** Where HEAD left `ref`, so that work done on `ref` since then does not count. */
export async function findForkPoint({ root, shownRoot }: Target, ref: string): Promise<string> {
  const revision = async (...args: string[]): Promise<string | undefined> => (await git(root, args))?.toString().trim();
  if ((await revision('rev-parse', '--is-inside-work-tree')) !== 'true') {
    throw new Error(`--since needs a git checkout, and git does not take ${shownRoot} as one.`);
  }
  const commit = await revision('rev-parse', '--verify', '--quiet', '--end-of-options', `${ref}^{commit}`);
  if (!commit) throw new Error(`--since: ${shownRoot} has no commit named ${ref}. In a shallow clone, fetch it first.`);
  // A shallow clone may lack the history between the two.
  return (await revision('merge-base', commit, 'HEAD')) ?? commit;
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
  if (listing === null) throw missingContent(folder, commit);
  const entries = [...decodeText(listing).matchAll(/(\d+) \w+ (\w+) +(\S+)\t([^\0]+)\0/g)]
    .map(([, mode = '', hash = '', size, path = '']): TreeEntry => ({ mode, hash, size: Number(size), path }))
    .filter(({ path }) => isInside(destination, join(destination, path)) && !path.includes('node_modules/'));

  const batches: TreeEntry[][] = [];
  let total = 0;
  for (const entry of entries.filter(({ mode }) => mode.startsWith('100'))) {
    if (Number.isNaN(entry.size)) throw missingContent(folder, commit);
    if (entry.size > MAX_BLOB_BYTES) continue;
    if (total >= batches.length * BATCH_BYTES) batches.push([]);
    batches.at(-1)?.push(entry);
    total += entry.size;
  }
  for (const batch of batches) {
    const output = await git(folder, ['cat-file', '--batch'], batch.map(({ hash }) => `${hash}\n`).join(''));
    if (output === null) throw missingContent(folder, commit);
    let offset = 0;
    for (const { path, size } of batch) {
      const start = output.indexOf('\n', offset) + 1;
      mkdirSync(dirname(join(destination, path)), { recursive: true });
      writeFileSync(join(destination, path), output.subarray(start, start + size));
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

function missingContent(folder: string, commit: string): Error {
  return new Error(`--since: the clone at ${folder} lacks the files of commit ${commit}. Fetch it in full first.`);
}
