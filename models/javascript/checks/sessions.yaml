library: JavaScript sessions
language: javascript
types:
  express-session:
    call:
      - { check: { kind: session_fixation } }
      - {
          check: &cookie { kind: missing_csrf_defence },
          unless: { at: arg0.cookie.sameSite, matches: &on "^(?!none|false)" },
        }
  cookie-session, koa-session:
    call: { check: *cookie, unless: { at: arg0.sameSite, matches: *on } }
  csurf, koa-csrf, lusca, lusca.csrf, csrf-csrf.doubleCsrf, csrf-sync.csrfSync:
    call: { check: { kind: missing_csrf_defence, defends: true } }
  any:
    methods:
      regenerate: { check: { kind: session_fixation, defends: true } }
