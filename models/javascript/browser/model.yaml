library: the DOM
language: javascript
inBrowser: true
advice:
  xss: Set `textContent`, or pass the markup through `DOMPurify.sanitize` first.
  open_redirect: Compare `new URL(target, location.href).origin` with `location.origin` before navigating.
types:
  window, self, globalThis, top, parent, Window:
    properties:
      location: { returns: location }
      document: { returns: document }
    setters:
      location: &navigates { sink: { kind: open_redirect, at: arg0, depth: own } }
      onmessage: { callbacks: { at: arg0, params: [dom.MessageEvent] } }
  addEventListener:
    call: { when: { at: arg0, is: message }, callbacks: { at: arg1, params: [dom.MessageEvent] } }
  dom.MessageEvent:
    properties:
      # A listener that looks at the sender is taken to refuse strangers.
      origin, source: { marks: knows_sender, flows: [] }
      data: { unless: { at: this, marked: knows_sender }, source: { kind: browser } }
  open:
    call: { when: { arguments: [1, 2, 3] }, sink: { kind: open_redirect, at: arg0, depth: own, confidence: Medium } }
  location, Location:
    properties:
      hash, search: { source: { kind: browser, text: true } }
      # The page's own address leads nowhere else; what is parsed out of it may.
      href, pathname: &address { source: { kind: browser, text: true }, encodes: open_redirect }
    setters:
      href: *navigates
    methods:
      assign, replace: *navigates
      toString: *address
  document, Document:
    properties:
      location: { returns: location }
      URL, documentURI, baseURI: *address
      referrer: { source: { kind: browser, text: true } }
      body, head, documentElement: { returns: HTMLElement }
    setters:
      location: *navigates
    methods:
      write, writeln: { sink: { kind: xss, at: args } }
      getElementById, querySelector: { returns: HTMLElement, flows: [] }
      querySelectorAll, getElementsByTagName, getElementsByClassName, getElementsByName:
        { elements: HTMLElement, flows: [] }
      createTextNode: { flows: [] }
      createElement:
        - { unless: { at: arg0, matches: ^(script|iframe)$ }, returns: HTMLElement, flows: [] }
        - { when: { at: arg0, matches: ^script$ }, returns: HTMLScriptElement, flows: [] }
        - { when: { at: arg0, matches: ^iframe$ }, returns: HTMLIFrameElement, flows: [] }
  HTMLElement, Element, HTMLDivElement, HTMLSpanElement, HTMLAnchorElement:
    properties:
      innerHTML, outerHTML: { flows: [] }
    setters:
      innerHTML, outerHTML, srcdoc: &markup { sink: { kind: xss, at: arg0 } }
      # A `javascript:` address runs when it is followed.
      href, action, formAction:
        { sink: &scriptUrl { kind: xss, at: arg0, depth: own, context: link, text: '^\x00*$', confidence: Medium } }
    methods:
      insertAdjacentHTML: { sink: { kind: xss, at: arg1 } }
      setHTMLUnsafe: *markup
      setAttribute:
        - flows: []
        - { when: { at: arg0, matches: '^(on\w+|srcdoc)$' }, sink: { kind: xss, at: arg1 } }
        - when: { at: arg0, matches: ^(href|action|formaction)$ }
          sink: { kind: xss, at: arg1, depth: own, context: link, text: '^\x00*$', confidence: Medium }
      querySelector, closest: { returns: HTMLElement, flows: [] }
  HTMLScriptElement:
    extends: HTMLElement
    setters:
      src: { sink: *scriptUrl }
      text, textContent, innerText: { sink: { kind: code_injection, at: arg0 } }
  HTMLIFrameElement:
    extends: HTMLElement
    setters:
      src: { sink: *scriptUrl }
  XMLHttpRequest:
    properties:
      response, responseText: { source: { kind: reply } }
    setters:
      onload, onloadend, onreadystatechange:
        { callbacks: { at: arg0, params: [dom.ProgressEvent], this: XMLHttpRequest } }
    methods:
      addEventListener: { callbacks: { at: arg1, params: [dom.ProgressEvent], this: XMLHttpRequest } }
      open, send, setRequestHeader: { flows: [] }
  dom.ProgressEvent:
    properties:
      target, currentTarget: { returns: XMLHttpRequest }
  # A page reads the claims that its server wrote about the user.
  jwt-decode, jwt-decode.jwtDecode, jwt_decode:
    call: { source: { kind: reply }, flows: arg0 ~> return, decodes: all }
  any:
    setters:
      innerHTML, outerHTML: *markup
    methods:
      insertAdjacentHTML: { sink: { kind: xss, at: arg1 } }
      createContextualFragment: *markup
