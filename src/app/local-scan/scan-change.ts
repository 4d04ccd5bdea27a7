// Scans a repo before and after a change. A flow can change far from its sink, so a diff alone cannot tell what is new.
import { mkdirSync, mkdtempSync, realpathSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import type { ScanResult } from '../../engine/report/result.ts';
import type { ScanOptions } from '../../engine/scan/options.ts';
import { readSettings, SETTINGS_FILE } from '../../engine/scan/settings/settings.ts';
import { messageOf } from '../../platform/errors.ts';
import { changedLines } from './changed-lines.ts';
import { exportIndex, exportTree, findCommit, findForkPoint, holdsFile, ignoreFilesIn } from './git-trees.ts';
import type { ScannedRepo } from './known.ts';
import type { Target } from './targets.ts';

export type Tree = Pick<ScanOptions, 'root' | 'base' | 'isExport' | 'isBase' | 'settings'>;

/** There is nothing `before` a repo's first commit. */
export async function scanChange(
  target: Target,
  { since, staged = false }: { since?: string | undefined; staged?: boolean | undefined },
  scan: (tree: Tree, subject: string) => Promise<ScanResult>,
): Promise<{ before?: ScannedRepo; now: ScannedRepo }> {
  const commit =
    since === undefined ? await findCommit(target, 'HEAD', '--staged') : await findForkPoint(target, since);
  const scratch = realpathSync(mkdtempSync(join(tmpdir(), 'assayer-since-')));
  const folder = (name: string): string => {
    mkdirSync(join(scratch, name));
    return join(scratch, name);
  };
  try {
    const tree = { root: staged ? folder('staged') : target.root, isExport: staged };
    if (staged) await exportIndex(target.root, tree.root);
    if (commit === undefined) return { now: { target, result: await scan(tree, target.name) } };
    // A change is not judged by its own settings, but must not bring in broken ones.
    const own = await readSettings(tree.root);

    const [copy, ref] = [folder('base'), since ?? 'HEAD'];
    // Named files need the settings too, whose models may lie anywhere below the root.
    const only = target.files && !(await holdsFile(target.root, commit, SETTINGS_FILE)) ? target.files : [];
    await exportTree(target.root, commit, copy, only);
    const settings = await readSettings(copy).catch((error: unknown) => {
      throw new Error(`At ${ref}, whose settings apply: ${messageOf(error)}`);
    });
    const earlier = await scan({ root: copy, isExport: true, isBase: true, settings }, `${target.name} at ${ref}`);
    const base = { ignoreFiles: ignoreFilesIn(copy), files: earlier.files, routes: earlier.routes };
    // Its public routes count at once, as its ignore comments do, and the report names what they hide.
    const result = await scan({ ...tree, base, settings: { ...settings, public: own.public } }, target.name);
    return {
      before: { target, result: earlier },
      now: { target, result, changedLines: changedLines(copy, tree.root, result) },
    };
  } finally {
    rmSync(scratch, { recursive: true, force: true });
  }
}
