# A last resort for handlers that no router is seen to reach, as in middleware packages and with dynamic loaders.
# The front end puts these annotations on parameters with customary names, such as `(req, res)` and `(ctx, next)`.
library: Express
language: javascript
types:
  <request>:
    call:
      unless: &traced
        at: target(0)|target(1)
        type: [http.IncomingMessage, fastify.FastifyRequest, koa.BaseRequest, hapi.Request, fetch.IncomingRequest]
      returns: express.Request
      flows: return -> target
  <response>:
    call: { unless: *traced, returns: express.Response, flows: return -> target }
  <fastify request>:
    call: { unless: *traced, returns: fastify.FastifyRequest, flows: return -> target }
  <reply>:
    call: { unless: *traced, returns: fastify.FastifyReply, flows: return -> target }
  <context>:
    call: { unless: *traced, returns: koa.Context, flows: return -> target }
  <router>:
    call:
      unless: &routed
        at: target(0)|target(1)
        type: [express.Router, koa-router, fastify.FastifyInstance, hono.Hono, vue-router.Router]
      returns: express.AnyRouter
      flows: return -> target
  <fastify>:
    call: { unless: *routed, returns: fastify.AnyInstance, flows: return -> target }
  express.AnyRouter:
    extends: express.Router
    distinct: false
