library: sqlx
language: go
advice:
  sql_injection: Write placeholders in the statement and pass the values as arguments; `sqlx.In` expands a list.
types:
  github.com/jmoiron/sqlx:
    methods:
      Open, MustOpen, Connect, ConnectContext, MustConnect, NewDb: { returns: github.com/jmoiron/sqlx.DB, flows: [] }
      In, Named: { flows: arg0 -> return }
      Rebind: { flows: arg1 -> return }
      Get, Select: { sink: { kind: sql_injection, at: arg2 }, source: { kind: stored, into: arg1 } }
      GetContext, SelectContext: { sink: { kind: sql_injection, at: arg3 }, source: { kind: stored, into: arg2 } }
      NamedExec, NamedQuery, MustExec: { sink: { kind: sql_injection, at: arg1 } }
  github.com/jmoiron/sqlx.DB:
    extends: database/sql.DB
    properties:
      DB: { returns: database/sql.DB }
    methods:
      Get, Select: { sink: { kind: sql_injection, at: arg1 }, source: { kind: stored, into: arg0 } }
      GetContext, SelectContext: { sink: { kind: sql_injection, at: arg2 }, source: { kind: stored, into: arg1 } }
      Queryx, QueryRowx, NamedQuery: { returns: github.com/jmoiron/sqlx.Rows, sink: { kind: sql_injection, at: arg0 } }
      QueryxContext, QueryRowxContext, NamedQueryContext:
        returns: github.com/jmoiron/sqlx.Rows
        sink: { kind: sql_injection, at: arg1 }
      MustExec, NamedExec: { writes: true, sink: { kind: sql_injection, at: arg0 } }
      MustExecContext, NamedExecContext: { writes: true, sink: { kind: sql_injection, at: arg1 } }
      Preparex, PrepareNamed: { returns: database/sql.Stmt, sink: { kind: sql_injection, at: arg0 } }
      PreparexContext, PrepareNamedContext: { returns: database/sql.Stmt, sink: { kind: sql_injection, at: arg1 } }
      Beginx, BeginTxx, MustBegin, MustBeginTx, Connx, Unsafe: { returns: github.com/jmoiron/sqlx.Tx, flows: [] }
      Rebind, BindNamed: { flows: arg0 -> return }
  github.com/jmoiron/sqlx.Tx, github.com/jmoiron/sqlx.Conn, github.com/jmoiron/sqlx.Ext, github.com/jmoiron/sqlx.ExtContext, github.com/jmoiron/sqlx.Queryer:
    extends: github.com/jmoiron/sqlx.DB
  github.com/jmoiron/sqlx.Rows, github.com/jmoiron/sqlx.Row:
    methods:
      Scan, StructScan, MapScan: { source: { kind: stored, into: args } }
