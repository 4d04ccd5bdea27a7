library: JDBC
language: java
advice:
  sql_injection: Write `?` in the statement, prepare it with `prepareStatement`, and bind values with `setString`.
  ssrf: Take the JDBC URL from configuration, or check its driver, host and properties against fixed lists.
types:
  java.sql.DriverManager:
    methods:
      getConnection:
        - { returns: java.sql.Connection, sink: { kind: ssrf, at: arg0, depth: own } }
        - { marks: mysql, when: { at: arg0, matches: "^jdbc:(mysql|mariadb):" } }
  javax.sql.DataSource, com.zaxxer.hikari.HikariDataSource:
    methods:
      getConnection: { returns: java.sql.Connection, flows: [] }
  # A driver's URL chooses the host, and its options can read files or load classes.
  ? com.zaxxer.hikari.HikariConfig, com.zaxxer.hikari.HikariDataSource, com.alibaba.druid.pool.DruidDataSource,
    org.apache.commons.dbcp2.BasicDataSource, org.springframework.jdbc.datasource.DriverManagerDataSource
  : methods:
      setUrl, setJdbcUrl: { sink: { kind: ssrf, at: arg0, depth: own } }
  java.sql.Connection:
    methods:
      createStatement: { returns: java.sql.Statement, flows: [] }
      prepareStatement, prepareCall:
        returns: java.sql.PreparedStatement
        sink: &sql { kind: sql_injection, at: arg0, depth: own }
  java.sql.Statement:
    methods:
      executeQuery: { returns: java.sql.ResultSet, sink: *sql }
      execute: { sink: *sql }
      executeUpdate, executeLargeUpdate, addBatch: { sink: *sql, writes: true }
      getResultSet, getGeneratedKeys: { returns: java.sql.ResultSet, flows: [] }
      enquoteLiteral, enquoteIdentifier: { tags: sql_quoted }
  java.sql.PreparedStatement, java.sql.CallableStatement:
    extends: java.sql.Statement
  java.sql.ResultSet, javax.sql.RowSet:
    methods:
      getString, getNString, getObject: { source: { kind: stored } }
      next, getMetaData: { flows: [] }
  any:
    methods:
      prepareStatement, prepareCall, createNativeQuery, createSQLQuery:
        sink: { kind: sql_injection, at: arg0, depth: own, confidence: Medium }
      executeQuery, executeUpdate, executeSql, queryForList, queryForObject, queryForMap:
        sink: { kind: sql_injection, at: arg0, depth: own, confidence: Low }
