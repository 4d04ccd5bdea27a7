library: PHP logs and traces
language: php
types:
  php:
    methods:
      error_log, syslog: &logs { check: { kind: secret_in_log } }
      phpinfo: { check: { kind: secret_in_response, severity: Medium, says: shows the environment and every setting } }
  any:
    methods:
      debug, info, notice, warning, error: *logs
      getTraceAsString, gettraceasstring:
        { check: { kind: stack_trace_in_response, at: return, says: is sent to the caller } }
