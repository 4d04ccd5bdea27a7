library: Spring WebFlux and functional routes
language: java
advice:
  open_redirect: Redirect to a path from a fixed list, or check the host of the parsed `URI`.
types:
  # A Mono or Flux stands for the value that it emits.
  reactor.core.publisher.Mono, reactor.core.publisher.Flux, org.reactivestreams.Publisher:
    transparent: true
    data: true
    methods:
      ? subscribeOn, publishOn, cache, share, cast, ofType, log, checkpoint, timeout, retry, retryWhen, repeat, next,
        last, single, singleOrEmpty, flux, take, skip, distinct, sort, delayElement, delayElements, contextWrite,
        doOnError, doOnSubscribe, doOnCancel, doOnComplete, doOnTerminate, doOnDiscard, doFirst, doFinally, onErrorMap,
        onErrorComplete, onErrorContinue, toFuture, expand
      : { returns: &mono reactor.core.publisher.Mono, flows: this -> return }
      just, justOrEmpty, from, fromFuture, concat, merge, thenReturn, then, thenMany:
        { returns: *mono, flows: args -> return }
      fromIterable, fromArray, fromStream: { returns: *mono, flows: "arg0[] -> return" }
      defer, deferContextual, fromCallable, fromSupplier: { returns: *mono, flows: arg0() -> return }
      empty, error, never, when, fromRunnable, count, hasElement, hasElements: { returns: *mono, flows: [] }
      map, mapNotNull, flatMap, flatMapMany, concatMap, flatMapSequential, switchMap, transform, transformDeferred, as:
        { returns: *mono, flows: [this -> arg0(0), arg0() -> return] }
      flatMapIterable: { returns: *mono, flows: [this -> arg0(0), "arg0()[] -> return"] }
      filter, filterWhen, doOnNext, doOnSuccess, delayUntil, takeWhile, takeUntil, subscribe:
        { returns: *mono, flows: [this -> arg0(0), this -> return] }
      switchIfEmpty, defaultIfEmpty, onErrorReturn, concatWith, mergeWith:
        { returns: *mono, flows: this|last -> return }
      onErrorResume: { returns: *mono, flows: this|last() -> return }
      collectList, collectSortedList, buffer, toIterable, toStream: { returns: *mono, flows: "this -> return[]" }
      zip, zipWith: { returns: *mono, flows: this|args ~> return }
      using, usingWhen: { returns: *mono, flows: [arg0|arg0() -> arg1(0), arg1() -> return] }
      block, blockFirst, blockLast, blockOptional: { flows: this -> return }

  org.springframework.web.reactive.function.server.RouterFunctions, org.springframework.web.servlet.function.RouterFunctions:
    methods:
      route: &by-predicate
        - returns: &router org.springframework.web.reactive.function.server.RouterFunction
          callbacks: &handler { at: last, params: [org.springframework.web.reactive.function.server.ServerRequest] }
          mount: { routers: this, on: return }
        - {
            route: { <<: &matched { path: arg0, handlers: arg1, router: return }, defaultMethod: GET },
            when: { at: arg0, type: spring.Predicate.GET },
          }
        - { route: { <<: *matched, defaultMethod: POST }, when: { at: arg0, type: spring.Predicate.POST } }
        - { route: { <<: *matched, defaultMethod: PUT }, when: { at: arg0, type: spring.Predicate.PUT } }
        - { route: { <<: *matched, defaultMethod: PATCH }, when: { at: arg0, type: spring.Predicate.PATCH } }
        - { route: { <<: *matched, defaultMethod: DELETE }, when: { at: arg0, type: spring.Predicate.DELETE } }
        - { route: { <<: *matched, defaultMethod: HEAD }, when: { at: arg0, type: spring.Predicate.HEAD } }
        - { route: { <<: *matched, defaultMethod: OPTIONS }, when: { at: arg0, type: spring.Predicate.OPTIONS } }
        - route: { <<: *matched, defaultMethod: ANY }
          when: { arguments: 2 }
          unless: { at: arg0, type: spring.Predicate.Method }
      nest: { returns: *router, mount: { prefix: arg0, routers: arg1, on: return } }
  ? org.springframework.web.reactive.function.server.RouterFunction,
    org.springframework.web.reactive.function.server.RouterFunctions.Builder,
    org.springframework.web.servlet.function.RouterFunction, org.springframework.web.servlet.function.RouterFunctions.Builder
  : distinct: true
    methods:
      "*": { returns: this, flows: [] }
      GET, POST, PUT, PATCH, DELETE, HEAD, OPTIONS:
        { returns: this, route: { path: arg0, handlers: last }, callbacks: *handler }
      route, andRoute: *by-predicate
      path:
        returns: this
        callbacks: &nested { at: arg1, params: [*router] }
        mount: { prefix: arg0, routers: arg1(0)|arg1() }
      nest, andNest: { returns: this, callbacks: *nested, mount: { prefix: arg0, routers: arg1|arg1(0)|arg1() } }
      add, and, andOther: { returns: this, mount: { routers: arg0 } }
  org.springdoc.webflux.core.fn.SpringdocRouteBuilder, org.springdoc.webmvc.core.fn.SpringdocRouteBuilder:
    extends: *router
    methods:
      route: { returns: org.springdoc.webflux.core.fn.SpringdocRouteBuilder }
      # The last argument describes the operation for OpenAPI.
      GET, POST, PUT, PATCH, DELETE, HEAD, OPTIONS:
        - returns: this
        - route: { path: arg0, handlers: arg1 }
          callbacks: { <<: *handler, at: arg1 }
          when: { arguments: 3 }
        - route: { path: arg0, handlers: arg2 }
          callbacks: { <<: *handler, at: arg2 }
          when: { arguments: 4 }
  # A predicate stands for its path, and its type tells its method.
  org.springframework.web.reactive.function.server.RequestPredicates, org.springframework.web.servlet.function.RequestPredicates:
    methods:
      GET: { returns: spring.Predicate.GET, flows: arg0 -> return }
      POST: { returns: spring.Predicate.POST, flows: arg0 -> return }
      PUT: { returns: spring.Predicate.PUT, flows: arg0 -> return }
      PATCH: { returns: spring.Predicate.PATCH, flows: arg0 -> return }
      DELETE: { returns: spring.Predicate.DELETE, flows: arg0 -> return }
      HEAD: { returns: spring.Predicate.HEAD, flows: arg0 -> return }
      OPTIONS: { returns: spring.Predicate.OPTIONS, flows: arg0 -> return }
      path: { returns: spring.Predicate, flows: arg0 -> return }
      method, accept, contentType, queryParam, headers, all: { returns: spring.Predicate, flows: [] }
  spring.Predicate:
    methods:
      and, or: { flows: this|arg0 -> return }
  spring.Predicate.Method, org.springframework.web.reactive.function.server.RequestPredicate, org.springframework.web.servlet.function.RequestPredicate:
    extends: spring.Predicate
  ? spring.Predicate.GET, spring.Predicate.POST, spring.Predicate.PUT, spring.Predicate.PATCH,
    spring.Predicate.DELETE, spring.Predicate.HEAD, spring.Predicate.OPTIONS
  : extends: spring.Predicate.Method

  org.springframework.web.reactive.function.server.ServerRequest, org.springframework.web.servlet.function.ServerRequest:
    methods:
      # Spring Security refuses an encoded slash and a `..` segment.
      pathVariable: { source: { in: path, name: arg0, text: true, screened: path_traversal } }
      pathVariables: { source: { in: path, text: true, screened: path_traversal } }
      # It refuses a double slash too, so a whole path, which starts with one slash, names no host.
      path, requestPath: { source: &whole-path { in: path, text: true, screened: [path_traversal, ssrf] } }
      queryParam, param: { returns: java.util.Optional, source: { in: query, name: arg0, text: true } }
      queryParams, params: &query { source: { in: query, text: true } }
      uri: &own-uri { returns: java.net.URI, source: { in: query, text: true, clears: [open_redirect, ssrf] } }
      headers: &headers { source: { in: header, text: true } }
      cookies: &cookies { source: { in: cookie, text: true } }
      bodyToMono, bodyToFlux, body, bind: { returns: *mono, instanceOf: arg0, source: { in: body } }
      formData: &form { returns: *mono, source: { in: form, text: true } }
      multipartData: &parts { returns: *mono, source: { in: file } }
      exchange: { returns: org.springframework.web.server.ServerWebExchange, flows: [] }
      servletRequest: { returns: javax.servlet.http.HttpServletRequest, flows: [] }
  org.springframework.web.server.ServerWebExchange:
    methods:
      getRequest: { returns: org.springframework.http.server.reactive.ServerHttpRequest, flows: [] }
      getResponse: { returns: org.springframework.http.server.reactive.ServerHttpResponse, flows: [] }
      getFormData: *form
      getMultipartData: *parts
  org.springframework.http.server.reactive.ServerHttpRequest:
    methods:
      getQueryParams: *query
      getURI: *own-uri
      getPath: { returns: org.springframework.http.server.RequestPath, source: *whole-path }
      getHeaders: *headers
      getCookies: *cookies
      getBody: { returns: *mono, source: { in: body } }
  org.springframework.http.server.RequestPath:
    methods:
      contextPath: { flows: [] }
      pathWithinApplication: { returns: this }
      value, toString: { flows: this -> return }
  org.springframework.http.server.reactive.ServerHttpResponse:
    methods:
      getHeaders: { returns: org.springframework.http.HttpHeaders, flows: [] }
  org.springframework.http.codec.multipart.FilePart:
    source: { in: file }
    methods:
      filename: { source: { in: file, text: true } }
      content: { returns: *mono, source: { in: file, clears: [path_traversal, unrestricted_upload] } }
      transferTo:
        - { sink: { kind: path_traversal, at: arg0 }, writes: true }
        - sink: { kind: unrestricted_upload, at: arg0, confidence: Medium }
          unless: { at: arg0, matches: '\.\w+$' }
  org.springframework.web.reactive.function.server.ServerResponse, org.springframework.web.servlet.function.ServerResponse:
    methods:
      "*": { returns: &response org.springframework.web.reactive.function.server.ServerResponse, flows: [] }
      temporaryRedirect, permanentRedirect, seeOther, location:
        { returns: *response, sink: { kind: open_redirect, at: arg0, depth: own } }
      contentType: [{ returns: this, flows: [] }, { marks: html, when: { at: arg0, matches: 'html|svg|xml\b' } }]
      bodyValue, body:
        - { returns: *mono, flows: [] }
        - { sink: { kind: xss, at: arg0, depth: own }, when: { at: this, marked: html } }
      render:
        returns: *mono
        sink: { kind: template_injection, at: arg0, depth: own, confidence: Medium }
        render: { template: arg0, data: arg1 }
  org.springframework.security.web.server.ServerRedirectStrategy, org.springframework.security.web.server.DefaultServerRedirectStrategy:
    methods:
      sendRedirect: { sink: { kind: open_redirect, at: arg1, depth: own } }
  org.springframework.security.web.server.util.matcher.ServerWebExchangeMatcher:
    methods:
      matches: { returns: *mono, flows: [] }
  org.springframework.web.server.WebFilterChain:
    methods:
      filter: { returns: *mono, flows: [] }
