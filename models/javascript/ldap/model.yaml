library: the LDAP client
language: javascript
advice:
  ldap_injection: Build the filter from objects such as `EqualityFilter`, or escape the value with `ldap-escape`.
types:
  ldapjs:
    methods:
      createClient: { returns: ldapts.Client, flows: [] }
      parseFilter: { sink: { kind: ldap_injection, at: arg0 } }
  ldapjs.EqualityFilter, ldapjs.filters.EqualityFilter, ldapts.EqualityFilter:
    call: { flows: [] }
  ldapts.Client, ldapjs.Client:
    methods:
      search, searchPaginated: { sink: { kind: ldap_injection, at: arg0|arg1|arg1.filter, depth: own } }
      bind: { flows: [] }
      add, del, modify, modifyDN: { sink: { kind: ldap_injection, at: arg0, confidence: Medium }, writes: true }
  activedirectory, activedirectory2:
    methods:
      find, findUsers, findGroups: { sink: { kind: ldap_injection, at: arg0|arg0.filter, depth: own } }
  ldap-escape:
    methods:
      filter, dn: { clears: ldap_injection }
