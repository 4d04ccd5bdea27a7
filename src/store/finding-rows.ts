// Reads and writes of whole finding rows, for the code that decides a finding's life. Call these in a transaction.
import { sql } from 'kysely';
import type { FindingDetail } from '../contract/finding.ts';
import { batches } from '../platform/batches.ts';
import { type Db, WRITE_BATCH } from './database.ts';
import { readAll, readPage } from './paging.ts';
import type { FindingRow, RunChangeRow, Tables } from './tables.ts';

/** Reserves `count` ascending numbers and returns the first. */
export async function reserveSequence(db: Db, count: number): Promise<number> {
  const { value } = await db
    .insertInto('counters')
    .values({ name: 'sequence', value: count })
    .onConflict((conflict) => conflict.column('name').doUpdateSet({ value: sql`counters.value + ${count}` }))
    .returning('value')
    .executeTakeFirstOrThrow();
  return value - count + 1;
}

export async function hasFindings(db: Db, repo: string): Promise<boolean> {
  return (await db.selectFrom('findings').select('id').where('repo', '=', repo).limit(1).execute()).length > 0;
}

export async function selectFindingRows(db: Db, ids: string[]): Promise<FindingRow[]> {
  const rows: FindingRow[] = [];
  for (const batch of batches(ids)) {
    rows.push(...(await db.selectFrom('findings').selectAll().where('id', 'in', batch).execute()));
  }
  return rows;
}

export async function selectStaticRows(db: Db, repo: string): Promise<FindingRow[]> {
  const query = db.selectFrom('findings').selectAll().where('repo', '=', repo);
  const rows = await readAll((page) => readPage(query, page, { severity_rank: 'number', seq: 'number' }));
  return rows.filter((row) => row.origin === 'Static');
}

export function selectRowsOfCap(
  db: Db,
  owner: { repo: string } | { project_id: string },
  cap: string,
): Promise<FindingRow[]> {
  return db
    .selectFrom('findings')
    .selectAll()
    .where((where) => where.and({ ...owner, cap }))
    .orderBy('seq')
    .execute();
}

export async function selectCurrentDetails(db: Db, ids: string[]): Promise<Map<string, FindingDetail>> {
  const details = new Map<string, FindingDetail>();
  for (const batch of batches(ids)) {
    const rows = await db
      .selectFrom('findings as f')
      .innerJoin('finding_details as d', (join) =>
        join.onRef('d.finding_id', '=', 'f.id').onRef('d.hash', '=', 'f.detail_hash'),
      )
      .select(['f.id', 'd.detail_json'])
      .where('f.id', 'in', batch)
      .execute();
    for (const row of rows) details.set(row.id, JSON.parse(row.detail_json));
  }
  return details;
}

/** Inserts or overwrites. A finding that is stored already keeps its place in the lists and its chain. */
export async function saveFindingRows(db: Db, rows: FindingRow[]): Promise<void> {
  const fixed = ['id', 'seq', 'project_id', 'repo', 'origin', 'chain_id'];
  const changing = Object.keys(rows[0] ?? {}).filter((column) => !fixed.includes(column));
  const overwrite = Object.fromEntries(changing.map((column) => [column, sql.ref(`excluded.${column}`)]));
  // The search index writes a new segment each time that a row comes out of order.
  const inOrder = rows.toSorted((a, b) => a.severity_rank - b.severity_rank || a.seq - b.seq);
  for (const batch of batches(inOrder, WRITE_BATCH)) {
    await db
      .insertInto('findings')
      .values(batch)
      .onConflict((conflict) => conflict.column('id').doUpdateSet(overwrite))
      .execute();
  }
}

export async function insertDetails(db: Db, rows: Tables['finding_details'][]): Promise<void> {
  for (const batch of batches(rows, WRITE_BATCH)) {
    await db
      .insertInto('finding_details')
      .values(batch)
      .onConflict((conflict) => conflict.doNothing())
      .execute();
  }
}

export async function insertHistory(db: Db, entries: Omit<Tables['finding_history'], 'seq'>[]): Promise<void> {
  for (const batch of batches(entries)) {
    const first = await reserveSequence(db, batch.length);
    const rows = batch.map((entry, index) => ({ ...entry, seq: first + index }));
    await db.insertInto('finding_history').values(rows).execute();
  }
}

export async function insertChanges(db: Db, rows: RunChangeRow[]): Promise<void> {
  for (const batch of batches(rows)) {
    await db
      .insertInto('run_changes')
      .values(batch)
      .onConflict((conflict) => conflict.doNothing())
      .execute();
  }
}
