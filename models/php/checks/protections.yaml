library: PHP web protections
language: php
settings:
  - {
      names: [verify_peer, verify_peer_name, sslverify],
      matches: ^false$,
      check: &tls { kind: tls_verification_off, says: accepts any certificate },
    }
  - {
      names: [APP_DEBUG],
      files: '\.env',
      matches: ^(1|true)$,
      check: &debug { kind: debug_mode, says: turns debug mode on },
    }
  - { names: [debug], files: 'config/app\.php$', matches: ^true$, check: *debug }
  - { names: [WP_DEBUG], files: 'wp-config\.php$', matches: ^true$, check: *debug }
  - {
      names: [http_only],
      files: 'config/session\.php$',
      matches: ^false$,
      check: &readable { kind: script_readable_cookie, says: turns the HttpOnly flag off },
    }
  - {
      names: [csrf_protection, enableCsrfValidation, framework.csrf_protection],
      files: ".",
      matches: ^false$,
      check: { kind: csrf_off, confidence: Medium, says: is off },
    }
  - { names: [framework.session.cookie_httponly], files: '\.ya?ml$', matches: ^false$, check: *readable }
  - {
      names: [autoescape, twig.autoescape],
      files: ".",
      matches: ^false$,
      check: { kind: unsafe_setting, severity: Medium, confidence: Medium, says: turns escaping off in templates },
    }
types:
  php:
    methods:
      session_set_cookie_params: { check: *readable, when: { at: arg4|arg0.httponly, is: false } }
      session_start: { check: *readable, when: { at: arg0.cookie_httponly, is: [false, 0] } }
      curl_setopt:
        {
          check: *tls,
          when: [{ at: arg1, is: [CURLOPT_SSL_VERIFYPEER, CURLOPT_SSL_VERIFYHOST] }, { at: arg2, is: [false, 0] }],
          unless: { at: arg2, matches: '^(true|1|2|\0)' },
        }
      ini_set:
        - {
            check: { kind: debug_mode, severity: Low, says: shows errors to any visitor },
            when: [{ at: arg0, is: display_errors }, { at: arg1, matches: ^(1|on|true)$ }],
          }
        - {
            check: *readable,
            when: [{ at: arg0, is: session.cookie_httponly }, &off { at: arg1, matches: ^(0|off|false)$ }],
          }
        - {
            check: { kind: insecure_cookie, says: turns the Secure flag off },
            when: [{ at: arg0, is: session.cookie_secure }, *off],
          }
      setcookie, setrawcookie:
        - check: { kind: script_readable_cookie, at: arg0, says: sets a sign-in cookie without HttpOnly }
          unless: { at: &http_only arg6|httponly=|arg2.httponly, matches: "^(?!false)" }
        - check: { kind: insecure_cookie, at: arg0, says: sets a sign-in cookie without Secure }
          when: [{ at: arg5|secure=|arg2.secure, is: false }, { at: *http_only, is: true }]
  GuzzleHttp.Client:
    call: { check: *tls, when: { at: arg0.verify, is: false } }
    methods:
      request, get, post, put, delete: { check: *tls, when: { at: last.verify, is: false } }
  any:
    methods:
      withoutVerifying: { check: *tls }
