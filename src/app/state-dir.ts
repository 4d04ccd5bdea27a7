import { existsSync, readdirSync } from 'node:fs';
import type { StatePaths } from '../config/paths.ts';

/** The folders whose contents the daemon overwrites and deletes. */
export function workingFolders({ repos, sources, bundles, runs }: StatePaths): string[] {
  return [repos, sources, bundles, runs];
}

/** Under `--state-dir ~`, checking out the repo "shop" would otherwise replace the operator's own `~/repos/shop`. */
export function refuseForeignFolders(paths: StatePaths): void {
  if ([paths.lockFile, paths.tokenFile, paths.database].some(existsSync)) return;
  const foreign = workingFolders(paths).find((folder) => existsSync(folder) && readdirSync(folder).length > 0);
  if (foreign === undefined) return;
  throw new Error(
    `${foreign} holds files that Assayer did not make, and the daemon would overwrite them. Give --state-dir a folder of its own.`,
  );
}
