// What the scorers share: counting cases, listing a checkout and printing tables.
import { readdirSync } from 'node:fs';
import { sep } from 'node:path';

export interface Case {
  name: string;
  group: string;
  vulnerable: boolean;
  flagged: boolean;
}

export interface Score {
  table: string[][];
  headline: string[];
  /** One line for each wrong case. */
  wrong: string[];
}

export interface Tally {
  group: string;
  found: number;
  vulnerable: number;
  falseAlarms: number;
  safe: number;
}

export function tally(group: string, cases: Case[]): Tally {
  const vulnerable = cases.filter((one) => one.vulnerable);
  const safe = cases.filter((one) => !one.vulnerable);
  return {
    group,
    found: vulnerable.filter((one) => one.flagged).length,
    vulnerable: vulnerable.length,
    falseAlarms: safe.filter((one) => one.flagged).length,
    safe: safe.length,
  };
}

export function tallyGroups(cases: Case[]): Tally[] {
  const groups = [...new Set(cases.map((one) => one.group))].sort();
  return groups.map((group) =>
    tally(
      group,
      cases.filter((one) => one.group === group),
    ),
  );
}

export const share = (part: number, whole: number): number => (whole === 0 ? 0 : part / whole);
export const percent = (fraction: number): string => (fraction * 100).toFixed(1);

/** True-positive rate less false-positive rate. */
export const netRate = (row: Tally): number => share(row.found, row.vulnerable) - share(row.falseAlarms, row.safe);

export function meanNetRate(rows: Tally[]): string {
  const total = rows.reduce((sum, row) => sum + netRate(row), 0);
  return percent(share(total, rows.length));
}

export function tallyTable(rows: Tally[]): string[][] {
  return [
    ['', 'found', 'TPR', 'false alarms', 'FPR', 'TPR-FPR'],
    ...rows.map((row) => [
      row.group,
      `${row.found}/${row.vulnerable}`,
      percent(share(row.found, row.vulnerable)),
      `${row.falseAlarms}/${row.safe}`,
      percent(share(row.falseAlarms, row.safe)),
      percent(netRate(row)),
    ]),
  ];
}

export function wrongCases(cases: Case[]): string[] {
  return cases
    .filter((one) => one.vulnerable !== one.flagged)
    .map((one) => `${one.vulnerable ? 'missed' : 'false-alarm'} ${one.group} ${one.name}`)
    .sort();
}

export function formatTable(table: string[][]): string {
  const widths = (table[0] ?? []).map((_, column) => Math.max(...table.map((row) => row[column]?.length ?? 0)));
  const pad = (cell: string, column: number): string =>
    column === 0 ? cell.padEnd(widths[column] ?? 0) : cell.padStart(widths[column] ?? 0);
  return table.map((row) => row.map(pad).join('  ')).join('\n');
}

/** Paths under `folder` with this ending, relative to it and sorted. */
export function listFiles(folder: string, ending: string): string[] {
  return readdirSync(folder, { recursive: true, encoding: 'utf8' })
    .filter((path) => path.endsWith(ending))
    .map((path) => path.replaceAll(sep, '/'))
    .sort();
}
