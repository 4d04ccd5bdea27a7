// What retention may remove. It never removes a finding, nor a run that a standing finding or any proof rests on.
import { type SqlBool, sql } from 'kysely';
import { AI_EXPLORATION } from '../contract/candidate.ts';
import { groupBy } from '../platform/batches.ts';
import { IN_QUARANTINE } from './candidates.ts';
import type { Db } from './database.ts';
import type { KeptFile } from './inventory.ts';
import { deleteVersionsOf } from './inventory-versions.ts';
import { readAll, readPage } from './paging.ts';
import { holderOf, stopLending } from './sightings.ts';

// Each of these is a condition on `runs`.

/** It holds a finding's newest proof, or its newest attempt, which for a fixed one is the evidence of the fix. */
const HOLDS_PROOF = sql<SqlBool>`(
  exists (select 1 from vulnerabilities as v where v.run_id = runs.id and v.latest = 1)
  or exists (
    select 1 from verification_attempts as a join findings as f on f.id = a.finding_id
    where a.run_id = runs.id and f.verified = 1 and not exists (
      select 1 from verification_attempts as later where later.finding_id = a.finding_id and later.started_at > a.started_at
    )
  )
)`;

/** It is the last to have seen a finding that is proved, or that its repo's own branch still has. */
const HOLDS_FINDING = sql<SqlBool>`exists (
  select 1 from run_findings as rf join findings as f on f.id = rf.finding_id
  where rf.run_id = ${holderOf(sql.ref('runs.id'))} and runs.id in (f.run_id, f.detail_run_id) and (f.verified = 1 or (f.tracked = 1 and (f.gone = 0 or f.status <> 'Closed')))
)`;

const HOLDS_CHAIN = sql<SqlBool>`exists (
  select 1 from chains as c join chain_members as m on m.chain_id = c.id join findings as f on f.id = m.finding_id
  where c.run_id = runs.id and f.chain_id = c.id
)`;

/** A candidate that a person dismissed, or that waits for one in quarantine. */
const HOLDS_CANDIDATE = sql<SqlBool>`exists (
  select 1 from candidates as c
  where c.run_id = runs.id and (c.status = 'Dismissed' or (c.source || '' = ${AI_EXPLORATION} and c.status in (${sql.join(IN_QUARANTINE)})))
)`;

const IS_LAST_SCAN = sql<SqlBool>`exists (select 1 from repos where repos.last_scan_run_id = runs.id)`;

function unneededRun(db: Db, id: string) {
  const needed = sql.join([IS_LAST_SCAN, HOLDS_FINDING, HOLDS_PROOF, HOLDS_CHAIN, HOLDS_CANDIDATE], sql` or `);
  return db
    .selectFrom('runs')
    .select('id')
    .where('id', '=', id)
    .where('status', '<>', 'Running')
    .where(sql<SqlBool>`not (${needed})`);
}

export async function isRunNeeded(db: Db, id: string): Promise<boolean> {
  return (await unneededRun(db, id).executeTakeFirst()) === undefined;
}

export async function holdsProof(db: Db, id: string): Promise<boolean> {
  return (await db.selectFrom('runs').select('id').where('id', '=', id).where(HOLDS_PROOF).execute()).length > 0;
}

/** Newest first. `finished_at` is null while a run goes on. */
export function selectRunEnds(db: Db, projectId: string): Promise<{ id: string; finished_at: number | null }[]> {
  return db
    .selectFrom('runs')
    .select(['id', 'finished_at'])
    .where('project_id', '=', projectId)
    .orderBy('started_at', 'desc')
    .orderBy('id', 'desc')
    .execute();
}

/** With the files, routes and views of findings that this run alone had. Call it in a transaction. */
export async function deleteRunRows(db: Db, id: string): Promise<void> {
  await stopLending(db, id);
  await deleteVersionsOf(db, id);
  await sql`
    delete from finding_details where (finding_id, hash) in (
      select rf.finding_id, rf.detail_hash from run_findings as rf join findings as f on f.id = rf.finding_id
      where rf.run_id = ${id} and rf.detail_hash <> f.detail_hash and not exists (
        select 1 from run_findings as other
        where other.finding_id = rf.finding_id and other.detail_hash = rf.detail_hash and other.run_id <> rf.run_id
      )
    )`.execute(db);
  await db.deleteFrom('runs').where('id', '=', id).execute();
}

/** The hashes of the repo's files in runs that ended at or after `since`, or that a finding or a proof rests on. */
export async function selectWantedSources(db: Db, repo: string, since: number): Promise<Set<string>> {
  const scans = await db
    .selectFrom('run_repos')
    .innerJoin('runs', 'runs.id', 'run_repos.run_id')
    .select(['project_id', 'scan_number'])
    .where('repo', '=', repo)
    .where(({ or, eb }) => or([eb('finished_at', '>=', since), HOLDS_FINDING, HOLDS_PROOF]))
    .execute();
  const wanted = new Set<string>();
  for (const [project_id, own] of groupBy(scans, (scan) => scan.project_id)) {
    const numbers = own.flatMap(({ scan_number }) => scan_number ?? []);
    const query = db
      .selectFrom('inventory')
      .selectAll()
      .where(({ and, or, eb }) =>
        and([and({ project_id, repo }), or([eb('kind', '=', 'file'), eb('name', '=', 'manifests')])]),
      );
    for (const row of await readAll((page) =>
      readPage(query, page, { kind: 'string', name: 'string', until: 'number' }),
    )) {
      if (!numbers.some((number) => row.since <= number && number < row.until)) continue;
      const files: Partial<KeptFile>[] = [JSON.parse(row.value_json)].flat();
      for (const { sha256 } of files) if (sha256) wanted.add(sha256);
    }
  }
  return wanted;
}
