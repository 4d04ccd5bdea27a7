// The daemon's scan cache holds code, so it is kept only for repos that are registered.
import { join } from 'node:path';
import type { StatePaths } from '../../config/paths.ts';
import { filesOutsideSlots, slotOf } from '../../engine/scan/cache.ts';

export function scanCacheDir({ cache }: StatePaths): string {
  return join(cache, 'scan');
}

export function draftsSlotOf(repo: string): string {
  return `${repo} with drafts`;
}

export function cacheFilesOfOthers(paths: StatePaths, repos: string[]): string[] {
  const slots = repos.flatMap((repo) => [slotOf(repo), slotOf(draftsSlotOf(repo))]);
  return filesOutsideSlots(scanCacheDir(paths), slots);
}
