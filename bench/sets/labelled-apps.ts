// Apps with a file of labels. A result matches a label in the same file, with an accepted CWE, within
// ten lines. Each label matches once, and every other result is false.
import type { Flag } from '../sarif-results.ts';
import { percent, type Score, share } from '../score.ts';

const LINE_TOLERANCE = 10;

export interface Label {
  vulnerable: boolean;
  class: string;
  cwes: number[];
  file: string;
  lines: [number, number];
}

export interface LabelsFile {
  apps: { repo: string; commit: string; labels: Label[] }[];
}

export interface ScannedApp {
  name: string;
  labels: Label[];
  flags: Flag[];
}

interface Counts {
  found: number;
  missed: number;
  falseAlarms: number;
}

function distance(flag: Flag, { lines: [first, last] }: Label): number {
  return Math.max(first - flag.line, flag.line - last, 0);
}

/** Pairs the nearest first, so that two close labels each get their own result. */
function match({ labels, flags }: ScannedApp): { missed: Label[]; falseAlarms: Flag[] } {
  const missed = new Set(labels.filter((label) => label.vulnerable));
  const falseAlarms = new Set(flags);
  const pairs = [...missed]
    .flatMap((label) => flags.map((flag) => ({ label, flag, gap: distance(flag, label) })))
    .filter(({ label, flag, gap }) => gap <= LINE_TOLERANCE && flag.path === label.file)
    .filter(({ label, flag }) => flag.cwes.some((cwe) => label.cwes.includes(cwe)))
    .sort((a, b) => a.gap - b.gap);
  for (const { label, flag } of pairs) {
    if (missed.has(label) && falseAlarms.delete(flag)) missed.delete(label);
  }
  return { missed: [...missed], falseAlarms: [...falseAlarms] };
}

function row(name: string, { found, missed, falseAlarms }: Counts): string[] {
  const f3 = share(10 * found, 10 * found + 9 * missed + falseAlarms);
  const rates = [share(found, found + falseAlarms), share(found, found + missed), f3].map(percent);
  return [name, `${found}/${found + missed}`, String(falseAlarms), ...rates];
}

export function scoreLabelledApps(apps: ScannedApp[]): Score {
  const total: Counts = { found: 0, missed: 0, falseAlarms: 0 };
  const table = [['', 'found', 'false alarms', 'precision', 'recall', 'F3']];
  const wrong: string[] = [];
  for (const app of apps) {
    const { missed, falseAlarms } = match(app);
    const counts = {
      found: app.flags.length - falseAlarms.length,
      missed: missed.length,
      falseAlarms: falseAlarms.length,
    };
    total.found += counts.found;
    total.missed += counts.missed;
    total.falseAlarms += counts.falseAlarms;
    table.push(row(app.name, counts));
    wrong.push(
      ...missed.map((label) => `missed ${label.class} ${app.name}/${label.file}:${label.lines[0]}`),
      ...falseAlarms.map((flag) => `false-alarm CWE-${flag.cwes.join(',')} ${app.name}/${flag.path}:${flag.line}`),
    );
  }
  return { table: [...table, row('all', total)], headline: [], wrong };
}
