library: Slim and PSR-7
language: php
advice:
  xss: Render through a template that escapes, or pass the value through `htmlspecialchars`.
types:
  Slim.Factory.AppFactory:
    methods:
      create, createFromContainer: { returns: Slim.App }
  Slim.Routing.RouteCollectorProxy:
    distinct: true
    methods:
      get, post, put, patch, delete, options:
        route: { path: arg0, handlers: arg1 }
        callbacks: &handler
          at: last
          params: [Psr.Http.Message.ServerRequestInterface, Psr.Http.Message.ResponseInterface, Slim.RouteArguments]
      any: { route: { path: arg0, handlers: arg1, defaultMethod: ANY }, callbacks: *handler }
      map: { route: { method: arg0, path: arg1, handlers: arg2 }, callbacks: *handler }
      add: { returns: this, mount: { routers: arg0 } }
      group:
        returns: Slim.Routing.RouteCollectorProxy
        callbacks: { at: arg1, params: [Slim.Routing.RouteCollectorProxy], this: Slim.Routing.RouteCollectorProxy }
        mount: { prefix: arg0, routers: return }
  Slim.App, Slim.Interfaces.RouteCollectorProxyInterface:
    extends: Slim.Routing.RouteCollectorProxy
  Slim.RouteArguments:
    source: { in: path, text: true }
  Psr.Http.Message.ServerRequestInterface, Slim.Http.Request, Slim.Http.ServerRequest, Slim.Psr7.Request:
    methods:
      getQueryParams, getQueryParam, getParam, getParams: { source: { in: query, name: arg0 } }
      getParsedBody, getParsedBodyParam, getBody: { source: { in: body, name: arg0 } }
      getHeader, getHeaderLine, getHeaders: { source: { in: header, name: arg0, text: true } }
      getCookieParams: { source: { in: cookie } }
      getUploadedFiles: { elements: Psr.Http.Message.UploadedFileInterface }
      withAttribute: { returns: this, flows: [] }
      getAttribute: { flows: [] }
  Psr.Http.Message.UploadedFileInterface:
    methods:
      getClientFilename, getClientMediaType: { source: { in: file, text: true, clears: path_traversal } }
      moveTo: { sink: [{ kind: path_traversal, at: arg0 }, { kind: unrestricted_upload, at: arg0 }] }
  Psr.Http.Message.ResponseInterface, Slim.Http.Response, Slim.Psr7.Response:
    methods:
      getBody: { returns: Psr.Http.Message.ResponseBody }
      withStatus: { returns: this }
      withHeader, withAddedHeader:
        - { returns: this, flows: [] }
        - {
            marks: not_html,
            when: { at: arg0, matches: ^content-type$ },
            unless: { at: arg1, matches: 'html|svg|xml\b' },
          }
        - { sink: { kind: open_redirect, at: arg1 }, when: { at: arg0, matches: ^location$ } }
      withRedirect: { sink: { kind: open_redirect, at: arg0 } }
  Psr.Http.Message.ResponseBody:
    methods:
      write: { sink: { kind: xss, at: arg0 }, unless: { at: this, marked: not_html } }
  Laminas.Diactoros.Response.HtmlResponse:
    call: { sink: { kind: xss, at: arg0 } }
  Laminas.Diactoros.Response.RedirectResponse:
    call: { sink: { kind: open_redirect, at: arg0 } }
