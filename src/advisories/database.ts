// The advisory database: one SQLite file that is written whole, put in place by a rename and never changed.
import { existsSync } from 'node:fs';
import Database from 'libsql';
import { messageOf } from '../platform/errors.ts';
import { type Advisory, type AdvisoryFacts, type Lookup, UnreadableDatabase } from './advisory.ts';

const FORMAT = 1;

/** The file must exist: opening would make it. */
export function lookUpInDatabase(path: string, keys: Iterable<string>): Lookup {
  let db: Database.Database | undefined;
  try {
    db = new Database(path);
    const [stored] = db.prepare('select json from facts where format = ?').all(FORMAT) as { json: string }[];
    if (!stored) throw new Error('another release wrote it');
    const select = db.prepare('select key, json from advisories where key in (select value from json_each(?))');
    const advisories = new Map<string, Advisory[]>();
    for (const { key, json } of select.all(JSON.stringify([...keys])) as { key: string; json: string }[]) {
      if (!advisories.get(key)?.push(JSON.parse(json))) advisories.set(key, [JSON.parse(json)]);
    }
    return { ...(JSON.parse(stored.json) as AdvisoryFacts), advisories };
  } catch (error) {
    throw new UnreadableDatabase(messageOf(error));
  } finally {
    db?.close();
  }
}

/** Null when there is no database, or it cannot be read. */
export function factsOf(path: string): AdvisoryFacts | null {
  try {
    if (!existsSync(path)) return null;
    const { updated_at, records } = lookUpInDatabase(path, []);
    return { updated_at, records };
  } catch {
    return null;
  }
}

export class DatabaseWriter {
  private readonly db: Database.Database;
  private readonly insert: Database.Statement<string[]>;

  constructor(path: string) {
    this.db = new Database(path);
    this.db.exec(`
      pragma journal_mode = off;
      begin;
      create table facts (format integer, json text);
      create table advisories (key text, json text);
    `);
    this.insert = this.db.prepare('insert into advisories values (?, ?)');
  }

  add(key: string, advisory: Advisory): void {
    this.insert.run(key, JSON.stringify(advisory));
  }

  finish(facts: AdvisoryFacts): void {
    this.db.prepare('insert into facts values (?, ?)').run(FORMAT, JSON.stringify(facts));
    this.db.exec('create index advisories_by_key on advisories (key); commit');
  }

  close(): void {
    this.db.close();
  }
}
