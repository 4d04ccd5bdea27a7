library: Go web protections
language: go
settings:
  - {
      names: [InsecureSkipVerify],
      matches: ^true$,
      check: { kind: tls_verification_off, says: accepts any certificate },
    }
  - {
      names: [MinVersion],
      matches: "^Version(SSL30|TLS1[01])$",
      check: { kind: weak_cipher, says: allows a broken protocol version },
    }
  - {
      names: [UnsafeWildcardOriginWithAllowCredentials],
      matches: ^true$,
      check: { kind: permissive_cors, says: allows every origin with credentials },
    }
types:
  golang.org/x/crypto/ssh:
    methods:
      InsecureIgnoreHostKey: { check: { kind: tls_verification_off, says: accepts any host key } }
  net/http.Cookie, github.com/rs/cors.Options, github.com/go-chi/cors.Options, github.com/gin-contrib/cors.Config:
    distinct: true
  net/http:
    methods:
      SetCookie:
        - {
            check:
              &readable { kind: script_readable_cookie, at: arg1.Name, says: sets a sign-in cookie without HttpOnly },
            unless: [{ at: arg1.HttpOnly, matches: &not_off "^(?!false)" }, { at: arg1.MaxAge, below: 0 }],
          }
        - {
            check: &plain { kind: insecure_cookie, at: arg1.Name, says: sets a sign-in cookie without Secure },
            when: { at: arg1.HttpOnly, is: true },
            unless: [{ at: arg1.Secure, matches: *not_off }, { at: arg1.MaxAge, below: 0 }],
          }
  github.com/gorilla/sessions.Options, github.com/gin-contrib/sessions.Options:
    setters:
      HttpOnly: { check: { kind: script_readable_cookie, says: is off }, when: { at: arg0, is: false } }
      Secure: { check: { kind: insecure_cookie, says: is off }, when: { at: arg0, is: false } }
  github.com/gin-gonic/gin.Context:
    methods:
      SetCookie:
        - { check: { <<: *readable, at: arg0 }, when: { at: arg6, is: false } }
        - { check: { <<: *plain, at: arg0 }, when: [{ at: arg5, is: false }, { at: arg6, is: true }] }
  github.com/gin-gonic/gin:
    methods:
      SetMode:
        {
          check: &debug { kind: debug_mode, severity: Low, says: turns debug mode on },
          when: { at: arg0, is: [DebugMode, debug] },
          unless: { at: arg0, is: [ReleaseMode, release] },
        }
  github.com/labstack/echo.Echo:
    setters:
      Debug: { check: *debug, when: { at: arg0, is: true } }
  github.com/rs/cors, github.com/go-chi/cors, github.com/gin-contrib/cors:
    methods:
      New, Handler:
        check: { kind: permissive_cors, says: allows every origin with credentials }
        when: [{ at: arg0.AllowOriginFunc(), is: true }, { at: arg0.AllowCredentials, is: true }]
        unless: { at: arg0.AllowOriginFunc(), matches: "^(?!true)" }
