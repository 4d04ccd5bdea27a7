library: Spring MVC
language: java
advice:
  path_traversal: >-
    Store an upload under a name that you choose, or check that `base.resolve(name).normalize()` starts with `base`.
  open_redirect: Redirect to a path from a fixed list, or check the host of the parsed `URI`.
types:
  org.springframework.web.multipart.MultipartFile:
    source: { in: file }
    methods:
      getOriginalFilename, getContentType: { source: { in: file, text: true } }
      getInputStream, getBytes, getResource:
        { source: { in: file, clears: [path_traversal, ssrf, unrestricted_upload] } }
      getName, getSize: { flows: [] }
      transferTo:
        - { sink: { kind: path_traversal, at: arg0 }, writes: true }
        - sink: { kind: unrestricted_upload, at: arg0, confidence: Medium }
          unless: { at: arg0, matches: '\.\w+$' }
  org.springframework.web.multipart.MultipartHttpServletRequest, org.springframework.web.multipart.MultipartRequest:
    extends: javax.servlet.http.HttpServletRequest
    methods:
      getFile: { returns: org.springframework.web.multipart.MultipartFile, flows: [] }
      getFiles, getFileMap: { elements: org.springframework.web.multipart.MultipartFile, flows: [] }
  org.springframework.web.context.request.WebRequest, org.springframework.web.context.request.NativeWebRequest, org.springframework.web.context.request.ServletWebRequest:
    extends: javax.servlet.http.HttpServletRequest
  org.springframework.web.context.request.ServletRequestAttributes:
    methods:
      getRequest: { returns: javax.servlet.http.HttpServletRequest, flows: [] }
      getResponse: { returns: javax.servlet.http.HttpServletResponse, flows: [] }
  org.springframework.web.bind.ServletRequestUtils:
    methods:
      getStringParameter, getRequiredStringParameter, getStringParameters:
        { source: { in: query, name: arg1, text: true } }
  org.springframework.web.util.WebUtils:
    methods:
      getCookie: { returns: javax.servlet.http.Cookie, source: { in: cookie, name: arg1, text: true } }
  org.springframework.web.util.UrlPathHelper:
    methods:
      getPathWithinApplication, getLookupPathForRequest, getRequestUri: { source: { in: path, text: true } }
  org.springframework.web.socket.TextMessage:
    methods:
      getPayload: { source: { in: body } }

  # An entity stands for its body.
  org.springframework.http.HttpEntity:
    transparent: true
    source: { in: body }
    call: { flows: arg0 -> return }
    methods:
      getBody: { flows: this -> return }
  org.springframework.http.RequestEntity:
    extends: org.springframework.http.HttpEntity
  org.springframework.http.ResponseEntity:
    extends: org.springframework.http.HttpEntity
    methods:
      "*": { returns: org.springframework.http.ResponseEntity, flows: [] }
      ok, body, of: { returns: org.springframework.http.ResponseEntity, flows: arg0 -> return }
      contentType:
        - { returns: this, flows: [] }
        - { marks: not_html, when: { at: arg0, matches: '^(?!.*(html|xml|svg))[^\0]' } }
      location: { returns: this, sink: &redirect { kind: open_redirect, at: arg0, depth: own } }
      header: &header
        - { returns: this, flows: [] }
        - { sink: { kind: open_redirect, at: arg1 }, when: { at: arg0, matches: ^location$ } }
  org.springframework.http.HttpHeaders:
    source: { in: header, text: true }
    methods:
      setLocation: { sink: *redirect }
      set, add: *header
      setContentType: { marks: not_html, when: { at: arg0, matches: '^(?!.*(html|xml|svg))[^\0]' } }
  org.springframework.util.MultiValueMap, org.springframework.util.LinkedMultiValueMap:
    extends: java.util.Map
    methods:
      add: { flows: "arg1 -> this[arg0]" }
  org.springframework.ui.Model, org.springframework.ui.ModelMap, org.springframework.web.servlet.mvc.support.RedirectAttributes:
    methods:
      addAttribute, addFlashAttribute: &adds { returns: this, flows: ["arg1 -> this[arg0]", this -> return] }
      addAllAttributes: { returns: this, flows: "arg0 -> this[...]" }
      getAttribute: { flows: "this[arg0] -> return" }
  org.springframework.web.servlet.ModelAndView:
    call:
      sink: &view
        - { kind: open_redirect, at: arg0, depth: own, text: "^redirect:" }
        - { kind: path_traversal, at: arg0, depth: own, text: '^forward:[^?]*\0', confidence: Medium }
        - { kind: template_injection, at: arg0, depth: own, text: "^(?!redirect:|forward:)", confidence: Medium }
      render: { template: arg0, data: return, onReturn: true }
      flows: ["arg2 -> return[arg1]", "arg1 -> return[...]"]
    methods:
      setViewName: { sink: *view, render: { template: arg0, data: this, onReturn: true } }
      addObject: *adds
  org.springframework.web.servlet.view.RedirectView:
    call: { sink: *redirect }
    methods:
      setUrl: { sink: *redirect }
  org.springframework.security.web.RedirectStrategy, org.springframework.security.web.DefaultRedirectStrategy:
    methods:
      sendRedirect: { sink: { kind: open_redirect, at: arg2, depth: own } }

  org.springframework.core.io.FileSystemResource, org.springframework.core.io.PathResource, org.springframework.core.io.ClassPathResource:
    call: { sink: &file { kind: path_traversal, at: arg0 } }
  org.springframework.core.io.UrlResource:
    call:
      - { sink: *file, when: &is-local { at: arg0, matches: "^(jar:)?file:" } }
      - { sink: *file, when: &from-path { at: arg0, type: java.net.FileUri } }
      - { sink: { kind: ssrf, at: arg0 }, unless: [*is-local, *from-path] }
  org.springframework.core.io.ResourceLoader, org.springframework.core.io.DefaultResourceLoader, org.springframework.context.ApplicationContext:
    methods:
      getResource, getResources: { sink: *file }
      getBean: { instanceOf: last, flows: [] }
  org.springframework.util.ResourceUtils:
    methods:
      getFile: { returns: java.io.File, flows: arg0 ~> return }
  org.springframework.util.FileCopyUtils, org.springframework.util.StreamUtils:
    methods:
      copy:
        - { sink: *file, when: &from-file { at: arg0, type: java.io.File } }
        - { sink: { kind: path_traversal, at: arg1 }, when: { at: arg1, type: java.io.File }, writes: true }
      copyToByteArray, copyToString:
        - { sink: *file, when: *from-file }
        - { flows: arg0 ~> return, unless: *from-file }
  org.springframework.util.FileSystemUtils:
    methods:
      deleteRecursively, copyRecursively: { sink: { kind: path_traversal, at: args }, writes: true }
  org.springframework.util.StringUtils:
    methods:
      "*": { flows: args ~> return }
      cleanPath: { flows: arg0 ~> return, tags: normalised }
      getFilename, getFilenameExtension: { flows: arg0 ~> return, clears: path_traversal, tags: partial }
      hasText, hasLength, isEmpty: { flows: [] }
      replace: { operation: { name: replace_all, of: arg0, with: [arg1, arg2] } }
  org.springframework.util.Assert:
    methods:
      "*": { flows: [] }
      isTrue, state: { guard: { test: truthy, of: arg0, passes: returns } }
  org.springframework.util.DigestUtils, org.springframework.security.crypto.password.PasswordEncoder:
    methods:
      "*": { clears: all }
  org.springframework.beans.BeanUtils:
    methods:
      copyProperties: { flows: "arg0 -> arg1[...]" }
  org.springframework.web.util.HtmlUtils:
    methods:
      htmlEscape, htmlEscapeDecimal, htmlEscapeHex: { sanitises: { escapes: '<>"''' } }
      htmlUnescape: { decodes: xss }
  org.springframework.web.util.JavaScriptUtils:
    methods:
      javaScriptEscape: { sanitises: { escapes: <> }, tags: slashed }
  org.springframework.web.util.UriUtils:
    methods:
      encode: { encodes: all, flows: arg0 ~> return }
      encodePathSegment: { sanitises: { keeps: '\w!$&''()*+,.:;=@~%-' }, encodes: ssrf, flows: arg0 ~> return }
      encodeQueryParam: { sanitises: { keeps: '\w!$''()*+,./:;?@~%-' }, flows: arg0 ~> return }
      decode: { decodes: all, flows: arg0 ~> return }
