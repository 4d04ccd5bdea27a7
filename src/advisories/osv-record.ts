// Reads a record in the OSV format, and keeps what matching needs.
import cvss from 'ae-cvss-calculator';
import { z } from 'zod';
import { groupBy } from '../platform/batches.ts';
import { decodeText } from '../platform/text.ts';
import type { Advisory, AffectedCode, RangeEvent, Rating } from './advisory.ts';
import { type Ecosystem, isEcosystem, packageKey } from './ecosystems.ts';

const MAX_SUMMARY_LENGTH = 200;
export const MAX_RECORD_BYTES = 32 * 1024 * 1024;

const listOf = <Item extends z.ZodType>(item: Item): z.ZodType<z.output<Item>[]> =>
  z
    .array(item)
    .nullish()
    .transform((list) => list ?? []);

const Scores = listOf(z.object({ type: z.string(), score: z.string() }));
const Names = listOf(z.string());

const Affected = z.object({
  package: z.object({ ecosystem: z.string(), name: z.string() }).nullish(),
  severity: Scores,
  versions: Names,
  ranges: listOf(z.object({ type: z.string(), events: listOf(z.record(z.string(), z.string())) })),
  // Each database shapes this as it likes.
  ecosystem_specific: z
    .object({
      imports: listOf(
        z.object({
          path: z.string().optional(),
          symbols: Names,
          modules: Names,
          attribute: z.string().optional(),
        }),
      ),
      affected_functions: Names,
    })
    .catch({ imports: [], affected_functions: [] }),
});
type Affected = z.infer<typeof Affected>;

const OsvRecord = z.object({
  id: z.string().min(1),
  withdrawn: z.string().nullish(),
  aliases: Names,
  summary: z.string().nullish(),
  details: z.string().nullish(),
  severity: Scores,
  affected: listOf(Affected),
  database_specific: z.object({ severity: z.string() }).catch({ severity: '' }),
});
type OsvRecord = z.infer<typeof OsvRecord>;

const RATINGS = new Map<string, Rating>([
  ['LOW', 'Low'],
  ['MODERATE', 'Medium'],
  ['MEDIUM', 'Medium'],
  ['HIGH', 'High'],
  ['CRITICAL', 'Critical'],
]);

const VECTORS = new Map<string, new (vector: string) => { calculateScores(): { overall?: number } }>([
  ['CVSS_V4', cvss.Cvss4P0],
  ['CVSS_V3', cvss.Cvss3P1],
  ['CVSS_V2', cvss.Cvss2],
]);

function scoreOf({ type, score }: { type: string; score: string }): number {
  const Vector = VECTORS.get(type);
  try {
    return (Vector && new Vector(score.replace(/^CVSS:[\d.]+\//, '')).calculateScores().overall) || 0;
  } catch {
    return 0;
  }
}

function ratingOf(record: OsvRecord, affected: Affected[]): Rating | null {
  if (record.id.startsWith('MAL-')) return 'Critical';
  const stated = RATINGS.get(record.database_specific.severity.toUpperCase());
  if (stated) return stated;
  const score = Math.max(0, ...[record, ...affected].flatMap(({ severity }) => severity.map(scoreOf)));
  if (score === 0) return null;
  return score >= 9 ? 'Critical' : score >= 7 ? 'High' : score >= 4 ? 'Medium' : 'Low';
}

/** Go's database gives `path` and `symbols`, PyPA's `modules` and `attribute`, and GitHub's dotted names. */
function codeOf({ ecosystem_specific: { imports, affected_functions } }: Affected): AffectedCode[] {
  return [
    ...imports.flatMap(({ path, symbols, modules, attribute }) =>
      path === undefined
        ? modules.map((module) => ({ module, symbols: attribute ? [attribute.replace(':', '.')] : [] }))
        : { module: path, symbols },
    ),
    ...affected_functions.flatMap((name) => {
      const dot = name.lastIndexOf('.');
      return dot > 0 ? { module: name.slice(0, dot), symbols: [name.slice(dot + 1)] } : [];
    }),
  ];
}

function rangesOf({ ranges }: Affected): RangeEvent[][] {
  return ranges
    .filter(({ type }) => type !== 'GIT')
    .map(({ events }) => events.flatMap((event) => Object.entries(event) as RangeEvent[]));
}

function summaryOf({ summary, details }: OsvRecord): string {
  const text = (summary || details || '').trim().replace(/\s+/g, ' ');
  return text.length > MAX_SUMMARY_LENGTH ? `${text.slice(0, MAX_SUMMARY_LENGTH - 1)}…` : text;
}

export interface PackageAdvisory {
  ecosystem: Ecosystem;
  key: string;
  advisory: Advisory;
}

function parseRecord(bytes: Uint8Array): OsvRecord {
  let content: unknown;
  try {
    content = JSON.parse(decodeText(bytes));
  } catch {
    throw new Error('it is not valid JSON');
  }
  const { data, error } = OsvRecord.safeParse(content);
  if (data) return data;
  throw new Error(`it is not an OSV record (see ${error.issues[0]?.path.join('.') || 'its top level'})`);
}

/** One for each package that it names; none when it was withdrawn. Throws on what is no OSV record. */
export function readOsvRecord(bytes: Uint8Array): PackageAdvisory[] {
  const record = parseRecord(bytes);
  if (record.withdrawn) return [];
  const named = record.affected.flatMap((affected) => {
    const { ecosystem, name = '' } = affected.package ?? {};
    // `Maven:URL` is a repository beside the central one.
    const plain = ecosystem?.split(':')[0];
    return isEcosystem(plain) ? { ecosystem: plain, key: packageKey({ ecosystem: plain, name }), affected } : [];
  });
  return [...groupBy(named, ({ key }) => key)].map(([key, entries]) => {
    const affected = entries.map((entry) => entry.affected);
    const advisory: Advisory = {
      id: record.id,
      aliases: record.aliases,
      summary: summaryOf(record),
      rating: ratingOf(record, affected),
      ranges: affected.flatMap(rangesOf),
      versions: affected.flatMap(({ versions }) => versions),
      code: affected.flatMap(codeOf),
    };
    return { ecosystem: entries[0]?.ecosystem as Ecosystem, key, advisory };
  });
}
