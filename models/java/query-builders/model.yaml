library: MyBatis, jOOQ, Jdbi and other query libraries
language: java
checked: [mybatis 3.5.19, mybatis-plus-core 3.5.9]
advice:
  sql_injection: Pass values as bound parameters (`#{name}`, `?` or `{0}`), and choose column names from a fixed list.
types:
  org.apache.ibatis.jdbc.SqlRunner:
    methods:
      selectOne, selectAll, run: &runs { sink: &sql { kind: sql_injection, at: arg0, depth: own } }
      insert, update, delete: &changes { sink: *sql, writes: true }
  org.apache.ibatis.session.SqlSession, org.mybatis.spring.SqlSessionTemplate:
    methods:
      getMapper: { instanceOf: arg0, flows: [] }
      selectOne, selectList, selectMap: { source: { kind: stored }, render: &statement { template: arg0, data: arg1 } }
      insert, update, delete: { writes: true, render: *statement }
  org.apache.ibatis.annotations.Select:
    call: { marks: sql_statement }
  org.apache.ibatis.annotations.Insert, org.apache.ibatis.annotations.Update, org.apache.ibatis.annotations.Delete:
    call: { marks: sql_statement, writes: true }
  org.apache.ibatis.annotations.SelectProvider:
    call: { marks: sql_provider }
  org.apache.ibatis.annotations.InsertProvider, org.apache.ibatis.annotations.UpdateProvider, org.apache.ibatis.annotations.DeleteProvider:
    call: { marks: sql_provider, writes: true }
  org.apache.ibatis.annotations.Param:
    call: { marks: parameter_name }
  com.baomidou.mybatisplus.core.conditions.query.QueryWrapper, com.baomidou.mybatisplus.core.conditions.query.LambdaQueryWrapper, com.baomidou.mybatisplus.core.conditions.update.UpdateWrapper, com.baomidou.mybatisplus.core.conditions.update.LambdaUpdateWrapper:
    methods:
      "*": { returns: this, flows: [] }
      # Each may take a condition first. Only values are bound, and a column's name is SQL.
      apply, having, exists, notExists, setSql:
        - { returns: this, flows: [] }
        - { sink: *sql, unless: &fragment-second { at: arg1, matches: "[=<>(]" } }
        - { sink: &second { kind: sql_injection, at: arg1, depth: own }, when: *fragment-second }
      eq, ne, gt, ge, lt, le, like, notLike, likeLeft, likeRight, notLikeLeft, notLikeRight:
        - { returns: this, flows: [] }
        - { sink: *sql, when: { arguments: 2 } }
        - { sink: *second, when: { arguments: 3 } }
      select: { returns: this, sink: { kind: sql_injection, at: args } }
      last, first, eqSql, gtSql, geSql, ltSql, leSql, inSql, notInSql, orderByAsc, orderByDesc, orderBy, groupBy:
        { returns: this, sink: { kind: sql_injection, at: last } }
  ? com.baomidou.mybatisplus.core.toolkit.Wrappers, com.baomidou.mybatisplus.extension.service.IService,
    com.baomidou.mybatisplus.extension.service.impl.ServiceImpl
  : methods:
      query, lambdaQuery, lambdaUpdate:
        { returns: com.baomidou.mybatisplus.core.conditions.query.QueryWrapper, flows: [] }
  # Recent versions strip spaces and quotes from the column, and the version is not known here.
  com.baomidou.mybatisplus.core.metadata.OrderItem:
    call: &orders { sink: { kind: sql_injection, at: arg0, confidence: Medium } }
    methods:
      asc, desc, ascs, descs, setColumn: *orders
  com.baomidou.mybatisplus.core.mapper.BaseMapper:
    methods:
      selectById, selectOne, selectList, selectPage: { source: { kind: stored } }
      insert, update, updateById, delete, deleteById: { writes: true, flows: [] }
  com.baomidou.mybatisplus.extension.service.IService, com.baomidou.mybatisplus.extension.service.impl.ServiceImpl:
    methods:
      getById, getOne, list, listByIds, page: { source: { kind: stored } }
      save, saveBatch, saveOrUpdate, update, updateById, remove, removeById: { writes: true, flows: [] }
  com.github.pagehelper.PageHelper:
    methods:
      orderBy: *runs
      startPage: { sink: { kind: sql_injection, at: arg2, depth: own } }
  org.jooq.DSLContext:
    methods:
      fetch, fetchOne, fetchMany, fetchLazy, fetchValue, resultQuery, query, execute: *runs
      select, selectFrom, selectDistinct, selectCount, update, delete, deleteFrom:
        { returns: org.jooq.SelectQuery, flows: [] }
      "*": { flows: [] }
  org.jooq.SelectQuery:
    methods:
      # Text is plain SQL here; a condition made from a field binds its values.
      from, join, on, where, and, or, having:
        - { returns: this, flows: [] }
        - { sink: *sql, when: { at: arg0, matches: '[^\x00]' } }
      "*": { returns: this, flows: [] }
  org.jooq.impl.DSL:
    methods:
      using: { returns: org.jooq.DSLContext }
      sql, field, table, condition: *runs
      "*": { flows: [] }
  org.jdbi.v3.core.Jdbi:
    methods:
      open: { returns: org.jdbi.v3.core.Handle }
      withHandle, useHandle, inTransaction, useTransaction:
        { callbacks: { at: last, params: [org.jdbi.v3.core.Handle] }, flows: last() -> return }
  org.jdbi.v3.core.Handle:
    methods:
      createQuery, select, createCall, createScript: *runs
      createUpdate, execute, prepareBatch: *changes
  org.apache.commons.dbutils.QueryRunner:
    methods:
      query, update, insert, execute, batch:
        - { sink: *sql, unless: &given-connection { at: arg0, type: java.sql.Connection } }
        - { sink: { kind: sql_injection, at: arg1, depth: own }, when: *given-connection }
  io.r2dbc.spi.Connection:
    methods:
      createStatement: *runs
  com.datastax.oss.driver.api.core.CqlSession, com.datastax.driver.core.Session, org.neo4j.driver.Session, org.neo4j.driver.Transaction:
    methods:
      execute, executeAsync, prepare, run: *runs
