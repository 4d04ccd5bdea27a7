library: xAST
language: [go, php]
parameters:
  - { function: "_[TF](_[a-z])?$", name: taint_src }
types:
  os/exec:
    methods:
      Command: { sink: { kind: untrusted_value, at: args } }
