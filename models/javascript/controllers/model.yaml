library: routing-controllers and tsoa
language: javascript
types:
  routing-controllers.Controller, routing-controllers.JsonController, tsoa.Route:
    call: { prefix: arg0 }
  ? routing-controllers.Get, routing-controllers.Post, routing-controllers.Put, routing-controllers.Patch,
    routing-controllers.Delete, tsoa.Get, tsoa.Post, tsoa.Put, tsoa.Patch, tsoa.Delete
  : call: { route: { path: arg0 } }
  routing-controllers.Param, tsoa.Path:
    call: { source: { in: path, name: arg0, text: true } }
  routing-controllers.QueryParam, tsoa.Query:
    call: { source: { in: query, name: arg0, text: true } }
  routing-controllers.QueryParams, tsoa.Queries:
    call: { source: { in: query } }
  routing-controllers.HeaderParam, tsoa.Header:
    call: { source: { in: header, name: arg0, text: true } }
  routing-controllers.BodyParam, tsoa.BodyProp:
    call: { source: { in: body, name: arg0 } }
  routing-controllers.Body, tsoa.Body:
    call: { source: { in: body } }
  routing-controllers.Req, tsoa.Request:
    call: { returns: express.Request, flows: return -> target, injected: true }
  routing-controllers.Res:
    call: { returns: express.Response, flows: return -> target, injected: true }
