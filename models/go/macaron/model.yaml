library: Macaron
language: go
checked: [gopkg.in/macaron.v1 1.5.1, github.com/go-macaron/binding 1.1.1]
types:
  gopkg.in/macaron:
    methods:
      New, Classic, NewWithLogger: { returns: gopkg.in/macaron.Macaron, flows: [] }
  gopkg.in/macaron.Macaron, gopkg.in/macaron.Router:
    methods:
      # After the context, a struct is the form that `binding` has filled.
      Get, Post, Put, Patch, Delete, Head, Options:
        route: { path: arg0, handlers: arg1+, parameters: &form { in: form, text: true, skip: 1, converts: true } }
      Any: { route: { path: arg0, handlers: arg1+, defaultMethod: ANY, parameters: *form } }
      Group: { mount: { prefix: arg0, encloses: arg1, routers: arg2+ } }
      Combo: { returns: gopkg.in/macaron.ComboRouter, mount: { prefix: arg0, routers: return } }
      Use: { mount: { routers: arg0 } }
  gopkg.in/macaron.ComboRouter:
    distinct: true
    methods:
      Get, Post, Put, Patch, Delete, Head, Options: { returns: this, route: { handlers: args, parameters: *form } }
  gopkg.in/macaron.Context:
    properties:
      Req: { returns: net/http.Request }
      Resp: { returns: net/http.ResponseWriter }
    methods:
      Query, QueryTrim, QueryStrings: { source: { in: query, name: arg0, text: true } }
      Params, AllParams: { source: { in: path, text: true } }
      GetCookie: { source: { in: cookie, name: arg0, text: true } }
      GetFile: { returns: mime/multipart.FileHeader, source: { in: file, name: arg0, clears: path_traversal } }
      QueryInt, QueryInt64, QueryBool, QueryFloat64, ParamsInt, ParamsInt64, ParamsFloat64: { flows: [] }
      Redirect: { sink: { kind: open_redirect, at: arg0 } }
      ServeFile, ServeFileContent: { sink: { kind: path_traversal, at: arg0 } }
      SaveToFile: { sink: { kind: path_traversal, at: arg1 }, writes: true }
