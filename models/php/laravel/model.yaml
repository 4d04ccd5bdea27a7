library: Laravel
language: php
checked: laravel/framework 13.26.1
advice:
  xss: Return a Blade view and write `{{ }}`, or pass the value through `e()`.
  open_redirect: Redirect with `redirect()->route(...)`, or compare the target's host with your own.
  template_injection: Render a view file, and pass input as its data.
  path_traversal: Keep files on a `Storage` disk, which refuses paths outside its root, or use `basename`.
  unrestricted_upload: Call `store`, which chooses the name, and validate the type with the `mimes` rule.
types:
  Illuminate.Support.Facades.Route, php.aliases.Route, Illuminate.Routing.Router, Illuminate.Routing.RouteRegistrar:
    distinct: true
    methods:
      get, post, put, patch, delete, options:
        returns: Illuminate.Routing.Route
        route: { path: arg0, handlers: arg1, parameters: &path { in: path, text: true } }
        sink: { kind: xss, at: arg1(), depth: own, text: "<" }
      any:
        {
          returns: Illuminate.Routing.Route,
          route: { path: arg0, handlers: arg1, defaultMethod: ANY, parameters: *path },
        }
      match:
        { returns: Illuminate.Routing.Route, route: { method: arg0, path: arg1, handlers: arg2, parameters: *path } }
      prefix: { returns: Illuminate.Routing.RouteRegistrar, mount: { prefix: arg0, routers: return } }
      middleware: { returns: Illuminate.Routing.RouteRegistrar, mount: { routers: return, named: args } }
      withoutMiddleware, name, as, namespace, domain, controller, where, scopeBindings:
        returns: Illuminate.Routing.RouteRegistrar
        mount: { routers: return }
      group: { mount: { prefix: arg0.prefix, encloses: last, named: arg0.middleware } }
      resource:
        returns: Illuminate.Routing.Route
        route:
          path: arg0
          handlers: arg1
          parameters: *path
          nestsAt: "."
          actions:
            {
              index: GET,
              create: GET create,
              store: POST,
              show: "GET :id",
              edit: "GET :id/edit",
              update: "PUT|PATCH :id",
              destroy: "DELETE :id",
            }
      apiResource:
        returns: Illuminate.Routing.Route
        route:
          path: arg0
          handlers: arg1
          parameters: *path
          nestsAt: "."
          actions: { index: GET, store: POST, show: "GET :id", update: "PUT|PATCH :id", destroy: "DELETE :id" }
      view, redirect, permanentRedirect:
        { returns: Illuminate.Routing.Route, route: { path: arg0, handlers: arg1, defaultMethod: GET } }
  Illuminate.Routing.Route:
    methods:
      "*": { returns: this, flows: [] }
  Illuminate.Http.Request:
    extends: Symfony.Component.HttpFoundation.Request
    properties:
      "*":
        - { source: { in: query }, returns: Illuminate.Http.UploadedFile }
        # A form request's rules have held before its handler runs.
        - &ruled
          operation:
            name: shape
            of: return
            rules:
              at: this.rules()
              field: arg0
              scalar: &scalar '(^|\|)((integer|numeric|boolean|uuid|ulid|alpha|alpha_num|alpha_dash)($|[|:])|in:)'
    methods:
      input, string, str: [{ source: &query { in: query, name: arg0 } }, *ruled]
      # The rules check the body's value where there is one, and these may read the query's instead.
      query, get, array, collect, old, fluent: { source: *query }
      whenFilled, whenHas: { source: { in: query, name: arg0, into: arg1(0) }, flows: arg1() -> return }
      post: [{ source: { in: form, name: arg0 } }, *ruled]
      json: { source: { in: body, name: arg0 } }
      all, toArray: [{ source: { in: body } }, *ruled]
      except: { source: { in: body } }
      only, validateWithBag: &listed { source: { in: body, clears: mass_assignment } }
      validated, safe: [*listed, *ruled]
      validate: [*listed, { operation: { name: shape, of: return, rules: { at: arg0, scalar: *scalar } } }]
      route, segment, segments: { source: { in: path, name: arg0, text: true } }
      path, decodedPath, url, fullUrl: { source: { in: path, text: true, clears: [open_redirect, ssrf] } }
      header: { source: { in: header, name: arg0, text: true } }
      userAgent, bearerToken: { source: { in: header, text: true } }
      cookie: { source: { in: cookie, name: arg0, text: true } }
      file: { returns: Illuminate.Http.UploadedFile, flows: [] }
      allFiles: { elements: Illuminate.Http.UploadedFile }
      session: { returns: Illuminate.Session.Store }
      "*": { flows: [] }
  Illuminate.Foundation.Http.FormRequest, Illuminate.Support.Facades.Request, Illuminate.Support.Facades.Input, php.aliases.Input:
    extends: Illuminate.Http.Request
  Illuminate.Routing.Controller, Illuminate.Foundation.Validation.ValidatesRequests:
    methods:
      validate: { source: { in: body, clears: mass_assignment } }
  Illuminate.Support.Facades.Validator, php.aliases.Validator:
    methods:
      make:
        returns: Illuminate.Validation.Validator
        operation: { name: shape, of: arg0, rules: { at: arg1, scalar: *scalar } }
  Illuminate.Validation.Validator:
    methods:
      validate, validated, safe: { flows: this -> return }
      fails, passes: { flows: [] }
  Illuminate.Validation.Rule:
    methods:
      in, enum: { operation: { name: concat, of: "'in:'" } }
  Illuminate.Http.UploadedFile:
    extends: Symfony.Component.HttpFoundation.File.UploadedFile
    methods:
      storeAs, storePubliclyAs: { sink: { kind: unrestricted_upload, at: arg1 } }
      store, storePublicly, hashName, extension: { flows: [] }
  Illuminate.Session.Store, Illuminate.Support.Facades.Session:
    methods:
      put: { sink: { kind: trust_boundary, at: arg1, confidence: Low } }
      "*": { flows: [] }
  php:
    methods:
      request:
        - { returns: Illuminate.Http.Request, when: { arguments: 0 } }
        - { source: { in: query, name: arg0 }, unless: { arguments: 0 } }
      response:
        - { returns: Illuminate.Contracts.Routing.ResponseFactory, flows: [] }
        - sink: { kind: xss, at: arg0, depth: own, confidence: Medium }
          unless: &typed { at: arg2.Content-Type, matches: '^(?!.*(html|svg|xml\b))' }
      redirect: { returns: Illuminate.Routing.Redirector, sink: { kind: open_redirect, at: arg0 } }
      view: { returns: Illuminate.View.View, render: { template: arg0, data: arg1 }, flows: arg0 -> return }
      app, resolve: { instanceOf: arg0, flows: [] }
      abort, dd: { exits: true }
      e: { flows: arg0 ~> return, encodes: xss, tags: [html_escaped, no_single_quote, no_double_quote] }
      route, action, to_route, back, config, env, asset, auth, session, cache, now, bcrypt, encrypt, csrf_token:
        { flows: [] }
      # A whole address is returned as it is.
      url, secure_url: { operation: { name: concat, of: arg0 } }
      base_path, storage_path, public_path, resource_path: { operation: { name: concat, of: "'/app/'", with: arg0 } }
      collect, optional, tap, value: { flows: arg0 -> return }
      data_get: { flows: "arg0[arg1] -> return" }
  Illuminate.Support.Facades.App, Illuminate.Contracts.Container.Container, Illuminate.Contracts.Foundation.Application:
    methods:
      make: { instanceOf: arg0, flows: [] }
  Illuminate.Contracts.Routing.ResponseFactory, Illuminate.Support.Facades.Response:
    methods:
      make: { sink: { kind: xss, at: arg0, depth: own }, unless: *typed }
      download, file: { sink: { kind: path_traversal, at: arg0 } }
      redirectTo: { sink: { kind: open_redirect, at: arg0 } }
      view: { render: { template: arg0, data: arg1 }, flows: [] }
      "*": { flows: [] }
  Illuminate.Http.Response:
    extends: Symfony.Component.HttpFoundation.Response
  Illuminate.Routing.Redirector, Illuminate.Support.Facades.Redirect, php.aliases.Redirect:
    methods:
      to, away, guest, secure, intended, setIntendedUrl: { sink: { kind: open_redirect, at: arg0 } }
      "*": { flows: [] }
  Illuminate.Http.RedirectResponse:
    extends: Symfony.Component.HttpFoundation.RedirectResponse
  Illuminate.Support.Facades.View, Illuminate.Contracts.View.Factory:
    methods:
      make: { returns: Illuminate.View.View, render: { template: arg0, data: arg1 }, flows: arg0 -> return }
  Illuminate.View.View:
    methods:
      with:
        - { returns: this, flows: "arg1 -> temp[arg0]", render: { template: this, data: temp }, when: { arguments: 2 } }
        - { returns: this, render: { template: this, data: arg0 }, when: { arguments: 1 } }
      "*": { returns: this, flows: [] }
  Illuminate.Support.Facades.Blade, php.aliases.Blade:
    methods:
      render, compileString: { sink: { kind: template_injection, at: arg0 } }
  Illuminate.Support.HtmlString:
    call: { sink: { kind: xss, at: arg0, confidence: Medium } }
  Illuminate.Support.Str, php.aliases.Str:
    methods:
      slug, random, uuid, length: { clears: all }
      isUuid, isUlid: { guard: { test: valid, of: arg0, clears: all } }
      startsWith: { guard: { test: prefix, of: arg0, with: arg1 } }
      contains: { guard: { test: contains, of: arg0, with: arg1 } }
  Illuminate.Support.Arr, php.aliases.Arr:
    methods:
      get, pull: { flows: "arg0[arg1] -> return" }
      only: { flows: arg0 -> return, clears: mass_assignment }
  Illuminate.Support.Facades.Hash, Illuminate.Support.Facades.Auth, Illuminate.Support.Facades.Cache, Illuminate.Support.Facades.Config, Illuminate.Support.Facades.Log, Illuminate.Support.Facades.URL:
    methods:
      "*": { flows: [] }
  Illuminate.Support.Facades.File, php.aliases.File, Illuminate.Filesystem.Filesystem:
    methods:
      get, put, append, prepend, delete, deleteDirectory, cleanDirectory, makeDirectory, files, allFiles, getRequire, requireOnce:
        sink: { kind: path_traversal, at: arg0 }
      copy, move, copyDirectory: { sink: { kind: path_traversal, at: arg0|arg1 } }
  # A disk refuses paths outside its root, but `path` does not check.
  Illuminate.Support.Facades.Storage, php.aliases.Storage, Illuminate.Contracts.Filesystem.Filesystem:
    methods:
      disk: { returns: Illuminate.Contracts.Filesystem.Filesystem, flows: [] }
      path: { flows: arg0 ~> return }
      get, download, response, delete, readStream:
        { sink: { kind: path_traversal, at: arg0, severity: Medium, confidence: Low } }
      putFileAs: { sink: { kind: unrestricted_upload, at: arg2 } }
      "*": { flows: [] }
  Illuminate.Support.Facades.Process, Illuminate.Process.PendingProcess:
    methods:
      run, start: { sink: { kind: command_injection, at: arg0, depth: own } }
      pipe: { sink: { kind: command_injection, at: "arg0[]", depth: own } }
      "*": { returns: Illuminate.Process.PendingProcess, flows: [] }
  Illuminate.Support.Facades.Artisan, php.aliases.Artisan:
    methods:
      call, queue: { sink: { kind: command_injection, at: arg0, severity: High } }
  Illuminate.Support.Facades.Http, php.aliases.Http, Illuminate.Http.Client.PendingRequest:
    methods:
      get, head, post, put, patch, delete: { sink: { kind: ssrf, at: arg0 }, outbound: { url: arg0, data: arg1 } }
      send: { sink: { kind: ssrf, at: arg1 }, outbound: { method: arg0, url: arg1 } }
      baseUrl: { returns: Illuminate.Http.Client.PendingRequest, sink: { kind: ssrf, at: arg0 } }
      "*": { returns: Illuminate.Http.Client.PendingRequest, flows: [] }
  # The browser sets a component's public properties. Of a model it can choose only the row.
  # No condition sees visibility or `#[Locked]`, so properties that the browser cannot set count too.
  Livewire.Component:
    properties:
      "*":
        source: { in: body, text: true, clears: [xss, open_redirect, mass_assignment, trust_boundary] }
        unless: { at: return, ofClass: true }
