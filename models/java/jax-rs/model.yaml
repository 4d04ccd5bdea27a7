library: JAX-RS
language: java
advice:
  xss: Declare `@Produces` with a type that is not HTML, or escape the value with `Encode.forHtml`.
  open_redirect: Build the `URI` from a fixed base, or compare its host with a fixed list.
types:
  javax.ws.rs.Path:
    call: { prefix: arg0|value=, locates: true }
  javax.ws.rs.ApplicationPath:
    call: { base: { path: arg0|value= } }
  # A web.xml that maps one of these, or a subclass, gives the base path.
  ? javax.ws.rs.core.Application, org.glassfish.jersey.server.ResourceConfig, org.glassfish.jersey.servlet.ServletContainer,
    com.sun.jersey.spi.container.servlet.ServletContainer, org.apache.cxf.transport.servlet.CXFServlet,
    org.jboss.resteasy.plugins.server.servlet.HttpServletDispatcher
  : call: { base: {} }
  javax.ws.rs.GET:
    call:
      - route: { defaultMethod: GET, parameters: &entity { in: body } }
      # With no declared type, the client's Accept header chooses one.
      - &page
        sink: { kind: xss, at: target(), depth: own, confidence: Medium }
        when: { at: target(), type: java.lang.String }
        unless: { at: target, marked: not_html }
      - &declared-page
        sink: { kind: xss, at: target(), depth: own }
        when: { at: target, marked: html }
  javax.ws.rs.POST:
    call: [{ route: { defaultMethod: POST, parameters: *entity } }, *page, *declared-page]
  javax.ws.rs.PUT:
    call: [{ route: { defaultMethod: PUT, parameters: *entity } }, *page, *declared-page]
  javax.ws.rs.PATCH:
    call: { route: { defaultMethod: PATCH, parameters: *entity } }
  javax.ws.rs.DELETE:
    call: { route: { defaultMethod: DELETE, parameters: *entity } }
  javax.ws.rs.HEAD:
    call: { route: { defaultMethod: HEAD, parameters: *entity } }
  javax.ws.rs.OPTIONS:
    call: { route: { defaultMethod: OPTIONS, parameters: *entity } }
  javax.ws.rs.Produces:
    call: &typed
      - { marks: html, when: &html { at: arg0|value=, matches: 'html|svg|xml\b' } }
      - { marks: not_html, unless: *html }
      - { returns: this, flows: this -> return }
  javax.ws.rs.QueryParam, org.jboss.resteasy.reactive.RestQuery:
    call: { source: { in: query, name: &name arg0|value=, text: true } }
  javax.ws.rs.PathParam, javax.ws.rs.MatrixParam, org.jboss.resteasy.reactive.RestPath:
    call: { source: { in: path, name: *name, text: true } }
  javax.ws.rs.HeaderParam, org.jboss.resteasy.reactive.RestHeader:
    call: { source: { in: header, name: *name, text: true } }
  javax.ws.rs.CookieParam, org.jboss.resteasy.reactive.RestCookie:
    call: { source: { in: cookie, name: *name, text: true } }
  javax.ws.rs.FormParam, org.jboss.resteasy.reactive.RestForm, org.glassfish.jersey.media.multipart.FormDataParam:
    call: { source: { in: form, name: *name, text: true } }
  javax.ws.rs.BeanParam:
    call: { source: { in: query } }
  javax.ws.rs.core.Context, javax.ws.rs.container.Suspended, io.dropwizard.auth.Auth:
    call: { injected: true }
  javax.ws.rs.core.UriInfo:
    methods:
      getQueryParameters: { source: { in: query, text: true } }
      getPathParameters, getPath, getPathSegments: { source: { in: path, text: true } }
      getRequestUri: { returns: java.net.URI, source: { in: query, text: true, clears: [open_redirect, ssrf] } }
  javax.ws.rs.core.HttpHeaders, javax.ws.rs.container.ContainerRequestContext:
    methods:
      getHeaderString, getRequestHeader: { source: { in: header, name: arg0, text: true } }
      getRequestHeaders, getHeaders: { source: { in: header, text: true } }
      getCookies: { source: { in: cookie, text: true } }
      getEntityStream: { returns: java.io.InputStream, source: { in: body } }
      getUriInfo: { returns: javax.ws.rs.core.UriInfo, flows: [] }
  # A response stands for its entity.
  javax.ws.rs.core.Response, javax.ws.rs.core.Response.ResponseBuilder:
    methods:
      "*": { returns: &builder javax.ws.rs.core.Response.ResponseBuilder, flows: this -> return }
      ok, entity:
        - { returns: *builder, flows: arg0 -> return }
        - { sink: { kind: path_traversal, at: arg0 }, when: { at: arg0, type: java.io.File } }
        - { marks: html, when: &second-html { at: arg1, matches: 'html|svg|xml\b' } }
        - { marks: not_html, when: { at: arg1 }, unless: *second-html }
      type: *typed
      seeOther, temporaryRedirect, location: { returns: *builder, sink: { kind: open_redirect, at: arg0, depth: own } }
