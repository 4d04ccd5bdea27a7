library: Doctrine
language: php
checked: [doctrine/dbal 3.6.1, doctrine/orm 2.14.1]
advice:
  sql_injection: Write `:name` in the query and call `setParameter`. Take names for `orderBy` from a fixed list.
types:
  Doctrine.DBAL.DriverManager:
    methods:
      getConnection: { returns: Doctrine.DBAL.Connection, flows: [] }
  Doctrine.DBAL.Connection:
    methods:
      executeQuery, executeCacheQuery, query, prepare:
        { returns: Doctrine.DBAL.Result, sink: { kind: sql_injection, at: arg0 } }
      executeStatement, executeUpdate, exec: { writes: true, sink: { kind: sql_injection, at: arg0 } }
      fetch*, iterate*:
        source: { kind: stored }
        sink: { kind: sql_injection, at: arg0 }
      insert, update, delete: { writes: true, sink: { kind: sql_injection, at: "arg0|arg1[keys]" } }
      quote, quoteIdentifier: { tags: sql_quoted }
      createQueryBuilder: { returns: Doctrine.DBAL.Query.QueryBuilder, flows: [] }
  Doctrine.DBAL.Result:
    methods:
      executeQuery, execute: { returns: this, flows: [] }
      fetchAllAssociative, fetchAssociative, fetchOne, fetchAll, fetch: { source: { kind: stored } }
  Doctrine.Persistence.ManagerRegistry:
    methods:
      getManager: { returns: Doctrine.ORM.EntityManagerInterface, flows: [] }
      getConnection: { returns: Doctrine.DBAL.Connection, flows: [] }
      getRepository: { returns: Doctrine.ORM.EntityRepository, flows: [] }
  Doctrine.ORM.EntityManagerInterface, Doctrine.ORM.EntityManager, Doctrine.Persistence.ObjectManager:
    methods:
      createQuery, createNativeQuery: { returns: Doctrine.ORM.Query, sink: { kind: sql_injection, at: arg0 } }
      createQueryBuilder: { returns: Doctrine.ORM.QueryBuilder, flows: [] }
      getConnection: { returns: Doctrine.DBAL.Connection, flows: [] }
      getRepository: { returns: Doctrine.ORM.EntityRepository, flows: [] }
      find: { source: { kind: stored } }
      persist, remove, flush: { writes: true, flows: [] }
  Doctrine.ORM.EntityRepository, Doctrine.Bundle.DoctrineBundle.Repository.ServiceEntityRepository:
    properties:
      _em: { returns: Doctrine.ORM.EntityManagerInterface }
    methods:
      createQueryBuilder: { returns: Doctrine.ORM.QueryBuilder, flows: [] }
      getEntityManager: { returns: Doctrine.ORM.EntityManagerInterface, flows: [] }
      find, findAll, findBy, findOneBy: { source: { kind: stored } }
      "*": { flows: [] }
  Doctrine.ORM.QueryBuilder, Doctrine.DBAL.Query.QueryBuilder:
    methods:
      select, addSelect, from, where, andWhere, orWhere, having, andHaving, orHaving, orderBy, addOrderBy, groupBy, addGroupBy, join, innerJoin, leftJoin, set, setValue:
        returns: this
        sink: { kind: sql_injection, at: args }
      getQuery: { returns: Doctrine.ORM.Query, flows: [] }
      "*": { returns: this, flows: [] }
  Doctrine.ORM.QueryBuilder:
    methods:
      expr: { returns: Doctrine.ORM.Query.Expr, flows: [] }
  Doctrine.DBAL.Query.QueryBuilder:
    methods:
      expr: { returns: Doctrine.DBAL.Query.Expression.ExpressionBuilder, flows: [] }
      values: { returns: this, sink: { kind: sql_injection, at: arg0 } }
  # Unlike the ORM's, its `in` quotes nothing.
  Doctrine.DBAL.Query.Expression.ExpressionBuilder:
    methods:
      literal: { tags: sql_quoted }
      in, notIn: { flows: args ~> return }
  Doctrine.ORM.Query.Expr:
    methods:
      literal: { tags: sql_quoted }
      # A list of values is quoted.
      in, notIn: { flows: arg0 ~> return }
  Doctrine.ORM.Query:
    methods:
      getResult, getArrayResult, getOneOrNullResult, getSingleResult, getScalarResult: { source: { kind: stored } }
      "*": { returns: this, flows: [] }
