library: Java sessions
language: java
types:
  javax.servlet.http.HttpSession:
    methods:
      setAttribute: [{ check: { kind: session_fixation } }, { check: { kind: missing_csrf_defence } }]
      invalidate: &renews { check: { kind: session_fixation, defends: true } }
  javax.servlet.http.HttpServletRequest:
    methods:
      changeSessionId: *renews
  # Its defence is on unless the app turns it off, which is reported as that.
  org.springframework.security.config.annotation.web.builders.HttpSecurity:
    methods:
      build, authorizeRequests, authorizeHttpRequests: { check: { kind: missing_csrf_defence, defends: true } }
