library: net/http
language: go
checked: go 1.26.8
advice:
  xss: Render through `html/template`, or pass the value through `html.EscapeString`.
  path_traversal: Serve files through `http.FileServer` or `http.ServeFileFS`, which keep to their folder.
  open_redirect: Parse the target with `url.Parse`, and compare its host with your own.
types:
  net/http.ServeMux:
    distinct: true
    methods:
      Handle, HandleFunc: &handle
        - route: { path: arg0, handlers: arg1, defaultMethod: ANY, actions: { ServeHTTP: ANY } }
          unless: &router
            at: arg1
            type:
              - net/http.ServeMux
              - github.com/go-chi/chi.Router
              - github.com/gorilla/mux.Router
              - github.com/gin-gonic/gin.RouterGroup
              - github.com/labstack/echo.Group
              - github.com/julienschmidt/httprouter.Router
        - { mount: { routers: arg1 }, when: *router }
  net/http:
    properties:
      DefaultServeMux: { returns: net/http.ServeMux }
    methods:
      NewServeMux: { returns: net/http.ServeMux }
      Handle, HandleFunc: *handle
      StripPrefix:
        - { returns: net/http.ServeMux, mount: { prefix: arg0, routers: arg1, on: return }, when: *router }
        - { flows: arg1 -> return, unless: *router }
      TimeoutHandler, MaxBytesHandler: { flows: arg0 -> return }
      MaxBytesReader: { flows: arg1 -> return }
      Redirect: { sink: { kind: open_redirect, at: arg2 } }
      RedirectHandler: { sink: { kind: open_redirect, at: arg0 } }
      # It refuses a request whose own path has `..`, so that path is dangerous only as the whole name.
      ServeFile:
        sink:
          - { kind: path_traversal, at: arg2, except: path }
          - { kind: path_traversal, at: arg2, text: '^[./]*\x00$' }
      Error, NotFound, SetCookie, StatusText, DetectContentType, ServeContent, ServeFileFS: { flows: [] }
  net/http.HandlerFunc:
    call: { flows: arg0 -> return }
  net/http.Dir:
    call: { returns: net/http.FileSystem, sink: { kind: path_traversal, at: arg0 } }
  net/http.Request:
    properties:
      URL: { returns: net/http.RequestURL }
      Header, Trailer: { returns: net/http.RequestHeader, source: { in: header, text: true } }
      Body: { returns: io.ReadCloser, source: { in: body } }
      Form, PostForm: { returns: net/http.Form, source: { in: form, text: true } }
      # The server lets no slash, space, `<` or double quote into it.
      Host:
        source:
          { in: header, name: "'Host'", text: true, clears: [open_redirect, xss, path_traversal, header_injection] }
      MultipartForm: { returns: mime/multipart.Form }
      # Browsers send the address percent-encoded, and it leads to this site.
      RequestURI: &own_address
        source: &own_path { in: path, text: true, clears: [open_redirect, ssrf, header_injection] }
        encodes: xss
    methods:
      FormValue: { source: { in: query, name: arg0, text: true } }
      PostFormValue: { source: { in: form, name: arg0, text: true } }
      PathValue: { source: { in: path, name: arg0, text: true } }
      FormFile: { returns: mime/multipart.FileHeader, source: { in: file, name: arg0, clears: path_traversal } }
      MultipartReader: { returns: mime/multipart.Reader }
      Cookie, CookiesNamed: { source: { in: cookie, name: arg0, text: true } }
      Cookies: { source: { in: cookie, text: true } }
      Referer: { source: { in: header, name: "'Referer'", text: true, clears: open_redirect } }
      UserAgent: { source: { in: header, name: "'User-Agent'", text: true } }
      BasicAuth: { source: { in: header, name: "'Authorization'", text: true } }
      WithContext, Clone: { returns: this }
      Context, ParseForm, ParseMultipartForm: { flows: [] }
  net/http.RequestURL:
    properties:
      Path: { source: *own_path }
      RawPath: *own_address
      RawQuery: { source: { in: query, text: true, clears: [open_redirect, ssrf, header_injection] }, encodes: xss }
    methods:
      Query: { returns: net/http.Query, source: { in: query, text: true } }
      String, RequestURI, EscapedPath: *own_address
  net/http.Query:
    extends: net/url.Values
    methods:
      Get: { source: { in: query, name: arg0, text: true } }
  net/http.Form:
    extends: net/url.Values
    methods:
      Get: { source: { in: form, name: arg0, text: true } }
  net/http.RequestHeader:
    methods:
      Get, Values: { source: { in: header, name: arg0, text: true } }
      Set, Add, Del: { flows: [] }
  mime/multipart.Form:
    properties:
      Value: { source: { in: form, text: true } }
      File: { source: { in: file, clears: path_traversal } }
  # The standard library keeps only the base name of an upload.
  mime/multipart.FileHeader:
    properties:
      Filename: { source: { in: file, text: true, clears: path_traversal } }
      Size: { flows: [] }
  mime/multipart.Reader:
    methods:
      NextPart, NextRawPart: { source: { in: file, clears: path_traversal } }
      ReadForm: { returns: mime/multipart.Form }
  net/http.ResponseWriter:
    methods:
      Header: { returns: net/http.ResponseHeader, flows: [] }
      Write, WriteString:
        sink: { kind: xss, at: arg0 }
        unless: { at: this, marked: not_html }
  net/http.ResponseHeader:
    methods:
      Set, Add:
        - flows: []
        - marks: not_html
          when: { at: arg0, matches: "^(header)?content-?(type|disposition)$" }
          unless: { at: arg1, matches: 'html|svg|xml\b' }
        - { sink: { kind: open_redirect, at: arg1 }, when: { at: arg0, matches: "^(header)?location$" } }
  fmt:
    methods:
      Fprint, Fprintf, Fprintln:
        sink: { kind: xss, at: arg1+ }
        when: { at: arg0, type: net/http.ResponseWriter }
        unless: { at: arg0, marked: not_html }
  io:
    methods:
      WriteString, Copy:
        sink: { kind: xss, at: arg1 }
        when: { at: arg0, type: net/http.ResponseWriter }
        unless: { at: arg0, marked: not_html }
  bytes.Buffer:
    methods:
      WriteTo:
        sink: { kind: xss, at: this }
        when: { at: arg0, type: net/http.ResponseWriter }
        unless: { at: arg0, marked: not_html }
  github.com/gorilla/websocket.Conn, golang.org/x/net/websocket.Conn:
    methods:
      ReadMessage: { source: { in: body } }
      ReadJSON, Read: { source: { in: body, into: arg0 } }
  github.com/gorilla/websocket.Upgrader:
    methods:
      Upgrade: { returns: github.com/gorilla/websocket.Conn }
