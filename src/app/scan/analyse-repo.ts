// The part of a repo's scan that needs no store, and so may be done on any machine: checkout and analysis.
import { existsSync } from 'node:fs';
import { checkOut } from '../../repos/checkout.ts';
import { modelDirsWith } from '../model-dirs.ts';
import { repoFolders } from '../repos.ts';
import type { Analysis, Machine, ScanOrder, ScanWatcher } from './order.ts';
import { scanCacheDir } from './scan-cache.ts';
import { scanInChild } from './scan-child.ts';

export async function analyseRepo(machine: Machine, order: ScanOrder, watcher: ScanWatcher): Promise<Analysis> {
  const { signal, onProgress } = watcher;
  const settings = machine.config.run;
  const folders = repoFolders(machine, order.repo);
  watcher.onStart();
  const { root, ...checkout } = await checkOut(
    order.source,
    { ...order.revision, withHistory: order.history },
    folders.workspace,
    {
      signal,
      timeoutMs: settings.git_timeout_seconds * 1000,
    },
  );
  await watcher.onCheckout(checkout);

  const job = {
    root,
    repo: order.repo,
    jobs: settings.jobs,
    ...(await modelDirsWith(machine, order.drafts)),
    cacheDir: scanCacheDir(machine.paths),
    sourcesDir: folders.sources,
    outline: order.outline,
    hadFindings: order.hadFindings,
    advisories: [machine.paths.advisories].find(existsSync),
    packages: true,
    history: order.history ? {} : undefined,
  };
  const timeoutMs = settings.scan_timeout_seconds * 1000;
  return { root, ...(await scanInChild(job, { signal, timeoutMs, onProgress })) };
}
