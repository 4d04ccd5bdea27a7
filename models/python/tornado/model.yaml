library: Tornado
language: python
advice:
  xss: Write a dict, which is sent as JSON, render a template, or pass the value through `tornado.escape.xhtml_escape`.
types:
  tornado.web.Application:
    distinct: true
    call:
      route:
        path: "arg0[][0]|handlers=[][0]"
        handlers: "arg0[][1]|handlers=[][1]"
        router: return
        actions:
          &actions {
            get: GET,
            head: HEAD,
            post: POST,
            put: PUT,
            patch: PATCH,
            delete: DELETE,
            options: OPTIONS,
            open: GET,
          }
        parameters: &from_path { in: path, text: true }
    methods:
      add_handlers: { route: { path: "arg1[][0]", handlers: "arg1[][1]", actions: *actions, parameters: *from_path } }
  tornado.web.url, tornado.web.URLSpec, tornado.routing.URLSpec:
    distinct: true
    call: { route: { path: arg0, handlers: arg1, router: return, actions: *actions, parameters: *from_path } }
  tornado.web.RequestHandler:
    properties:
      request: { returns: tornado.httputil.HTTPServerRequest }
      path_args, path_kwargs: { source: *from_path }
    methods:
      get_argument, get_arguments, get_query_argument, get_query_arguments:
        { source: { in: query, name: arg0|name=, text: true } }
      get_body_argument, get_body_arguments: { source: { in: form, name: arg0|name=, text: true } }
      get_cookie: { source: { in: cookie, name: arg0|name=, text: true } }
      write, finish: { sink: { kind: xss, at: arg0, depth: own }, unless: { at: this, marked: not_html } }
      set_header:
        marks: not_html
        flows: []
        when: [{ at: arg0, matches: ^content-type$ }, { at: arg1, matches: '^(?!.*(html|svg|xml\b))' }]
      redirect: { sink: { kind: open_redirect, at: arg0|url=, depth: own } }
      render, render_string: { flows: [], render: { template: arg0, data: keywords } }
      reverse_url, get_secure_cookie, get_signed_cookie, set_cookie: { flows: [] }
  tornado.websocket.WebSocketHandler:
    extends: tornado.web.RequestHandler
    overrides:
      on_message: { callbacks: { at: target, params: [tornado.websocket.Message] } }
  tornado.websocket.Message:
    source: { in: body, text: true }
  tornado.httputil.HTTPServerRequest:
    properties:
      arguments, query_arguments, query: { source: { in: query, text: true } }
      body_arguments: { source: { in: form, text: true } }
      body: { source: { in: body, text: true } }
      files: { source: { in: file, text: true } }
      headers: { source: { in: header, text: true, clears: open_redirect } }
      cookies: { source: { in: cookie, text: true, clears: open_redirect } }
      uri, path: { source: { in: path, text: true, clears: [open_redirect, ssrf] } }
  tornado.escape:
    methods:
      xhtml_escape: { flows: arg0 ~> return, sanitises: { escapes: '<>"''' } }
      linkify: { flows: arg0 ~> return, sanitises: { markup: true, escapes: "'" } }
      url_escape:
        - { flows: arg0 ~> return, sanitises: { keeps: '\w.~/+%-' } }
        - { encodes: [ssrf, open_redirect, path_traversal], unless: { at: arg1|plus=, is: false } }
      json_decode: { flows: arg0 ~> return, decodes: structure }
      json_encode: { flows: arg0 ~> return, encodes: structure, tags: json }
      utf8, to_unicode, native_str, url_unescape: { flows: arg0 ~> return }
