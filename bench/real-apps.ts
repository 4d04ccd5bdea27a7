// Whether each listed app scans to the end, how much of it is analysed in full, and what that costs.
import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import type { Report } from '../src/formats/report.ts';
import { checkoutOf, type ListedApp, readApps } from './app-list.ts';
import { bareParser, parsedFiles } from './parse-floor.ts';
import { ASSAYER } from './run-assayer.ts';
import { percent, type Score, share } from './score.ts';
import { median, type Sample, time, timeNode } from './timing.ts';

export interface AppsOptions {
  jobs: number;
  runs: number;
  only?: string;
  peer?: string;
  reports?: string;
}

const MOST_PARSES = 20;
const MOST_MEGABYTES = 3 * 1024;
const COLUMNS = ['app', 'lines', 'routes', 'findings', '% partial', 'seconds', 'peak MB', 'x bare parse'];

interface Measured {
  row: string[];
  ratio: number;
  isWithin: boolean;
}

function measure(app: ListedApp, checkout: string, scratch: string, options: AppsOptions): Measured {
  const output = join(options.reports ?? scratch, `${app.repo.replace('/', '+')}.json`);
  const cache = join(scratch, 'cache');
  const scan = (): Sample => {
    rmSync(cache, { recursive: true, force: true });
    const flags = ['--jobs', String(options.jobs), '--cache-dir', cache, '--format', 'json', '--output', output];
    return timeNode([ASSAYER, 'scan', ...flags], checkout);
  };
  const scans = [scan()];
  const report = JSON.parse(readFileSync(output, 'utf8')) as Report;
  const parse = bareParser(checkout, parsedFiles(report), options.jobs, scratch);
  const parses = [parse()];
  while (scans.length < options.runs) {
    scans.push(scan());
    parses.push(parse());
  }
  const seconds = median(scans.map((one) => one.seconds));
  const peak = median(scans.map((one) => one.peakMegabytes));
  const ratio = seconds / median(parses.map((one) => one.seconds));
  const { files, lines } = report.summary;
  const row = [
    ...[app.repo, lines, report.routes.length, report.findings.length].map(String),
    percent(share(files.partial, files.analysed + files.partial)),
    ...[seconds.toFixed(1), peak.toFixed(0), ratio.toFixed(1)],
  ];
  if (options.peer) row.push(...againstPeer(options.peer, checkout, report, seconds, scratch));
  return { row, ratio, isWithin: ratio <= MOST_PARSES && peak <= MOST_MEGABYTES };
}

/** The peer's time on one empty file of each kind in the app is what it takes to load its rules. */
function againstPeer(command: string, checkout: string, report: Report, seconds: number, scratch: string): string[] {
  const empty = mkdtempSync(join(scratch, 'empty-'));
  for (const ending of new Set(parsedFiles(report).map(({ path }) => path.replace(/^.*\./, ''))))
    writeFileSync(join(empty, `empty.${ending}`), '\n');
  const languages = [...new Set(parsedFiles(report).map(({ language }) => language))].join(' ');
  const run = (folder: string): number => time('sh', ['-c', `LANGUAGES='${languages}'; ${command}`], folder).seconds;
  const whole = run(checkout);
  return [whole, whole - run(empty)].map((peer) => (peer / seconds).toFixed(1));
}

export function measureApps(list: string, folder: string, options: AppsOptions): Score {
  const scratch = mkdtempSync(join(tmpdir(), 'assayer-bench-'));
  if (options.reports) mkdirSync(options.reports, { recursive: true });
  try {
    const measured = readApps(list)
      .filter(({ repo }) => new RegExp(options.only ?? '').test(repo))
      .map((app): Measured => {
        let one: Measured;
        try {
          one = measure(app, checkoutOf(folder, app), scratch, options);
        } catch (error) {
          one = { row: [app.repo, `no report: ${String(error).slice(-200)}`], ratio: Infinity, isWithin: false };
        }
        console.error(one.row.join('\t'));
        return one;
      });
    const within = measured.filter(({ isWithin }) => isWithin).length;
    return {
      table: [
        [...COLUMNS, ...(options.peer ? ['peer ÷ scan', 'less its start'] : [])],
        ...measured.map(({ row }) => row),
      ],
      headline: [
        `${within} of ${measured.length} ended within ${MOST_PARSES} bare parses and ${MOST_MEGABYTES} MB`,
        `Median: ${median(measured.map(({ ratio }) => ratio)).toFixed(1)} bare parses`,
      ],
      wrong: [],
    };
  } finally {
    rmSync(scratch, { recursive: true, force: true });
  }
}
