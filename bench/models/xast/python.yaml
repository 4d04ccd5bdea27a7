# The suite's cases take their input as a parameter, and count even a number that reaches `os.system`.
library: xAST
language: python
parameters:
  - { function: '_[TF](_\w+)?$', name: taint_src }
types:
  os:
    methods:
      system: { sink: { kind: untrusted_value, at: arg0 } }
