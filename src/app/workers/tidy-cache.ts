import { removeFolders } from '../repos.ts';
import type { Machine } from '../scan/order.ts';
import { cacheFilesOfOthers } from '../scan/scan-cache.ts';
import type { Jobs } from './jobs.ts';

const INTERVAL_MS = 60_000;

/** Drops what a worker's cache holds of deleted repos, now and each minute. Gives the function that stops it. */
export function keepCacheTidy({ paths }: Machine, { handover, logTrouble }: Jobs): () => void {
  const tidy = (): Promise<unknown> =>
    handover
      .repoNames()
      .then((repos) => removeFolders(cacheFilesOfOthers(paths, repos)))
      .catch(logTrouble);
  void tidy();
  const timer = setInterval(tidy, INTERVAL_MS);
  return () => clearInterval(timer);
}
