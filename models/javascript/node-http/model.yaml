library: Node.js http
language: javascript
advice:
  xss: Set a `Content-Type` other than HTML, or escape the value before writing it.
  ssrf: Parse the input with `new URL` and compare its `hostname` with a fixed list.
types:
  http, https, http2:
    methods:
      createServer, createSecureServer, Server:
        returns: http.Server
        callbacks: { at: args, params: [http.IncomingMessage, http.ServerResponse] }
        route: { defaultMethod: ANY, handlers: last, router: return, dispatches: true }
      request, get:
        sink: { kind: ssrf, at: arg0|arg0.host|arg0.hostname|arg0.socketPath|arg1.host|arg1.hostname, depth: own }
        outbound: { method: arg0.method|arg1.method, defaultMethod: GET, url: arg0 }
  net, tls:
    methods:
      connect, createConnection: { sink: { kind: ssrf, at: arg0.host|arg1, depth: own, confidence: Medium } }
  http.Server:
    distinct: true
    methods:
      listen: { returns: this, flows: [] }
      on, once, addListener:
        - { returns: this, flows: [] }
        - when: { at: arg0, is: [request, upgrade] }
          callbacks: { at: arg1, params: [http.IncomingMessage, http.ServerResponse] }
  http.IncomingMessage, http2.Http2ServerRequest:
    properties:
      url: { returns: http.RequestUrl, source: { text: true } }
      headers, headersDistinct, rawHeaders, trailers: { source: { in: header, text: true, clears: header_injection } }
    methods:
      "[Symbol.asyncIterator]": { source: { in: body, text: true, into: "return[]" } }
      read, toArray: { source: { in: body, text: true } }
      on, once, addListener:
        - { returns: this, flows: [] }
        - when: { at: arg0, is: data }
          source: { in: body, text: true, into: arg1(0) }
  # A whole parsed query or body, which a framework sends back as JSON and not as a page.
  http.Fields:
    properties:
      length: { flows: this.length -> return }
  http.OutgoingMessage:
    methods:
      setHeader, appendHeader: &header
        - { returns: this, flows: [] }
        - when: { at: arg0, matches: ^(location|refresh)$ }
          sink: { kind: open_redirect, at: arg1 }
        - when: { at: arg0, matches: ^content-type$ }
          unless: { at: arg1, matches: 'html|svg|xml\b' }
          marks: not_html
        # Node refuses line breaks, but a name of the sender's choosing can still set a cookie or a policy.
        - sink: { kind: header_injection, at: arg0, depth: own, text: '^(\x00|$)', confidence: Medium }
      writeHead:
        - { returns: this, flows: [] }
        - { when: { at: &location last.Location|last.location }, sink: { kind: open_redirect, at: *location } }
        - when: { at: last.Content-Type|last.content-type|last.Content-type }
          unless: { at: last.Content-Type|last.content-type|last.Content-type, matches: 'html|svg|xml\b' }
          marks: not_html
      write, end:
        - flows: []
        # Without a type a browser guesses, and it never takes JSON for a page.
        - unless: [{ at: this, marked: not_html }, { at: arg0, type: JSON.Text }]
          sink: { kind: xss, at: arg0, depth: own, confidence: Medium }
  http.ServerResponse, http2.Http2ServerResponse:
    extends: http.OutgoingMessage
  http.RequestUrl:
    data: true
  # What is parsed out of a request's own address is input with a name.
  http.ParsedRequestUrl:
    properties:
      searchParams: { returns: fetch.IncomingQuery }
      query: { source: { in: query } }
  url:
    methods:
      parse:
        - { returns: url.Parts, flows: arg0 ~> return, decodes: structure }
        - { when: { at: arg0, type: http.RequestUrl }, returns: http.ParsedRequestUrl }
      format, resolve: { flows: args ~> return }
  querystring, qs, query-string:
    methods:
      parse, decode, unescape:
        flows: arg0 ~> return
        decodes: [xss, ssrf, open_redirect, header_injection, path_traversal, command_injection, structure]
      stringify, encode, escape:
        flows: arg0 ~> return
        sanitises: { escapes: '<>"=:`' }
        encodes: [ssrf, open_redirect, header_injection, path_traversal, command_injection, structure]
  stream/consumers:
    methods:
      text, buffer, arrayBuffer, blob:
        - { flows: arg0 ~> return }
        - { when: &is-request { at: arg0, type: http.IncomingMessage }, source: { in: body, text: true } }
      json: [{ flows: arg0 ~> return, decodes: structure }, { when: *is-request, source: { in: body } }]
  raw-body:
    call: { source: { in: body, text: true } }
  co-body:
    call: { source: { in: body } }
    methods:
      json, form, text: { source: { in: body } }
