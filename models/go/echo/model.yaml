library: Echo
language: go
advice:
  xss: Reply with `c.JSON`, or use `c.Render` with `html/template`.
types:
  github.com/labstack/echo:
    methods:
      New: { returns: github.com/labstack/echo.Echo }
      WrapHandler, WrapMiddleware: { flows: arg0 -> return }
  github.com/labstack/echo.HandlerFunc, github.com/labstack/echo.MiddlewareFunc:
    call: { flows: arg0 -> return }
  github.com/labstack/echo.Group:
    distinct: true
    methods:
      # Middleware follows the handler in the call, and runs before it.
      GET, POST, PUT, PATCH, DELETE, HEAD, OPTIONS: { route: { path: arg0, handlers: arg2+|arg1 } }
      Any: { route: { path: arg0, handlers: arg2+|arg1, defaultMethod: ANY } }
      Add, Match: { route: { method: arg0, path: arg1, handlers: arg3+|arg2 } }
      File, FileFS: { route: { path: arg0, handlers: arg1, defaultMethod: GET } }
      Use, Pre: { mount: { routers: args } }
      Group:
        - { returns: github.com/labstack/echo.Group, mount: { prefix: arg0, routers: return } }
        - { mount: { routers: arg1+, on: return } }
  github.com/labstack/echo.Echo:
    extends: github.com/labstack/echo.Group
  github.com/labstack/echo.Context:
    methods:
      Request: { returns: net/http.Request, flows: [] }
      Response: { returns: github.com/labstack/echo.Response, flows: [] }
      QueryParam, QueryParamOr, FormValue: { source: { in: query, name: arg0, text: true } }
      QueryParams: { returns: net/http.Query, source: { in: query, text: true } }
      QueryString: { source: { in: query, text: true, clears: [open_redirect, ssrf] } }
      FormParams, FormValues: { returns: net/http.Form, source: { in: form, text: true } }
      Param: { source: { in: path, name: arg0, text: true } }
      ParamValues: { source: { in: path, text: true } }
      Cookie, Cookies: { source: { in: cookie, name: arg0, text: true } }
      FormFile: { source: { in: file, name: arg0, clears: path_traversal } }
      MultipartForm: { returns: mime/multipart.Form }
      Bind: { source: { in: body, into: arg0 } }
      Set: { flows: "arg1 -> this[arg0]" }
      Get: { flows: "this[arg0] -> return" }
      HTML, HTMLBlob: { sink: { kind: xss, at: arg1 } }
      Blob, Stream: { sink: { kind: xss, at: arg2 }, when: { at: arg1, matches: 'html|svg|xml\b' } }
      Render: { render: { template: arg1, data: arg2 } }
      Redirect: { sink: { kind: open_redirect, at: arg1 } }
      File, Attachment, Inline: { sink: { kind: path_traversal, at: arg0 } }
      "*": { flows: [] }
  github.com/labstack/echo.Response:
    extends: net/http.ResponseWriter
    properties:
      Writer: { returns: net/http.ResponseWriter }
