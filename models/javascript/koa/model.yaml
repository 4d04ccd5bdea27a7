library: Koa
language: javascript
advice:
  xss: Set `ctx.body` to an object, which Koa sends as JSON, or render the value through a template that escapes.
  path_traversal: Pass the `root` option to `koa-send`.
types:
  koa:
    # Early versions of the router add their methods to the application.
    extends: koa-router
    call: { returns: koa }
  koa-router, @koa/router, @koa/router.Router, koa-router.Router:
    distinct: true
    call: { returns: koa-router, prefix: arg0.prefix }
    methods:
      get, post, put, patch, delete, head, options, all:
        - { returns: this, callbacks: { at: arg1+, params: [koa.Context], this: koa.Context } }
        # A route may be given a name before its path.
        - { unless: { at: arg1, matches: ^/ }, route: { path: arg0, handlers: arg1+ } }
        - { when: { at: arg1, matches: ^/ }, route: { path: arg1, handlers: arg2+ } }
      del:
        returns: this
        route: { path: arg0, handlers: arg1+, defaultMethod: DELETE }
        callbacks: { at: arg1+, params: [koa.Context] }
      prefix: { returns: this, prefix: arg0 }
      routes, middleware: { returns: this, flows: [] }
      allowedMethods: { flows: [] }
      use:
        returns: this
        mount: { prefix: arg0, routers: args }
        callbacks: { at: args, params: [koa.Context] }
      param: { callbacks: { at: arg1, params: [express.PathValue, koa.Context] } }
  koa-mount:
    call: { returns: koa, mount: { prefix: arg0, routers: last, on: return } }
  koa-route:
    methods:
      get, post, put, patch, delete, del, all:
        returns: koa
        route: { path: arg0, handlers: arg1, router: return }
        callbacks: { at: arg1, params: [koa.Context, express.PathValue, express.PathValue] }
  koa-send, @koa/send.send:
    call: { sink: { kind: path_traversal, at: arg1, depth: own, confidence: Medium }, unless: { at: arg2.root } }
  koa.BaseRequest:
    properties:
      query: { source: { in: query, text: true }, returns: http.Fields }
      querystring, search, url, originalUrl, href, path: { source: { text: true } }
      headers, header: { source: { in: header, text: true, clears: header_injection } }
      host, hostname: { source: { in: header, name: "'host'", text: true } }
      params: { source: { in: path, text: true }, returns: http.Fields }
      file: { returns: upload.File }
      files: { returns: upload.Files }
    methods:
      get: { source: { in: header, name: arg0, text: true, clears: header_injection } }
  koa.Request:
    extends: koa.BaseRequest
    properties:
      body: { source: { in: body }, returns: http.Fields }
      rawBody: { source: { in: body, text: true } }
  koa.Response:
    setters:
      # Text is a page when it starts with a tag, or when the handler says so.
      body:
        - unless: [{ at: this, marked: not_html }, { at: this, marked: html }, { at: arg0, type: http.Fields }]
          sink: { kind: xss, at: arg0, depth: own, text: '^\s*([<\x00]|$)' }
        - { when: { at: this, marked: html }, sink: { kind: xss, at: arg0, depth: own } }
      type:
        - { unless: { at: arg0, matches: 'html|svg|xml\b' }, marks: not_html }
        - { when: { at: arg0, matches: 'html|svg|xml\b' }, marks: html }
    methods:
      redirect: { sink: { kind: open_redirect, at: arg0 } }
      set, append:
        - flows: []
        - { when: { at: arg0, matches: ^location$ }, sink: { kind: open_redirect, at: arg1 } }
        - {
            when: { at: arg0, matches: ^content-type$ },
            unless: { at: arg1, matches: 'html|svg|xml\b' },
            marks: not_html,
          }
  koa.Context, koa.ParameterizedContext, koa-router.RouterContext, @koa/router.RouterContext:
    extends: [koa.BaseRequest, koa.Response]
    properties:
      request: { returns: koa.Request }
      response: { returns: koa.Response }
      req: { returns: http.IncomingMessage }
      res: { returns: http.ServerResponse }
      cookies: { returns: koa.Cookies }
    methods:
      throw: { exits: true }
      assert: { guard: { test: truthy, of: arg0, passes: returns } }
      render:
        render: { template: arg0, data: arg1 }
        sink: { kind: path_traversal, at: arg0, confidence: Medium }
  koa.Cookies:
    methods:
      get: { source: { in: cookie, name: arg0, text: true } }
      set: { flows: [] }
