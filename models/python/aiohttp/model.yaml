library: aiohttp
language: python
advice:
  xss: Return `web.json_response`, render a template, or pass the value through `html.escape`.
types:
  aiohttp.web:
    methods:
      get, post, put, patch, delete, head, options:
        returns: aiohttp.web.RouteDef
        route: { path: arg0, handlers: arg1, router: return }
        callbacks: &second { at: arg1|handler=, params: [aiohttp.web.Request] }
      view: { returns: aiohttp.web.RouteDef, route: { path: arg0, handlers: arg1, router: return } }
      route:
        returns: aiohttp.web.RouteDef
        route: { method: arg0, path: arg1, handlers: arg2, router: return }
        callbacks: &third { at: arg2|handler=, params: [aiohttp.web.Request] }
      middleware: { flows: [], callbacks: &decorated { at: target, params: [aiohttp.web.Request] } }
      json_response: { flows: [] }
      FileResponse: { sink: { kind: path_traversal, at: arg0|path=, depth: own } }
      HTTPFound, HTTPSeeOther, HTTPMovedPermanently, HTTPTemporaryRedirect, HTTPPermanentRedirect:
        sink: { kind: open_redirect, at: arg0|location=, depth: own }
  aiohttp.web.RouteDef:
    distinct: true
  aiohttp.web.Response:
    call:
      - { flows: [] }
      - {
          sink: { kind: xss, at: text=|body=, depth: own },
          when: { at: content_type=|headers=.Content-Type, matches: 'html|svg|xml\b' },
        }
  aiohttp.web.RouteTableDef:
    distinct: true
    methods:
      get, post, put, patch, delete, head, options, view: { route: { path: arg0 }, callbacks: *decorated }
      route: { route: { method: arg0, path: arg1 }, callbacks: *decorated }
  aiohttp.web.Application:
    distinct: true
    properties:
      router: { returns: this }
    methods:
      add_get: { route: { defaultMethod: GET, path: arg0, handlers: arg1 }, callbacks: *second }
      add_post: { route: { defaultMethod: POST, path: arg0, handlers: arg1 }, callbacks: *second }
      add_put: { route: { defaultMethod: PUT, path: arg0, handlers: arg1 }, callbacks: *second }
      add_patch: { route: { defaultMethod: PATCH, path: arg0, handlers: arg1 }, callbacks: *second }
      add_delete: { route: { defaultMethod: DELETE, path: arg0, handlers: arg1 }, callbacks: *second }
      add_view: { route: { path: arg0, handlers: arg1 } }
      add_route: { route: { method: arg0, path: arg1, handlers: arg2 }, callbacks: *third }
      add_routes: { mount: { routers: arg0 } }
      add_subapp: { mount: { prefix: arg0, routers: arg1 } }
  aiohttp.web.View:
    properties:
      request: { returns: aiohttp.web.Request }
  aiohttp.web.Request, aiohttp.web.BaseRequest, aiohttp.web_request.Request:
    properties:
      query, query_string: { source: { in: query, text: true } }
      match_info: { source: { in: path, text: true } }
      rel_url, url: { returns: aiohttp.web.RequestUrl }
      path, path_qs, raw_path: &own_address { source: { in: path, text: true, clears: [open_redirect, ssrf] } }
      headers: { source: { in: header, text: true, clears: open_redirect } }
      cookies: { source: { in: cookie, text: true, clears: open_redirect } }
      content: { source: { in: body, text: true } }
    methods:
      json: { source: { in: body } }
      text, read: { source: { in: body, text: true } }
      post, multipart: { source: { in: form, text: true } }
  aiohttp.web.RequestUrl:
    properties:
      query, query_string: { source: { in: query, text: true } }
      path, name, parts: *own_address
  aiohttp_jinja2:
    methods:
      render_template, render_string: { flows: [], render: { template: arg0, data: arg2|context= } }
      template: { flows: [], callbacks: *decorated, render: { template: arg0, data: target() } }
