library: GORM
language: go
checked: gorm.io/gorm 1.31.2
advice:
  sql_injection: Write `?` in the condition and pass the value after it. Take names for `Order`, `Group` and `Select` from a fixed list, and parse an id to a number before `First` or `Delete`.
  mass_assignment: Name the fields that may change with `Select`, or copy them into a new struct.
types:
  gorm.io/gorm, github.com/jinzhu/gorm:
    methods:
      Open: { returns: gorm.io/gorm.DB, flows: [] }
      G: { returns: gorm.io/gorm.Interface, flows: [] }
      Expr: { sink: { kind: sql_injection, at: arg0 } }
  github.com/jinzhu/gorm.DB:
    extends: gorm.io/gorm.DB
  gorm.io/gorm.DB:
    properties:
      Error, RowsAffected: { flows: [] }
    methods:
      # A struct or map given here is bound; only text is SQL.
      Where, Or, Not, Having, Select, Order, Group, Table, Joins, InnerJoins, Distinct, Raw:
        returns: gorm.io/gorm.DB
        sink: { kind: sql_injection, at: arg0, depth: own }
      Exec: { returns: gorm.io/gorm.DB, writes: true, sink: { kind: sql_injection, at: arg0 } }
      Find, First, Last, Take, FirstOrInit, Scan:
        returns: gorm.io/gorm.DB
        source: { kind: stored, into: arg0 }
        sink: { kind: sql_injection, at: arg1, depth: own }
      Pluck: { returns: gorm.io/gorm.DB, source: { kind: stored, into: arg1 }, sink: { kind: sql_injection, at: arg0 } }
      Delete: { returns: gorm.io/gorm.DB, writes: true, sink: { kind: sql_injection, at: arg1, depth: own } }
      Updates, UpdateColumns:
        returns: gorm.io/gorm.DB
        writes: true
        sink: { kind: mass_assignment, at: arg0, depth: own, structured: true, confidence: Low }
      FirstOrCreate: { returns: gorm.io/gorm.DB, writes: true, sink: { kind: sql_injection, at: arg1, depth: own } }
      Create, CreateInBatches, Save, Update, UpdateColumn: { returns: gorm.io/gorm.DB, writes: true, flows: [] }
      Preload: { returns: gorm.io/gorm.DB, sink: { kind: sql_injection, at: arg1, depth: own } }
      Row, Rows: { returns: database/sql.Rows, flows: [] }
      DB: { returns: database/sql.DB, flows: [] }
      "*": { returns: gorm.io/gorm.DB, flows: [] }
  # The generic API, whose finishing methods take a context first and return the rows.
  gorm.io/gorm.Interface, gorm.io/gorm.ChainInterface, gorm.io/gorm.PreloadBuilder, gorm.io/gorm.JoinBuilder:
    methods:
      Where, Or, Not, Having, Select, Order, Group, Table, Distinct, Raw:
        { returns: this, sink: { kind: sql_injection, at: arg0, depth: own } }
      Exec: { writes: true, sink: { kind: sql_injection, at: arg1 } }
      Find, First, Last, Take: { source: { kind: stored } }
      Scan: { source: { kind: stored, into: arg1 } }
      Create, CreateInBatches, Update, Updates, Delete: { writes: true, flows: [] }
      "*": { returns: this, flows: [] }
  gorm.io/gorm/clause.Expr:
    setters:
      SQL: { sink: { kind: sql_injection, at: arg0 } }
