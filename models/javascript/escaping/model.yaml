library: the escaping library
language: javascript
types:
  escape-html, escape-goat.htmlEscape, html-escaper.escape:
    call: &html { sanitises: { escapes: '<>"''' }, encodes: structure }
  serialize-javascript, htmlescape:
    call: { sanitises: { escapes: <> }, tags: quoted, encodes: [structure, code_injection] }
  # It escapes single quotes unless `quotes` names others.
  jsesc:
    call:
      - { flows: arg0 ~> return, encodes: structure }
      - { tags: no_end_tag, when: { at: arg1.isScriptContext, is: true } }
      - { tags: quoted, when: { at: arg1.json|arg1.wrap, is: true } }
      - { sanitises: { slashes: "'\\" }, unless: { at: arg1.quotes|arg1.json|arg1.wrap } }
      - { sanitises: { slashes: '"\' }, when: { at: arg1.quotes, is: double }, unless: { at: arg1.wrap } }
  he, entities, html-entities, html-entities.AllHtmlEntities, html-entities.Html5Entities:
    methods:
      encode, escape, encodeHTML, encodeXML, escapeUTF8: *html
      decode, unescape, decodeHTML, decodeXML: { decodes: xss }
  sanitize-html, xss, xss.filterXSS, insane, striptags, striptags.striptags:
    call: &cleans { sanitises: { markup: true }, clears: structure }
  dompurify, isomorphic-dompurify, DOMPurify:
    call: { returns: dompurify, flows: [] }
    methods:
      sanitize: *cleans
  xss-filters:
    methods:
      inHTMLData, inHTMLComment: *cleans
      inSingleQuotedAttr: { sanitises: { escapes: "'" }, encodes: structure }
      inDoubleQuotedAttr: { sanitises: { escapes: '"' }, encodes: structure }
      inUnQuotedAttr: *html
      uri*SingleQuotedAttr, uri*UnQuotedAttr: { <<: *html, tags: safe_scheme }
      uri*DoubleQuotedAttr, uri*HTMLData, uri*HTMLComment:
        { sanitises: { escapes: '<>"' }, tags: safe_scheme, encodes: structure }
  node-esapi:
    methods:
      encoder: { returns: this }
      encodeForHTML, encodeForHTMLAttribute, encodeForJavaScript, encodeForJS, encodeForCSS:
        { encodes: [xss, structure] }
      encodeForURL: { sanitises: { keeps: '\w@*+./%-' }, encodes: structure }
  "@braintree/sanitize-url.sanitizeUrl":
    call: { tags: safe_scheme }
  sanitize-filename, filenamify:
    call: { clears: [path_traversal, structure], sanitises: { escapes: '<>"|:/\' } }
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
      render, renderInline: *cleans
  # It escapes each field, or refuses it.
  badge-maker:
    methods:
      makeBadge: *cleans
  # A document's parts all stand for the one document, which holds the markup that was added to any of them.
  cheerio:
    methods:
      load: { returns: cheerio.Document, flows: arg0 ~> return.markup }
  cheerio.Document:
    call: { returns: cheerio.Document, flows: this -> return }
    methods:
      append, prepend, after, before, replaceWith, wrap: &adds { returns: this, flows: "args ~> this[]" }
      html, xml, toString:
        - { flows: this ~> return, when: { arguments: 0 } }
        - { <<: *adds, unless: { arguments: 0 } }
      text, attr, val: { flows: this.markup ~> return }
      find, first, last, eq, parent, children, root: { returns: this, flows: [] }
