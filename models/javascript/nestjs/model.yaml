library: NestJS
language: javascript
checked: "@nestjs/common 12.7.2"
advice:
  xss: Return an object, which Nest sends as JSON, or render the value with `@Render` and a template that escapes.
types:
  "@nestjs/common.Controller":
    call: { prefix: arg0|arg0.path }
  "@nestjs/common.Get":
    call:
      - route: { path: arg0, defaultMethod: GET }
      - &page
        unless: [{ at: target, annotated: "@nestjs/common.Render" }, { at: target, marked: not_html }]
        sink: { kind: xss, at: target(), depth: own, text: '[^\x00]', confidence: Medium }
  "@nestjs/common.Post":
    call:
      - route: { path: arg0, defaultMethod: POST }
      - *page
  "@nestjs/common.Put":
    call:
      - route: { path: arg0, defaultMethod: PUT }
      - *page
  "@nestjs/common.Patch":
    call:
      - route: { path: arg0, defaultMethod: PATCH }
      - *page
  "@nestjs/common.Delete":
    call:
      - route: { path: arg0, defaultMethod: DELETE }
      - *page
  "@nestjs/common.Head":
    call:
      - route: { path: arg0, defaultMethod: HEAD }
  "@nestjs/common.Options":
    call:
      - route: { path: arg0, defaultMethod: OPTIONS }
  "@nestjs/common.All":
    call:
      - route: { path: arg0, defaultMethod: ANY }
      - *page
  "@nestjs/common.Sse":
    call:
      - route: { path: arg0, defaultMethod: GET }
  "@nestjs/common.Header":
    call:
      marks: not_html
      when: { at: arg0, matches: ^content-(type|disposition)$ }
      unless: { at: arg1, matches: 'html|svg|xml\b' }
  "@nestjs/common.Render":
    call: { render: { template: arg0, data: target() } }
  "@nestjs/common.Redirect":
    call: { sink: { kind: open_redirect, at: target().url } }

  # A pipe of these types lets through only a number, a UUID or one of a fixed set.
  "@nestjs/common.ParseIntPipe, @nestjs/common.ParseFloatPipe, @nestjs/common.ParseBoolPipe":
    extends: "@nestjs/common.StrictPipe"
  "@nestjs/common.ParseUUIDPipe, @nestjs/common.ParseEnumPipe, @nestjs/common.ParseDatePipe":
    extends: "@nestjs/common.StrictPipe"
  "@nestjs/common.Param":
    call:
      - { unless: &named { at: arg0, matches: . }, source: { in: path, text: true } }
      - when: *named
        unless: &strict { at: arg1+, type: "@nestjs/common.StrictPipe" }
        source: { in: path, name: arg0, text: true }
      - { when: [*named, *strict], source: { in: path, name: arg0, clears: all } }
  # Nest's validation pipe checks a whole query or body against its class, and strips unknown fields.
  "@nestjs/common.Query":
    call:
      - {
          unless: *named,
          when: &validated { at: target, ofClass: true },
          source: { in: query, text: true, clears: mass_assignment },
        }
      - {
          unless: [*named, *validated],
          when: &piped { arguments: [1, 2] },
          source: { in: query, text: true, clears: mass_assignment },
        }
      - { unless: [*named, *validated, *piped], source: { in: query } }
      - { when: *named, unless: *strict, source: { in: query, name: arg0 } }
      - { when: [*named, *strict], source: { in: query, name: arg0, clears: all } }
  "@nestjs/common.Body":
    call:
      - { unless: *named, when: *validated, source: { in: body, text: true, clears: mass_assignment } }
      - { unless: [*named, *validated], when: *piped, source: { in: body, text: true, clears: mass_assignment } }
      - { unless: [*named, *validated, *piped], source: { in: body } }
      - { when: *named, unless: *strict, source: { in: body, name: arg0 } }
      - { when: [*named, *strict], source: { in: body, name: arg0, clears: all } }
  "@nestjs/common.Headers":
    call:
      - { unless: *named, source: { in: header, text: true } }
      - { when: *named, source: { in: header, name: arg0, text: true } }
  "@nestjs/common.RawBody, @nestjs/websockets.MessageBody, @nestjs/microservices.Payload":
    call: { source: { in: body } }
  "@nestjs/common.Req, @nestjs/common.Request":
    call: { returns: express.Request, flows: return -> target, injected: true }
  "@nestjs/common.Res, @nestjs/common.Response":
    call: { returns: express.Response, flows: return -> target, injected: true }
  "@nestjs/common.UploadedFile":
    call: { returns: upload.File, flows: return -> target, injected: true }
  "@nestjs/common.UploadedFiles":
    call: { returns: upload.Files, flows: return -> target, injected: true }
  "@nestjs/common.createParamDecorator":
    call:
      - { callbacks: { at: arg0, params: [_, "@nestjs/common.ExecutionContext"] }, flows: [] }
      - { returns: "@nestjs/common.InputDecorator", when: { at: arg0(), input: true } }
  "@nestjs/common.InputDecorator":
    call: { source: { text: true } }
  "@nestjs/common.UseGuards":
    call: { flows: [] }
  "@nestjs/common.NestMiddleware":
    overrides:
      use: { callbacks: { at: target, params: [express.Request, express.Response] } }
  "@nestjs/common.ExecutionContext, @nestjs/common.ArgumentsHost":
    methods:
      switchToHttp: { returns: this }
      getRequest: { returns: express.Request }
      getResponse: { returns: express.Response }
  "@nestjs/core.NestFactory":
    methods:
      create: { returns: "@nestjs/common.INestApplication", flows: [] }
  "@nestjs/common.INestApplication":
    methods:
      use: { callbacks: { at: args, notArity: 4, params: [express.Request, express.Response] }, flows: [] }
  "@nestjs/axios.HttpService":
    extends: axios
    properties:
      axiosRef: { returns: axios }
