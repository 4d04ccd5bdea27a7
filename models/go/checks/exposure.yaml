library: Go logs and traces
language: go
types:
  log, log.Logger:
    methods:
      Print, Printf, Println, Fatal, Fatalf: &logs { check: { kind: secret_in_log } }
  any:
    methods:
      Debug, Debugf, Info, Infof, Warn, Warnf, Msgf: *logs
  runtime/debug:
    methods:
      Stack: { check: { kind: stack_trace_in_response, at: return, says: is sent to the caller } }
  os:
    methods:
      Environ: { check: { kind: secret_in_response, at: return, says: is sent to the caller } }
