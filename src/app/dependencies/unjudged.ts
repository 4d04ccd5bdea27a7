import { posix } from 'node:path';
import type { FindingDetail } from '../../contract/finding.ts';
import type { ScanResult } from '../../engine/report/result.ts';

/** Whether the scan had no way to see this finding, so that its silence says nothing. */
export function isUnjudged(
  { unjudged = [], files }: Pick<ScanResult, 'unjudged' | 'files'>,
  { cap, path, dependency }: Pick<FindingDetail, 'cap' | 'path' | 'dependency'>,
): boolean {
  return unjudged.some(({ ecosystem, name, manifest, unknown = [], ...scope }) => {
    if (scope.cap !== cap || (ecosystem && ecosystem !== dependency?.ecosystem)) return false;
    if (manifest === undefined) return name === undefined || name === dependency?.name;
    if (posix.dirname(manifest) !== posix.dirname(path)) return false;
    return unknown.includes(dependency?.name ?? '') || !files.some((file) => file.path === path);
  });
}
