library: Gin
language: go
advice:
  xss: Reply with `c.JSON`, or render through `c.HTML`, which escapes.
  path_traversal: Serve files with `c.FileFromFS`, or accept a name only when `filepath.IsLocal` does.
types:
  github.com/gin-gonic/gin:
    methods:
      New, Default: { returns: github.com/gin-gonic/gin.Engine }
      WrapF, WrapH: { flows: arg0 -> return }
  github.com/gin-gonic/gin.HandlerFunc:
    call: { flows: arg0 -> return }
  github.com/gin-gonic/gin.RouterGroup:
    distinct: true
    methods:
      GET, POST, PUT, PATCH, DELETE, HEAD, OPTIONS: { returns: this, route: { path: arg0, handlers: arg1+ } }
      Any: { returns: this, route: { path: arg0, handlers: arg1+, defaultMethod: ANY } }
      Handle, Match: { returns: this, route: { method: arg0, path: arg1, handlers: arg2+ } }
      StaticFile, StaticFileFS: { returns: this, route: { path: arg0, handlers: arg1, defaultMethod: GET } }
      Use: { returns: this, mount: { routers: args } }
      Group:
        - { returns: github.com/gin-gonic/gin.RouterGroup, mount: { prefix: arg0, routers: return } }
        - { mount: { routers: arg1+, on: return } }
  github.com/gin-gonic/gin.Engine, github.com/gin-gonic/gin.IRouter, github.com/gin-gonic/gin.IRoutes:
    extends: github.com/gin-gonic/gin.RouterGroup
  github.com/gin-gonic/gin.Context:
    properties:
      Request: { returns: net/http.Request }
      Writer: { returns: net/http.ResponseWriter }
      Params: { source: { in: path, text: true } }
    methods:
      Query, DefaultQuery, GetQuery, QueryArray, GetQueryArray, QueryMap, GetQueryMap:
        source: { in: query, name: arg0, text: true }
      PostForm, DefaultPostForm, GetPostForm, PostFormArray, GetPostFormArray, PostFormMap, GetPostFormMap:
        source: { in: form, name: arg0, text: true }
      Param: { source: { in: path, name: arg0, text: true } }
      GetHeader: { source: { in: header, name: arg0, text: true } }
      Cookie: { source: { in: cookie, name: arg0, text: true } }
      GetRawData: { source: { in: body } }
      FormFile: { source: { in: file, name: arg0, clears: path_traversal } }
      MultipartForm: { returns: mime/multipart.Form }
      Bind, BindJSON, BindXML, BindYAML, BindTOML, BindWith, MustBindWith, ShouldBind, ShouldBindJSON, ShouldBindXML, ShouldBindYAML, ShouldBindTOML, ShouldBindWith, ShouldBindBodyWith, ShouldBindBodyWithJSON:
        source: { in: body, into: arg0 }
      BindQuery, ShouldBindQuery: { source: { in: query, into: arg0, text: true } }
      BindUri, ShouldBindUri: { source: { in: path, into: arg0, text: true } }
      BindHeader, ShouldBindHeader: { source: { in: header, into: arg0, text: true } }
      Set: { flows: "arg1 -> this[arg0]" }
      Get, MustGet, GetString, GetStringSlice, GetStringMap, Value: { flows: "this[arg0] -> return" }
      Copy: { returns: this }
      Header:
        - { marks: html, when: [{ at: arg0, matches: ^content-type$ }, { at: arg1, matches: 'html|svg|xml\b' }] }
        - {
            marks: not_html,
            when: { at: arg0, matches: ^content-(type|disposition)$ },
            unless: { at: arg1, matches: 'html|svg|xml\b' },
          }
        - { sink: { kind: open_redirect, at: arg1 }, when: { at: arg0, matches: ^location$ } }
      String: { sink: { kind: xss, at: arg1+ }, when: { at: this, marked: html } }
      Data: { sink: { kind: xss, at: arg2 }, when: { at: arg1, matches: 'html|svg|xml\b' } }
      HTML: { render: { template: arg1, data: arg2 } }
      Redirect: { sink: { kind: open_redirect, at: arg1 } }
      File, FileAttachment: { sink: { kind: path_traversal, at: arg0 } }
      SaveUploadedFile: { sink: [{ kind: path_traversal, at: arg1 }, { kind: unrestricted_upload, at: arg1 }] }
      "*": { flows: [] }
  github.com/gin-contrib/sessions:
    methods:
      Default, DefaultMany: { returns: github.com/gin-contrib/sessions.Session, flows: [] }
  github.com/gin-contrib/sessions.Session:
    methods:
      Set: { sink: { kind: trust_boundary, at: arg1, confidence: Medium } }
