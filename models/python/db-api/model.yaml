library: DB-API
language: python
advice:
  sql_injection: Write the driver's placeholder (`?` or `%s`) in the statement and pass the values as the second argument of `execute`.
types:
  sqlite3, psycopg2, psycopg, pymysql, MySQLdb, mysql.connector, mariadb, pyodbc, pymssql, cx_Oracle, oracledb, duckdb, pg8000, aiosqlite, aiomysql, aiopg, snowflake.connector:
    methods:
      connect, Connect, create_pool: { returns: dbapi.Connection, flows: [] }
      escape_string: &escape { flows: arg0 ~> return, tags: sql_escaped }
  pymysql.converters:
    methods:
      escape_string: *escape
  pymysql, MySQLdb, mysql.connector, mariadb, aiomysql:
    methods:
      connect, Connect, create_pool: { marks: mysql }
  sqlite3.Connection, psycopg.Connection, psycopg.AsyncConnection, psycopg2.extensions.connection, pymysql.Connection, pymysql.connections.Connection, aiosqlite.Connection:
    extends: dbapi.Connection
  psycopg2.pool.SimpleConnectionPool, psycopg2.pool.ThreadedConnectionPool, psycopg_pool.ConnectionPool, psycopg_pool.AsyncConnectionPool:
    extends: dbapi.Connection
  sqlite3.Cursor, psycopg.Cursor, psycopg2.extensions.cursor, pymysql.cursors.Cursor:
    extends: dbapi.Cursor
  flask_mysqldb.MySQL, flaskext.mysql.MySQL:
    call: { marks: mysql, flows: [] }
    extends: dbapi.Connection
    properties:
      connection: { returns: dbapi.Connection }
  dbapi.Connection:
    extends: dbapi.Cursor
    methods:
      connect, connection, getconn, acquire, get_db: { returns: dbapi.Connection, flows: [] }
      cursor: { returns: dbapi.Cursor, flows: [] }
      commit: { writes: true, flows: [] }
      escape_string: *escape
      escape, literal: { flows: arg0 ~> return, tags: sql_quoted }
  dbapi.Cursor:
    methods:
      execute, executemany, executescript, execute_fetchall, copy_expert, query, sql:
        - {
            returns: dbapi.Cursor,
            sink: &statement { kind: sql_injection, at: arg0|sql=|query=|operation=, depth: own },
          }
        - &changes {
            writes: true,
            flows: [],
            when: { at: arg0, matches: '^\s*(insert|update|delete|replace|drop|alter|truncate)\b' },
          }
      mogrify: { flows: arg0 ~> return }
      # A row's fields are stored input. The row itself is not, since a handler that returns it sends JSON.
      fetchone: &row { source: { kind: stored, into: "return[]" } }
      fetchall, fetchmany: &rows { source: { kind: stored, into: "return[][]" } }
    properties:
      "[]": *row
  psycopg2.sql, psycopg.sql:
    methods:
      SQL: { operation: { name: concat, of: arg0 } }
      Identifier, Literal, Placeholder: { flows: args ~> return, clears: sql_injection }
  psycopg2.extras:
    methods:
      execute_values, execute_batch: { sink: { kind: sql_injection, at: arg1, depth: own }, writes: true }
  asyncpg:
    methods:
      connect, create_pool: { returns: asyncpg.Connection, flows: [] }
  asyncpg.Connection, asyncpg.Pool, asyncpg.pool.Pool, databases.Database:
    methods:
      acquire, connection: { returns: asyncpg.Connection, flows: [] }
      execute, executemany, execute_many, prepare, cursor: [{ sink: *statement }, *changes]
      fetch, fetch_all, iterate: { <<: *rows, sink: *statement }
      fetchrow, fetch_one: { <<: *row, sink: *statement }
      fetchval, fetch_val: { source: { kind: stored }, sink: *statement }
  pandas:
    methods:
      read_sql, read_sql_query: { <<: *rows, sink: *statement }
  peewee.SqliteDatabase, peewee.PostgresqlDatabase, peewee.MySQLDatabase:
    methods:
      execute_sql: { returns: dbapi.Cursor, sink: *statement }
  peewee:
    methods:
      SQL, RawQuery: { sink: *statement }
  peewee.Model:
    methods:
      raw: { <<: *rows, sink: *statement }
  neo4j.GraphDatabase, neo4j.AsyncGraphDatabase, neo4j.Driver, neo4j.Session:
    methods:
      driver, session, begin_transaction: { returns: neo4j.Session, flows: [] }
      run, execute_query: { sink: *statement }
  # Connections often come from where no import leads, such as an attribute that a framework sets.
  any:
    methods:
      cursor: { returns: dbapi.Cursor, flows: [], unless: { at: arg1 } }
      execute, executemany, executescript, execute_sql, execute_query, raw, fetchrow, fetchval, fetch_all, fetch_one:
        sink:
          kind: sql_injection
          at: arg0
          depth: own
          text: '^[\s(]*(select\b[^;]*\bfrom|insert\s+into|update\b[^;]*\bset|delete\s+from|(drop|alter|create)\s+table)\b'
          confidence: Medium
      fetchone: *row
      fetchall, fetchmany: *rows
  duckdb, duckdb.DuckDBPyConnection:
    methods:
      connect, cursor: { returns: duckdb.DuckDBPyConnection, flows: [] }
      sql, query, execute, executemany: { sink: *statement }
  tortoise.Tortoise, tortoise.connections:
    methods:
      get_connection, get: { returns: tortoise.Client, flows: [] }
  tortoise.Client:
    methods:
      execute_query, execute_query_dict, execute_script, execute_insert, execute_many: { sink: *statement }
