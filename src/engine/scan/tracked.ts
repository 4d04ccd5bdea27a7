// Asks git which files of a folder it tracks. The command reads the index, and runs nothing that the repo configures.
import { existsSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { runChild } from '../../platform/child.ts';

export interface Tracked {
  /** Whether git tracks this file, or a file below this folder, whose path ends in `/`. */
  has(path: string): boolean;
  /** The files that a sparse checkout may have left off the disk. */
  sparse: string[];
}

export const NONE_TRACKED: Tracked = { has: () => false, sparse: [] };
export const ALL_TRACKED: Tracked = { has: () => true, sparse: [] };

const GIT_LIMIT_MS = 60_000;
/** A checkout that is mounted into a container has another owner, which git refuses for the sake of its hooks. */
const SETTINGS = ['core.fsmonitor=false', 'core.hooksPath=/dev/null', 'safe.directory=*'];

function isInCheckout(folder: string): boolean {
  return existsSync(join(folder, '.git')) || (dirname(folder) !== folder && isInCheckout(dirname(folder)));
}

export async function readTracked(root: string): Promise<Tracked> {
  if (!isInCheckout(root)) return NONE_TRACKED;
  const args = ['-C', root, ...SETTINGS.flatMap((one) => ['-c', one]), 'ls-files', '-z', '-t', '--recurse-submodules'];
  const { exitCode, stdout } = await runChild('git', args, {
    env: { GIT_ALLOW_PROTOCOL: 'none' },
    timeoutMs: GIT_LIMIT_MS,
    maxOutputBytes: Number.POSITIVE_INFINITY,
  });
  if (exitCode !== 0) return NONE_TRACKED;
  const paths = new Set<string>();
  const sparse: string[] = [];
  for (const entry of stdout.split('\0').filter(Boolean)) {
    const path = entry.slice(2);
    if (entry.startsWith('S')) sparse.push(path);
    paths.add(path.normalize());
    for (let end = path.indexOf('/'); end !== -1; end = path.indexOf('/', end + 1))
      paths.add(path.slice(0, end + 1).normalize());
  }
  return { has: (path) => paths.has(path.normalize()), sparse };
}
