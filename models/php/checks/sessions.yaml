library: PHP sessions
language: php
types:
  php:
    methods:
      session_start:
        - { check: { kind: session_fixation } }
        - { check: { kind: missing_csrf_defence }, unless: { at: arg0.cookie_samesite, matches: &on "^(?!none)" } }
      session_regenerate_id: { check: { kind: session_fixation, defends: true } }
      session_set_cookie_params:
        { check: &defence { kind: missing_csrf_defence, defends: true }, when: { at: arg0.samesite, matches: *on } }
      ini_set: { check: *defence, when: [{ at: arg0, is: session.cookie_samesite }, { at: arg1, matches: *on }] }
