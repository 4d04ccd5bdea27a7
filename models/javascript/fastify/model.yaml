library: Fastify
language: javascript
advice:
  xss: Return an object, which Fastify sends as JSON, or render the value through a template that escapes.
types:
  fastify, fastify.fastify, fastify.Fastify:
    call: { returns: fastify.FastifyInstance }
  fastify-plugin, fastify-plugin.fastifyPlugin:
    call: { flows: arg0 -> return, callbacks: { at: arg0, params: [fastify.AnyInstance] } }
  # What a plugin is given when the call that registers it is out of sight.
  fastify.AnyInstance:
    extends: fastify.FastifyInstance
    distinct: false
  fastify.FastifyInstance:
    distinct: true
    properties:
      pg, mysql: { returns: sql.Client }
      mongo: { returns: mongodb.MongoClient }
    methods:
      get, post, put, patch, delete, head, options, all:
        - returns: this
          route:
            path: arg0
            handlers: arg1.onRequest|arg1.preValidation|arg1.preHandler|arg1.handler|last
            skipsSchemas: arg1.attachValidation|arg1.validatorCompiler
            schemas:
              { query: arg1.schema.querystring|arg1.schema.query, path: arg1.schema.params, body: arg1.schema.body }
          callbacks:
            at: last|arg1.handler|arg1.onRequest|arg1.preValidation|arg1.preHandler
            params: [fastify.FastifyRequest, fastify.FastifyReply]
            this: fastify.FastifyInstance
        - sink: { kind: xss, at: last(), depth: own, text: '<(html|body|h\d|div|p|a|script)\b', confidence: Low }
      route:
        returns: this
        route:
          method: arg0.method
          path: arg0.url|arg0.path
          handlers: arg0.onRequest|arg0.preValidation|arg0.preHandler|arg0.handler
          skipsSchemas: arg0.attachValidation|arg0.validatorCompiler
          schemas:
            { query: arg0.schema.querystring|arg0.schema.query, path: arg0.schema.params, body: arg0.schema.body }
        callbacks:
          at: arg0.handler|arg0.onRequest|arg0.preValidation|arg0.preHandler
          params: [fastify.FastifyRequest, fastify.FastifyReply]
      register:
        returns: this
        callbacks: { at: arg0|arg0.default, params: [fastify.FastifyInstance] }
        mount: { prefix: arg1.prefix, routers: arg0(0)|arg0.default(0) }
        flows: arg1 -> arg0(1)
      addHook:
        - { returns: this, flows: [] }
        - when: { at: arg0, is: [onRequest, preParsing, preValidation, preHandler] }
          mount: { routers: arg1 }
          callbacks: { at: arg1, params: [fastify.FastifyRequest, fastify.FastifyReply] }
      setNotFoundHandler: { callbacks: { at: last, params: [fastify.FastifyRequest, fastify.FastifyReply] } }
      setErrorHandler: { callbacks: { at: arg0, params: [_, fastify.FastifyRequest, fastify.FastifyReply] } }
      decorate: { returns: this, flows: "arg1 -> this[arg0]" }
      withTypeProvider, after: { returns: this, flows: [] }
  fastify.FastifyRequest:
    properties:
      query: { source: { in: query, text: true }, returns: http.Fields }
      body: { source: { in: body }, returns: http.Fields }
      params: { source: { in: path, text: true }, returns: http.Fields }
      headers: { source: { in: header, text: true, clears: header_injection } }
      cookies: { source: { in: cookie, text: true } }
      url, originalUrl: { source: { text: true } }
      hostname, host: { source: { in: header, name: "'host'", text: true } }
      raw: { returns: http.IncomingMessage }
      server: { returns: fastify.FastifyInstance }
    methods:
      file, files, parts: { source: { in: file, text: true } }
  fastify.FastifyReply:
    properties:
      raw: { returns: http.ServerResponse }
    methods:
      code, status, setCookie, clearCookie: { returns: this, flows: [] }
      type:
        - { returns: this, flows: [] }
        - { when: { at: arg0, matches: 'html|svg|xml\b' }, marks: html }
      header:
        - { returns: this, flows: [] }
        - { when: [{ at: arg0, matches: ^content-type$ }, { at: arg1, matches: 'html|svg|xml\b' }], marks: html }
        - { when: { at: arg0, matches: ^location$ }, sink: { kind: open_redirect, at: arg1 } }
      headers:
        - { returns: this, flows: [] }
        - { when: { at: &location arg0.Location|arg0.location }, sink: { kind: open_redirect, at: *location } }
        - { when: { at: arg0.Content-Type|arg0.content-type, matches: 'html|svg|xml\b' }, marks: html }
      # Text is sent as text/plain unless the handler says otherwise.
      send:
        - { returns: this, flows: [] }
        - { when: { at: this, marked: html }, sink: { kind: xss, at: arg0, depth: own } }
      redirect: { sink: { kind: open_redirect, at: arg0|arg1 } }
      sendFile, download: { flows: [] }
      view, viewAsync:
        render: { template: arg0, data: arg1 }
        sink: { kind: path_traversal, at: arg0, confidence: Medium }
