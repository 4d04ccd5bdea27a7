// Which findings each run saw. A run that saw exactly what an earlier one did has no rows, and borrows that run's.
import { type RawBuilder, sql } from 'kysely';
import { batches } from '../platform/batches.ts';
import { atomically, type Db } from './database.ts';
import type { RunFindingRow } from './tables.ts';

const SEEN = ['finding_id', 'detail_hash', 'severity_rank', 'seq', 'suppressed', 'own_branch'] as const;
/** Scans of other branches, or of some of the repos, may lie between two that are alike. */
const RUNS_TRIED = 5;

/** The `run_id` under which this run's sightings are stored. */
export const holderOf = (runId: string | RawBuilder<unknown>): RawBuilder<string> =>
  sql`coalesce((select holder_id from borrowed_sightings as b where b.run_id = ${runId}), ${runId})`;

const rowsOf = (db: Db, holderId: string) => db.selectFrom('run_findings').select(SEEN).where('run_id', '=', holderId);

async function copyRows(db: Db, holderId: string, borrowerId: string): Promise<void> {
  await db
    .insertInto('run_findings')
    .columns([...SEEN, 'run_id'])
    .expression(rowsOf(db, holderId).select(sql`cast(${borrowerId} as text)`.as('run_id')))
    .execute();
  await db.deleteFrom('borrowed_sightings').where('run_id', '=', borrowerId).execute();
}

/** Gives the runs that borrow from this one another holder, so that its rows can change or go. */
export async function stopLending(db: Db, runId: string): Promise<void> {
  const heir = await db
    .selectFrom('borrowed_sightings')
    .select('run_id')
    .where('holder_id', '=', runId)
    .orderBy('run_id', 'desc')
    .limit(1)
    .executeTakeFirst();
  if (!heir) return;
  await copyRows(db, runId, heir.run_id);
  await db.updateTable('borrowed_sightings').set({ holder_id: heir.run_id }).where('holder_id', '=', runId).execute();
}

/** Call it in a transaction. */
export async function saveSightings(db: Db, runId: string, rows: Omit<RunFindingRow, 'run_id'>[]): Promise<void> {
  if (rows.length === 0) return;
  const loan = await db.selectFrom('borrowed_sightings').selectAll().where('run_id', '=', runId).executeTakeFirst();
  await (loan ? copyRows(db, loan.holder_id, runId) : stopLending(db, runId));
  const latest = {
    detail_hash: sql.ref<string>('excluded.detail_hash'),
    severity_rank: sql.ref<number>('excluded.severity_rank'),
  };
  for (const batch of batches(rows)) {
    await db
      .insertInto('run_findings')
      .values(batch.map((row) => ({ ...row, run_id: runId })))
      .onConflict((conflict) => conflict.columns(['finding_id', 'run_id']).doUpdateSet(latest))
      .execute();
  }
}

async function sawMore(db: Db, one: string, other: string): Promise<boolean> {
  return (await rowsOf(db, one).except(rowsOf(db, other)).limit(1).execute()).length > 0;
}

/** Drops the run's own rows, if a recent run has the same. */
export function borrowSightings(outer: Db, runId: string): Promise<void> {
  return atomically(outer, async (db) => {
    const sample = db.selectFrom('run_findings').select('finding_id').where('run_id', '=', runId).limit(1);
    const others = await db
      .selectFrom('run_findings')
      .select('run_id')
      .where('finding_id', '=', sample)
      .where('run_id', '<>', runId)
      .orderBy('run_id', 'desc')
      .limit(RUNS_TRIED)
      .execute();
    for (const { run_id: holder_id } of others) {
      if ((await sawMore(db, runId, holder_id)) || (await sawMore(db, holder_id, runId))) continue;
      await db.deleteFrom('run_findings').where('run_id', '=', runId).execute();
      await db.insertInto('borrowed_sightings').values({ run_id: runId, holder_id }).execute();
      return;
    }
  });
}
