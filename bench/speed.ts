// Whole-process wall times, in alternating runs. Only ratios within one run mean anything.
import { appendFileSync, mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { basename, join } from 'node:path';
import type { Report } from '../src/formats/report.ts';
import { bareParser, parsedFiles } from './parse-floor.ts';
import { ASSAYER, assayerJson } from './run-assayer.ts';
import type { Score } from './score.ts';
import { copyCheckout, median, type Sample, time, timeNode } from './timing.ts';

export interface SpeedOptions {
  jobs: number;
  runs: number;
  peer: string[];
}

interface Measure {
  name: string;
  /** The measure that this one is shown as a multiple of. */
  against?: string;
  take(): Sample;
}

function planMeasures(scratch: string, copy: string, report: Report, { jobs, peer }: SpeedOptions): Measure[] {
  const files = parsedFiles(report);
  const typical = files.toSorted((a, b) => a.lines - b.lines)[Math.floor(files.length / 2)]?.path;
  if (typical === undefined) throw new Error('The checkout has no file that Assayer analyses.');

  const cache = join(scratch, 'cache');
  const node = (...args: string[]): Sample => time(process.execPath, args, copy);
  const watched = (...args: string[]): Sample => timeNode(args, copy);
  const scan = (): Sample =>
    watched(ASSAYER, 'scan', '--jobs', String(jobs), '--cache-dir', cache, '--format', 'sarif');
  const scanAfter = (prepare: () => void) => (): Sample => {
    prepare();
    return scan();
  };
  return [
    { name: 'bare parse', take: bareParser(copy, files, jobs, scratch) },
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
    ...peer.map((command) => ({
      name: basename(command.split(' ')[0] ?? ''),
      against: 'cold scan',
      take: () => time('sh', ['-c', command], copy),
    })),
  ];
}

export function measureSpeed(checkout: string, options: SpeedOptions): Score {
  const scratch = mkdtempSync(join(tmpdir(), 'assayer-bench-'));
  try {
    // One measure edits a file.
    const copy = join(scratch, 'tree');
    copyCheckout(checkout, copy);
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
