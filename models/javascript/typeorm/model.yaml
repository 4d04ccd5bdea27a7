library: TypeORM
language: javascript
checked: typeorm 1.1.4
advice:
  sql_injection: Write `:name` in the condition and pass the values as its parameters. Take sort columns from a fixed list.
types:
  typeorm:
    methods:
      createConnection, getConnection, getManager, getRepository: { returns: typeorm.Repository, flows: [] }
      createQueryBuilder: { returns: typeorm.SelectQueryBuilder, flows: [] }
      Raw: { sink: { kind: sql_injection, at: arg0|arg0(), depth: own } }
      Like, ILike, In, Not, Equal, Between, MoreThan, LessThan: { flows: [] }
  ? typeorm.Repository, typeorm.TreeRepository, typeorm.EntityManager, typeorm.DataSource, typeorm.Connection,
    typeorm.QueryRunner, typeorm.BaseEntity
  : properties:
      manager, connection: { returns: typeorm.Repository }
    methods:
      getRepository, createQueryRunner, initialize, extend: { returns: typeorm.Repository, flows: [] }
      transaction: { callbacks: { at: last, params: [typeorm.Repository] }, flows: last() -> return }
      createQueryBuilder: { returns: typeorm.SelectQueryBuilder, flows: [] }
      query: { sink: { kind: sql_injection, at: arg0, depth: own }, source: { kind: stored, into: "return[][]" } }
      findOne, findOneBy, findOneOrFail, findOneByOrFail: { source: { kind: stored, into: "return[]" } }
      find, findBy, findByIds: { source: { kind: stored, into: "return[][]" } }
      findAndCount, count, countBy, exists, existsBy: { flows: [] }
      create, merge: { flows: last -> return }
      save, insert, update, upsert:
        { writes: true, sink: { kind: mass_assignment, at: last, depth: own, structured: true, confidence: Medium } }
      delete, remove, softDelete, softRemove, increment, decrement: { writes: true, flows: [] }
  typeorm.SelectQueryBuilder, typeorm.QueryBuilder, typeorm.WhereExpressionBuilder:
    methods:
      where, andWhere, orWhere, having, andHaving, orHaving, orderBy, addOrderBy, groupBy, addGroupBy, select, addSelect:
        { returns: this, sink: { kind: sql_injection, at: arg0, depth: own } }
      leftJoin, innerJoin, leftJoinAndSelect, innerJoinAndSelect:
        { returns: this, sink: { kind: sql_injection, at: arg0|arg2, depth: own } }
      leftJoinAndMapOne, leftJoinAndMapMany, innerJoinAndMapOne, innerJoinAndMapMany:
        { returns: this, sink: { kind: sql_injection, at: arg1|arg3, depth: own } }
      orderBy: { sink: { kind: sql_injection, at: "arg0[keys]" } }
      select, addSelect, distinctOn: { returns: this, sink: { kind: sql_injection, at: "arg0[]", depth: own } }
      # A function in place of a value gives SQL.
      set, values:
        returns: this
        sink:
          - { kind: mass_assignment, at: arg0, depth: own, structured: true }
          - { kind: sql_injection, at: "arg0[]()", depth: own }
      getOne, getOneOrFail, getRawOne: { source: { kind: stored, into: "return[]" } }
      getMany, getRawMany: { source: { kind: stored, into: "return[][]" } }
      getCount, getManyAndCount, then: { flows: [] }
      execute: { writes: true, flows: [] }
      "*": { returns: this, flows: [] }
  typeorm.Brackets:
    call: { callbacks: { at: arg0, params: [typeorm.SelectQueryBuilder] }, flows: [] }
