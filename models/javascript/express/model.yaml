library: Express
language: javascript
advice:
  xss: Send data with `res.json`, or render it through a template that escapes.
types:
  express:
    call: { returns: express.Application }
  express.Router:
    distinct: true
    call: { returns: express.Router }
    methods:
      get, post, put, patch, delete, head, options, all:
        returns: this
        route: { path: arg0, handlers: arg1+ }
        callbacks: { at: arg1+, params: [express.Request, express.Response] }
      use:
        returns: this
        mount: { prefix: arg0, routers: args }
        callbacks:
          - { at: args, notArity: 4, params: [express.Request, express.Response] }
          - { at: args, arity: 4, params: [_, express.Request, express.Response] }
  express.Application, express.Express:
    extends: express.Router
  express.Request:
    properties:
      query: { source: { in: query } }
      body: { source: { in: body } }
      params: { source: { in: path, text: true } }
    methods:
      get, header: { source: { in: header, name: arg0, text: true } }
  express.Response:
    methods:
      status: { returns: this }
      send:
        sink: { kind: xss, at: arg0, depth: own }
        unless: { at: this, marked: not_html }
      type: { returns: this, marks: not_html, unless: { at: arg0, matches: html } }
      redirect:
        sink: { kind: open_redirect, at: last }
