library: PDO
language: php
advice:
  sql_injection: Write `?` or `:name` in the statement, and pass the values to `execute` or `bindValue`.
types:
  PDO:
    call: [{ flows: [] }, { marks: mysql, when: { at: arg0, matches: "^mysql:" } }]
    methods:
      query: { returns: PDOStatement, sink: { kind: sql_injection, at: arg0 } }
      prepare: { returns: PDOStatement, sink: { kind: sql_injection, at: arg0 } }
      exec: { writes: true, sink: { kind: sql_injection, at: arg0 } }
      quote: { flows: arg0 ~> return, tags: sql_quoted }
      lastInsertId, errorInfo: { flows: [] }
  PDOStatement:
    methods:
      execute, bindParam, bindValue, rowCount: { flows: [] }
      fetch, fetchAll, fetchObject, fetchColumn: { source: { kind: stored } }
  any:
    methods:
      query, exec, execute, prepare, Execute, sql_query, rawQuery, fetchAll, fetchRow, fetchOne, getAll, getRow, getOne:
        sink:
          {
            kind: sql_injection,
            at: arg0,
            depth: own,
            text: '^\s*\(?(select|insert|update|delete|replace|call|with)\s',
            confidence: Medium,
          }
