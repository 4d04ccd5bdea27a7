library: Django ORM
language: python
advice:
  sql_injection: Write `%s` in the statement and pass the values as `params`, or use the ORM's own lookups.
  mass_assignment: Go through a form or serializer that lists the fields that the caller may set.
  nosql_injection: Take the names of lookups from a fixed list, and not from the request.
types:
  django.db:
    properties:
      connection: { returns: dbapi.Connection }
  django.db.connections:
    properties:
      "*, []": { returns: dbapi.Connection }
  django.db.models, django.db.models.expressions:
    methods:
      RawSQL: { sink: { kind: sql_injection, at: arg0|sql=, depth: own } }
      Func: { sink: { kind: sql_injection, at: function=|template=, depth: own } }
      Q, F, Value: { flows: [] }
  django.contrib.auth.models.User, django.contrib.auth.models.AbstractUser, django.contrib.auth.models.AbstractBaseUser, django.contrib.auth.models.Group:
    extends: django.db.models.Model
  django.db.models.Model:
    call: { flows: "keywords -> return[...]", sink: &whole_input { kind: mass_assignment, at: splat, depth: own } }
    properties:
      objects, _default_manager: { returns: django.db.models.QuerySet }
    methods:
      save, asave, delete, adelete: { writes: true, flows: [] }
  django.db.models.Manager, django.db.models.query.QuerySet:
    extends: django.db.models.QuerySet
  django.db.models.QuerySet:
    methods:
      ? all, filter, exclude, order_by, annotate, alias, values, values_list, distinct, select_related, prefetch_related, select_for_update,
        only, defer, using, union, none, reverse, get_queryset
      : { returns: django.db.models.QuerySet, source: { kind: stored } }
      get, aget, first, afirst, last, latest, earliest, in_bulk, iterator: &row { source: { kind: stored } }
      # A name such as `owner__password__startswith` reads any related column.
      filter, exclude, get, aget:
        sink: { kind: nosql_injection, at: splat, confidence: Medium }
        when: { at: splat, type: django.http.QueryDict }
      count, exists, aggregate: { flows: [] }
      create, acreate, update, aupdate, get_or_create, update_or_create, create_user:
        { <<: *row, writes: true, sink: *whole_input }
      delete, bulk_create, bulk_update: { writes: true, flows: [] }
      raw: { <<: *row, sink: { kind: sql_injection, at: arg0|raw_query=, depth: own } }
      extra: &extra
        returns: django.db.models.QuerySet
        sink: { kind: sql_injection, at: select=|where=|tables=|order_by= }
  any:
    properties:
      objects: { returns: django.db.models.QuerySet, flows: [] }
    methods:
      extra: *extra
