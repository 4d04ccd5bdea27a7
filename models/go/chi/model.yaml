library: chi
language: go
types:
  github.com/go-chi/chi:
    methods:
      NewRouter, NewMux: { returns: github.com/go-chi/chi.Router }
      URLParam, URLParamFromCtx: { source: { in: path, name: arg1, text: true } }
      RouteContext: { returns: github.com/go-chi/chi.Context }
  github.com/go-chi/chi.Context:
    methods:
      URLParam: { source: { in: path, name: arg0, text: true } }
  github.com/go-chi/chi.Router:
    distinct: true
    methods:
      Get, Post, Put, Patch, Delete, Head, Options: { route: { path: arg0, handlers: arg1 } }
      Handle, HandleFunc: { route: { path: arg0, handlers: arg1, defaultMethod: ANY, actions: { ServeHTTP: ANY } } }
      Method, MethodFunc: { route: { method: arg0, path: arg1, handlers: arg2, actions: { ServeHTTP: ANY } } }
      Use: { mount: { routers: args } }
      Mount: { mount: { prefix: arg0, routers: arg1 } }
      With:
        - { returns: github.com/go-chi/chi.Router, mount: { routers: return } }
        - { mount: { routers: args, on: return } }
      Route:
        returns: github.com/go-chi/chi.Router
        callbacks: { at: arg1, params: [github.com/go-chi/chi.Router] }
        mount: { prefix: arg0, routers: return }
      Group:
        returns: github.com/go-chi/chi.Router
        callbacks: { at: arg0, params: [github.com/go-chi/chi.Router] }
        mount: { routers: return }
  github.com/go-chi/chi.Mux:
    extends: github.com/go-chi/chi.Router
  github.com/go-chi/render:
    methods:
      Bind, Decode: { source: { in: body, into: arg1 } }
      DecodeJSON, DecodeXML, DecodeForm: { flows: arg0 ~> arg1 }
      HTML: { sink: { kind: xss, at: arg2 } }
