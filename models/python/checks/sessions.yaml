library: Python sessions
language: python
types:
  flask_login.LoginManager, flask_session.Session:
    call: { check: { kind: missing_csrf_defence } }
  flask_wtf.CSRFProtect, flask_wtf.csrf.CSRFProtect, flask_seasurf.SeaSurf:
    call: &defence { check: { kind: missing_csrf_defence, defends: true } }
  any:
    methods:
      validate_on_submit: *defence
