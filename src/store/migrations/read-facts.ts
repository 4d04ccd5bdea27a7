import { type Migration, sql } from 'kysely';
import { statements } from './statements.ts';

interface Row {
  language: string | null;
  status: string;
  reason: string | null;
  folder: number;
  count: number;
}

/** Counts the files of each earlier scan, so that it too can say what it read. */
export const readFacts: Migration = {
  async up(db) {
    await statements('alter table run_repos add column read_json text').up(db);
    const scans = await sql<{ run_id: string; repo: string }>`
      select run_id, repo from run_repos where rules_json is not null`.execute(db);
    for (const { run_id, repo } of scans.rows) {
      const { rows } = await sql<Row>`
        select language, status, reason_code as reason, case when path like '%/' then 1 else 0 end as folder, count(*) as count
        from run_files where run_id = ${run_id} and repo = ${repo} group by 1, 2, 3, 4`.execute(db);
      const facts = JSON.stringify({
        tallies: rows.map((row) => ({ ...row, folder: row.folder === 1 })),
        unchecked: [],
      });
      await sql`update run_repos set read_json = ${facts} where run_id = ${run_id} and repo = ${repo}`.execute(db);
    }
  },
};
