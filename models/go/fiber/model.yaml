library: Fiber
language: go
advice:
  xss: Reply with `c.JSON`, or use `c.Render` with a template engine that escapes.
types:
  github.com/gofiber/fiber:
    methods:
      New: { returns: github.com/gofiber/fiber.App }
      Get, Post, Put, Patch, Delete, Head: { sink: { kind: ssrf, at: arg0 }, outbound: { url: arg0 } }
  github.com/gofiber/fiber.Router:
    distinct: true
    methods:
      Get, Post, Put, Patch, Delete, Head, Options: { returns: this, route: { path: arg0, handlers: arg1+ } }
      All: { returns: this, route: { path: arg0, handlers: arg1+, defaultMethod: ANY } }
      Add: { returns: this, route: { method: arg0, path: arg1, handlers: arg2+ } }
      Use, Mount: { returns: this, mount: { prefix: arg0, routers: args } }
      Group:
        - { returns: github.com/gofiber/fiber.Router, mount: { prefix: arg0, routers: return } }
        - { mount: { routers: arg1+, on: return } }
      Route:
        returns: github.com/gofiber/fiber.Router
        callbacks: { at: arg1, params: [github.com/gofiber/fiber.Router] }
        mount: { prefix: arg0, routers: return }
      Name: { returns: this }
  github.com/gofiber/fiber.App, github.com/gofiber/fiber.Group:
    extends: github.com/gofiber/fiber.Router
  github.com/gofiber/fiber.Ctx:
    methods:
      Query, Queries: { source: { in: query, name: arg0, text: true } }
      FormValue: { source: { in: form, name: arg0, text: true } }
      Params, AllParams: { source: { in: path, name: arg0, text: true } }
      Path, OriginalURL: { source: { in: path, text: true, clears: [open_redirect, ssrf] } }
      Get, GetReqHeaders: { source: { in: header, name: arg0, text: true } }
      Cookies: { source: { in: cookie, name: arg0, text: true } }
      Body, BodyRaw: { source: { in: body } }
      BodyParser: { source: { in: body, into: arg0 } }
      QueryParser: { source: { in: query, into: arg0, text: true } }
      ParamsParser: { source: { in: path, into: arg0, text: true } }
      ReqHeaderParser: { source: { in: header, into: arg0, text: true } }
      CookieParser: { source: { in: cookie, into: arg0, text: true } }
      Bind: { returns: github.com/gofiber/fiber.Bind }
      FormFile: { source: { in: file, name: arg0, clears: path_traversal } }
      MultipartForm: { returns: mime/multipart.Form }
      Locals: { flows: ["arg1 -> this[arg0]", "this[arg0] -> return"] }
      Status: { returns: this }
      Type: [{ returns: this }, { marks: html, when: { at: arg0, matches: 'html|svg|xml\b' } }]
      Set: { marks: html, when: [{ at: arg0, matches: "content-?type" }, { at: arg1, matches: 'html|svg|xml\b' }] }
      Send, SendString, Write, WriteString, Writef: { sink: { kind: xss, at: args }, when: { at: this, marked: html } }
      Render: { render: { template: arg0, data: arg1 } }
      Redirect: { returns: github.com/gofiber/fiber.Redirect, sink: { kind: open_redirect, at: arg0 } }
      Location: { sink: { kind: open_redirect, at: arg0 } }
      SendFile, Download: { sink: { kind: path_traversal, at: arg0 } }
      SaveFile: { sink: [{ kind: path_traversal, at: arg1 }, { kind: unrestricted_upload, at: arg1 }] }
      "*": { flows: [] }
  github.com/gofiber/fiber.Bind:
    methods:
      Body, JSON, XML, Form, All: { source: { in: body, into: arg0 } }
      Query: { source: { in: query, into: arg0, text: true } }
      URI: { source: { in: path, into: arg0, text: true } }
      Header: { source: { in: header, into: arg0, text: true } }
  github.com/gofiber/fiber.Redirect:
    methods:
      Status: { returns: this }
      To: { sink: { kind: open_redirect, at: arg0 } }
  github.com/gofiber/fiber/middleware/proxy:
    methods:
      Do, DoRedirects, DoTimeout: { sink: { kind: ssrf, at: arg1 } }
  github.com/valyala/fasthttp.RequestCtx:
    methods:
      FormValue: { source: { in: query, name: arg0, text: true } }
      UserValue: { source: { in: path, name: arg0, text: true } }
      QueryArgs: { source: { in: query, text: true } }
      PostArgs, PostBody: { source: { in: body } }
      Redirect: { sink: { kind: open_redirect, at: arg0 } }
      SendFile: { sink: { kind: path_traversal, at: arg0 } }
