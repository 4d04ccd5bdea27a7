library: Go sessions
language: go
types:
  github.com/gorilla/sessions, github.com/gin-contrib/sessions:
    methods:
      NewCookieStore, NewFilesystemStore, Sessions: { check: { kind: missing_csrf_defence } }
  github.com/gorilla/csrf, github.com/justinas/nosurf:
    methods:
      Protect, New, NewPure: &defence { check: { kind: missing_csrf_defence, defends: true } }
  net/http:
    methods:
      NewCrossOriginProtection: *defence
