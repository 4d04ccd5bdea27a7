library: Java logs and traces
language: java
types:
  any:
    methods:
      trace, debug, info, warn, warning, error, severe, fine: { check: { kind: secret_in_log } }
      printStackTrace:
        {
          check: &trace { kind: stack_trace_in_response, says: is sent to the caller },
          when: { at: arg0, type: javax.servlet.ServletOutputStream },
        }
      getStackTrace, getStackTraceAsString: { check: { <<: *trace, at: return } }
  java.lang.System:
    methods:
      getenv: { check: { kind: secret_in_response, at: return, says: is sent to the caller }, when: { arguments: 0 } }
