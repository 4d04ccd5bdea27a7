# Functions, constants and superglobals are members of `php`; function names are in lower case.
library: PHP
language: php
advice:
  xss: Pass the value through `htmlspecialchars` with `ENT_QUOTES`, and put quotes around the attribute that holds it.
  code_injection: Choose the function or file from a fixed list, and parse data with `json_decode`.
  unsafe_deserialization: Use `json_decode`, or pass `['allowed_classes' => false]` to `unserialize`.
  regex_injection: Pass input through `preg_quote`.
types:
  php.int, php.float, php.bool, DateTime, DateTimeImmutable, DateTimeInterface:
    scalar: true
  php.string, php.array:
    data: true
  php:
    properties:
      _GET, _REQUEST: { source: { in: query } }
      _POST: { source: { in: form } }
      _COOKIE: { source: { in: cookie } }
      _SERVER: { returns: php.Server }
      _FILES: { returns: php.Files }
      _SESSION: { returns: php.Session }
    methods:
      echo: { sink: { kind: xss, at: arg0 }, unless: &not_html { at: this, marked: not_html } }
      exit, die: [{ exits: true }, { sink: { kind: xss, at: arg0 }, unless: *not_html }]
      printf, vprintf:
        [{ operation: { name: format, of: arg0, with: arg1+ } }, { sink: { kind: xss, at: return }, unless: *not_html }]
      print_r, var_export: [{ sink: { kind: xss, at: arg0 }, when: { arguments: 1 }, unless: *not_html }]
      var_dump: { sink: { kind: xss, at: args }, unless: *not_html }
      header:
        - flows: []
        - {
            marks: not_html,
            when: { at: arg0, matches: "^content-(type|disposition):" },
            unless: { at: arg0, matches: 'html|svg|xml\b' },
          }
        - {
            sink: { kind: open_redirect, at: arg0, text: '^(location:|refresh:.*url=)\s*' },
            when: { at: arg0, matches: "^(location|refresh):" },
          }
      http_redirect: { sink: { kind: open_redirect, at: arg0 } }
      getallheaders, apache_request_headers: { source: { in: header, text: true } }
      filter_input:
        - source: { in: query, name: arg1, text: true }
          when: { at: arg0, is: [INPUT_GET, INPUT_POST, INPUT_COOKIE] }
          unless: { at: arg2, matches: &strict "^FILTER_(VALIDATE_(INT|FLOAT|BOOL|IP|MAC)|SANITIZE_(NUMBER|ENCODED))" }
        - { clears: xss, when: { at: arg2, matches: &html "^FILTER_SANITIZE_(STRI|(FULL_)?SPECIAL|EMAIL)" } }
        - {
            tags: sql_escaped,
            when: { at: arg2, matches: &quotes "^FILTER_SANITIZE_(STRI|(FULL_)?SPECIAL|MAGIC|ADD_SLASHES)" },
          }
      filter_input_array: { source: { in: query }, when: { arguments: 1 } }
      filter_var:
        - { flows: arg0 ~> return }
        - {
            clears: all,
            guard: { test: valid, of: arg0, clears: all },
            when: [{ at: arg1, matches: *strict }, { at: arg1, matches: VALIDATE }],
          }
        - { clears: all, when: { at: arg1, matches: *strict } }
        # The part before the `@` may hold slashes, and between quotes almost anything.
        - clears: header_injection
          guard: { test: valid, of: arg0, clears: header_injection }
          when: { at: arg1, is: FILTER_VALIDATE_EMAIL }
        - { encodes: xss, when: { at: arg1, matches: *html } }
        - encodes: xpath_injection
          tags: [html_escaped, no_single_quote, no_double_quote]
          when: [{ at: arg1, matches: *html }, { at: arg1, matches: *quotes }]
        - { clears: open_redirect, when: { at: arg1, is: FILTER_SANITIZE_EMAIL } }
        - { tags: slashed, when: { at: arg1, matches: MAGIC|ADD_SLASHES } }
        - { tags: sql_escaped, when: { at: arg1, matches: *quotes } }
      getenv:
        { source: { in: header, text: true }, when: { at: arg0, matches: "^(HTTP_(?!HOST)|QUERY_STRING|REQUEST_URI)" } }
      eval, assert: { sink: { kind: code_injection, at: arg0, depth: own } }
      create_function: { sink: { kind: code_injection, at: args } }
      call_user_func: { sink: { kind: code_injection, at: arg0, depth: own, text: '^\x00?$', confidence: Medium } }
      unserialize:
        - { flows: arg0 ~> return, decodes: structure }
        - { sink: { kind: unsafe_deserialization, at: arg0 }, unless: { at: arg1.allowed_classes } }
      mail: { sink: { kind: header_injection, at: arg3 } }
      setcookie, setrawcookie, error_log, trigger_error, ini_get, constant, date, gmdate, strftime, uniqid, ob_get_clean, ob_get_contents:
        flows: []
  php.Server:
    properties:
      # Browsers send these percent-encoded.
      QUERY_STRING, REQUEST_URI:
        source: { in: query, text: true, clears: [open_redirect, ssrf, header_injection] }
        encodes: xss
      PHP_SELF, PATH_INFO, ORIG_PATH_INFO, REDIRECT_URL:
        source: { in: path, text: true, clears: [open_redirect, ssrf, header_injection] }
      HTTP_REFERER: { source: { in: header, name: "'Referer'", text: true, clears: open_redirect } }
      HTTP_USER_AGENT: { source: { in: header, name: "'User-Agent'", text: true } }
      HTTP_X_FORWARDED_FOR: { source: { in: header, name: "'X-Forwarded-For'", text: true } }
      # These describe the site's own address, and the server in front checks or sets them.
      HTTP_HOST, HTTP_ORIGIN, HTTP_X_FORWARDED_HOST, HTTP_X_FORWARDED_PROTO, HTTP_X_FORWARDED_PORT, HTTP_X_FORWARDED_PREFIX:
        { flows: [] }
      HTTP_*, PHP_AUTH_USER, PHP_AUTH_PW, CONTENT_TYPE:
        source: { in: header, text: true }
  php.Files:
    properties:
      "*": { returns: php.Upload }
  php.Upload:
    properties:
      # PHP keeps only the base name.
      name: { source: { in: file, text: true, clears: path_traversal } }
      full_path, type: { source: { in: file, text: true } }
  php.Session:
    setters:
      "*": { sink: { kind: trust_boundary, at: arg0, confidence: Low } }
  ReflectionFunction:
    call: { sink: { kind: code_injection, at: arg0, depth: own } }
  Exception, Throwable, RuntimeException, InvalidArgumentException, LogicException, Error:
    call: { flows: arg0 -> return.message }
    methods:
      getMessage: { flows: this ~> return }
      getCode, getLine, getFile: { flows: [] }
  Closure:
    methods:
      fromCallable, bind: { flows: arg0 -> return }
conventions:
  # A script's address is its path below the web root.
  - files: '^(?:(?:.*/)?(?:public|public_html|htdocs|www|webroot)/)?(?<route>.*\.php)$'
    exports:
      <page>: { route: { defaultMethod: ANY } }
