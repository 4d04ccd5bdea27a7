library: Knex
language: javascript
advice:
  sql_injection: Write `?` for values and `??` for names in raw SQL, and pass them as bindings.
types:
  knex, knex.knex, knex.Knex, knex.Knex.Transaction, knex.Knex.QueryBuilder:
    call: { returns: knex, flows: [] }
    methods:
      raw, whereRaw, orWhereRaw, andWhereRaw, havingRaw, orHavingRaw, orderByRaw, groupByRaw, joinRaw, fromRaw:
        { returns: this, sink: { kind: sql_injection, at: arg0, depth: own } }
      insert, update:
        { returns: this, writes: true, sink: { kind: mass_assignment, at: arg0, depth: own, structured: true } }
      del, delete, truncate, increment, decrement: { returns: this, writes: true, flows: [] }
      transaction: { returns: this, callbacks: { at: arg0, params: [knex] }, flows: arg0() -> return }
      then: { source: { kind: stored, into: "arg0(0)[][]" }, flows: arg0() -> return }
      first: { returns: this, source: { kind: stored, into: "return[]" } }
      "*": { returns: this, callbacks: { at: arg0, params: [knex], this: knex }, flows: [] }
  objection:
    methods:
      raw: { sink: { kind: sql_injection, at: arg0, depth: own } }
  objection.Model:
    methods:
      query, $query, $relatedQuery, knex: { returns: knex, flows: [] }
