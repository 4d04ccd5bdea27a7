library: the Fetch API
language: javascript
advice:
  ssrf: Parse the input with `new URL` and compare its `hostname` with a fixed list before calling `fetch`.
  xss: Answer with `Response.json`, or escape the value before it enters the page.
types:
  fetch, node-fetch, cross-fetch, cross-fetch.fetch, isomorphic-fetch, undici.fetch, ofetch.ofetch, $fetch:
    call:
      - { sink: { kind: ssrf, at: arg0, depth: own }, unless: { at: arg1.agent, type: http.FilteringAgent } }
      - outbound: { method: arg1.method, defaultMethod: GET, url: arg0, data: arg1.body }
  fetch:
    call: { returns: fetch.Reply }
  fetch.Reply:
    methods:
      json, text: { source: { kind: reply } }
  Request:
    call: { flows: arg0 -> return }
  # The request that a server built on the Fetch API hands to its handlers.
  fetch.IncomingRequest:
    properties:
      # The server sets the scheme and host, so only what is parsed out of it can lead elsewhere.
      url: { returns: http.RequestUrl, source: { text: true }, encodes: [ssrf, open_redirect] }
      headers: { returns: fetch.IncomingHeaders }
      body: { source: { in: body, text: true } }
    methods:
      json: { source: { in: body } }
      text, arrayBuffer, blob, bytes: { source: { in: body, text: true } }
      formData: { source: { in: form, text: true } }
      clone: { returns: this }
  fetch.IncomingHeaders:
    methods:
      get: { source: { in: header, name: arg0, text: true, clears: header_injection } }
  fetch.IncomingUrl:
    properties:
      searchParams: { returns: fetch.IncomingQuery }
      pathname, search, href: { source: { text: true }, encodes: [ssrf, open_redirect] }
    methods:
      clone: { returns: this, flows: [] }
  fetch.IncomingQuery:
    methods:
      get, getAll: { source: { in: query, name: arg0, text: true } }
      entries, values, keys: { source: { in: query, text: true } }
      set, append, toString: { flows: [] }
  fetch.IncomingCookies:
    methods:
      get, getAll: { source: { in: cookie, name: arg0, text: true } }
      set, delete: { flows: [] }
  Response:
    call:
      - flows: []
      - when: { at: &location arg1.headers.Location|arg1.headers.location }
        sink: { kind: open_redirect, at: *location }
      - when: { at: arg1.headers.Content-Type|arg1.headers.content-type, matches: 'html|svg|xml\b' }
        sink: { kind: xss, at: arg0, depth: own }
    methods:
      redirect: { sink: { kind: open_redirect, at: arg0, depth: own } }
      json: { flows: [] }
