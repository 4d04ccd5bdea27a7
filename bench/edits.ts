// What an edit costs in a resident session and with the command, as shares of a cold scan.
import { mkdtempSync, readFileSync, realpathSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { setTimeout as delay } from 'node:timers/promises';
import { isDeepStrictEqual } from 'node:util';
import { buildReport } from '../src/app/local-scan/build-report.ts';
import { Session } from '../src/app/session/session.ts';
import type { Report } from '../src/formats/report.ts';
import { printableJson } from '../src/formats/words.ts';
import { groupBy } from '../src/platform/batches.ts';
import { type Edit, historyEdits } from './history-edits.ts';
import { ASSAYER } from './run-assayer.ts';
import type { Score } from './score.ts';
import { copyCheckout, median, type Sample, timeNode } from './timing.ts';

export interface EditOptions {
  edits: number;
  commandEdits: number;
  soak: number;
}

type Cost = Pick<Sample, 'seconds' | 'processorSeconds'>;

const TEST_EDITS = 3;

const ninetieth = (values: number[]): number =>
  values.toSorted((a, b) => a - b)[Math.ceil(values.length * 0.9) - 1] ?? Number.NaN;

async function costOf(work: () => Promise<unknown>): Promise<Cost> {
  const [start, used] = [performance.now(), process.cpuUsage()];
  await work();
  const { user, system } = process.cpuUsage(used);
  return { seconds: (performance.now() - start) / 1000, processorSeconds: (user + system) / 1e6 };
}

/** Of the whole process, once the session has collected its garbage. */
async function megabytes(): Promise<string> {
  await delay(4000);
  const [peak, now] = [process.resourceUsage().maxRSS / 2 ** 10, process.memoryUsage.rss() / 2 ** 20];
  return `${Math.round(peak)} MB at the peak and ${Math.round(now)} MB at rest`;
}

/** Of the language with the most lines. */
function mainFiles({ files }: Report): Report['files'] {
  const code = files.filter(({ status, language }) => status !== 'skipped' && language !== 'config');
  const linesOf = (some: Report['files']): number => some.reduce((sum, { lines }) => sum + lines, 0);
  return [...groupBy(code, ({ language }) => language).values()].sort((a, b) => linesOf(b) - linesOf(a))[0] ?? [];
}

export async function measureEdits(checkout: string, options: EditOptions): Promise<Score> {
  const scratch = realpathSync(mkdtempSync(join(tmpdir(), 'assayer-bench-')));
  const [root, output] = [join(scratch, 'tree'), join(scratch, 'report.json')];
  const session = new Session({ paths: [root] });
  const command = (cache: string): Sample =>
    timeNode([ASSAYER, 'scan', root, '--include-quarantine', '--cache-dir', join(scratch, cache), '-o', output], root);
  const reported = (): Report => JSON.parse(readFileSync(output, 'utf8')) as Report;
  const save = ({ path, text }: Edit): void => writeFileSync(join(root, path), text);
  try {
    copyCheckout(checkout, root);
    const cold = [command('cache')];
    const { summary } = reported();
    const files = mainFiles(reported());
    const pathsOf = (isTest: boolean): Set<string> =>
      new Set(files.filter((file) => 'role' in file === isTest).map(({ path }) => path));
    // An edit of a test is far cheaper, so it has a row of its own.
    const edits = await historyEdits(checkout, pathsOf(false), options.edits);
    const testEdits = await historyEdits(checkout, pathsOf(true), TEST_EDITS);
    if (edits.length === 0) throw new Error('No recent commit has an edit that can be undone.');

    const buffers = new Map<string, string>();
    const first = await costOf(() => session.scan());
    const firstMemory = await megabytes();
    const type = async (some: Edit[]): Promise<Cost[]> => {
      const costs: Cost[] = [];
      for (const { path, text } of some)
        costs.push(await costOf(() => session.scan({ buffers: buffers.set(join(root, path), text) })));
      return costs;
    };
    const [typed, typedInTests] = [await type(edits), await type(testEdits)];
    for (let round = 0; round < options.soak; round++) {
      const { path, text } = edits[round % edits.length] as Edit;
      // A new text each time, which no cache has seen.
      const soaked = new Map(buffers).set(join(root, path), text + '\n'.repeat(round + 1));
      await session.scan({ buffers: soaked });
    }
    const lastMemory = await megabytes();
    const settled = buildReport(await session.scan({ buffers }), { includeQuarantine: true });
    await session.close();

    const saved = edits.slice(0, options.commandEdits).map((edit) => {
      save(edit);
      return command('cache');
    });
    [...edits, ...testEdits].forEach(save);
    cold.push(command('empty-cache'));
    if (!isDeepStrictEqual(JSON.parse(printableJson(settled)), reported()))
      throw new Error('The session differs from a cold scan.');

    const row = (name: string, costs: Cost[], pick = median): string[] => [
      name,
      ...(['seconds', 'processorSeconds'] as const).flatMap((figure) => {
        const [value, whole] = [pick(costs.map((cost) => cost[figure])), Math.min(...cold.map((cost) => cost[figure]))];
        return [value.toFixed(2), (value / whole).toFixed(2)];
      }),
    ];
    const least = (values: number[]): number => Math.min(...values);
    return {
      table: [
        ['', 'seconds', 'of cold', 'processor seconds', 'of cold'],
        row('cold scan, the quicker of two', cold, least),
        row('session, first scan', [first]),
        row('session, median edit', typed),
        row('session, 90th percentile', typed, ninetieth),
        row('session, median edit of a test', typedInTests),
        row('command, median edit', saved),
      ],
      headline: [
        `${summary.lines} lines, mainly ${files[0]?.language}; ${typed.length} edits typed and ${saved.length} saved. The session equals a cold scan.`,
        `Memory: ${firstMemory} after the first scan; ${lastMemory} after ${typed.length + options.soak} edits.`,
      ],
      wrong: [],
    };
  } finally {
    await session.close();
    rmSync(scratch, { recursive: true, force: true });
  }
}
