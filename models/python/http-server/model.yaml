library: http.server
language: python
advice:
  xss: Pass the value through `html.escape` before writing it into the page.
  header_injection: "`send_header` does not check for line breaks: reject them, or percent-encode the value."
types:
  http.server.SimpleHTTPRequestHandler, http.server.CGIHTTPRequestHandler, BaseHTTPServer.BaseHTTPRequestHandler:
    extends: http.server.BaseHTTPRequestHandler
  http.server.BaseHTTPRequestHandler:
    properties:
      path, requestline: { source: { in: query, text: true } }
      headers: { source: { in: header, text: true } }
      rfile: { returns: io.IOBase, source: { in: body, text: true } }
      wfile: { returns: http.server.Output }
    methods:
      send_header:
        - { sink: { kind: header_injection, at: args }, unless: { at: arg0, matches: ^(location|content-length)$ } }
        - { sink: { kind: open_redirect, at: arg1 }, when: { at: arg0, matches: ^location$ } }
        - {
            marks: not_html,
            flows: [],
            when: [{ at: arg0, matches: ^content-type$ }, { at: arg1, matches: '^(?!.*(html|svg|xml\b|\x00))' }],
          }
      send_error, log_message, translate_path: { flows: [] }
    overrides:
      do_GET: { route: { defaultMethod: GET, dispatches: true } }
      do_POST: { route: { defaultMethod: POST, dispatches: true } }
      do_PUT: { route: { defaultMethod: PUT, dispatches: true } }
      do_PATCH: { route: { defaultMethod: PATCH, dispatches: true } }
      do_DELETE: { route: { defaultMethod: DELETE, dispatches: true } }
  http.server.Output:
    methods:
      write: { sink: { kind: xss, at: arg0, depth: own }, unless: { at: this, marked: not_html } }
  cgi.FieldStorage:
    call: { source: { in: form, text: true } }
    methods:
      getvalue, getfirst, getlist: { flows: "this[arg0] -> return" }
  # Keys of a WSGI environment, which is a plain dict.
  any:
    properties:
      QUERY_STRING: { source: { in: query, text: true } }
      PATH_INFO: { source: { in: path, text: true, clears: [open_redirect, ssrf] } }
