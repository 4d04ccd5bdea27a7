library: pydantic, marshmallow and WTForms
language: python
types:
  pydantic.BaseModel, sqlmodel.SQLModel, ninja.Schema:
    methods:
      model_validate, model_validate_json, parse_obj, parse_raw, from_orm, model_construct:
        instanceOf: this
        flows: arg0|keywords ~> return
        clears: &declared_fields [mass_assignment, nosql_injection]
      model_dump, dict: { flows: this ~> return, clears: *declared_fields }
      model_dump_json, json: { flows: this ~> return, encodes: structure }
  pydantic, sqlmodel:
    methods:
      Field: { flows: arg0|default= -> return }
  pydantic.UUID4, pydantic.PositiveInt, pydantic.NonNegativeInt, pydantic.StrictInt, pydantic.StrictBool:
    scalar: true
  pydantic.EmailStr, pydantic.HttpUrl, pydantic.AnyUrl, pydantic.AnyHttpUrl, pydantic.StrictStr:
    data: true
  marshmallow.Schema:
    call: { flows: [] }
    methods:
      load, loads: { flows: arg0 ~> return, clears: *declared_fields }
      dump, dumps: { flows: arg0 ~> return }
      validate: { flows: [] }
  jsonschema:
    methods:
      validate: { guard: { test: valid, of: arg0|instance=, passes: returns, clears: nosql_injection } }
  flask_wtf.FlaskForm, flask_wtf.Form, wtforms.Form:
    properties:
      data: &submitted { source: { in: form, text: true, clears: mass_assignment } }
      "*": { returns: wtforms.Field }
  wtforms.Field:
    properties:
      data, raw_data: *submitted
  slugify:
    methods:
      slugify: { flows: arg0 ~> return, clears: all }
  validators:
    methods:
      uuid, slug, ipv4, mac_address, md5, sha256:
        guard:
          { test: valid, of: arg0, clears: [sql_injection, command_injection, code_injection, xss, path_traversal] }
      # After `%`, an IPv6 address may hold any character but `/`.
      ipv6, hostname: { guard: { test: whole_regex, of: arg0, with: "'[^/]*'" } }
      domain:
        guard:
          { test: valid, of: arg0, clears: [sql_injection, command_injection, code_injection, xss, path_traversal] }
