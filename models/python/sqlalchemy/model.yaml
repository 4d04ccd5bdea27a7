library: SQLAlchemy
language: python
advice:
  sql_injection: "Write `:name` in `text(…)` and pass the values as parameters, or build the query from columns."
  mass_assignment: Pass the model only the fields that the caller may set.
types:
  sqlalchemy, sqlalchemy.sql, sqlalchemy.sql.expression, sqlalchemy.future, sqlalchemy.engine, sqlalchemy.ext.asyncio, sqlmodel, flask_sqlalchemy.SQLAlchemy:
    methods:
      create_engine, create_async_engine, engine_from_config, get_engine:
        &session { returns: sqlalchemy.orm.Session, flows: [] }
      # The text is dangerous wherever it is used, so it is reported here and goes no further.
      text, literal_column: { returns: sqlalchemy.Select, sink: { kind: sql_injection, at: arg0|text=, depth: own } }
      select, insert, update, delete, exists, union, and_, or_, not_, desc, asc, literal, bindparam, cast, column, table, Table:
        &built { returns: sqlalchemy.Select, flows: [] }
  sqlalchemy.Select:
    methods:
      "*": *built
      where, filter, filter_by, values, join, order_by, group_by, limit, offset, options, select, insert, update, delete, bindparams: *built
      prefix_with, suffix_with, with_hint: { returns: this, sink: { kind: sql_injection, at: args, depth: own } }
  sqlalchemy.orm, sqlalchemy.ext.declarative, sqlalchemy.ext.asyncio:
    methods:
      sessionmaker, scoped_session, async_sessionmaker, async_scoped_session: *session
      declarative_base: { returns: sqlalchemy.orm.DeclarativeBase }
  flask_sqlalchemy.SQLAlchemy:
    call: { flows: [] }
    properties:
      session, engine: { returns: sqlalchemy.orm.Session }
      Model: { returns: sqlalchemy.orm.DeclarativeBase }
    methods:
      get_or_404, first_or_404, one_or_404, paginate: &rows { source: { kind: stored } }
  sqlalchemy.orm.session.Session, sqlalchemy.ext.asyncio.AsyncSession, sqlalchemy.ext.asyncio.AsyncConnection, sqlalchemy.ext.asyncio.AsyncEngine, sqlalchemy.Engine, sqlalchemy.Connection, sqlalchemy.engine.Engine, sqlalchemy.engine.Connection, sqlmodel.Session, sqlmodel.ext.asyncio.session.AsyncSession:
    extends: sqlalchemy.orm.Session
  sqlalchemy.orm.Session:
    call: *session
    methods:
      connect, begin, connection, execution_options: *session
      raw_connection: { returns: dbapi.Connection, flows: [] }
      execute, exec, exec_driver_sql, scalar, scalars, stream:
        <<: *rows
        returns: sqlalchemy.Result
        sink: { kind: sql_injection, at: arg0|statement=, depth: own }
      query: { returns: sqlalchemy.orm.Query, flows: [] }
      get, get_one: { <<: *rows, instanceOf: arg0 }
      add, add_all, merge, delete, commit, bulk_save_objects: { writes: true, flows: [] }
  sqlalchemy.Result:
    methods:
      scalars, mappings, unique: { returns: this, flows: this -> return }
      all, first, one, one_or_none, scalar, scalar_one, scalar_one_or_none, fetchone, fetchall, fetchmany:
        { flows: this -> return }
  sqlalchemy.orm.Query:
    methods:
      filter, filter_by, where, order_by, group_by, having, join, outerjoin, limit, offset, options, distinct, with_entities, params, from_statement, union:
        { returns: this, flows: [] }
      all, first, one, one_or_none, get, scalar, get_or_404, first_or_404, paginate: *rows
      count, exists: { flows: [] }
      delete: { writes: true, flows: [] }
      update: { writes: true, sink: { kind: mass_assignment, at: arg0, depth: own, structured: true } }
    properties:
      "[]": *rows
  sqlalchemy.orm.DeclarativeBase:
    call: { flows: "keywords -> return[...]", sink: { kind: mass_assignment, at: splat, depth: own } }
    properties:
      query: { returns: sqlalchemy.orm.Query }
  # A column's operators bind their operands.
  any:
    methods:
      like, ilike, in_, not_in, notin_, is_, between: { flows: [] }
      filter, filter_by, exclude, order_by: { flows: this -> return }
