library: Next.js
language: javascript
checked: next-safe-action 8.7.3
advice:
  open_redirect: Redirect to a path from a fixed list, or check `new URL(target, base).origin` against your own.
conventions:
  - files: '(?:^|/)app(?<route>(?:/[^/]+)*)/route\.[cm]?[jt]sx?$'
    package: next
    exports:
      GET, POST, PUT, PATCH, DELETE, HEAD, OPTIONS:
        route: {}
        callbacks: { at: target, params: [next/server.NextRequest, next.RouteContext] }
  - files: '(?:^|/)pages(?<route>/api(?:/[^/]+?)*?)(?:/index)?\.[cm]?[jt]sx?$'
    package: next
    exports:
      default:
        route: { defaultMethod: ANY }
        callbacks: { at: target, params: [next.NextApiRequest, next.NextApiResponse] }
  - files: '(?:^|/)pages(?<route>(?:/[^/]+?)*?)(?:/index)?\.[jt]sx?$'
    package: next
    exports:
      getServerSideProps:
        route: { defaultMethod: GET }
        callbacks: { at: target, params: [next.GetServerSidePropsContext] }
        sink: { kind: open_redirect, at: target().redirect.destination }
  - files: '(?:^|/)app(?<route>(?:/[^/]+)*)/(?:page|layout)\.[jt]sx?$'
    exports:
      default, generateMetadata:
        callbacks: { at: target, params: [next.RouteContext] }
  - files: '(?:^|/)(?:middleware|proxy)\.[jt]s$'
    exports:
      middleware: &first { callbacks: { at: target, params: [next/server.NextRequest] } }
  - files: '^(?:(?:apps|packages)/[^/]+/)?(?:src/)?proxy\.[jt]s$'
    exports:
      proxy: *first
types:
  # The front end puts this on each parameter of a server action.
  use server:
    call: { source: { in: body } }
  next.NextApiRequest:
    extends: http.IncomingMessage
    properties:
      query: { source: { in: query, text: true }, returns: http.Fields }
      body: { source: { in: body }, returns: http.Fields }
      cookies: { source: { in: cookie, text: true }, returns: http.Fields }
  next.NextApiResponse:
    extends: http.ServerResponse
    methods:
      status, json: { returns: this, flows: [] }
      send:
        - flows: []
        - unless: [{ at: this, marked: not_html }, { at: arg0, type: [http.Fields, Buffer] }]
          sink: { kind: xss, at: arg0, depth: own }
      redirect: { sink: { kind: open_redirect, at: last } }
  next.RouteContext:
    properties:
      params: { source: { in: path, text: true } }
      searchParams: { source: { in: query, text: true } }
  next.GetServerSidePropsContext:
    properties:
      params: { source: { in: path, text: true } }
      query: { source: { in: query, text: true } }
      req: { returns: next.NextApiRequest }
      res: { returns: http.ServerResponse }
  next/server.NextRequest:
    extends: fetch.IncomingRequest
    properties:
      nextUrl: { returns: fetch.IncomingUrl }
      cookies: { returns: fetch.IncomingCookies }
  next/server.NextResponse:
    extends: Response
    methods:
      rewrite: { sink: { kind: ssrf, at: arg0, depth: own } }
      next: { flows: [] }
  next/headers:
    methods:
      headers: { returns: fetch.IncomingHeaders }
      cookies: { returns: fetch.IncomingCookies }
  next/navigation:
    methods:
      redirect, permanentRedirect: { sink: { kind: open_redirect, at: arg0 }, exits: true }
      notFound, forbidden, unauthorized: { exits: true }
      useSearchParams, useParams: { source: { kind: browser, text: true } }
      useRouter: { returns: next/router.Router }
  next/router:
    extends: next/router.Router
    methods:
      useRouter: { returns: next/router.Router }
  next/router.Router:
    properties:
      query: { source: { kind: browser, text: true } }
    methods:
      push, replace: { sink: { kind: open_redirect, at: arg0, depth: own } }
  next-safe-action:
    methods:
      createSafeActionClient: { returns: next-safe-action.Client, flows: [] }
  next-safe-action.Client:
    methods:
      action, stateAction: { callbacks: { at: arg0, params: [next-safe-action.Arguments] }, flows: [] }
      "*": { returns: this, flows: [] }
  next-safe-action.Arguments:
    properties:
      parsedInput, bindArgsParsedInputs: { source: { in: body, text: true, clears: mass_assignment } }
      clientInput: { source: { in: body } }
