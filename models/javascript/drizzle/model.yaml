library: Drizzle
language: javascript
checked: drizzle-orm 0.45.4
advice:
  sql_injection: Write the statement with the `sql` tag, which binds each substitution.
  mass_assignment: Name the columns that the caller may set.
types:
  ? drizzle-orm/node-postgres, drizzle-orm/postgres-js, drizzle-orm/neon-http, drizzle-orm/neon-serverless,
    drizzle-orm/vercel-postgres, drizzle-orm/pglite, drizzle-orm/bun-sql, drizzle-orm/mysql2,
    drizzle-orm/planetscale-serverless, drizzle-orm/better-sqlite3, drizzle-orm/bun-sqlite, drizzle-orm/libsql, drizzle-orm/d1
  : methods:
      drizzle: { returns: drizzle-orm.Database, flows: [] }
  drizzle-orm.Database:
    properties:
      query: { returns: drizzle-orm.Tables }
    methods:
      execute, run, all, get, values:
        - sink: { kind: sql_injection, at: arg0, depth: own }
        - { when: { at: arg0, matches: '^\s*(insert|update|delete|replace)\b' }, writes: true }
      select, selectDistinct, selectDistinctOn: { returns: drizzle-orm.Select, flows: [] }
      insert, update, delete: { returns: drizzle-orm.Change, writes: true, flows: [] }
      transaction: { callbacks: { at: arg0, params: [drizzle-orm.Database] }, flows: arg0() -> return }
  drizzle-orm.Select:
    methods:
      from: { returns: this, source: { kind: stored, into: "return[][]" } }
      where, limit, offset, orderBy, groupBy, having, leftJoin, innerJoin, rightJoin, fullJoin:
        { returns: this, flows: [] }
  drizzle-orm.Change:
    methods:
      set, values: { returns: this, sink: { kind: mass_assignment, at: arg0, depth: own, structured: true } }
      "*": { returns: this, flows: [] }
  drizzle-orm.Tables:
    properties:
      "*": { returns: drizzle-orm.Table }
  drizzle-orm.Table:
    methods:
      findFirst: { source: { kind: stored, into: "return[]" } }
      findMany: { source: { kind: stored, into: "return[][]" } }
