// The engine's entry: discover, read, lower, analyse. The result depends on the files, models and advisories,
// never on the cache, the number of workers or the folder that the repo is checked out in.

import { realpathSync, statSync } from 'node:fs';
import { basename, dirname } from 'node:path';
import type { ScanResult } from '../report/result.ts';
import type { Watched } from '../report/watched.ts';
import { withRestOfRepo } from './beyond-code.ts';
import { CacheSlot, slotOf } from './cache.ts';
import { discover, discoverNamed } from './discover.ts';
import type { ScanOptions } from './options.ts';
import { Remembered } from './remembered.ts';
import { RepoFiles, type RepoScan } from './repo-files.ts';
import { checkDependencies } from './scan-dependencies.ts';
import { readInputs } from './scan-inputs.ts';
import { applySettings, withSettings } from './settings/apply.ts';
import { withPublicRoutes } from './settings/public-routes.ts';
import { readSettings } from './settings/settings.ts';
import { ALL_TRACKED, readTracked, type Tracked } from './tracked.ts';
import { hasUnsaved } from './unsaved.ts';

const trackedIn = async (root: string, { isExport }: ScanOptions): Promise<Tracked> =>
  isExport ? ALL_TRACKED : readTracked(root);

export async function scanTree(asked: ScanOptions): Promise<ScanResult> {
  asked.onProgress?.({ phase: 'discover', done: 0, total: 0 });
  const real = realpathSync(asked.root);
  const isFolder = statSync(real).isDirectory();
  const root = isFolder ? real : dirname(real);
  const settings = asked.settings ?? (await readSettings(root));
  const options = withSettings(asked, settings);
  const named = isFolder ? options.files : [basename(real)];
  const found = named ? discoverNamed(root, named) : discover(root, await trackedIn(root, options), options.base);
  const inputs = readInputs(root, found);

  const slot = slotOf(options.cacheSlot ?? options.repo, named);
  const disk = options.cacheDir === undefined ? null : new CacheSlot(options.cacheDir, slot);
  const cache = options.resident?.cacheFor(slot, disk, !hasUnsaved()) ?? disk;
  const scan = { root, paths: found.repoFiles.sort(), files: new RepoFiles(root), inputs, cache, options };
  const dependencies = await checkDependencies(scan);
  const { library_uses = [], ...code } = await scanCode(scan, dependencies.watched ?? []);
  // A few named files do not show that a package is unused.
  const analysed = named ? [] : code.files.filter(({ status }) => status !== 'skipped');
  const whole = await withRestOfRepo(scan, code, dependencies.finish(library_uses, analysed));
  const compared = options.base
    ? (await import('./openings.ts')).withOpenings(whole, options.base.routes, root)
    : whole;
  return applySettings(withPublicRoutes(compared, settings.public, !named && !options.isBase), settings);
}

async function scanCode({ root, inputs, cache, options }: RepoScan, watched: Watched[]): Promise<ScanResult> {
  const remembered = cache && new Remembered(cache, root, inputs.manifests, options);
  const key = remembered?.keyOf([...inputs.sources, ...inputs.configs], [inputs.skipped, watched]) ?? '';
  const known = remembered?.recall<ScanResult>('result', key);
  if (known) return { ...known.value, unlisted: inputs.unlisted };

  // Loaded late, so that an unchanged repo pays for neither the parser nor the solver.
  const { scanAfresh } = await import('./scan-afresh.ts');
  const outcome = await scanAfresh({ root, inputs, cache, remembered, options, watched });
  remembered?.keep('result', key, outcome);
  return { ...outcome.value, unlisted: inputs.unlisted };
}
