library: Symfony
language: php
advice:
  xss: Render through Twig, which escapes, or reply with a `JsonResponse`.
  open_redirect: Use `redirectToRoute`, or compare the target's host with your own.
  command_injection: Give `Process` the command as an array, and do not use `fromShellCommandline`.
types:
  Symfony.Component.Routing.Attribute.Route, Symfony.Component.Routing.Annotation.Route:
    call:
      prefix: arg0|path=
      route: { path: arg0|path=, method: methods=, defaultMethod: ANY, parameters: { in: path, text: true } }
  Symfony.Component.HttpKernel.Attribute.MapQueryParameter, Symfony.Component.HttpKernel.Attribute.MapQueryString:
    call: { source: { in: query, name: arg0|name= } }
  Symfony.Component.HttpKernel.Attribute.MapRequestPayload:
    call: { source: { in: body } }
  Symfony.Component.DependencyInjection.Attribute.Autowire, Symfony.Component.Security.Http.Attribute.CurrentUser:
    call: { injected: true }
  Symfony.Component.HttpFoundation.RequestStack:
    methods:
      getCurrentRequest, getMainRequest, getMasterRequest: { returns: Symfony.Component.HttpFoundation.Request }
  Symfony.Component.HttpFoundation.Request:
    properties:
      query: { returns: Symfony.Component.HttpFoundation.QueryBag }
      request: { returns: Symfony.Component.HttpFoundation.FormBag }
      cookies: { returns: Symfony.Component.HttpFoundation.CookieBag }
      headers: { returns: Symfony.Component.HttpFoundation.RequestHeaders }
      files: { returns: Symfony.Component.HttpFoundation.FileBag }
    methods:
      createFromGlobals: { returns: Symfony.Component.HttpFoundation.Request }
      get: { source: { in: query, name: arg0 } }
      getContent, toArray: { source: { in: body } }
      getPayload: { returns: Symfony.Component.HttpFoundation.FormBag }
      getPathInfo, getRequestUri, getUri, getQueryString:
        { source: { in: path, text: true, clears: [open_redirect, ssrf] } }
      getSession: { returns: Symfony.Component.HttpFoundation.Session.SessionInterface }
  Symfony.Component.HttpFoundation.QueryBag:
    methods:
      get, getString: { source: { in: query, name: arg0, text: true } }
      all: { source: { in: query, name: arg0 } }
  Symfony.Component.HttpFoundation.FormBag:
    methods:
      get, getString: { source: { in: form, name: arg0, text: true } }
      all: { source: { in: form, name: arg0 } }
  Symfony.Component.HttpFoundation.CookieBag:
    methods:
      get, all: { source: { in: cookie, name: arg0, text: true } }
  Symfony.Component.HttpFoundation.RequestHeaders:
    methods:
      get, all: { source: { in: header, name: arg0, text: true, clears: open_redirect } }
  Symfony.Component.HttpFoundation.FileBag:
    methods:
      get: { returns: Symfony.Component.HttpFoundation.File.UploadedFile, flows: [] }
      all: { elements: Symfony.Component.HttpFoundation.File.UploadedFile }
  Symfony.Component.HttpFoundation.File.UploadedFile:
    methods:
      getClientOriginalName, getClientOriginalExtension: { source: { in: file, text: true, clears: path_traversal } }
      getClientOriginalPath, getClientMimeType, getContent: { source: { in: file, text: true } }
      move: { sink: [{ kind: path_traversal, at: arg0 }, { kind: unrestricted_upload, at: arg1 }] }
      "*": { flows: [] }
  Symfony.Component.HttpFoundation.Session.SessionInterface, Symfony.Component.HttpFoundation.Session.Session:
    methods:
      set: { sink: { kind: trust_boundary, at: arg1, confidence: Low } }
  Symfony.Component.HttpFoundation.Response:
    call:
      - { flows: [] }
      - sink: { kind: xss, at: arg0|content=, depth: own }
        unless: { at: arg2.Content-Type|arg2.content-type, matches: '^(?!.*(html|svg|xml\b))' }
    methods:
      setContent: { returns: this, sink: { kind: xss, at: arg0, confidence: Medium } }
  Symfony.Component.HttpFoundation.JsonResponse:
    call: { flows: [] }
  Symfony.Component.HttpFoundation.RedirectResponse:
    call: { sink: { kind: open_redirect, at: arg0 } }
  Symfony.Component.HttpFoundation.BinaryFileResponse:
    call: { sink: { kind: path_traversal, at: arg0 } }
  Symfony.Bundle.FrameworkBundle.Controller.AbstractController, Symfony.Bundle.FrameworkBundle.Controller.Controller:
    methods:
      redirect: { sink: { kind: open_redirect, at: arg0 } }
      file: { sink: { kind: path_traversal, at: arg0 } }
      render, renderView: { render: { template: arg0, data: arg1 }, flows: [] }
      redirectToRoute, generateUrl, json, getParameter, getUser, addFlash, isCsrfTokenValid: { flows: [] }
      getDoctrine: { returns: Doctrine.Persistence.ManagerRegistry }
  Symfony.Component.Routing.Generator.UrlGeneratorInterface, Symfony.Component.Routing.RouterInterface:
    methods:
      generate: { flows: [] }
  Symfony.Component.Process.Process:
    call: { sink: { kind: command_injection, at: "arg0|arg0[0]", depth: own } }
    methods:
      fromShellCommandline: { sink: { kind: command_injection, at: arg0 } }
  Symfony.Component.Filesystem.Filesystem:
    methods:
      remove, mkdir, dumpFile, appendToFile, readFile, touch, chmod: { sink: { kind: path_traversal, at: arg0 } }
      copy, rename, mirror, symlink: { sink: { kind: path_traversal, at: arg0|arg1 } }
  Symfony.Component.Filesystem.Path:
    methods:
      canonicalize, makeAbsolute: { tags: canonical }
      join: { operation: { name: join_path, of: arg0, with: arg1+ }, tags: canonical }
      isBasePath: { guard: { test: valid, of: arg1, clears: path_traversal } }
  Symfony.Component.HttpClient.HttpClient:
    methods:
      create: { returns: Symfony.Contracts.HttpClient.HttpClientInterface }
  Symfony.Contracts.HttpClient.HttpClientInterface:
    methods:
      request:
        { sink: { kind: ssrf, at: arg1 }, outbound: { method: arg0, url: arg1, data: arg2.json|arg2.body|arg2.query } }
  Symfony.Component.ExpressionLanguage.ExpressionLanguage:
    methods:
      evaluate, compile: { sink: { kind: code_injection, at: arg0 } }
  Symfony.Component.Yaml.Yaml:
    methods:
      parse: { sink: { kind: unsafe_deserialization, at: arg0 }, when: { at: arg1, is: PARSE_OBJECT } }
  Symfony.Component.Ldap.Ldap, Symfony.Component.Ldap.LdapInterface:
    methods:
      query: { sink: { kind: ldap_injection, at: arg0|arg1 } }
      escape: { flows: arg0 ~> return, encodes: ldap_injection }
  Symfony.Component.DomCrawler.Crawler:
    methods:
      filterXPath, evaluate: { sink: { kind: xpath_injection, at: arg0 } }
  Symfony.Component.HtmlSanitizer.HtmlSanitizerInterface, Symfony.Component.HtmlSanitizer.HtmlSanitizer:
    methods:
      sanitize, sanitizeFor: { sanitises: { markup: true } }
  Symfony.Component.String.Slugger.SluggerInterface, Symfony.Component.String.Slugger.AsciiSlugger:
    methods:
      slug: { clears: all }
