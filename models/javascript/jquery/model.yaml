library: jQuery
language: javascript
inBrowser: true
advice:
  xss: Use `.text()`, and look elements up with `.find()`, which never makes markup.
types:
  jquery, jQuery, $:
    call:
      returns: JQuery
      # Text that starts with a tag is markup, and anything else is a selector.
      sink: { kind: xss, at: arg0, depth: own, text: '^\s*([<\x00]|$)', confidence: Medium }
    methods:
      parseHTML: { flows: arg0 ~> return }
      globalEval: { sink: { kind: code_injection, at: arg0 } }
      getScript: { sink: { kind: code_injection, at: arg0, text: '^\x00*$' } }
      each: { flows: ["arg0[] -> arg1(1)", "arg0[keys] -> arg1(0)"] }
      extend: { flows: ["arg1+ -> arg0[...]", arg0 -> return] }
      param: { encodes: [xss, open_redirect] }
      ajax, get, post, getJSON:
        returns: jqXHR
        source: { kind: reply, into: return|arg1(0)|arg2(0)|arg0.success(0)|arg1.success(0) }
  jqXHR:
    methods:
      done, success, always: { returns: this, flows: this -> arg0(0) }
      fail, error, complete: { returns: this, flows: [] }
  JQuery:
    methods:
      html, append, prepend, before, after, replaceWith, wrap, wrapAll, wrapInner:
        { returns: this, sink: { kind: xss, at: args, depth: own } }
      attr, prop:
        - { returns: this, flows: [] }
        - { when: { at: arg0, matches: '^(on\w+|srcdoc|innerHTML)$' }, sink: { kind: xss, at: arg1 } }
        - when: { at: arg0, matches: ^(href|action)$ }
          sink: { kind: xss, at: arg1, depth: own, context: link, text: '^\x00*$', confidence: Medium }
      "*": { returns: this, flows: [] }
