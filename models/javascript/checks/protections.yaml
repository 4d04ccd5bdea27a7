library: JavaScript web protections
language: javascript
settings:
  - {
      names: [rejectUnauthorized, strictSSL],
      matches: ^false$,
      check: &tls { kind: tls_verification_off, says: accepts any certificate },
    }
  - { names: [NODE_TLS_REJECT_UNAUTHORIZED], files: ".", matches: ^0$, check: *tls }
  - {
      names: [secureProtocol, minVersion],
      matches: '^(SSLv|TLSv1(_1|\.1)?(_(client_|server_)?method)?$)',
      check: { kind: weak_cipher, says: allows a broken protocol version },
    }
  - {
      names: [autoescape],
      matches: ^false$,
      check:
        &unescaped {
          kind: unsafe_setting,
          severity: Medium,
          confidence: Medium,
          says: turns escaping off in templates,
        },
    }
  - {
      names: [nodeIntegration, allowRunningInsecureContent],
      matches: ^true$,
      check: { kind: unsafe_setting, severity: Medium, says: gives pages more than a browser would },
    }
types:
  "cors, @koa/cors":
    call: &cors
      check: { kind: permissive_cors, says: allows every origin with credentials }
      when: [{ at: arg0.origin, is: true }, { at: arg0.credentials, is: true }]
  errorhandler:
    call: { check: { kind: debug_mode, says: shows stack traces to any visitor, severity: Low } }
  handlebars:
    methods:
      compile: { check: { <<: *unescaped, confidence: Low }, when: { at: arg1.noEscape, is: true } }
  express-session:
    call:
      - {
          check: &plain { kind: insecure_cookie, says: turns the Secure flag off },
          when: { at: arg0.cookie.secure, is: false },
          unless: { at: arg0.cookie.secure, is: true },
        }
      - {
          check: &readable { kind: script_readable_cookie, says: turns the HttpOnly flag off },
          when: { at: arg0.cookie.httpOnly, is: false },
        }
  cookie-session, koa-session:
    call:
      - { check: *plain, when: { at: arg0.secure, is: false } }
      - { check: *readable, when: { at: arg0.httpOnly, is: false } }
  express.Response:
    methods:
      cookie: &flags
        - check: { kind: script_readable_cookie, at: arg0, says: sets a sign-in cookie without HttpOnly }
          when: { arguments: 2 }
        - check: { kind: script_readable_cookie, at: arg0, says: sets a sign-in cookie without HttpOnly }
          when: { at: arg2.httpOnly, is: false }
        - check: { kind: insecure_cookie, at: arg0, says: sets a sign-in cookie without Secure }
          when: { at: arg2.secure, is: false }
          unless: { at: arg2.secure, is: true }
  iron-session:
    methods:
      getIronSession:
        - {
            check: *plain,
            when: { at: last.cookieOptions.secure, is: false },
            unless: { at: last.cookieOptions.secure, is: true },
          }
        - { check: *readable, when: { at: last.cookieOptions.httpOnly, is: false } }
  hono/cookie:
    methods:
      setCookie:
        check: { kind: script_readable_cookie, at: arg1, says: sets a sign-in cookie without HttpOnly }
        when: { at: arg3.httpOnly, is: false }
  any:
    methods:
      set:
        check: { kind: script_readable_cookie, at: arg0, says: sets a sign-in cookie without HttpOnly }
        when: [{ arguments: 3 }, { at: arg2.httpOnly, is: false }]
      state:
        - check: { kind: script_readable_cookie, at: arg0, says: sets a sign-in cookie without HttpOnly }
          when: { at: last.isHttpOnly, is: false }
        - check: { kind: insecure_cookie, at: arg0, says: sets a sign-in cookie without Secure }
          when: { at: last.isSecure, is: false }
          unless: { at: last.isSecure, is: true }
      setCookie: *flags
      enableCors: *cors
