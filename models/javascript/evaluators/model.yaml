library: the evaluator
language: javascript
advice:
  code_injection: Sandboxes inside one process have been escaped again and again. Parse the input as data instead.
  unsafe_deserialization: Use `JSON.parse`, which builds only plain data.
types:
  safe-eval, notevil, safer-eval, eval5, static-eval, node-eval, localeval:
    call: { sink: &code { kind: code_injection, at: arg0, depth: own } }
    methods:
      eval, evaluate, Function: { sink: *code }
  vm2.VM, vm2.NodeVM:
    methods:
      run: { sink: *code }
  vm2.VMScript:
    call: { sink: *code }
  mathjs, expr-eval.Parser:
    methods:
      eval, evaluate, compile, parse: { sink: { kind: code_injection, at: arg0, depth: own, confidence: Medium } }
      create, parser: { returns: this, flows: [] }
  jsonpath:
    methods:
      query, value, nodes, paths: { sink: { kind: code_injection, at: arg1, depth: own, confidence: Medium } }
  jsonpath-plus.JSONPath:
    call: { sink: { kind: code_injection, at: arg0.path, confidence: Medium }, flows: arg0.json ~> return }
  node-serialize, serialize-to-js, funcster, cryo, php-serialize:
    methods:
      unserialize, deserialize, deepDeserialize, parse:
        { sink: { kind: unsafe_deserialization, at: arg0 }, flows: arg0 ~> return }
  js-yaml:
    methods:
      # Before version 4 these built functions by default; since then only a schema can ask for that.
      load, loadAll:
        - { flows: arg0 ~> return, decodes: structure }
        - { unless: { at: arg1.schema }, sink: { kind: unsafe_deserialization, at: arg0, confidence: Low } }
        - when: { at: arg1.schema, is: DEFAULT_FULL_SCHEMA }
          sink: { kind: unsafe_deserialization, at: arg0 }
      safeLoad, safeLoadAll: { flows: arg0 ~> return, decodes: structure }
