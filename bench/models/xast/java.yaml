library: The xAST suite's Java sinks
language: java
# The suite counts numbers and booleans as tainted, hence the kind. Its cases share some helpers as their sinks, and a
# result counts only inside a case.
types:
  java.lang.Runtime:
    methods:
      exec: &sink { sink: { kind: untrusted_value, at: arg0 } }
  ? com.sast.astbenchmark.common.utils.SinkUtil, com.sast.astbenchmark.common.utils.CmdUtil,
    com.sast.astbenchmark.common.utils.HttpUtil, com.sast.astbenchmark.common.utils.JDBCUtil
  : methods:
      sink, run, doGet, execSql: *sink
