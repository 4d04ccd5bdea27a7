// A repo's packages alone, without a scan of its code.
import { listsDependencies } from '../dependencies/formats.ts';
import { takeInventory } from '../dependencies/inventory.ts';
import { inventoryGaps } from '../dependencies/statements.ts';
import type { ScanPackage } from '../report/result.ts';
import { discover } from './discover.ts';
import { RepoFiles } from './repo-files.ts';

/** `root` has no links in it. */
export async function listPackages(
  root: string,
  named?: string[],
): Promise<{ packages: ScanPackage[]; gaps: string[] }> {
  const paths = (named ?? discover(root).repoFiles).filter(listsDependencies).sort();
  const inventory = await takeInventory(paths, new RepoFiles(root).read);
  const gaps = paths.length > 0 ? inventoryGaps(inventory) : ['No lockfile or manifest was found.'];
  return { packages: inventory.packages, gaps };
}
