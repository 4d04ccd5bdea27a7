library: the SQL driver
language: javascript
checked: [mysql2 3.27.0, "@vercel/postgres 0.10.0"]
advice:
  sql_injection: Write a placeholder (`?`, or `$1` for pg) in the statement and pass the values as the second argument.
types:
  sql.Escaping:
    methods:
      # These add the quotes themselves.
      escape, escapeId, escapeLiteral, escapeIdentifier: { tags: sql_quoted }
      format: { flows: arg0 -> return }
      raw: { sink: { kind: sql_injection, at: arg0 } }
  sql.Client:
    extends: sql.Escaping
    methods:
      query, execute, queryStream, batch, executeMany, prepare:
        - sink: { kind: sql_injection, at: arg0|arg0.sql|arg0.text, depth: own }
        - source: { kind: stored, into: "return[][]|last(1)[][]" }
        - {
            when: &changes { at: arg0|arg0.sql|arg0.text, matches: '^\s*(insert|update|delete|replace)\b' },
            writes: true,
          }
      # MySQL's drivers write an object out as a list of columns and values.
      query:
        sink: { kind: mass_assignment, at: "arg1|arg1[0]", depth: own, structured: true }
        when: { at: arg0|arg0.sql, matches: '^[^?]*\bset\s+\?' }
      promise, request, input, transaction: { returns: this, flows: [] }
      connect, getConnection: { returns: this, callbacks: { at: last, params: [_, sql.Client] }, flows: [] }
  mysql, mysql2, mysql2/promise, promise-mysql, mariadb, oracledb:
    extends: sql.Escaping
    methods:
      createConnection, createPool, createPoolCluster, getConnection: { returns: sql.Client, flows: [] }
  mysql, mysql2, mysql2/promise, promise-mysql, mariadb:
    methods:
      createConnection, createPool, createPoolCluster: { marks: mysql }
  sqlstring:
    extends: sql.Escaping
  pg:
    extends: sql.Escaping
    methods:
      connect: { callbacks: { at: last, params: [_, sql.Client] }, flows: [] }
  ? pg.Client, pg.Pool, pg.PoolClient, pg.ClientBase, pg-pool, mysql.Connection, mysql.Pool, mysql.PoolConnection,
    mysql2.Connection, mysql2.Pool, mysql2/promise.Connection, mysql2/promise.Pool, mysql2/promise.PoolConnection,
    mssql, mssql.ConnectionPool, mssql.Request, mssql.Transaction, @neondatabase/serverless.Pool,
    cassandra-driver.Client, @vercel/postgres.db
  : extends: sql.Client
  pg-format:
    call:
      - { unless: { at: arg0, matches: "%s" }, flows: arg0 -> return }
      - { when: { at: arg0, matches: "%s" }, flows: args ~> return }
    methods:
      ident, literal: { tags: sql_quoted }
  pg-promise:
    call: { returns: pg-promise.Main, flows: [] }
  pg-promise.Main:
    call: { returns: pg-promise.IDatabase, flows: [] }
  pg-promise.IDatabase, pg-promise.ITask:
    methods:
      query, none, one, oneOrNone, many, manyOrNone, any, result, multi, each, map:
        - sink: { kind: sql_injection, at: arg0|arg0.text, depth: own }
        - { when: *changes, writes: true }
      task, tx: { callbacks: { at: last, params: [pg-promise.ITask] }, flows: last() -> return }

  # Tags that turn each substitution into a bound parameter.
  sql.Tag:
    call: { flows: [] }
    methods:
      unsafe, raw, query: { sink: { kind: sql_injection, at: arg0, depth: own } }
      begin: { callbacks: { at: last, params: [sql.Tag] }, flows: last() -> return }
      join, identifier, ref, val, id, table: { flows: [] }
  postgres, @neondatabase/serverless.neon:
    call: { returns: sql.Tag, flows: [] }
  ? sql-template-strings, sql-template-strings.SQL, sql-template-tag, slonik.sql, @vercel/postgres.sql, kysely.sql,
    drizzle-orm.sql, @databases/pg.sql, @nearform/sql, postgres.Sql
  : extends: sql.Tag

  sqlite3:
    methods:
      verbose: { returns: this }
  sqlite:
    methods:
      open: { returns: sqlite3.Database, flows: [] }
  sqlite3.Database, sqlite.Database, better-sqlite3, better-sqlite3.Database, libsql, sqlite.DatabaseSync, bun:sqlite.Database:
    methods:
      run, exec, prepare, query, pragma:
        - { sink: { kind: sql_injection, at: arg0, depth: own }, returns: sqlite3.Statement }
        - { when: *changes, writes: true }
      get, each:
        sink: { kind: sql_injection, at: arg0, depth: own }
        source: { kind: stored, into: "return[]|last(1)[]" }
      all:
        sink: { kind: sql_injection, at: arg0, depth: own }
        source: { kind: stored, into: "return[][]|last(1)[][]" }
  sqlite3.Statement:
    methods:
      run, bind: { returns: this, flows: [] }
      get, each: { source: { kind: stored, into: "return[]|last(1)[]" } }
      all, iterate: { source: { kind: stored, into: "return[][]|last(1)[][]" } }

  neo4j-driver, neo4j-driver.Driver, neo4j-driver.Session:
    methods:
      driver, session, beginTransaction: { returns: neo4j-driver.Session, flows: [] }
      run, executeQuery: { sink: { kind: sql_injection, at: arg0, depth: own } }
  "@clickhouse/client, @clickhouse/client.ClickHouseClient":
    methods:
      createClient: { returns: "@clickhouse/client.ClickHouseClient", flows: [] }
      query, command, exec: { sink: { kind: sql_injection, at: arg0.query, depth: own } }
