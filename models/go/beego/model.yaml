library: Beego
language: go
types:
  github.com/beego/beego/server/web.Controller, github.com/astaxie/beego.Controller:
    properties:
      Ctx: { returns: github.com/beego/beego/server/web/context.Context }
    methods:
      GetString, GetStrings, Input: { source: { in: query, name: arg0, text: true } }
      ParseForm, Bind, BindJSON, BindForm, BindXML: { source: { in: body, into: arg0 } }
      Redirect: { sink: { kind: open_redirect, at: arg0 } }
      SaveToFile: { sink: { kind: path_traversal, at: arg1 } }
      Abort, CustomAbort, StopRun: { exits: true }
  github.com/beego/beego/server/web/context.Context, github.com/astaxie/beego/context.Context:
    properties:
      Request: { returns: net/http.Request }
      ResponseWriter: { returns: net/http.ResponseWriter }
      Input: { returns: github.com/beego/beego/server/web/context.BeegoInput }
      Output: { returns: github.com/beego/beego/server/web/context.BeegoOutput }
    methods:
      WriteString: { sink: { kind: xss, at: arg0 } }
      Redirect: { sink: { kind: open_redirect, at: arg1 } }
      GetCookie: { source: { in: cookie, name: arg0, text: true } }
  github.com/beego/beego/server/web/context.BeegoInput:
    properties:
      RequestBody: { source: { in: body } }
    methods:
      Query: { source: { in: query, name: arg0, text: true } }
      Param: { source: { in: path, name: arg0, text: true } }
      Header: { source: { in: header, name: arg0, text: true } }
      Cookie: { source: { in: cookie, name: arg0, text: true } }
  github.com/beego/beego/server/web/context.BeegoOutput:
    methods:
      Download: { sink: { kind: path_traversal, at: arg0 } }
  github.com/beego/beego/client/orm, github.com/astaxie/beego/orm:
    methods:
      NewOrm, NewOrmUsingDB: { returns: github.com/beego/beego/client/orm.Ormer }
  github.com/beego/beego/client/orm.Ormer, github.com/astaxie/beego/orm.Ormer:
    methods:
      Raw: { sink: { kind: sql_injection, at: arg0 } }
      Insert, Update, Delete: { writes: true, flows: [] }
