import { type RawBuilder, sql } from 'kysely';
import type { Reading } from '../contract/coverage.ts';
import type { RepoOverview } from '../contract/overview.ts';
import { readingOf } from '../contract/reading.ts';
import type { Db } from './database.ts';
import type { FindingRow } from './tables.ts';

export const DAY_MS = 86_400_000;

export type StandingTally = Pick<FindingRow, 'repo' | 'status' | 'severity_rank'> & { count: number };

function ofProject(projectId: string | undefined): RawBuilder<boolean> {
  return projectId === undefined ? sql`1 = 1` : sql`f.project_id = ${projectId}`;
}

/** Findings of their repo's own branch that are not closed. */
export function tallyStanding(db: Db, projectId: string | undefined): Promise<StandingTally[]> {
  const groups = ['f.repo', 'f.status', 'f.severity_rank'] as const;
  return db
    .selectFrom('findings as f')
    .select([...groups, sql<number>`count(*)`.as('count')])
    .where(ofProject(projectId))
    .where('f.tracked', '=', 1)
    .where('f.status', '<>', 'Closed')
    .groupBy([...groups])
    .execute();
}

/** For each repo, the findings that are closed by a decision although the code still has them. */
export async function countSetAside(db: Db, projectId: string | undefined): Promise<Map<string, number>> {
  const rows = await db
    .selectFrom('findings as f')
    .select(['f.repo', sql<number>`count(*)`.as('count')])
    .where(ofProject(projectId))
    .where('f.status', '=', 'Closed')
    .where('f.tracked', '=', 1)
    .where('f.gone', '=', 0)
    .where('f.triage_state', '<>', 'Fixed')
    .groupBy('f.repo')
    .execute();
  return new Map(rows.map(({ repo, count }) => [repo, count]));
}

/** By how much the number of open findings changed on each day from `since`, which starts day 0. */
export async function tallyDailyChanges(
  db: Db,
  projectId: string | undefined,
  since: number,
): Promise<{ day: number; severity_rank: number; change: number }[]> {
  const isOpen = sql`case when h.status in ('Open', 'Verified') then 1 else 0 end`;
  // What another branch saw before `first_seen` was never open in the project.
  const { rows } = await sql<{ day: number; severity_rank: number; change: number }>`
    select cast(created_at - ${since} as bigint) / ${sql.lit(DAY_MS)} as day, severity_rank, sum(change) as change
    from (
      select h.created_at, f.severity_rank,
        ${isOpen} - lag(${isOpen}, 1, 0) over (partition by h.finding_id order by h.seq) as change
      from finding_history as h join findings as f on f.id = h.finding_id
      where ${ofProject(projectId)} and f.tracked = 1 and h.created_at >= f.first_seen
    ) as changes
    where created_at >= ${since}
    group by 1, 2`.execute(db);
  return rows;
}

/** The runs of each repo, numbered from its newest. */
function runsByRepo(db: Db) {
  return (
    db
      .selectFrom('run_repos as rr')
      .innerJoin('runs as r', 'r.id', 'rr.run_id')
      .innerJoin('repos', (join) =>
        join.onRef('repos.name', '=', 'rr.repo').onRef('repos.project_id', '=', 'r.project_id'),
      )
      // A repo that was deleted and added again does not inherit its namesake's runs.
      .whereRef('r.started_at', '>=', 'repos.created_at')
      .where('r.kind', '<>', 'Import')
      .select('rr.repo')
      .select(sql<number>`row_number() over (partition by rr.repo order by r.started_at desc, r.id desc)`.as('place'))
  );
}

export async function selectLastRuns(db: Db): Promise<Map<string, RepoOverview['last_run']>> {
  const runs = runsByRepo(db).select([
    'r.id',
    'r.kind',
    'r.purpose',
    'r.status',
    'r.started_at',
    'rr.outcome',
    'rr.message',
  ]);
  const rows = await db.selectFrom(runs.as('ranked')).selectAll().where('place', '=', 1).execute();
  return new Map(rows.map(({ repo, place, ...run }) => [repo, run]));
}

/** What the newest scan of each repo's own branch read. */
export async function selectLastReadings(db: Db): Promise<Map<string, Reading>> {
  const scans = runsByRepo(db)
    .select('rr.read_json')
    .where('rr.own_branch', '=', 1)
    .where('rr.read_json', 'is not', null);
  const rows = await db.selectFrom(scans.as('ranked')).selectAll().where('place', '=', 1).execute();
  return new Map(rows.map(({ repo, read_json }) => [repo, readingOf(JSON.parse(read_json as string))]));
}
