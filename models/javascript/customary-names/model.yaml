# A last resort for handlers that no router is seen to reach, as in middleware packages and with dynamic loaders.
library: Express
language: javascript
signatures:
  - { names: ["^_?req(uest)?$", "^_?res(p|ponse)?$"], types: [express.Request, express.Response] }
  - { names: ["^_?e(rr|rror)?$", "^_?req(uest)?$", "^_?res(p|ponse)?$"], types: [_, express.Request, express.Response] }
  - { names: ["^_?req(uest)?$", "^_?reply$"], types: [fastify.FastifyRequest, fastify.FastifyReply] }
  - { names: ["^ctx$", "^_?next$"], types: [koa.Context] }
  - { names: ["^(app|router)$"], types: [express.Router] }
  - { names: ["^fastify$"], types: [fastify.FastifyInstance] }
types:
  # Routers that read an OpenAPI description put its parameters on the request.
  express.Request:
    properties:
      swagger: { returns: swagger-tools.Request }
  swagger-tools.Request:
    properties:
      params: { source: { kind: remote } }
