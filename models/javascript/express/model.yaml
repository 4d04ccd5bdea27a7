library: Express
language: javascript
checked: express 5.3.0
advice:
  xss: Send data with `res.json`, or render it through a template that escapes.
  path_traversal: Pass the `root` option to `res.sendFile` or `res.download`; Express then refuses paths outside it. Give `res.render` a fixed view and named fields.
types:
  express, connect, polka:
    call: { returns: express.Application }
  express.Router, express.IRouter, express-promise-router, router:
    distinct: true
    call: { returns: express.Router }
    methods:
      get, post, put, patch, delete, head, options, all:
        - { returns: this, flows: [] }
        - unless: { arguments: 1 }
          route: { path: arg0, handlers: arg1+ }
        - callbacks: { at: arg1+, params: [express.Request, express.Response] }
      del:
        returns: this
        route: { path: arg0, handlers: arg1+, defaultMethod: DELETE }
        callbacks: { at: arg1+, params: [express.Request, express.Response] }
      # A method chosen at run time, as in `app[method](path, handler)`.
      "[]":
        route: { path: arg0, handlers: arg1+, defaultMethod: ANY }
        callbacks: { at: arg1+, params: [express.Request, express.Response] }
      route:
        returns: express.Route
        mount: { prefix: arg0, routers: return }
      use:
        returns: this
        mount: { prefix: arg0, routers: args }
        callbacks:
          - { at: args, notArity: 4, params: [express.Request, express.Response] }
          - { at: args, arity: 4, params: [_, express.Request, express.Response] }
      param:
        callbacks: { at: arg1, params: [express.Request, express.Response, _, express.PathValue] }
  express.Route:
    distinct: true
    methods:
      get, post, put, patch, delete, head, options, all:
        returns: this
        route: { handlers: args }
        callbacks: { at: args, params: [express.Request, express.Response] }
  express.Application, express.Express:
    extends: express.Router
    methods:
      set, enable, disable, engine: { returns: this, flows: [] }
      set: { marks: nested_query, when: { at: arg0, is: query parser }, unless: { at: arg1, is: [simple, false] } }
      set, enable:
        - { marks: trusts_any_proxy, when: [&proxy { at: arg0, is: trust proxy }, { at: arg1, is: true }] }
        - { marks: trusts_any_proxy, when: [*proxy, { arguments: 1 }] }
      listen: { returns: http.Server, flows: [] }
  express.PathValue:
    source: { in: path, text: true }
  express.Request, express-serve-static-core.Request:
    extends: http.IncomingMessage
    properties:
      # From version 5, `?a[b]=c` is no object unless the app asks for that.
      query:
        - { returns: http.Fields }
        - { source: { in: query }, unless: &five { uses: { package: express, from: 5 } } }
        - { source: { in: query }, when: [*five, { anywhere: nested_query }] }
        - { source: { in: query, text: true }, when: *five, unless: { anywhere: nested_query } }
      ip, ips:
        - { flows: [] }
        - source: { in: header, name: "'x-forwarded-for'", text: true, clears: [header_injection, open_redirect] }
          when: { anywhere: trusts_any_proxy }
      # The part of the path that the router's mount matched, still percent-encoded.
      baseUrl:
        { source: { in: path, text: true, clears: [open_redirect, ssrf, xss, path_traversal, header_injection] } }
      body, fields: { source: { in: body }, returns: http.Fields }
      rawBody: { source: { in: body, text: true } }
      params: { source: { in: path, text: true }, returns: http.Fields }
      cookies: { source: { in: cookie }, returns: http.Fields }
      originalUrl, path: { source: { text: true } }
      hostname, host, subdomains: { source: { in: header, name: "'host'", text: true } }
      file: { returns: upload.File }
      files: { returns: upload.Files }
      session: { returns: express.Session, flows: this.session -> return }
      app: { returns: express.Application }
      res: { returns: express.Response }
    methods:
      get, header:
        - unless: &referrer { at: arg0, matches: "^referr?er$" }
          source: { in: header, name: arg0, text: true, clears: header_injection }
        # A visitor who is sent back to the referring page has just been there.
        - when: *referrer
          source: { in: header, name: arg0, text: true, clears: [header_injection, open_redirect] }
      param: { source: { in: query, name: arg0 } }
      is, accepts, flash: { flows: [] }
  express.Response, express-serve-static-core.Response:
    extends: http.ServerResponse
    properties:
      req: { returns: express.Request }
    methods:
      status, sendStatus, json, jsonp, cookie, clearCookie, vary, links: { returns: this, flows: [] }
      send:
        - { returns: this, flows: [] }
        - unless: [{ at: this, marked: not_html }, { at: arg0, type: [http.Fields, Buffer] }]
          sink: { kind: xss, at: arg0, depth: own }
      type, contentType:
        - { returns: this, flows: [] }
        - { marks: not_html, unless: { at: arg0, matches: 'html|svg|xml\b' } }
      attachment: { returns: this, marks: not_html, flows: [] }
      set, header, append:
        - { returns: this, flows: [] }
        - { when: { at: &location arg0.Location|arg0.location }, sink: { kind: open_redirect, at: *location } }
        - when: { at: arg0, matches: ^(location|refresh)$ }
          sink: { kind: open_redirect, at: arg1 }
        - when: { at: arg0, matches: ^content-type$ }
          unless: { at: arg1, matches: 'html|svg|xml\b' }
          marks: not_html
        - when: { at: arg0.Content-Type|arg0.content-type }
          unless: { at: arg0.Content-Type|arg0.content-type, matches: 'html|svg|xml\b' }
          marks: not_html
        - when: { arguments: 2 }
          sink: { kind: header_injection, at: arg0, depth: own, text: '^(\x00|$)', confidence: Medium }
      redirect, location: { returns: this, sink: { kind: open_redirect, at: last, context: encoded_url } }
      sendFile, sendfile, download:
        - flows: []
        - { unless: { at: arg1.root|arg2.root }, sink: { kind: path_traversal, at: arg0, depth: own } }
        - sink: { kind: path_traversal, at: arg1.root }
      render:
        render: { template: arg0, data: arg1 }
        # Handlebars engines read the file that the `layout` field names.
        sink: { kind: path_traversal, at: arg0|arg1.layout, depth: own, confidence: Medium }

  express.Session:
    setters:
      "*": { sink: { kind: trust_boundary, at: arg0, depth: own, confidence: Low } }
  express-async-handler:
    call: { flows: arg0 -> return }
  passport-local, passport-local.Strategy, passport-http.BasicStrategy:
    call:
      - unless: { at: arg0.passReqToCallback, is: true }
        callbacks: { at: last, params: [passport.Credential, passport.Credential] }
      - when: { at: arg0.passReqToCallback, is: true }
        callbacks: { at: last, params: [express.Request, passport.Credential, passport.Credential] }
  passport.Credential:
    source: { in: body, text: true }
  restify:
    methods:
      createServer: { returns: express.Application }
