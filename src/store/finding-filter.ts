// A finding filter as SQL. Its values are skewed (nearly all findings are Static, few are Verified), which SQLite's
// planner cannot see. So we choose the index ourselves, and write the other tests in a form that no index serves.
import { type Expression, type RawBuilder, type SqlBool, sql } from 'kysely';
import { type FindingFilter, Severity } from '../contract/finding.ts';
import type { Db } from './database.ts';

export const SEVERITY_BY_RANK = Severity.options.toReversed();

/** Those that usually leave the fewest rows come first. */
const INDEXED = ['repo', 'project_id', 'cap', 'status', 'triage_state', 'origin'] as const;
type Indexed = (typeof INDEXED)[number];

/** Counting stops here: a value with more rows is common, however many there are. */
const COMMON = 2000;

/** The filtered columns whose index should be walked. */
export async function chooseIndex(db: Db, filter: FindingFilter): Promise<Indexed[]> {
  if (filter.run_id !== undefined || filter.chain_id !== undefined) return [];
  const given = INDEXED.filter((column) => filter[column] !== undefined);
  if (given.length < 2) return given;
  const countOf = (column: Indexed): RawBuilder<number> =>
    sql`(select count(*) from (select 1 from findings where ${sql.ref(column)} = ${filter[column]} limit ${COMMON}) as head)`;
  const counts: Record<string, number> = await db
    .selectNoFrom(given.map((column) => countOf(column).as(column)))
    .executeTakeFirstOrThrow();
  const rarest = given.toSorted((a, b) => (counts[a] ?? 0) - (counts[b] ?? 0)).slice(0, 1);
  return rarest[0] === 'project_id' ? ['project_id', 'status'] : rarest;
}

/** Every filter but `run_id`, on `findings as f`. `status` and `rank` say where those two are read from. */
export function matching(
  filter: FindingFilter,
  { status, rank, index = [] }: { status: Expression<unknown>; rank: Expression<unknown>; index?: Indexed[] },
): Expression<SqlBool> {
  const tests = [sql`1 = 1`];
  for (const column of INDEXED.filter((name) => filter[name] !== undefined)) {
    const value = column === 'status' ? status : sql.ref(`f.${column}`);
    tests.push(index.includes(column) ? sql`${value} = ${filter[column]}` : sql`${value} || '' = ${filter[column]}`);
  }
  if (!filter.include_quarantine) {
    // Known in advance to match nothing; the database would read every quarantined row to learn that.
    tests.push(filter.status === 'Quarantine' ? sql`1 = 0` : sql`${status} <> 'Quarantine'`);
  }
  if (filter.severity) tests.push(sql`${rank} = ${SEVERITY_BY_RANK.indexOf(filter.severity)}`);
  if (filter.chain_id !== undefined) {
    tests.push(sql`f.id in (select finding_id from chain_members where chain_id = ${filter.chain_id})`);
  }
  for (const word of filter.q?.toLowerCase().match(/\S+/g) ?? []) {
    tests.push(sql`f.search_text like ${`%${word.replace(/[!%_]/g, '!$&')}%`} escape '!'`);
  }
  return sql<SqlBool>`${sql.join(tests, sql` and `)}`;
}
