library: Python web protections
language: python
settings:
  - {
      names: [SECRET_KEY, JWT_SECRET_KEY],
      files: "settings|config|app|main|__init__",
      check: { kind: hardcoded_secret },
    }
  - {
      names: [DEBUG],
      files: &settings 'settings.*\.py$|config\w*\.py$',
      matches: ^true$,
      check: &debug { kind: debug_mode, says: turns debug mode on },
    }
  - { names: [FLASK_DEBUG, DJANGO_DEBUG], files: '\.(env|flaskenv)', matches: ^(1|true)$, check: *debug }
  - {
      names: [ALLOWED_HOSTS],
      matches: ^\*$,
      check: { kind: unsafe_setting, says: "accepts any Host header, so links in mail can be made to point elsewhere" },
    }
  - {
      names: [SESSION_COOKIE_SECURE, REMEMBER_COOKIE_SECURE, JWT_COOKIE_SECURE],
      matches: ^false$,
      check: { kind: insecure_cookie, says: is off },
    }
  - {
      names: [SESSION_COOKIE_HTTPONLY, REMEMBER_COOKIE_HTTPONLY],
      matches: ^false$,
      check: { kind: script_readable_cookie, says: is off },
    }
  - {
      names: [WTF_CSRF_ENABLED, JWT_COOKIE_CSRF_PROTECT, xsrf_cookies],
      matches: ^false$,
      check: { kind: csrf_off, says: is off },
    }
  - {
      names: [CORS_ALLOW_ALL_ORIGINS, CORS_ORIGIN_ALLOW_ALL],
      matches: ^true$,
      check: { kind: permissive_cors, severity: Low, says: allows every origin },
    }
  - {
      names: [autoescape],
      files: *settings,
      matches: ^false$,
      check:
        &unescaped {
          kind: unsafe_setting,
          severity: Medium,
          confidence: Medium,
          says: turns escaping off in templates,
        },
    }
types:
  tornado.web.Application, tornado.template.Loader:
    call: { check: *unescaped, when: { at: autoescape=, is: null } }
  flask.Config:
    setters:
      DEBUG: &debug_on { check: *debug, when: { at: arg0, is: true } }
      SECRET_KEY, JWT_SECRET_KEY: &key { check: { kind: hardcoded_secret, at: arg0, says: is given a fixed key } }
  flask.Flask, quart.Quart:
    properties:
      config: { returns: flask.Config }
    setters:
      debug: *debug_on
      secret_key: *key
  flask.Flask, quart.Quart, connexion.App, connexion.FlaskApp, bottle, bottle.Bottle, flask_socketio.SocketIO:
    methods:
      run: &debug_given { check: *debug, when: { at: debug=, is: true } }
  werkzeug.serving:
    methods:
      run_simple: { check: *debug, when: { at: use_debugger=, is: true } }
  fastapi.FastAPI, starlette.applications.Starlette, tornado.web.Application:
    call: *debug_given
  fastapi.FastAPI, starlette.applications.Starlette:
    methods:
      add_middleware:
        check: &cors { kind: permissive_cors, says: allows every origin with credentials }
        when: [{ at: allow_origins=|allow_origin_regex=, is: ["*", ".*"] }, { at: allow_credentials=, is: true }]
  flask_cors:
    methods:
      CORS, cross_origin:
        - {
            check: *cors,
            when: &credentials { at: supports_credentials=, is: true },
            unless: { at: origins=|resources= },
          }
        - { check: *cors, when: [*credentials, { at: "origins=|resources=[].origins", is: "*" }] }
  django.views.decorators.csrf:
    methods:
      csrf_exempt:
        &exempt {
          check: { kind: csrf_off, says: lets other sites call a view that changes data },
          when: { arguments: 0 },
        }
  flask_wtf.CSRFProtect, flask_wtf.csrf.CSRFProtect:
    methods:
      exempt: *exempt
  jinja2.Environment:
    call:
      {
        check: { kind: unsafe_setting, says: turns escaping off, confidence: Low },
        when: { at: autoescape=, is: false },
      }
  requests, requests.Session, requests.sessions.Session, httpx, httpx.Client, httpx.AsyncClient, aiohttp.ClientSession:
    methods:
      get, head, options, delete, post, put, patch, request, stream, send: &unverified
        check: &tls { kind: tls_verification_off, says: accepts any certificate }
        when: { at: verify=|verify_ssl=|ssl=, is: false }
        unless: { at: verify=|verify_ssl=|ssl=, matches: '^(true|\0)' }
    setters:
      verify: { check: *tls, when: { at: arg0, is: false } }
  httpx.Client, httpx.AsyncClient, aiohttp.TCPConnector:
    call: *unverified
  urllib3.PoolManager, urllib3.HTTPSConnectionPool:
    call: &no_certificate { check: *tls, when: { at: cert_reqs=, is: CERT_NONE } }
  ssl:
    properties:
      _create_unverified_context: { check: *tls }
      PROTOCOL_SSLv2, PROTOCOL_SSLv3, PROTOCOL_TLSv1, PROTOCOL_TLSv1_1:
        { check: { kind: weak_cipher, says: is a broken protocol version } }
    methods:
      wrap_socket: *no_certificate
      _create_unverified_context: { check: *tls }
  paramiko.SSHClient, paramiko.client.SSHClient:
    methods:
      set_missing_host_key_policy:
        check: { kind: tls_verification_off, says: accepts any host key }
        when: { at: arg0, type: [paramiko.AutoAddPolicy, paramiko.client.AutoAddPolicy, paramiko.WarningPolicy] }
  paramiko.AutoAddPolicy, paramiko.client.AutoAddPolicy, paramiko.WarningPolicy: {}
  any:
    setters:
      verify_mode: { check: *tls, when: { at: arg0, is: CERT_NONE } }
    methods:
      set_cookie:
        - {
            check: { kind: insecure_cookie, at: arg0|key=, says: sets a sign-in cookie without Secure },
            unless: { at: secure=, matches: "^(?!false)" },
          }
        - check: { kind: script_readable_cookie, at: arg0|key=, says: sets a sign-in cookie without HttpOnly }
          when: { at: secure=, matches: "^(?!false)" }
          unless: { at: httponly=, matches: "^(?!false)" }
