library: Python logs and traces
language: python
types:
  any:
    methods:
      debug, info, warning, warn, error, exception, critical: &logs { check: { kind: secret_in_log } }
  traceback:
    methods:
      format_exc, format_exception, format_tb, format_stack:
        { check: { kind: stack_trace_in_response, at: return, says: is sent to the caller } }
  os:
    properties:
      environ: { check: { kind: secret_in_response, at: return, says: is sent to the caller } }
