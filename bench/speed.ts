// Whole-process wall times, in alternating runs. Only ratios within one run mean anything.
import { spawnSync } from 'node:child_process';
import { appendFileSync, cpSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { basename, extname, join } from 'node:path';
import { languageOf } from '../src/engine/languages/registry.ts';
import type { Report } from '../src/formats/report.ts';
import { packageFile } from '../src/platform/package-files.ts';
import type { ParseJob } from './bare-parse.ts';
import { ASSAYER, assayerJson } from './run-assayer.ts';
import type { Score } from './score.ts';

export interface SpeedOptions {
  jobs: number;
  runs: number;
  peer?: string;
}

interface Sample {
  seconds: number;
  peakMegabytes: number;
}

interface Measure {
  name: string;
  /** The measure that this one is shown as a multiple of. */
  against?: string;
  take(): Sample;
}

/** Has the process write its peak resident size, in KiB, to descriptor 3 as it ends. */
const REPORT_PEAK = `data:text/javascript,${encodeURIComponent(`
  import { writeSync } from 'node:fs';
  import { isMainThread } from 'node:worker_threads';
  if (isMainThread) process.on('exit', () => writeSync(3, String(process.resourceUsage().maxRSS)));`)}`;

function time(command: string, args: string[], cwd: string): Sample {
  const start = performance.now();
  const { status, stderr, output } = spawnSync(command, args, {
    cwd,
    stdio: ['ignore', 'ignore', 'pipe', 'pipe'],
    maxBuffer: 1 << 30,
  });
  const seconds = (performance.now() - start) / 1000;
  // Many scanners exit 1 when they find something.
  if (status !== 0 && !(command === 'sh' && status === 1)) throw new Error(`${args.join(' ')} failed: ${stderr}`);
  return { seconds, peakMegabytes: Number(output[3]?.toString()) / 1024 };
}

function median(values: number[]): number {
  return values.toSorted((a, b) => a - b)[Math.floor(values.length / 2)] ?? Number.NaN;
}

/** Nothing for a template or a config file: the scan reads those too, but they have no grammar of their own. */
function parseJobOf(path: string): ParseJob[] {
  const grammar = languageOf(path)?.grammars[extname(path).toLowerCase()];
  return grammar?.endsWith('.wasm') ? [{ path, grammar: packageFile('dist/grammars', grammar) }] : [];
}

function planMeasures(scratch: string, copy: string, report: Report, { jobs, peer }: SpeedOptions): Measure[] {
  const files = report.files
    .filter(({ status }) => status !== 'skipped')
    .filter(({ path }) => parseJobOf(path).length > 0);
  const typical = files.toSorted((a, b) => a.lines - b.lines)[Math.floor(files.length / 2)]?.path;
  if (typical === undefined) throw new Error('The checkout has no file that Assayer analyses.');
  const list = join(scratch, 'files.json');
  writeFileSync(list, JSON.stringify(files.flatMap(({ path }) => parseJobOf(path))));

  const cache = join(scratch, 'cache');
  const node = (...args: string[]): Sample => time(process.execPath, args, copy);
  const watched = (...args: string[]): Sample => node('--import', REPORT_PEAK, ...args);
  const scan = (): Sample =>
    watched(ASSAYER, 'scan', '--jobs', String(jobs), '--cache-dir', cache, '--format', 'sarif');
  const scanAfter = (prepare: () => void) => (): Sample => {
    prepare();
    return scan();
  };
  return [
    { name: 'bare parse', take: () => watched(packageFile('bench/.build/bare-parse.js'), list, String(jobs)) },
    {
      name: 'cold scan',
      against: 'bare parse',
      take: scanAfter(() => rmSync(cache, { recursive: true, force: true })),
    },
    { name: 'rescan, no change', against: 'cold scan', take: scan },
    {
      name: 'rescan, one edit',
      against: 'cold scan',
      take: scanAfter(() => appendFileSync(join(copy, typical), '\n')),
    },
    { name: 'node -e 0', take: () => node('-e', '0') },
    { name: 'one-file scan', against: 'node -e 0', take: () => node(ASSAYER, 'scan', '--no-cache', typical) },
    ...(peer ? [{ name: 'peer', against: 'cold scan', take: () => time('sh', ['-c', peer], copy) }] : []),
  ];
}

export function measureSpeed(checkout: string, options: SpeedOptions): Score {
  const scratch = mkdtempSync(join(tmpdir(), 'assayer-bench-'));
  try {
    // One measure edits a file.
    const copy = join(scratch, 'tree');
    cpSync(checkout, copy, { recursive: true, verbatimSymlinks: true, filter: (path) => basename(path) !== '.git' });
    const report = assayerJson<Report>(['scan', copy, '--no-cache', '--format', 'json']);
    const measures = planMeasures(scratch, copy, report, options);
    const rounds = Array.from(
      { length: options.runs },
      () => new Map(measures.map(({ name, take }) => [name, take()])),
    );
    const medianOf = (name: string, figure: keyof Sample): number =>
      median(rounds.map((round) => round.get(name)?.[figure] ?? 0));
    const rows = measures.map(({ name, against }) => [
      name,
      medianOf(name, 'seconds').toFixed(2),
      medianOf(name, 'peakMegabytes') > 0 ? medianOf(name, 'peakMegabytes').toFixed(0) : '',
      against ? `${(medianOf(name, 'seconds') / medianOf(against, 'seconds')).toFixed(2)} x ${against}` : '',
    ]);
    const { files, lines } = report.summary;
    return {
      table: [['', 'seconds', 'peak MB', 'ratio'], ...rows],
      headline: [
        `${files.analysed + files.partial} files, ${lines} lines, ${options.jobs} threads, median of ${options.runs} runs`,
      ],
      wrong: [],
    };
  } finally {
    rmSync(scratch, { recursive: true, force: true });
  }
}
