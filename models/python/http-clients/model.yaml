library: requests, httpx and urllib
language: python
advice:
  ssrf: Fix the scheme and host, or compare `urlparse(url).hostname` with a fixed list and turn redirects off.
types:
  requests, requests.api, requests.Session, requests.sessions.Session, httpx, httpx.Client, httpx.AsyncClient, aiohttp.ClientSession:
    methods:
      get, head, options, delete, post, put, patch:
        returns: requests.Response
        sink: { kind: ssrf, at: arg0|url=, depth: own }
        outbound: { url: arg0|url=, data: arg1|json=|data=|params=|content= }
      request, stream: &by_method
        returns: requests.Response
        sink: { kind: ssrf, at: arg1|url=, depth: own }
        outbound: { method: arg0|method=, defaultMethod: ANY, url: arg1|url=, data: json=|data=|params=|content= }
      ws_connect: { sink: { kind: ssrf, at: arg0|url=, depth: own } }
      session: { returns: requests.Session }
      Request, build_request: { sink: { kind: ssrf, at: arg1|url=, depth: own } }
  httpx.Client, httpx.AsyncClient, aiohttp.ClientSession:
    call: { sink: { kind: ssrf, at: base_url=, depth: own } }
  requests.Response:
    methods:
      json, text, read, raise_for_status: { flows: [] }
  aiohttp, urllib3, urllib3.PoolManager, urllib3.ProxyManager:
    methods:
      request, urlopen: *by_method
  urllib.request, urllib2, urllib, six.moves.urllib.request:
    methods:
      urlopen, urlretrieve: &open_url
        returns: requests.Response
        sink: { kind: ssrf, at: arg0|url=, depth: own }
        outbound: { defaultMethod: ANY, url: arg0|url=, data: arg1|data= }
      Request: { operation: { name: concat, of: arg0|url= } }
      build_opener: { returns: urllib.request.OpenerDirector }
  urllib.request.OpenerDirector:
    methods:
      open: *open_url
  http.client.HTTPConnection, http.client.HTTPSConnection, httplib.HTTPConnection, httplib.HTTPSConnection:
    call: &host { sink: { kind: ssrf, at: arg0|host=, depth: own } }
    methods:
      request, putrequest: { sink: { kind: ssrf, at: arg1|url=, depth: own, confidence: Medium, severity: Medium } }
  # A mail client says nothing until a mail server greets it, so it can find other services but not use them.
  smtplib.SMTP, smtplib.SMTP_SSL:
    call: { sink: { kind: ssrf, at: arg0|host=, depth: own, severity: Medium } }
  ftplib.FTP, telnetlib.Telnet, xmlrpc.client.ServerProxy:
    call: *host
  socket:
    methods:
      create_connection: &address { sink: { kind: ssrf, at: "arg0[0]", depth: own } }
  socket.socket:
    methods:
      connect, connect_ex: *address
  httplib2.Http, tornado.httpclient.AsyncHTTPClient, tornado.httpclient.HTTPClient:
    methods:
      request, fetch: *open_url
  tornado.httpclient:
    methods:
      HTTPRequest: { operation: { name: concat, of: arg0|url= } }
  urllib.parse, urlparse, six.moves.urllib.parse, urllib, requests.utils, werkzeug.urls, django.utils.http:
    methods:
      urlparse, urlsplit, url_parse: { returns: urllib.parse.ParseResult, flows: arg0 ~> return }
      urlunparse, urlunsplit: { flows: args ~> return }
      urljoin: { flows: args ~> return, tags: url_joined }
      parse_qs, parse_qsl:
        {
          flows: arg0 ~> return,
          decodes:
            &percent_encoded [
              xss,
              sql_injection,
              command_injection,
              code_injection,
              template_injection,
              header_injection,
              ssrf,
              open_redirect,
              path_traversal,
            ],
        }
      unquote, unquote_plus, url_decode: { flows: arg0 ~> return, decodes: *percent_encoded }
      quote_plus, urlencode, url_encode: { flows: arg0 ~> return, encodes: *percent_encoded }
      quote, url_quote, urlquote:
        - { flows: arg0 ~> return, encodes: *percent_encoded, when: { at: arg1|safe=, is: "" } }
        # It leaves `/` and `.` as they are.
        - flows: arg0 ~> return
          encodes: [xss, sql_injection, command_injection, code_injection, template_injection, header_injection]
          unless: { at: arg1|safe=, is: "" }
  urllib.parse.ParseResult:
    methods:
      geturl, _replace: { returns: this, flows: this|keywords ~> return }
    properties:
      hostname, netloc, host: { flows: this ~> return, tags: host }
      scheme, path, query, fragment, params: { flows: this ~> return, tags: partial }
