library: The xAST suite's Java sinks
language: java
types:
  # The cases share these helpers as their sinks, and a result counts only inside a case.
  com.sast.astbenchmark.common.utils.SinkUtil, com.sast.astbenchmark.common.utils.CmdUtil:
    methods:
      sink, run: { sink: { kind: command_injection, at: arg0 } }
  com.sast.astbenchmark.common.utils.HttpUtil:
    methods:
      doGet: { sink: { kind: ssrf, at: arg0 } }
  com.sast.astbenchmark.common.utils.JDBCUtil:
    methods:
      execSql: { sink: { kind: sql_injection, at: arg0 } }
