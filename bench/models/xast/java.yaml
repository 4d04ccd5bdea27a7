library: The xAST suite's Java sink
language: java
types:
  com.sast.astbenchmark.common.utils.SinkUtil:
    methods:
      sink: { sink: { kind: command_injection, at: arg0 } }
