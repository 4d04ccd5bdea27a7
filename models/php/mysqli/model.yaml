library: mysqli and the other database extensions
language: php
advice:
  sql_injection: Prepare the statement with `?` in place of each value, and pass the values with `bind_param` or `execute`.
types:
  php:
    methods:
      mysqli_connect, mysqli_init: { returns: mysqli, flows: [], marks: mysql }
      mysql_connect, mysql_pconnect: { flows: [], marks: mysql }
      mysqli_query, mysqli_real_query, mysqli_multi_query, mysqli_execute_query, mysql_db_query, sqlsrv_query, sqlsrv_prepare, oci_parse, odbc_exec, odbc_prepare, db2_exec, pg_send_query:
        returns: mysqli_result
        sink: { kind: sql_injection, at: arg1 }
      mysqli_prepare, mysqli_stmt_prepare: { returns: mysqli_stmt, sink: { kind: sql_injection, at: arg1 } }
      mysql_query, mysql_unbuffered_query, mssql_query: { sink: { kind: sql_injection, at: arg0 } }
      pg_query, pg_exec, pg_prepare: { sink: { kind: sql_injection, at: last } }
      pg_query_params:
        - { sink: { kind: sql_injection, at: arg1 }, when: { arguments: 3 } }
        - { sink: { kind: sql_injection, at: arg0 }, when: { arguments: 2 } }
      mysqli_real_escape_string, mysqli_escape_string: { flows: last ~> return, tags: [sql_escaped, slashed] }
      mysql_real_escape_string, mysql_escape_string: { flows: arg0 ~> return, tags: [sql_escaped, slashed] }
      pg_escape_string, sqlite_escape_string: { flows: last ~> return, tags: sql_escaped }
      pg_escape_literal, pg_escape_identifier: { flows: last ~> return, tags: sql_quoted }
      mysqli_fetch_assoc, mysqli_fetch_array, mysqli_fetch_row, mysqli_fetch_object, mysqli_fetch_all, mysql_fetch_assoc, mysql_fetch_array, mysql_fetch_row, mysql_fetch_object, mysql_result, pg_fetch_assoc, pg_fetch_array, pg_fetch_row, pg_fetch_object, pg_fetch_all, sqlsrv_fetch_array, oci_fetch_array, oci_fetch_assoc:
        source: { kind: stored }
      mysqli_stmt_bind_param, mysqli_stmt_execute, mysqli_num_rows, mysqli_error, pg_execute: { flows: [] }
  mysqli:
    call: { flows: [], marks: mysql }
    methods:
      query, real_query, multi_query, execute_query: { returns: mysqli_result, sink: { kind: sql_injection, at: arg0 } }
      prepare: { returns: mysqli_stmt, sink: { kind: sql_injection, at: arg0 } }
      real_escape_string, escape_string: { flows: arg0 ~> return, tags: sql_escaped }
  mysqli_stmt:
    methods:
      get_result: { returns: mysqli_result }
      bind_param, execute: { flows: [] }
      bind_result: { source: { kind: stored, into: args } }
  mysqli_result:
    methods:
      fetch_assoc, fetch_array, fetch_row, fetch_object, fetch_all, fetch_column: { source: { kind: stored } }
  SQLite3:
    methods:
      query, querySingle, exec, prepare: { returns: SQLite3Result, sink: { kind: sql_injection, at: arg0 } }
      escapeString: { flows: arg0 ~> return, tags: sql_escaped }
  SQLite3Result:
    methods:
      execute: { returns: this, flows: [] }
      fetchArray: { source: { kind: stored } }
  any:
    methods:
      real_escape_string: { flows: arg0 ~> return, tags: sql_escaped }
