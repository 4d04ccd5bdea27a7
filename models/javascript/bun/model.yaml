library: Bun and Elysia
language: javascript
checked: [bun-types 1.4.5, elysia 1.4.32]
types:
  Bun, bun:
    methods:
      serve:
        - callbacks: { at: "arg0.fetch|arg0.routes[]|arg0.routes[][]", params: [bun.BunRequest] }
          flows: []
        - when: { at: arg0.fetch }
          route: { defaultMethod: ANY, handlers: arg0.fetch, router: return, dispatches: true }
      file: { sink: { kind: path_traversal, at: arg0, depth: own } }
      write: { sink: { kind: path_traversal, at: arg0, depth: own }, writes: true }
  bun.BunRequest:
    extends: fetch.IncomingRequest
    properties:
      params: { source: { in: path, text: true } }
      cookies: { returns: fetch.IncomingCookies }
  elysia, elysia.Elysia:
    distinct: true
    call: { returns: elysia.Elysia, prefix: arg0.prefix, flows: [] }
    methods:
      get, post, put, patch, delete, options, head, all:
        { returns: this, route: { path: arg0, handlers: arg1 }, callbacks: { at: arg1, params: [elysia.Context] } }
      use: { returns: this, mount: { routers: arg0 } }
      group:
        {
          returns: this,
          mount: { prefix: arg0, encloses: last },
          callbacks: &inner { at: last, params: [elysia.Elysia] },
        }
      guard: { returns: this, mount: { encloses: last }, callbacks: *inner }
      derive, resolve, onBeforeHandle, onRequest:
        { returns: this, callbacks: { at: last, params: [elysia.Context] }, flows: [] }
      "*": { returns: this, flows: [] }
  elysia.Context:
    properties:
      query: { source: { in: query, text: true } }
      params: { source: { in: path, text: true } }
      headers: { source: { in: header, text: true } }
      cookie: { source: { in: cookie } }
      body: { source: { in: body } }
      request: { returns: fetch.IncomingRequest }
    methods:
      redirect: { sink: { kind: open_redirect, at: arg0 } }
