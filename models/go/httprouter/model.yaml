library: httprouter
language: go
types:
  github.com/julienschmidt/httprouter:
    methods:
      New: { returns: github.com/julienschmidt/httprouter.Router }
      ParamsFromContext: { returns: github.com/julienschmidt/httprouter.Params }
  github.com/julienschmidt/httprouter.Handle:
    call: { flows: arg0 -> return }
  github.com/julienschmidt/httprouter.Router:
    distinct: true
    methods:
      GET, POST, PUT, PATCH, DELETE, HEAD, OPTIONS: { route: { path: arg0, handlers: arg1 } }
      Handle, Handler, HandlerFunc: { route: { method: arg0, path: arg1, handlers: arg2 } }
  github.com/julienschmidt/httprouter.Params:
    methods:
      ByName: { source: { in: path, name: arg0, text: true } }
