library: Sequelize
language: javascript
advice:
  sql_injection: Write `:name` or `$1` in the statement and pass the values as `replacements` or `bind`.
  mass_assignment: Pass the `fields` option to name the columns that the caller may set.
types:
  sequelize, sequelize.Sequelize, sequelize-typescript.Sequelize, @sequelize/core.Sequelize:
    call: { returns: sequelize, flows: [] }
    properties:
      Sequelize, sequelize: { returns: sequelize }
      models: { returns: sequelize.Models }
    methods:
      query:
        - sink: { kind: sql_injection, at: arg0|arg0.query, depth: own }
        - source: { kind: stored, into: "return[][]" }
        - { when: { at: arg0, matches: '^\s*(insert|update|delete)\b' }, writes: true }
      literal: { sink: { kind: sql_injection, at: arg0, depth: own } }
      escape: { tags: sql_quoted }
      define, import, model: { returns: sequelize.Model, flows: [] }
      fn, col, where, cast: { flows: [] }
      transaction: { flows: last() -> return }
  sequelize.Models:
    properties:
      "*": { returns: sequelize.Model }
  sequelize.Model, sequelize-typescript.Model, @sequelize/core.Model:
    properties:
      sequelize: { returns: sequelize }
    methods:
      findOne, findByPk, findById, find: { returns: sequelize.Model, source: { kind: stored, into: "return[]" } }
      findAll: { source: { kind: stored, into: "return[][]" } }
      findAndCountAll: { source: { kind: stored, into: "return.rows[][]" } }
      count, sum, min, max, init, belongsTo, hasMany, hasOne, belongsToMany: { flows: [] }
      scope, unscoped: { returns: this, flows: [] }
      create, update, upsert, bulkCreate, build:
        - { returns: sequelize.Model, writes: true, flows: [] }
        - unless: { at: arg1.fields }
          sink: { kind: mass_assignment, at: arg0, depth: own, structured: true }
      save, destroy, increment, decrement, findOrCreate, restore: { writes: true, flows: [] }
