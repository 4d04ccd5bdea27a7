library: JavaScript logs and traces
language: javascript
types:
  any:
    methods:
      log, debug, info, warn, error, verbose: { check: { kind: secret_in_log } }
    properties:
      stack: { check: { kind: stack_trace_in_response, at: return, says: is sent to the caller, confidence: Medium } }
  process:
    properties:
      env: { check: { kind: secret_in_response, at: return, says: is sent to the caller } }
