// A finding filter as SQL.
import { type Expression, type RawBuilder, type SqlBool, sql } from 'kysely';
import { type FindingFilter, Severity } from '../contract/finding.ts';

export const SEVERITY_BY_RANK = Severity.options.toReversed();

const COLUMNS = ['repo', 'project_id', 'cap', 'status', 'triage_state', 'origin'] as const;

interface Reading {
  /** Where these two are read from. */
  status?: Expression<unknown>;
  rank?: Expression<unknown>;
  /** Within a run or a chain, the tests are written in a form that no index serves, so that the planner walks that. */
  within?: boolean;
}

const PLACE = /^(.+?):(\d+)(?::\d+)?$/;

const termsOf = ({ q }: FindingFilter): string[] => q?.toLowerCase().match(/\S+/g) ?? [];

/** What a finding's text must hold to match. It has no line numbers. */
export function wordsOf(filter: FindingFilter): string[] {
  return termsOf(filter).map((term) => PLACE.exec(term)?.[1] ?? term);
}

function holds(text: Expression<unknown>, part: string): RawBuilder<unknown> {
  return sql`${text} like ${`%${part.replace(/[!%_]/g, '!$&')}%`} escape '!'`;
}

/** `cwe-79` is that weakness alone, and `app.js:2` a line of the finding or its flow. */
function termTest(term: string): RawBuilder<unknown> {
  const text = sql.ref('f.search_text');
  if (/^cwe-\d+$/.test(term)) return holds(text, ` ${term} `);
  const [, path, line] = PLACE.exec(term) ?? [];
  if (path === undefined) return holds(text, term);
  // SQLite folds the case of ASCII alone.
  const ending = path.replace(/^.*[^ -~]/, '');
  const atLine = holds(sql`lower(seen.detail_json)`, `${JSON.stringify(ending).slice(1)},"line":${Number(line)},`);
  return sql`(${holds(text, term)} or (${holds(text, path)} and exists (
    select 1 from finding_details as seen where seen.finding_id = f.id and seen.hash = f.detail_hash and ${atLine})))`;
}

/** Every filter but `run_id`, on `findings as f`. */
export function matching(
  filter: FindingFilter,
  { within = false, status = sql.ref('f.status'), rank = sql.ref('f.severity_rank') }: Reading = {},
): Expression<SqlBool> {
  const tests = [sql`1 = 1`];
  for (const column of COLUMNS.filter((name) => filter[name] !== undefined)) {
    const value = column === 'status' ? status : sql.ref(`f.${column}`);
    tests.push(within ? sql`${value} || '' = ${filter[column]}` : sql`${value} = ${filter[column]}`);
  }
  if (!filter.include_quarantine) {
    // Known in advance to match nothing; the database would read every quarantined row to learn that.
    tests.push(filter.status === 'Quarantine' ? sql`1 = 0` : sql`${status} <> 'Quarantine'`);
  }
  if (filter.severity) tests.push(sql`${rank} = ${SEVERITY_BY_RANK.indexOf(filter.severity)}`);
  if (filter.chain_id !== undefined) {
    tests.push(sql`f.id in (select finding_id from chain_members where chain_id = ${filter.chain_id})`);
  }
  tests.push(...termsOf(filter).map(termTest));
  return sql<SqlBool>`${sql.join(tests, sql` and `)}`;
}
