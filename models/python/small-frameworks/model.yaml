library: Bottle, Falcon, Pyramid and Sanic
language: python
advice:
  xss: Send JSON, render a template, or pass the value through `html.escape`.
types:
  bottle, bottle.Bottle:
    distinct: true
    properties:
      request: { returns: bottle.BaseRequest }
    methods:
      route:
        route:
          {
            path: arg0|path=,
            method: arg1|method=,
            defaultMethod: GET,
            handlers: target|arg2|callback=,
            parameters: &from_path { in: path, text: true },
          }
        sink: &page { kind: xss, at: target()|arg2()|callback=(), depth: own }
      get, post, put, patch, delete: { route: { path: arg0|path=, parameters: *from_path }, sink: *page }
      mount: { mount: { prefix: arg0, routers: arg1 } }
      template:
        { sink: { kind: template_injection, at: arg0, depth: own }, render: { template: arg0, data: arg1|keywords } }
      redirect: &redirect { sink: { kind: open_redirect, at: arg0|location=|to=, depth: own } }
      static_file: { sink: { kind: path_traversal, at: arg1|root=, depth: own } }
      abort: { exits: true }
  bottle.BaseRequest, pyramid.request.Request, webob.Request, sanic.Request, sanic.request.Request, falcon.Request, falcon.asgi.Request:
    properties:
      query, params, args, GET, query_string: &query { source: { in: query, text: true } }
      forms, form, POST: { source: { in: form, text: true } }
      json, json_body, media: &json { source: { in: body } }
      body, text, stream, bounded_stream: { source: { in: body, text: true } }
      files: { source: { in: file, text: true } }
      matchdict: { source: *from_path }
      headers: { source: { in: header, text: true, clears: open_redirect } }
      cookies: { source: { in: cookie, text: true, clears: open_redirect } }
    methods:
      get_param, get_param_as_list: { source: { in: query, name: arg0, text: true } }
      get_header: { source: { in: header, name: arg0, text: true } }
      get_media: *json
  falcon.App, falcon.API, falcon.asgi.App:
    methods:
      add_route:
        route:
          path: arg0
          handlers: arg1
          actions: { on_get: GET, on_post: POST, on_put: PUT, on_patch: PATCH, on_delete: DELETE }
          parameters: { in: path, text: true, skip: 2 }
        callbacks:
          at: arg1.on_get|arg1.on_post|arg1.on_put|arg1.on_patch|arg1.on_delete
          params: [falcon.Request, falcon.Response]
  falcon.Response, falcon.asgi.Response:
    setters:
      content_type: { marks: html, when: { at: arg0, matches: 'html|svg|xml\b' } }
      text, body, data: { sink: { kind: xss, at: arg0, depth: own }, when: { at: this, marked: html } }
  falcon, pyramid.httpexceptions, sanic, sanic.response:
    methods:
      HTTPFound, HTTPSeeOther, HTTPMovedPermanently, HTTPTemporaryRedirect, redirect: *redirect
  pyramid.config.Configurator:
    methods:
      add_view: { flows: [], callbacks: { at: arg0|view=, params: [pyramid.request.Request] } }
  pyramid.view:
    methods:
      view_config: { flows: [], callbacks: { at: target, params: [pyramid.request.Request] } }
  pyramid.response, webob:
    methods:
      Response:
        {
          sink: { kind: xss, at: arg0|body=|text=, depth: own },
          unless: { at: content_type=, matches: '^(?!.*(html|svg|xml\b))' },
        }
      FileResponse: &file { sink: { kind: path_traversal, at: arg0, depth: own } }
  sanic.Sanic, sanic.Blueprint:
    distinct: true
    call: { prefix: url_prefix=, flows: [] }
    methods:
      route:
        route:
          {
            path: arg0|uri=,
            method: methods=,
            defaultMethod: GET,
            parameters: &after_request { in: path, text: true, skip: 1 },
          }
        callbacks: &sanic_handler { at: target, params: [sanic.Request] }
      get, post, put, patch, delete:
        { route: { path: arg0|uri=, parameters: *after_request }, callbacks: *sanic_handler }
      add_route:
        route: { path: arg1|uri=, method: methods=, defaultMethod: GET, handlers: arg0, parameters: *after_request }
        callbacks: { at: arg0, params: [sanic.Request] }
      blueprint: { mount: { prefix: url_prefix=, routers: arg0 } }
  sanic, sanic.response:
    methods:
      html: { sink: { kind: xss, at: arg0, depth: own } }
      file, file_stream: *file
      json, text: { flows: [] }
