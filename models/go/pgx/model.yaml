library: pgx
language: go
advice:
  sql_injection: Write `$1`, `$2` in the statement and pass the values as arguments; quote names with `pgx.Identifier`.
types:
  github.com/jackc/pgx, github.com/jackc/pgx/pgxpool:
    methods:
      Connect, ConnectConfig, New, NewWithConfig: { returns: github.com/jackc/pgx.Conn, flows: [] }
      CollectRows, CollectOneRow, CollectExactlyOneRow: { source: { kind: stored } }
  github.com/jackc/pgx.Conn:
    methods:
      Query, QueryRow: { returns: github.com/jackc/pgx.Rows, sink: { kind: sql_injection, at: arg1 } }
      Exec: { writes: true, sink: { kind: sql_injection, at: arg1 } }
      Prepare: { sink: { kind: sql_injection, at: arg2 } }
      Begin, BeginTx, Acquire, Conn: { returns: github.com/jackc/pgx.Tx, flows: [] }
  github.com/jackc/pgx.Tx, github.com/jackc/pgx/pgxpool.Pool, github.com/jackc/pgx/pgxpool.Conn, github.com/jackc/pgx/pgxpool.Tx:
    extends: github.com/jackc/pgx.Conn
  github.com/jackc/pgx.Rows, github.com/jackc/pgx.Row:
    methods:
      Scan: { source: { kind: stored, into: args } }
      Values: { source: { kind: stored } }
  github.com/jackc/pgx.Batch:
    methods:
      Queue: { sink: { kind: sql_injection, at: arg0 } }
  github.com/jackc/pgx.Identifier:
    methods:
      Sanitize: { tags: sql_quoted }
