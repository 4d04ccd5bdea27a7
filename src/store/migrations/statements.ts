import { type Migration, sql } from 'kysely';

/** A migration made of SQL statements that end in semicolons. */
export function statements(script: string): Migration {
  return {
    async up(db) {
      for (const statement of script.split(';')) {
        if (statement.trim()) await sql.raw(statement).execute(db);
      }
    },
  };
}
