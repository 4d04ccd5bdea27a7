library: Micronaut
language: java
types:
  io.micronaut.http.annotation.Controller:
    call: { prefix: &path arg0|value=|uri=|uris= }
  io.micronaut.http.annotation.Get:
    call: { route: { path: *path, defaultMethod: GET, parameters: &bound { in: query } } }
  io.micronaut.http.annotation.Post:
    call: { route: { path: *path, defaultMethod: POST, parameters: &fields { in: body } } }
  io.micronaut.http.annotation.Put:
    call: { route: { path: *path, defaultMethod: PUT, parameters: *fields } }
  io.micronaut.http.annotation.Patch:
    call: { route: { path: *path, defaultMethod: PATCH, parameters: *fields } }
  io.micronaut.http.annotation.Delete:
    call: { route: { path: *path, defaultMethod: DELETE, parameters: *bound } }
  io.micronaut.http.annotation.QueryValue:
    call: { source: { in: query, name: &name arg0|value=, text: true } }
  io.micronaut.http.annotation.PathVariable:
    call: { source: { in: path, name: *name, text: true } }
  io.micronaut.http.annotation.Header:
    call: { source: { in: header, name: *name, text: true } }
  io.micronaut.http.annotation.CookieValue:
    call: { source: { in: cookie, name: *name, text: true } }
  io.micronaut.http.annotation.Body:
    call: { source: { in: body } }
  io.micronaut.http.HttpRequest:
    methods:
      getParameters: { source: { in: query, text: true } }
      getHeaders: { source: { in: header, text: true } }
      getBody: { source: { in: body } }
  io.micronaut.http.HttpResponse:
    methods:
      redirect, seeOther, temporaryRedirect, permanentRedirect: { sink: { kind: open_redirect, at: arg0, depth: own } }
