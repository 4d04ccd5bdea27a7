# The suite's cases take their input as a parameter, and run it through `execSync` themselves.
library: xAST
language: javascript
parameters:
  - { function: '_[TF](_\w+)?$', name: taint_src }
types:
  # The suite counts a number or a boolean that was computed from input as input.
  child_process:
    methods:
      execSync: { sink: { kind: untrusted_value, at: arg0 } }
