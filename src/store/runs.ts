import { sql } from 'kysely';
import type { Page } from '../contract/common.ts';
import { readingOf } from '../contract/reading.ts';
import type { Run, RunQuery, RunRepo } from '../contract/run.ts';
import { batches, groupBy } from '../platform/batches.ts';
import { atomically, type Db } from './database.ts';
import { readPage } from './paging.ts';
import { flag, type RunRepoRow, type Tables } from './tables.ts';

async function withRepos(db: Db, rows: Tables['runs'][]): Promise<Run[]> {
  const runs: Run[] = [];
  for (const batch of batches(rows)) {
    const ids = batch.map((run) => run.id);
    const repos = await db
      .selectFrom('run_repos')
      .innerJoin('runs', 'runs.id', 'run_id')
      .leftJoin('repos', (join) =>
        join.onRef('repos.name', '=', 'repo').onRef('repos.project_id', '=', 'runs.project_id'),
      )
      .select(['run_id', 'repo', 'ref', 'commit', 'own_branch', 'outcome', 'message', 'n_diags', 'elapsed_ms'])
      .select(['read_json', 'repos.created_at as added_at'])
      .where('run_id', 'in', ids)
      .orderBy('position')
      .execute();
    const byRun = groupBy(repos, (row) => row.run_id);
    for (const run of batch) {
      const own = (byRun.get(run.id) ?? []).map(({ run_id, read_json, added_at, ...repo }) => ({
        ...repo,
        own_branch: repo.own_branch === 1,
        reading: read_json === null ? null : readingOf(JSON.parse(read_json)),
        // One that was added after the run is only a namesake.
        removed: added_at === null || added_at > (run.finished_at ?? Infinity),
      }));
      runs.push({ ...run, repos: own });
    }
  }
  return runs;
}

/** Newest first. */
export async function selectRuns(db: Db, filter: RunQuery): Promise<Page<Run>> {
  let query = db.selectFrom('runs').selectAll();
  if (filter.status !== 'All') query = query.where('status', '=', filter.status);
  if (filter.project_id !== undefined) query = query.where('project_id', '=', filter.project_id);
  const page = await readPage(query, filter, { started_at: 'number', id: 'string' }, 'desc');
  return { ...page, items: await withRepos(db, page.items) };
}

export async function selectRun(db: Db, id: string): Promise<Run | undefined> {
  const rows = await db.selectFrom('runs').selectAll().where('id', '=', id).execute();
  return (await withRepos(db, rows))[0];
}

/** The runs that ended last, whenever they started. */
export async function selectLastEnded(db: Db, limit: number): Promise<Run[]> {
  const ended = db.selectFrom('runs').selectAll().where('finished_at', 'is not', null);
  return withRepos(db, await ended.orderBy('finished_at', 'desc').limit(limit).execute());
}

export async function selectRunIds(db: Db, projectId: string): Promise<string[]> {
  const rows = await db.selectFrom('runs').select('id').where('project_id', '=', projectId).execute();
  return rows.map((row) => row.id);
}

function runsBefore(db: Db, run: Run) {
  return db
    .selectFrom('runs')
    .select('id')
    .where(sql<boolean>`(started_at, id) < (${run.started_at}, ${run.id})`)
    .orderBy('started_at', 'desc')
    .orderBy('id', 'desc')
    .limit(1);
}

/** The run before this one on the whole install. */
export async function selectPriorRunId(db: Db, run: Run): Promise<string | null> {
  return (await runsBefore(db, run).executeTakeFirst())?.id ?? null;
}

/** The project's last earlier run that scanned the own branch of one of this run's repos. */
export async function selectBaselineRunId(db: Db, run: Run): Promise<string | null> {
  const baseline = await runsBefore(db, run)
    .where('project_id', '=', run.project_id)
    .where(({ exists, selectFrom }) =>
      exists(
        selectFrom('run_repos')
          .select('repo')
          .whereRef('run_id', '=', 'runs.id')
          .where('repo', 'in', db.selectFrom('run_repos').select('repo').where('run_id', '=', run.id))
          .where('own_branch', '=', 1)
          .where('scan_number', 'is not', null),
      ),
    )
    .executeTakeFirst();
  return baseline?.id ?? null;
}

/** The last run that scanned this repo's own branch. */
export async function selectLastScanId(db: Db, repo: string): Promise<string | undefined> {
  const last = await db
    .selectFrom('run_repos')
    .innerJoin('runs', 'runs.id', 'run_repos.run_id')
    .select('runs.id')
    .where('repo', '=', repo)
    .where('own_branch', '=', 1)
    .where('scan_number', 'is not', null)
    .orderBy('runs.started_at', 'desc')
    .orderBy('runs.id', 'desc')
    .limit(1)
    .executeTakeFirst();
  return last?.id;
}

export function insertRun(outer: Db, { repos, ...run }: Run): Promise<void> {
  return atomically(outer, async (db) => {
    await db.insertInto('runs').values(run).execute();
    await replaceRunRepos(db, run.id, repos);
  });
}

export function replaceRunRepos(outer: Db, runId: string, repos: RunRepo[]): Promise<void> {
  const rows = repos.map(({ reading, removed, ...repo }, position) => ({
    ...repo,
    run_id: runId,
    position,
    own_branch: flag(repo.own_branch),
  }));
  return atomically(outer, async (db) => {
    await db.deleteFrom('run_repos').where('run_id', '=', runId).execute();
    for (const batch of batches(rows)) await db.insertInto('run_repos').values(batch).execute();
  });
}

export async function updateRun(db: Db, id: string, fields: Partial<Tables['runs']>): Promise<void> {
  await db.updateTable('runs').set(fields).where('id', '=', id).execute();
}

export async function updateRunRepo(db: Db, runId: string, repo: string, fields: Partial<RunRepoRow>): Promise<void> {
  await db.updateTable('run_repos').set(fields).where('run_id', '=', runId).where('repo', '=', repo).execute();
}
