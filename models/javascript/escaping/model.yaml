library: the escaping library
language: javascript
types:
  escape-html, escape-goat.htmlEscape, html-escaper.escape, serialize-javascript, htmlescape:
    call: { encodes: [xss, structure] }
  he, entities, html-entities, html-entities.AllHtmlEntities, html-entities.Html5Entities:
    methods:
      encode, escape, encodeHTML, encodeXML, escapeUTF8: { encodes: [xss, structure] }
      decode, unescape, decodeHTML, decodeXML: { decodes: xss }
  sanitize-html, xss, xss.filterXSS, insane, striptags, striptags.striptags:
    call: { sanitises: { markup: true }, clears: structure }
  dompurify, isomorphic-dompurify, DOMPurify:
    call: { returns: dompurify, flows: [] }
    methods:
      sanitize: { clears: [xss, structure] }
  xss-filters:
    methods:
      "*": { clears: [xss, structure] }
  node-esapi:
    methods:
      encoder: { returns: this }
      encodeForHTML, encodeForHTMLAttribute, encodeForJavaScript, encodeForJS, encodeForCSS:
        { encodes: [xss, structure] }
      encodeForURL: { encodes: [xss, ssrf, open_redirect, structure] }
  "@braintree/sanitize-url.sanitizeUrl":
    call: { tags: safe_scheme }
  sanitize-filename, filenamify:
    call: { clears: [path_traversal, structure] }
  escape-string-regexp, regex-escape, escape-regexp:
    call: { clears: [regex_injection, structure] }
  slugify:
    call:
      - { sanitises: { keeps: '\w$*+~.()''"!:@-' }, clears: structure }
      - { clears: all, when: { at: arg1.strict, is: true } }
  slug, md5, sha1, object-hash, dayjs, moment:
    call: { clears: all }
  bcrypt, bcryptjs, bcrypt-nodejs, argon2:
    methods:
      hash, hashSync, compare, compareSync, verify: { flows: [] }
  jsonwebtoken:
    methods:
      # The server signed what a verified token holds.
      sign, verify: { flows: [] }
      decode: { flows: arg0 ~> return, decodes: all }
  # It escapes HTML unless its `html` option is set.
  markdown-it:
    call:
      - { unless: { at: arg0.html, is: true }, returns: markdown-it.Escaping }
  markdown-it.Escaping:
    methods:
      use: { returns: this, flows: [] }
      render, renderInline: { clears: xss }
