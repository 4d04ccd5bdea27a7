library: RedBeanNode
language: javascript
checked: redbean-node 0.4.0
advice:
  sql_injection: Write `?` in the statement or clause, and pass the values as the list after it.
types:
  redbean-node.R, redbean-node.RedBeanNode:
    methods:
      getAll, getAssoc:
        { sink: &statement { kind: sql_injection, at: arg0 }, source: &rows { kind: stored, into: "return[][]" } }
      getRow, getCol: { sink: *statement, source: &row { kind: stored, into: "return[]" } }
      getCell: { sink: *statement, source: { kind: stored } }
      exec: { sink: *statement, writes: true }
      find, findAll: { sink: &clause { kind: sql_injection, at: arg1 }, source: *rows }
      findOne: { sink: *clause, source: *row }
      count: { sink: *clause }
      load: { source: *row }
      store, storeAll, trash, trashAll: { writes: true, flows: [] }
      begin: { returns: redbean-node.RedBeanNode, flows: [] }
