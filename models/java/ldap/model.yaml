library: JNDI and LDAP
language: java
advice:
  ldap_injection: Write `{0}` in the filter and pass the values in the `filterArgs` array.
  unsafe_deserialization: Look up only fixed JNDI names. An `ldap:` or `rmi:` name loads objects from another server.
types:
  javax.naming.Context, javax.naming.InitialContext, org.springframework.jndi.JndiTemplate:
    methods:
      lookup, lookupLink, doLookup:
        sink: { kind: unsafe_deserialization, at: arg0, depth: own, text: "^(?!java:)" }
  ? javax.naming.directory.DirContext, javax.naming.directory.InitialDirContext, javax.naming.ldap.LdapContext,
    javax.naming.ldap.InitialLdapContext
  : extends: javax.naming.Context
    methods:
      search: { sink: { kind: ldap_injection, at: arg0|arg1, depth: own } }
      getAttributes, modifyAttributes, destroySubcontext: { sink: &name { kind: ldap_injection, at: arg0, depth: own } }
  javax.naming.ldap.Rdn:
    methods:
      escapeValue: { clears: ldap_injection }
  javax.management.remote.JMXConnectorFactory, java.rmi.Naming:
    methods:
      connect, lookup: { sink: { kind: unsafe_deserialization, at: arg0 } }
  com.unboundid.ldap.sdk.LDAPConnection, com.unboundid.ldap.sdk.LDAPConnectionPool:
    methods:
      search, searchForEntry: { sink: { kind: ldap_injection, at: arg0|arg2, depth: own } }
  com.unboundid.ldap.sdk.Filter:
    methods:
      create: { sink: *name }
      "*": { clears: ldap_injection }
  org.apache.directory.ldap.client.api.LdapConnection:
    methods:
      search: { sink: { kind: ldap_injection, at: arg0|arg1, depth: own } }
