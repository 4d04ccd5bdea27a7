library: the HTTP client
language: javascript
checked: [axios 1.23.0, ssrf-req-filter 1.1.1, request-filtering-agent 3.3.1]
advice:
  ssrf: Keep the scheme and host constant, or parse the input with `new URL` and compare its `hostname` with a fixed list.
types:
  http.Client:
    call: &generic
      - &address
        sink:
          kind: ssrf
          at: arg0|arg0.url|arg0.uri|arg0.baseURL|arg0.baseUrl|arg0.host|arg0.hostname
          depth: own
        unless: &filtered
          at: last.httpAgent|last.httpsAgent|last.agent|last.agent.http|last.agent.https
          type: http.FilteringAgent
      - outbound: &described
          method: arg0.method|arg1.method
          defaultMethod: GET
          url: arg0.url|arg0.uri|arg0
          data: arg0.data|arg0.body|arg0.json|arg0.params|arg1.data|arg1.body|arg1.json
    methods:
      request, stream: *generic
      get, head, delete, del, options:
        - *address
        - source: &reply { kind: reply, into: return.data }
          outbound: { url: arg0.url|arg0, data: arg1.params|arg1.searchParams|arg0.qs }
        - { when: { at: arg1.baseURL }, sink: { kind: ssrf, at: arg1.baseURL, depth: own }, unless: *filtered }
      post, put, patch, postForm, putForm, patchForm:
        - *address
        - source: *reply
          outbound: { url: arg0.url|arg0, data: arg1.json|arg1|arg2.params|arg0.body|arg0.json|arg0.form }
        - { when: { at: arg2.baseURL }, sink: { kind: ssrf, at: arg2.baseURL, depth: own }, unless: *filtered }
      create, extend, defaults, agent:
        returns: http.Client
        sink: { kind: ssrf, at: arg0.baseURL|arg0.baseUrl|arg0.prefixUrl, depth: own }
  axios, axios.AxiosInstance, axios.Axios, got, got.got, ky, request, request-promise, request-promise-native, undici:
    extends: http.Client
  # Not `request`: a generated client sends everything through it, and its replies cost a seventh of a large scan.
  axios:
    call: [*address, { outbound: *described, source: *reply }]
  needle, superagent:
    extends: http.Client
    call:
      - { <<: *address, when: { arguments: 1 } }
      - unless: { arguments: 1 }
        sink: { kind: ssrf, at: arg1, depth: own }
        outbound: { method: arg0, url: arg1, data: arg2 }
  download, phin, urllib.request, ws, ws.WebSocket:
    call: *address
  http-proxy:
    methods:
      createProxyServer, createProxy, createServer: { returns: this, flows: [] }
      web, ws: { sink: { kind: ssrf, at: last.target|arg2.target } }
  puppeteer, puppeteer-core, playwright.chromium, playwright.firefox, playwright.webkit, puppeteer.Page, playwright.Page:
    methods:
      launch, connect, newContext, newPage: { returns: this, flows: [] }
      goto: { sink: { kind: ssrf, at: arg0, depth: own } }
      setContent: { sink: { kind: ssrf, at: arg0, depth: own, confidence: Low } }
      evaluate: { sink: { kind: code_injection, at: arg0, depth: own, confidence: Medium } }
      pdf, screenshot: { sink: { kind: path_traversal, at: arg0.path } }
  # These agents refuse to connect to private addresses.
  ssrf-req-filter:
    call: &agent { returns: http.FilteringAgent, flows: [] }
    methods:
      requestFilterHandler: *agent
  request-filtering-agent:
    methods:
      useAgent: *agent
  ? request-filtering-agent.RequestFilteringHttpAgent, request-filtering-agent.RequestFilteringHttpsAgent,
    request-filtering-agent.globalHttpAgent, request-filtering-agent.globalHttpsAgent
  : extends: http.FilteringAgent
