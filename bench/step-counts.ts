// The steps that each phase takes on pinned repos. They are the same on every machine, so a slowdown shows without a clock.
import { writeFileSync } from 'node:fs';
import { scanTree } from '../src/engine/scan/scan.ts';
import { packageFile } from '../src/platform/package-files.ts';
import { checkoutOf, readApps } from './app-list.ts';
import type { Score } from './score.ts';

const LIST = packageFile('bench/apps/steps.tsv');
const PHASES = ['resolve', 'taint', 'checks', 'access'] as const;
const MOST_GROWTH = 1.1;

export async function countSteps(folder: string, update: boolean): Promise<Score> {
  const rows: string[][] = [];
  const wrong: string[] = [];
  for (const app of readApps(LIST)) {
    const { work } = await scanTree({ root: checkoutOf(folder, app), repo: '' });
    const stepsOf = (phase: string): number => work?.steps[phase] ?? 0;
    rows.push([app.repo, app.commit, ...PHASES.map((phase) => String(stepsOf(phase)))]);
    for (const phase of PHASES.filter((one) => stepsOf(one) > Number(app[one]) * MOST_GROWTH))
      wrong.push(`${app.repo}: ${phase} takes ${stepsOf(phase)} steps, and took ${app[phase]}`);
  }
  const table = [['repo', 'commit', ...PHASES], ...rows];
  if (update) writeFileSync(LIST, table.map((row) => `${row.join('\t')}\n`).join(''));
  return { table: table.map((row) => row.toSpliced(1, 1)), headline: [], wrong: update ? [] : wrong };
}
