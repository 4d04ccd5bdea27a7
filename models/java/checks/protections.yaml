library: Java web protections
language: java
settings:
  - {
      names: [server.servlet.session.cookie.secure],
      files: &spring '(application|bootstrap)[^/]*\.(properties|ya?ml)$',
      matches: ^false$,
      check: { kind: insecure_cookie, says: is off },
    }
  - {
      names: [server.servlet.session.cookie.http-only],
      files: *spring,
      matches: ^false$,
      check: { kind: script_readable_cookie, says: is off },
    }
  - {
      names: [server.error.include-stacktrace],
      files: *spring,
      matches: ^(always|on.param)$,
      check: { kind: stack_trace_in_response, says: puts stack traces in error pages },
    }
  - {
      names: [spring.h2.console.enabled, spring.h2.console.settings.web-allow-others],
      files: *spring,
      matches: ^true$,
      check: { kind: debug_mode, says: "opens the database console, which runs code" },
    }
  - {
      names: [management.endpoints.web.exposure.include],
      files: *spring,
      matches: '^\*$|heapdump|\benv\b',
      check:
        {
          kind: unsafe_setting,
          severity: Medium,
          confidence: Medium,
          says: serves actuator endpoints that show memory or settings,
        },
    }
types:
  javax.servlet.http.Cookie, javax.servlet.SessionCookieConfig:
    methods:
      setSecure:
        {
          check: { kind: insecure_cookie, says: turns the Secure flag off },
          when: &off { at: arg0, is: false },
          unless: &on { at: arg0, matches: '^(true|\0)' },
        }
      setHttpOnly:
        { check: { kind: script_readable_cookie, says: turns the HttpOnly flag off }, when: *off, unless: *on }
  javax.servlet.http.Cookie:
    call:
      {
        check: { kind: script_readable_cookie, at: arg0, says: makes a sign-in cookie without HttpOnly },
        unless: { at: return, marked: http_only_set },
      }
    methods:
      setHttpOnly: { marks: http_only_set, flows: [] }
  org.springframework.session.web.http.DefaultCookieSerializer:
    methods:
      setUseHttpOnlyCookie:
        { check: { kind: script_readable_cookie, says: turns the HttpOnly flag off }, when: *off, unless: *on }
      setUseSecureCookie: { check: { kind: insecure_cookie, says: turns the Secure flag off }, when: *off, unless: *on }
  javax.net.ssl.X509TrustManager, javax.net.ssl.X509ExtendedTrustManager:
    overrides:
      checkServerTrusted: { check: &tls { kind: tls_verification_off, says: accepts any certificate } }
  javax.net.ssl.HostnameVerifier:
    overrides:
      verify:
        {
          check: &host { kind: tls_verification_off, says: accepts a certificate for any host },
          when: { at: target(), is: true },
          unless: { at: target(), matches: "^(?!true)" },
        }
  org.apache.http.conn.ssl, org.apache.hc.client5.http.ssl:
    methods:
      TrustAllStrategy, TrustSelfSignedStrategy, AllowAllHostnameVerifier: { check: *tls }
  ? org.apache.http.conn.ssl.NoopHostnameVerifier, org.apache.hc.client5.http.ssl.NoopHostnameVerifier, org.apache.http.conn.ssl.TrustAllStrategy,
    io.netty.handler.ssl.util.InsecureTrustManagerFactory
  : properties:
      INSTANCE: { check: *tls }
  org.springframework.security.config.annotation.web.builders.HttpSecurity, org.springframework.security.config.web.server.ServerHttpSecurity:
    methods:
      "*": { returns: this, flows: [] }
      csrf:
        - { returns: spring.security.Csrf, flows: [], when: { arguments: 0 } }
        - { returns: this, flows: [], callbacks: { at: arg0, params: [spring.security.Csrf] }, when: { arguments: 1 } }
        - {
            check: &csrf { kind: csrf_off, confidence: Medium, says: turns CSRF protection off },
            when: { at: arg0, is: disable },
          }
      build: { marks: firewall, flows: [] }
  org.springframework.security.web.firewall.DefaultHttpFirewall:
    call: &lax { marks: lax_firewall, flows: [] }
  org.springframework.security.web.firewall.StrictHttpFirewall, org.springframework.security.web.server.firewall.StrictServerWebExchangeFirewall:
    methods:
      setAllowUrlEncodedSlash, setAllowUrlEncodedPeriod, setAllowBackSlash: *lax
  spring.security.Csrf:
    methods:
      disable: { check: *csrf }
  org.springframework.web.bind.annotation.CrossOrigin:
    call:
      check: &cors { kind: permissive_cors, says: allows every origin with credentials }
      when: [{ at: originPatterns=|origins=|value=, is: "*" }, { at: allowCredentials=, is: "true" }]
  any:
    methods:
      setHostnameVerifier, setDefaultHostnameVerifier, hostnameVerifier, setSSLHostnameVerifier:
        { check: *host, when: { at: arg0(), is: true }, unless: { at: arg0(), matches: "^(?!true)" } }
      autoEscaping:
        {
          check: { kind: unsafe_setting, severity: Medium, confidence: Medium, says: turns escaping off in templates },
          when: *off,
          unless: *on,
        }
      setAllowCredentials, allowCredentials: { marks: cors_credentials, when: { at: arg0, is: true } }
      addAllowedOriginPattern, setAllowedOriginPatterns, allowedOriginPatterns:
        { check: *cors, when: [{ at: args, is: "*" }, { at: this, marked: cors_credentials }] }
