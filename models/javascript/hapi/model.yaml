library: hapi
language: javascript
types:
  hapi, @hapi/hapi:
    methods:
      server, Server: { returns: hapi.Server }
  hapi.Server, @hapi/hapi.Server:
    distinct: true
    methods:
      route:
        - route: { method: arg0.method, path: arg0.path, handlers: arg0.handler|arg0.options.handler }
          callbacks:
            at: arg0.handler|arg0.options.handler|arg0.config.handler|arg0[].handler|arg0[].options.handler
            params: [hapi.Request, hapi.ResponseToolkit]
          sink: { kind: xss, at: "arg0.handler()|arg0[].handler()", depth: own, text: '[^\x00]', confidence: Medium }
      register: { callbacks: { at: arg0.register|arg0.plugin.register, params: [hapi.Server] }, flows: [] }
      ext: { callbacks: { at: arg1, params: [hapi.Request, hapi.ResponseToolkit] }, flows: [] }
  hapi.Request, @hapi/hapi.Request:
    properties:
      query: { source: { in: query, text: true } }
      params: { source: { in: path, text: true } }
      payload: { source: { in: body } }
      headers: { source: { in: header, text: true } }
      state: { source: { in: cookie } }
  hapi.ResponseToolkit, @hapi/hapi.ResponseToolkit:
    methods:
      response: { returns: this, sink: { kind: xss, at: arg0, depth: own, text: '[^\x00]', confidence: Medium } }
      redirect: { sink: { kind: open_redirect, at: arg0 } }
      view: { render: { template: arg0, data: arg1 }, flows: [] }
      file: { when: { at: arg1.confine, is: false }, sink: { kind: path_traversal, at: arg0 } }
