library: database/sql
language: go
advice:
  sql_injection: Write a placeholder (`?` or `$1`) in the statement and pass each value as a further argument.
types:
  database/sql:
    methods:
      Open, OpenDB: { returns: database/sql.DB, flows: [] }
      Open: { marks: mysql, when: { at: arg0, is: mysql } }
  database/sql.DB:
    methods:
      Query, QueryRow: { returns: database/sql.Rows, sink: { kind: sql_injection, at: arg0 } }
      QueryContext, QueryRowContext: { returns: database/sql.Rows, sink: { kind: sql_injection, at: arg1 } }
      Exec: { writes: true, sink: { kind: sql_injection, at: arg0 } }
      ExecContext: { writes: true, sink: { kind: sql_injection, at: arg1 } }
      Prepare: { returns: database/sql.Stmt, sink: { kind: sql_injection, at: arg0 } }
      PrepareContext: { returns: database/sql.Stmt, sink: { kind: sql_injection, at: arg1 } }
      Begin, BeginTx, Conn: { returns: database/sql.Tx, flows: [] }
  database/sql.Tx, database/sql.Conn:
    extends: database/sql.DB
  database/sql.Stmt:
    methods:
      Query, QueryRow, QueryContext, QueryRowContext: { returns: database/sql.Rows, flows: [] }
      Exec, ExecContext: { writes: true, flows: [] }
  database/sql.Rows, database/sql.Row:
    methods:
      Scan: { source: { kind: stored, into: args } }
  github.com/lib/pq:
    methods:
      QuoteIdentifier, QuoteLiteral: { tags: sql_quoted }
  any:
    methods:
      QueryContext, QueryRowContext, ExecContext, PrepareContext:
        sink: { kind: sql_injection, at: arg1, confidence: Medium }
      Query, QueryRow, Exec, Prepare, Raw:
        sink: { kind: sql_injection, at: arg0, text: '^\s*(select|insert|update|delete|with)\s', confidence: Medium }
