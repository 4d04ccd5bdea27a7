// What a large advisory database adds to a scan of a large lockfile. Both are made up.
import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { DatabaseWriter } from '../src/advisories/database.ts';
import { packageFile } from '../src/platform/package-files.ts';
import type { Score } from './score.ts';
import { median, type Sample, timeNode } from './timing.ts';

const ADVISORIES = 300_000;
const PACKAGES = 3_000;
/** So every package of the lockfile has five advisories. */
const NAMES = 60_000;

function writeDatabase(path: string): void {
  const writer = new DatabaseWriter(path);
  for (let index = 0; index < ADVISORIES; index++) {
    const major = Math.floor(index / NAMES) + 1;
    writer.add(`npm:package-${index % NAMES}`, {
      id: `GHSA-${index}`,
      aliases: [`CVE-2030-${index}`],
      summary: 'A crafted value makes the parser take time that grows with the square of its length',
      rating: 'High',
      ranges: [
        [
          ['introduced', '0'],
          ['fixed', `${major}.4.2`],
        ],
      ],
      versions: [],
      code: [],
    });
  }
  writer.finish({ updated_at: Date.now(), records: { npm: ADVISORIES } });
  writer.close();
}

/** A tree with 100 direct dependencies. Every tenth package is vulnerable. */
function lockfile(): string {
  const nameOf = (index: number): string => `package-${index * (NAMES / PACKAGES)}`;
  const ranges = (from: number, count: number): Record<string, string> =>
    Object.fromEntries(
      Array.from({ length: Math.max(0, Math.min(count, PACKAGES - from)) }, (_, at) => [nameOf(from + at), '*']),
    );
  const installed = Array.from({ length: PACKAGES }, (_, index) => [
    `node_modules/${nameOf(index)}`,
    { version: index % 10 ? '9.0.0' : '2.0.0', dependencies: ranges(100 + index * 3, 3) },
  ]);
  const packages = { '': { dependencies: ranges(0, 100) }, ...Object.fromEntries(installed) };
  return JSON.stringify({ lockfileVersion: 3, packages }, null, 2);
}

export function measureAdvisories(runs: number): Score {
  const folder = mkdtempSync(join(tmpdir(), 'assayer-bench-'));
  try {
    const [repo, database, report] = ['repo', 'advisories.db', 'report.json'].map((name) => join(folder, name)) as [
      string,
      string,
      string,
    ];
    mkdirSync(repo);
    writeDatabase(database);
    writeFileSync(join(repo, 'index.js'), "require('package-0').parse(process.argv[2]);\n");
    const scan = (): Sample => {
      const flags = ['--no-cache', '--format', 'json', '--output', report, '--advisories', database];
      return timeNode([packageFile('dist/assayer.js'), 'scan', ...flags], repo);
    };
    const pairs = Array.from({ length: runs }, () => {
      rmSync(join(repo, 'package-lock.json'), { force: true });
      const without = scan();
      writeFileSync(join(repo, 'package-lock.json'), lockfile());
      return [without, scan()] as const;
    });
    const [without, matched] = [0, 1].map((side) => ({
      seconds: median(pairs.map((pair) => (pair[side] as Sample).seconds)),
      peakMegabytes: median(pairs.map((pair) => (pair[side] as Sample).peakMegabytes)),
    })) as [Sample, Sample];
    const row = (name: string, { seconds, peakMegabytes }: Sample): string[] => [
      name,
      seconds.toFixed(2),
      peakMegabytes.toFixed(0),
    ];
    const found = (JSON.parse(readFileSync(report, 'utf8')) as { findings: unknown[] }).findings.length;
    const seconds = (matched.seconds - without.seconds).toFixed(2);
    const megabytes = (matched.peakMegabytes - without.peakMegabytes).toFixed(0);
    const used = median(pairs.map(([one, other]) => other.processorSeconds - one.processorSeconds));
    return {
      table: [['Scan', 'Seconds', 'MB'], row('without the lockfile', without), row('with it', matched)],
      headline: [
        `${PACKAGES} packages and ${ADVISORIES} advisories add ${seconds} s and ${megabytes} MB, for ${found} findings.`,
        `They add ${used.toFixed(2)} s of processor time.`,
      ],
      wrong: [],
    };
  } finally {
    rmSync(folder, { recursive: true });
  }
}
