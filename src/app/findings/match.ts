// Which stored finding each result of a scan is.
import { posix } from 'node:path';
import type { FileReport, ScanFinding } from '../../engine/report/result.ts';
import { groupBy } from '../../platform/batches.ts';
import type { FindingRow } from '../../store/tables.ts';

export type FileFate = FileReport['status'] | 'deleted';

/** What the scan did with a path. One below a skipped folder is skipped, not deleted. */
export function fileFates(files: FileReport[]): (path: string) => FileFate {
  const statuses = new Map(files.map((file) => [file.path.replace(/\/$/, ''), file.status]));
  return (path) => {
    const status = statuses.get(path);
    if (status) return status;
    for (let end = path.indexOf('/'); end !== -1; end = path.indexOf('/', end + 1)) {
      if (statuses.get(path.slice(0, end)) === 'skipped') return 'skipped';
    }
    return statuses.get('.') === 'skipped' || statuses.get('') === 'skipped' ? 'skipped' : 'deleted';
  };
}

/**
 * By the scan's id; failing that, a finding whose file is gone is followed to the same code in another file.
 * Where several could be meant none is followed, since a wrong guess would carry a dismissal to other code.
 */
export function matchFindings(
  rows: FindingRow[],
  results: ScanFinding[],
  fateOf: (path: string) => FileFate,
): Map<ScanFinding, FindingRow> {
  const byFinderId = new Map(rows.map((row) => [row.finder_id, row]));
  const matches = new Map<ScanFinding, FindingRow>();
  const newcomers = new Set<ScanFinding>();
  for (const result of results) {
    const row = byFinderId.get(result.id);
    if (row) matches.set(result, row);
    else newcomers.add(result);
  }
  const matched = new Set(matches.values());
  const orphans = new Set(rows.filter((row) => !matched.has(row) && fateOf(row.path) === 'deleted'));
  if (orphans.size === 0) return matches;

  type Keyed = { rename_key: string | null; path: string };
  const sameName = (one: Keyed): string => `${one.rename_key} ${posix.basename(one.path)}`;
  const anyName = (one: Keyed): string => `${one.rename_key}`;
  for (const includeClosed of [false, true]) {
    for (const keyOf of [sameName, anyName]) {
      const eligible = [...orphans].filter((row) => includeClosed || !row.gone);
      const orphansByKey = groupBy(eligible, keyOf);
      for (const [key, [result, ...otherResults]] of groupBy(newcomers, keyOf)) {
        const [row, ...otherRows] = orphansByKey.get(key) ?? [];
        if (!result || !row || otherResults.length > 0 || otherRows.length > 0) continue;
        matches.set(result, row);
        newcomers.delete(result);
        orphans.delete(row);
      }
    }
  }
  return matches;
}
