library: Odoo
language: python
checked: odoo 00ce3720c6 # its routes and request alone
advice:
  sql_injection: Write `%s` in the statement and pass the values as the second argument of `execute`.
types:
  odoo.http:
    properties:
      request: { returns: odoo.http.Request }
    methods:
      route:
        - route: { path: arg0|route=, method: methods=, defaultMethod: ANY, parameters: { in: query, text: true } }
          unless: &json { at: type=, is: [json, jsonrpc] }
        # A JSON-RPC route takes any JSON value, from the body's `params`.
        - route: { path: arg0|route=, method: methods=, defaultMethod: ANY, parameters: { in: body } }
          when: *json
  odoo.http.Request, odoo.models.Model, odoo.models.TransientModel, odoo.models.AbstractModel:
    properties:
      env: { returns: odoo.api.Environment }
      cr, _cr: { returns: odoo.sql_db.Cursor }
  odoo.http.Request:
    properties:
      params: { source: { in: query } }
      httprequest: { returns: werkzeug.Request }
  odoo.api.Environment:
    properties:
      cr: { returns: odoo.sql_db.Cursor }
  odoo.sql_db.Cursor:
    methods:
      execute: { sink: { kind: sql_injection, at: arg0, depth: own } }
