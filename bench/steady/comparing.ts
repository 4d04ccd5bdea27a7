// Times the comparison of two made-up scans, for edits that end at each depth of its pairing.
import { type Comparison, compareScans } from '../../src/comparison/compare.ts';
import type { Earlier } from '../../src/comparison/finding.ts';
import type { FileReport } from '../../src/engine/report/result.ts';
import { sha256 } from '../../src/platform/hash.ts';
import type { Score } from '../score.ts';
import { median } from '../timing.ts';

const RUNS = 3;
const LIMIT_SECONDS = 2;
/** Of four times the findings. Time that grew with their square would give 16. */
const LIMIT_GROWTH = 8;
const PER_FILE = 10;

interface Traits {
  folder: string;
  symbol: string;
  code: string;
  route: string;
  source: string;
}

type Outcome = keyof Comparison<Earlier, Earlier>;

interface Edit {
  before?: Partial<Traits> & { isOneFile?: boolean };
  after(n: number): Partial<Traits>;
  /** The list that must come out the longest. */
  outcome: Outcome;
}

const MIXED: Partial<Traits>[] = [{ folder: 'lib' }, { symbol: 'renamed' }, { source: 'body x' }, { code: 'other' }];

const EDITS: Record<string, Edit> = {
  'nothing changed': { after: () => ({}), outcome: 'same' },
  'a fifth edited': { after: (n) => MIXED[n % 20] ?? {}, outcome: 'same' },
  'every file moved': { after: () => ({ folder: 'lib' }), outcome: 'same' },
  'every route renamed': { after: (n) => ({ route: `GET /v2/${n}` }), outcome: 'same' },
  'every source changed': { after: () => ({ source: 'body x' }), outcome: 'changed' },
  'every sink replaced': { after: () => ({ code: 'other' }), outcome: 'added' },
  'all alike, in one function': {
    before: { isOneFile: true, symbol: 'all', route: 'GET /' },
    after: () => ({}),
    outcome: 'same',
  },
};

const digest = (...parts: unknown[]): string => sha256(parts.join()).slice(0, 12);

function madeUp(n: number, traits: Edit['before'] = {}): Earlier {
  const {
    folder = 'src',
    symbol = `find${n}`,
    code = 'query',
    route = `GET /items/${n}`,
    source = 'query id',
  } = traits;
  const place = traits.isOneFile ? 0 : n;
  const path = `${folder}/module${Math.floor(place / PER_FILE)}.js`;
  const ways = [{ route, handler: digest('handler', place), guards: 0, source, text: digest('text', place % 100) }];
  return {
    ...{ id: `find-${digest(path, symbol, code, n)}`, rename_key: digest(symbol, code, n), path },
    ...{ cap: 'sql_injection', severity: 'High', decision: n % 7 === 0 ? 'FalsePositive' : '' },
    basis: { sink: digest(code), symbol, body: digest(code, place), context: digest(place), ways, files: [path] },
  };
}

function filesOf(findings: Earlier[], version: string): FileReport[] {
  const row = { language: 'javascript', status: 'analysed', reason: null, sha256: version, lines: 100 } as const;
  return [...new Set(findings.map(({ path }) => path))].map((path) => ({ path, ...row }));
}

function secondsFor({ before, after, outcome }: Edit, count: number): number {
  const earlier = Array.from({ length: count }, (_, n) => madeUp(n, before));
  const scanned = filesOf(earlier, 'before');
  for (const finding of earlier) finding.scanned = scanned;
  const findings = earlier.map((_, n) => madeUp(n, { ...before, ...after(n) }));
  const result = { findings, files: filesOf(findings, 'after') };
  const samples = Array.from({ length: RUNS }, () => {
    const start = process.cpuUsage();
    const { length } = compareScans(earlier, result)[outcome];
    if (length <= count / 2) throw new Error(`Only ${length} of ${count} came out as ${outcome}.`);
    const { user, system } = process.cpuUsage(start);
    return (user + system) / 1e6;
  });
  return median(samples);
}

export function measureComparing(count: number): Score {
  const rows = Object.entries(EDITS).map(([name, edit]) => {
    const [few, all] = [secondsFor(edit, count / 4), secondsFor(edit, count)];
    return { name, few, all };
  });
  return {
    table: [
      ['Edit', `${count / 4} findings, s`, `${count}, s`, 'Ratio'],
      ...rows.map(({ name, few, all }) => [name, few.toFixed(2), all.toFixed(2), (all / few).toFixed(1)]),
    ],
    headline: [`Each is processor time, the collector's threads included, and the median of ${RUNS} runs.`],
    wrong: rows.flatMap(({ name, few, all }) =>
      all > LIMIT_SECONDS || all / few > LIMIT_GROWTH ? `Too slow: ${name}` : [],
    ),
  };
}
