library: FastAPI
language: python
checked: fastapi 0.170.4
advice:
  xss: Return data, which is sent as JSON, or render a template, or pass the value through `html.escape`.
  path_traversal: Serve the folder with `StaticFiles`, or resolve the path and check `is_relative_to` the intended folder.
types:
  fastapi.APIRouter, fastapi.routing.APIRouter, fastapi.FastAPI, starlette.applications.Starlette, starlette.routing.Router:
    distinct: true
    call:
      - { prefix: prefix=, mount: { routers: routes=|dependencies=, on: return } }
      - { marks: sends_pages, when: { at: default_response_class=, type: fastapi.HTML } }
    methods:
      get, post, put, patch, delete, head, options:
        - route:
            {
              path: arg0|path=,
              parameters: &parameters { in: query, objectsIn: body, converts: true, clears: nosql_injection },
            }
        - &page { sink: { kind: xss, at: target(), depth: own }, when: { at: response_class=, type: fastapi.HTML } }
        - &page_by_default
          sink: { kind: xss, at: target(), depth: own }
          when: { at: this, marked: sends_pages }
          unless: { at: response_class= }
        - &redirect
          sink: { kind: open_redirect, at: target(), depth: own }
          when:
            { at: response_class=, type: [fastapi.responses.RedirectResponse, starlette.responses.RedirectResponse] }
        - &file
          sink: { kind: path_traversal, at: target(), depth: own }
          when: { at: response_class=, type: [fastapi.responses.FileResponse, starlette.responses.FileResponse] }
      api_route:
        - route: { path: arg0|path=, method: methods=, defaultMethod: GET, parameters: *parameters }
        - *page
        - *page_by_default
        - *redirect
        - *file
      websocket: { route: { path: arg0|path=, defaultMethod: GET, parameters: *parameters } }
      add_api_route:
        route:
          { path: arg0|path=, method: methods=, defaultMethod: GET, handlers: arg1|endpoint=, parameters: *parameters }
      route, websocket_route:
        route: { path: arg0|path=, method: methods=, defaultMethod: GET }
        callbacks: { at: target, params: [starlette.requests.Request] }
      add_api_websocket_route:
        { route: { path: arg0|path=, defaultMethod: GET, handlers: arg1|endpoint=, parameters: *parameters } }
      add_route, add_websocket_route:
        route: { path: arg0|path=, method: methods=, defaultMethod: GET, handlers: arg1|route= }
        callbacks: { at: arg1|route=, params: [starlette.requests.Request] }
      middleware: { flows: [], callbacks: { at: target, params: [starlette.requests.Request] } }
      include_router: { mount: { prefix: prefix=, routers: arg0|router=, named: dependencies= } }
      mount: { mount: { prefix: arg0|path=, routers: arg1|app= } }
  starlette.routing.Route, starlette.routing.WebSocketRoute:
    distinct: true
    call:
      route: { path: arg0|path=, method: methods=, defaultMethod: GET, handlers: arg1|endpoint=, router: return }
      callbacks: { at: arg1|endpoint=, params: [starlette.requests.Request] }
  starlette.routing.Mount:
    distinct: true
    call: { mount: { prefix: arg0|path=, routers: arg1|app=|routes=, on: return } }
  starlette.endpoints.HTTPEndpoint:
    overrides:
      get, post, put, patch, delete: { callbacks: { at: target, params: [starlette.requests.Request] } }
  fastapi, fastapi.params:
    methods:
      Depends, Security:
        - injected: true
          # A dependency that yields gives what it yields.
          flows: ["arg0() -> return", "arg0()[] -> return"]
        - source: { in: header, name: "'Authorization'", text: true, clears: open_redirect }
          when: { at: arg0, type: fastapi.security.Scheme }
      Query: { source: { in: query, name: alias=, text: true, into: target } }
      Path: { source: { in: path, name: alias=, text: true, into: target } }
      Header: { source: { in: header, name: alias=, text: true, into: target } }
      Cookie: { source: { in: cookie, name: alias=, text: true, into: target } }
      Form: { source: { in: form, name: alias=, text: true, into: target } }
      File: { source: { in: file, name: alias=, text: true, into: target } }
      Body: { source: { in: body, name: alias=, into: target } }
  # Each gives what the caller sent, unchecked.
  ? fastapi.security.OAuth2PasswordBearer, fastapi.security.OAuth2AuthorizationCodeBearer, fastapi.security.HTTPBasic,
    fastapi.security.HTTPBearer, fastapi.security.APIKeyHeader, fastapi.security.APIKeyQuery, fastapi.security.APIKeyCookie
  : extends: fastapi.security.Scheme
  fastapi.security.OAuth2PasswordRequestForm, fastapi.security.OAuth2PasswordRequestFormStrict:
    properties:
      username: { source: { in: form, name: "'username'", text: true } }
      password: { source: { in: form, name: "'password'", text: true } }
  fastapi.UploadFile, starlette.datastructures.UploadFile:
    source: { in: file, text: true }
    properties:
      file: { returns: io.IOBase }
  fastapi.BackgroundTasks, starlette.background.BackgroundTasks:
    methods:
      add_task: { flows: [arg1 -> arg0(0), arg2 -> arg0(1), arg3 -> arg0(2)] }
  fastapi.concurrency, starlette.concurrency:
    methods:
      run_in_threadpool: { flows: [arg1 -> arg0(0), arg2 -> arg0(1), arg3 -> arg0(2), arg0() -> return] }
  fastapi.encoders:
    methods:
      jsonable_encoder: { flows: arg0 ~> return }

  starlette.requests.Request, fastapi.Request, fastapi.requests.Request, fastapi.WebSocket, starlette.websockets.WebSocket:
    properties:
      query_params: { source: { in: query, text: true } }
      path_params: { source: { in: path, text: true } }
      headers: { source: { in: header, text: true, clears: open_redirect } }
      cookies: { source: { in: cookie, text: true, clears: open_redirect } }
      url: { source: { in: path, text: true, clears: [open_redirect, ssrf] } }
    methods:
      json, receive_json: { source: { in: body } }
      body, stream, receive_text, receive_bytes, iter_text: { source: { in: body, text: true } }
      form: { source: { in: form, text: true } }
      url_for: { flows: [] }
  fastapi.responses.HTMLResponse, starlette.responses.HTMLResponse:
    extends: fastapi.HTML
    call: { sink: { kind: xss, at: arg0|content=, depth: own } }
  fastapi.Response, fastapi.responses.Response, starlette.responses.Response, fastapi.responses.StreamingResponse:
    call:
      - { flows: [] }
      - {
          sink: { kind: xss, at: arg0|content=, depth: own },
          when: { at: arg3|media_type=, matches: 'html|svg|xml\b' },
        }
  fastapi.responses, starlette.responses:
    methods:
      RedirectResponse: { sink: { kind: open_redirect, at: arg0|url=, depth: own } }
      FileResponse: { sink: { kind: path_traversal, at: arg0|path=, depth: own } }
      JSONResponse, ORJSONResponse, PlainTextResponse: { flows: [] }
  fastapi.templating.Jinja2Templates, starlette.templating.Jinja2Templates:
    methods:
      TemplateResponse:
        - {
            flows: [],
            render: { template: arg0|name=, data: arg1|context= },
            unless: &request_first { at: arg0, type: [starlette.requests.Request, fastapi.Request] },
          }
        - { flows: [], render: { template: arg1|name=, data: arg2|context= }, when: *request_first }
