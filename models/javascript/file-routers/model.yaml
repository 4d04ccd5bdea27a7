library: SvelteKit, Remix, Astro, TanStack Start and Nuxt
language: javascript
checked: ["@sveltejs/kit 2.70.4", astro 6.0.5, "@tanstack/start-client-core 1.170.40"]
conventions:
  - files: '(?:^|/)routes(?<route>(?:/[^/]+)*)/\+server\.[jt]s$'
    exports:
      GET, POST, PUT, PATCH, DELETE, HEAD, OPTIONS:
        { route: {}, callbacks: { at: target, params: ["@sveltejs/kit.RequestEvent"] } }
  - files: '(?:^|/)routes(?<route>(?:/[^/]+)*)/\+(?:page|layout)\.server\.[jt]s$'
    exports:
      actions.*: { route: { defaultMethod: POST }, callbacks: { at: target, params: ["@sveltejs/kit.RequestEvent"] } }
      load: { route: { defaultMethod: GET }, callbacks: { at: target, params: ["@sveltejs/kit.RequestEvent"] } }
  - files: '(?:^|/)src/pages(?<route>(?:/[^/]+?)*?)(?:/index)?\.[jt]s$'
    package: astro
    exports:
      GET, POST, PUT, PATCH, DELETE, ALL: { route: {}, callbacks: { at: target, params: [astro.APIContext] } }
  - files: '(?:^|/)app/routes/.+\.[jt]sx?$'
    exports:
      loader, action: { callbacks: { at: target, params: ["@sveltejs/kit.RequestEvent"] } }
types:
  file-routers.Argument:
    source: { in: body, text: true, clears: mass_assignment }
  $app/server:
    methods:
      query, command, form: { callbacks: { at: last, params: [file-routers.Argument] }, flows: [] }
      getRequestEvent: { returns: "@sveltejs/kit.RequestEvent" }
  astro:actions:
    methods:
      defineAction: { callbacks: { at: arg0.handler, params: [file-routers.Argument, astro.APIContext] }, flows: [] }
  Astro:
    extends: astro.APIContext
  astro.APIContext:
    methods:
      redirect: { sink: { kind: open_redirect, at: arg0 } }
  "@tanstack/react-start, @tanstack/solid-start":
    methods:
      createServerFn: { returns: "@tanstack/react-start.ServerFn", flows: [] }
  "@tanstack/react-start.ServerFn":
    methods:
      handler: { callbacks: { at: arg0, params: ["@tanstack/react-start.ServerFnContext"] }, flows: [] }
      "*": { returns: this, flows: [] }
  "@tanstack/react-start.ServerFnContext":
    properties:
      data: { source: { in: body, text: true, clears: mass_assignment } }
  ? "@sveltejs/kit.RequestEvent, @remix-run/node.LoaderFunctionArgs, @remix-run/node.ActionFunctionArgs,
    react-router.LoaderFunctionArgs, react-router.ActionFunctionArgs, astro.APIContext"
  : properties:
      request: { returns: fetch.IncomingRequest }
      url: { returns: fetch.IncomingUrl }
      cookies: { returns: fetch.IncomingCookies }
      params: { source: { in: path, text: true } }
  "@sveltejs/kit":
    methods:
      redirect: { sink: { kind: open_redirect, at: arg1 } }
  "@remix-run/node, @remix-run/cloudflare":
    methods:
      redirect: { sink: { kind: open_redirect, at: arg0 } }
  # Nuxt imports these by itself.
  getQuery, h3.getQuery:
    call: { source: { in: query, text: true } }
  readBody, readRawBody, readFormData, h3.readBody, h3.readRawBody, h3.readFormData:
    call: { source: { in: body } }
  getRouterParam, h3.getRouterParam:
    call: { source: { in: path, name: arg1, text: true } }
  getRouterParams, h3.getRouterParams:
    call: { source: { in: path, text: true } }
  getRequestHeader, getRequestHeaders, h3.getRequestHeader, h3.getRequestHeaders, h3.getHeader, h3.getHeaders:
    call: { source: { in: header, name: arg1, text: true } }
  readMultipartFormData, h3.readMultipartFormData:
    call: { source: { in: file, text: true } }
  proxyRequest, sendProxy, h3.proxyRequest, h3.sendProxy:
    call: { sink: { kind: ssrf, at: arg1, depth: own } }
  sendRedirect, h3.sendRedirect:
    call: { sink: { kind: open_redirect, at: arg1 } }
