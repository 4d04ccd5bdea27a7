library: Laravel
language: php
checked: laravel/framework 13.26.1
advice:
  sql_injection: Write `?` in the raw fragment and pass the values as its bindings, or use `where('column', $value)`.
  mass_assignment: Pass `$request->validated()` or `$request->only([...])`, and list the model's `$fillable` fields.
types:
  Illuminate.Support.Facades.DB, php.aliases.DB, Illuminate.Database.Connection, Illuminate.Database.ConnectionInterface, Illuminate.Database.DatabaseManager, Illuminate.Database.Capsule.Manager:
    methods:
      select, selectOne, selectFromWriteConnection, selectResultSets, scalar, cursor:
        { source: { kind: stored }, sink: { kind: sql_injection, at: arg0 } }
      insert, update, delete, statement, affectingStatement, unprepared:
        { writes: true, sink: { kind: sql_injection, at: arg0 } }
      raw: { sink: { kind: sql_injection, at: arg0 } }
      table, query: { returns: Illuminate.Database.Query.Builder, flows: [] }
      connection: { returns: Illuminate.Database.Connection, flows: [] }
      getPdo: { returns: PDO }
      escape: { tags: sql_quoted }
  Illuminate.Database.Query.Expression:
    call: { sink: { kind: sql_injection, at: arg0 } }
  Illuminate.Database.Query.Builder:
    methods:
      whereRaw, orWhereRaw, selectRaw, orderByRaw, groupByRaw, havingRaw, orHavingRaw, fromRaw, fromQuery:
        returns: Illuminate.Database.Query.Builder
        sink: { kind: sql_injection, at: arg0 }
      # Text is SQL here, where a builder or a function would bind its values.
      selectSub, fromSub, joinSub, leftJoinSub, rightJoinSub, crossJoinSub, joinLateral, leftJoinLateral:
        returns: Illuminate.Database.Query.Builder
        callbacks: { at: arg0, params: [Illuminate.Database.Query.Builder] }
        sink: { kind: sql_injection, at: arg0, depth: own }
      when, unless:
        returns: Illuminate.Database.Query.Builder
        callbacks: { at: args, params: [Illuminate.Database.Query.Builder] }
        flows: arg0 -> arg1(1)
      where, orWhere, whereHas, orWhereHas, whereExists, tap:
        returns: Illuminate.Database.Query.Builder
        callbacks: { at: args, params: [Illuminate.Database.Query.Builder] }
        flows: []
      get, all, first, firstOrFail, firstWhere, find, findOrFail, sole, value, pluck, paginate, simplePaginate, cursor:
        returns: Illuminate.Database.Eloquent.Model
        source: { kind: stored }
      create, update, fill, firstOrCreate, updateOrCreate:
        returns: Illuminate.Database.Eloquent.Model
        writes: true
        sink: { kind: mass_assignment, at: arg0, depth: own, structured: true, confidence: Low }
      forceCreate, forceFill, insert, insertGetId:
        returns: Illuminate.Database.Eloquent.Model
        writes: true
        sink: { kind: mass_assignment, at: arg0, depth: own, structured: true }
      save, delete, destroy, forceDelete, increment, decrement, upsert, attach, detach, sync:
        { writes: true, flows: [] }
      "*": { returns: Illuminate.Database.Query.Builder, flows: [] }
  Illuminate.Database.Eloquent.Builder, Illuminate.Database.Eloquent.Model, Illuminate.Database.Eloquent.Relations.Relation, Illuminate.Database.Eloquent.Relations.HasMany, Illuminate.Database.Eloquent.Relations.BelongsToMany, Illuminate.Database.Query.JoinClause, Illuminate.Foundation.Auth.User, php.aliases.Eloquent:
    extends: Illuminate.Database.Query.Builder
  any:
    methods:
      whereRaw, orWhereRaw, selectRaw, orderByRaw, groupByRaw, havingRaw, orHavingRaw:
        { sink: { kind: sql_injection, at: arg0 } }
