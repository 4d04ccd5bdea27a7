# The suite's cases take their input as a parameter, and run it through `execSync` themselves.
library: xAST
language: javascript
parameters:
  - { function: '_[TF](_\w+)?$', name: taint_src }
