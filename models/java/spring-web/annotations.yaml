library: Spring MVC
language: java
advice:
  xss: Return an object to be sent as JSON, set `produces`, or escape the value with `HtmlUtils.htmlEscape`.
  open_redirect: After `redirect:` put a path from a fixed list, or check the host of the parsed `URI`.
  template_injection: Return a fixed view name and put input in the model. Thymeleaf evaluates expressions in view names.
types:
  org.springframework.web.bind.annotation.RequestMapping:
    call:
      - prefix: &path arg0|value=|path=
        route: { path: *path, method: method=, defaultMethod: ANY, parameters: &bound { in: query } }
        # A Feign client declares another service's routes.
        unless: &is-client { at: target, annotated: org.springframework.cloud.openfeign.FeignClient }
      - { outbound: { url: *path, method: method=, defaultMethod: GET }, when: *is-client }
      - &not-html { marks: not_html, when: { at: produces=, matches: '^(?!.*(html|xml|svg|all|\*))' } }
      - &body-text
        sink: { kind: xss, at: target(), depth: own, confidence: Medium }
        when:
          - &is-body
            at: target
            annotated:
              [
                org.springframework.web.bind.annotation.RestController,
                org.springframework.web.bind.annotation.ResponseBody,
              ]
          - &is-text { at: target(), type: java.lang.String }
        unless: &is-marked { at: target, marked: not_html }
      - &entity-text
        sink: { kind: xss, at: target(), depth: own, confidence: Medium }
        when: [&is-entity { at: target(), type: org.springframework.http.HttpEntity }, *is-text]
        unless: [*is-body, *is-marked]
      - &view-name
        sink:
          - { kind: open_redirect, at: target(), depth: own, text: "^redirect:" }
          - { kind: path_traversal, at: target(), depth: own, text: '^forward:[^?]*\0', confidence: Medium }
          - { kind: template_injection, at: target(), depth: own, text: "^(?!redirect:|forward:)", confidence: Medium }
        render: { template: target() }
        when: *is-text
        # A stream's elements are sent to the caller.
        unless: [*is-body, *is-entity, { at: produces=, matches: event.stream|ndjson }]
  org.springframework.web.bind.annotation.GetMapping:
    call:
      - { route: { path: *path, defaultMethod: GET, parameters: *bound }, unless: *is-client }
      - { outbound: { url: *path, defaultMethod: GET }, when: *is-client }
      - *not-html
      - *body-text
      - *entity-text
      - *view-name
  org.springframework.web.bind.annotation.PostMapping:
    call:
      - { route: { path: *path, defaultMethod: POST, parameters: *bound }, unless: *is-client }
      - { outbound: { url: *path, defaultMethod: POST }, when: *is-client }
      - *not-html
      - *body-text
      - *entity-text
      - *view-name
  org.springframework.web.bind.annotation.PutMapping:
    call:
      - { route: { path: *path, defaultMethod: PUT, parameters: *bound }, unless: *is-client }
      - { outbound: { url: *path, defaultMethod: PUT }, when: *is-client }
      - *not-html
      - *body-text
      - *entity-text
      - *view-name
  org.springframework.web.bind.annotation.PatchMapping:
    call:
      - { route: { path: *path, defaultMethod: PATCH, parameters: *bound }, unless: *is-client }
      - { outbound: { url: *path, defaultMethod: PATCH }, when: *is-client }
      - *not-html
      - *body-text
      - *entity-text
      - *view-name
  org.springframework.web.bind.annotation.DeleteMapping:
    call:
      - { route: { path: *path, defaultMethod: DELETE, parameters: *bound }, unless: *is-client }
      - { outbound: { url: *path, defaultMethod: DELETE }, when: *is-client }
      - *not-html
      - *body-text
      - *entity-text
      - *view-name
  org.springframework.web.bind.annotation.RestController, org.springframework.web.bind.annotation.ResponseBody:
    call: { flows: [] }
  org.springframework.cloud.openfeign.FeignClient:
    call: { flows: [], outbound: { url: path=, service: url=|name=|value=|arg0 } }
  org.springframework.cloud.openfeign.SpringQueryMap:
    call: { source: { in: query } }
  org.springframework.web.servlet.DispatcherServlet, org.springframework.boot.autoconfigure.SpringBootApplication:
    call: { base: {} }
  org.springframework.web.servlet.config.annotation.ResourceHandlerRegistry, org.springframework.web.reactive.config.ResourceHandlerRegistry:
    methods:
      addResourceHandler: { route: { path: args, defaultMethod: GET, byLibrary: true } }
  org.springframework.web.servlet.config.annotation.ViewControllerRegistry:
    methods:
      addViewController, addRedirectViewController: { route: { path: arg0, defaultMethod: GET, byLibrary: true } }
  org.springframework.web.socket.config.annotation.StompEndpointRegistry:
    methods:
      addEndpoint: { route: { path: args, defaultMethod: GET, byLibrary: true } }

  org.springframework.web.bind.annotation.RequestParam:
    call: { source: { in: query, name: &name arg0|value=|name=, text: true } }
  org.springframework.web.bind.annotation.PathVariable, org.springframework.web.bind.annotation.MatrixVariable:
    # Spring Security refuses an encoded slash and a `..` segment.
    call: { source: { in: path, name: *name, text: true, screened: path_traversal } }
  org.springframework.web.bind.annotation.RequestHeader:
    call: { source: { in: header, name: *name, text: true } }
  org.springframework.web.bind.annotation.CookieValue:
    call: { source: { in: cookie, name: *name, text: true } }
  org.springframework.web.bind.annotation.RequestBody, org.springframework.messaging.handler.annotation.Payload:
    call: { source: { in: body } }
  org.springframework.web.bind.annotation.RequestPart:
    call: { source: { in: file, name: *name } }
  org.springframework.web.bind.annotation.ModelAttribute:
    call: { source: { in: form } }
  ? org.springframework.web.bind.annotation.SessionAttribute, org.springframework.web.bind.annotation.RequestAttribute,
    org.springframework.beans.factory.annotation.Value, org.springframework.beans.factory.annotation.Autowired,
    org.springframework.security.core.annotation.AuthenticationPrincipal,
    org.springframework.security.core.annotation.CurrentSecurityContext
  : call: { injected: true }
  ? java.security.Principal, org.springframework.security.core.Authentication,
    org.springframework.validation.BindingResult, org.springframework.validation.Errors,
    org.springframework.web.bind.support.SessionStatus
  : {}
