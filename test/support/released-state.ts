// A state directory as a released commit wrote it, kept as text under test/fixtures/released/COMMIT:
// database.sql is its database, files.jsonl its other files, and answers.jsonl what that commit's API said of it.
// repos.jsonl is the code that it scanned, and baseline.* its reports on the last of those repos.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { Kysely, Migrator } from 'kysely';
import Database from 'libsql';
import { packageFile } from '../../src/platform/package-files.ts';
import { copyStore } from '../../src/store/copy.ts';
import { migrations } from '../../src/store/migrations/index.ts';
import { postgresDialect } from '../../src/store/postgres/dialect.ts';
import { sqliteDialect } from '../../src/store/sqlite/dialect.ts';
import { makeFolder } from './folders.ts';

export const releasedFile = (commit: string, name: string) => packageFile(`test/fixtures/released/${commit}/${name}`);

export const releasedPairs = (commit: string, name: string) =>
  readFileSync(releasedFile(commit, name), 'utf8')
    .split('\n')
    .filter(Boolean)
    .map((line) => JSON.parse(line));

export function releasedState(commit: string) {
  const pairs = (name: string) => releasedPairs(commit, name);
  // A tar file is text but for its runs of NUL.
  const files: Record<string, string> = Object.fromEntries(
    pairs('files.jsonl').map(([path, text]) => [path, text.replace(/<NUL\*(\d+)>/g, (_, n) => '\0'.repeat(Number(n)))]),
  );
  const stateDir = makeFolder({ ...files, auth_token: 'a'.repeat(64) });
  const db = new Database(join(stateDir, 'assayer.db'));
  db.exec(`begin; ${readFileSync(releasedFile(commit, 'database.sql'), 'utf8')} commit;`);
  const tables = db.prepare(
    "select name from pragma_table_list where type = 'table' and name not like 'kysely%' and name not like 'sqlite%'",
  );
  const rows: Record<string, object[]> = Object.fromEntries(
    tables.all().map(({ name }) => [name, db.prepare(`select * from ${name}`).all()]),
  );
  db.close();
  return { stateDir, files, rows, answers: pairs('answers.jsonl') as [string, object | string][] };
}

/** Gives PostgreSQL the release's tables and rows, so that today's migrations then run there. */
export async function putOnPostgres(stateDir: string, url: string, lastMigration: string) {
  const from = new Kysely({ dialect: sqliteDialect(join(stateDir, 'assayer.db')) });
  const db = new Kysely({ dialect: postgresDialect(url) });
  const { error } = await new Migrator({ db, provider: { getMigrations: async () => migrations } }).migrateTo(
    lastMigration,
  );
  if (error) throw error;
  await copyStore(from, db);
  await Promise.all([from.destroy(), db.destroy()]);
}
