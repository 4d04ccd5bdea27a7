library: Javalin, Spark and Vert.x
language: java
types:
  io.javalin.Javalin:
    distinct: true
    methods:
      create: { returns: io.javalin.Javalin }
      start: { returns: this }
      get, post, put, patch, delete, head, options:
        returns: this
        route: { path: arg0, handlers: arg1 }
        callbacks: { at: arg1, params: [io.javalin.http.Context] }
  io.javalin.http.Context:
    methods:
      queryParam, queryParams: &query { source: { in: query, name: arg0, text: true } }
      pathParam: &path { source: { in: path, name: arg0, text: true } }
      formParam, formParams: &form { source: { in: form, name: arg0, text: true } }
      header: { source: { in: header, name: arg0, text: true }, when: { arguments: 1 } }
      cookie: { source: { in: cookie, name: arg0, text: true }, when: { arguments: 1 } }
      body, bodyAsBytes, bodyInputStream, bodyAsClass: &body { instanceOf: arg0, source: { in: body } }
      status: { returns: this }
      html: { sink: { kind: xss, at: arg0 } }
      redirect: &redirects { sink: { kind: open_redirect, at: arg0, depth: own } }

  spark.Spark, spark.Service:
    methods:
      get, post, put, patch, delete, head, options:
        - route: { path: arg0, handlers: arg1 }
          callbacks: { at: arg1, params: [spark.Request, spark.Response] }
        - sink: { kind: xss, at: arg1(), depth: own, confidence: Medium }
          when: { arguments: 2 }
          unless: { at: arg1, marked: not_html }
  spark.Request:
    methods:
      queryParams, queryParamOrDefault, queryParamsValues: *query
      params, splat: *path
      headers: &header { source: { in: header, name: arg0, text: true } }
      cookie: { source: { in: cookie, name: arg0, text: true } }
      body, bodyAsBytes: *body
      raw: { returns: javax.servlet.http.HttpServletRequest }
  spark.Response:
    methods:
      type: { marks: not_html, unless: { at: arg0, matches: 'html|svg|xml\b' } }
      redirect: *redirects

  io.vertx.ext.web.Router:
    distinct: true
    methods:
      router: { returns: io.vertx.ext.web.Router }
      get, post, put, patch, delete, head, options, route: { returns: io.vertx.ext.web.Route }
  io.vertx.ext.web.Route:
    methods:
      "*": { returns: this }
      handler, blockingHandler: { returns: this, callbacks: { at: arg0, params: [io.vertx.ext.web.RoutingContext] } }
  io.vertx.ext.web.RoutingContext:
    methods:
      queryParam, queryParams: *query
      pathParam, pathParams: *path
      body, getBody, getBodyAsString, getBodyAsJson: *body
      request: { returns: io.vertx.core.http.HttpServerRequest }
      response: { returns: io.vertx.core.http.HttpServerResponse }
      redirect: *redirects
  io.vertx.core.http.HttpServerRequest:
    methods:
      getParam, params, query: *query
      getHeader, headers: *header
      getFormAttribute: *form
      path, uri: { source: { in: path, text: true } }
      response: { returns: io.vertx.core.http.HttpServerResponse }
  io.vertx.core.http.HttpServerResponse:
    methods:
      "*": { returns: this, flows: [] }
      putHeader: [{ returns: this, flows: [] }, { marks: html, when: { at: arg1, matches: 'html|svg|xml\b' } }]
      end, write: { sink: { kind: xss, at: arg0 }, when: { at: this, marked: html } }
      sendFile: { sink: { kind: path_traversal, at: arg0 } }
  io.vertx.sqlclient.SqlClient, io.vertx.sqlclient.Pool, io.vertx.sqlclient.SqlConnection:
    methods:
      query, preparedQuery: { sink: { kind: sql_injection, at: arg0, depth: own } }
