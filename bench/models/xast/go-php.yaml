library: xAST
language: [go, php]
parameters:
  - { function: "_[TF](_[a-z])?$", name: taint_src }
