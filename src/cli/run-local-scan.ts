import { join, resolve } from 'node:path';
import envPaths from 'env-paths';
import { buildReport, type LocalScan, type Showing } from '../app/local-scan/build-report.ts';
import { type LocalScanOptions, localScan } from '../app/local-scan/local-scan.ts';
import { isInside } from '../app/local-scan/targets.ts';
import type { Report } from '../formats/report.ts';
import { type EngineFlags, testChoiceOf } from './flags.ts';
import { progressBar } from './progress-bar.ts';

function cacheDirFor(paths: string[], flags: EngineFlags): string | undefined {
  if (!flags.cache) return undefined;
  if (flags.cacheDir) return resolve(flags.cacheDir);
  const usual = join(envPaths('assayer', { suffix: '' }).cache, 'scan');
  // Scanning a home folder must not write into it.
  return paths.some((path) => isInside(resolve(path), usual)) ? undefined : usual;
}

export function scanOptionsOf(options: LocalScanOptions, flags: EngineFlags): LocalScanOptions {
  const { models: modelDirs, jobs, advisories, history } = flags;
  const cacheDir = cacheDirFor(options.paths, flags);
  return { ...options, modelDirs, tests: testChoiceOf(flags), jobs, advisories, history, cacheDir };
}

/** Scans as the flags say, with a progress bar on a terminal. */
export async function scanWithProgress(options: LocalScanOptions, flags: EngineFlags): Promise<LocalScan> {
  const bar = progressBar(process.stderr);
  try {
    return await localScan({ ...scanOptionsOf(options, flags), onProgress: bar.update });
  } finally {
    bar.clear();
  }
}

export async function runLocalScan(options: LocalScanOptions & Showing, flags: EngineFlags): Promise<Report> {
  return buildReport(await scanWithProgress(options, flags), options);
}
