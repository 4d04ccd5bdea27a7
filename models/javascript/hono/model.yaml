library: Hono
language: javascript
advice:
  xss: Build the page with the `html` tag of `hono/html`, or with JSX; both escape.
types:
  hono.Hono, @hono/zod-openapi.OpenAPIHono:
    distinct: true
    methods:
      get, post, put, patch, delete, options, all:
        { returns: this, route: { path: arg0, handlers: arg1+ }, callbacks: { at: args, params: [hono.Context] } }
      on:
        returns: this
        route: { method: arg0, path: arg1, handlers: arg2+ }
        callbacks: { at: arg2+, params: [hono.Context] }
      use: { returns: this, mount: { prefix: arg0, routers: args }, callbacks: { at: args, params: [hono.Context] } }
      route: { returns: this, mount: { prefix: arg0, routers: arg1 } }
      basePath: { returns: hono.Hono, mount: { prefix: arg0, routers: return } }
  hono.Context:
    properties:
      req: { returns: hono.HonoRequest }
    methods:
      html: { sink: { kind: xss, at: arg0, depth: own } }
      redirect: { sink: { kind: open_redirect, at: arg0 } }
      json, text, body, status, header: { flows: [] }
  hono.HonoRequest:
    extends: fetch.IncomingRequest
    properties:
      raw: { returns: fetch.IncomingRequest }
    methods:
      param: { source: { in: path, name: arg0, text: true } }
      query, queries: { source: { in: query, name: arg0, text: true } }
      header: { source: { in: header, name: arg0, text: true } }
      parseBody: { source: { in: form, text: true } }
      valid: { source: { in: body, text: true, clears: mass_assignment } }
  hono/cookie:
    methods:
      getCookie: { source: { in: cookie, name: arg1, text: true } }
  hono/html:
    methods:
      html: { clears: xss }
      raw: { sink: { kind: xss, at: arg0 } }
