library: python-ldap and ldap3
language: python
advice:
  ldap_injection: Pass each value through `escape_filter_chars` before it enters a filter.
types:
  ldap:
    methods:
      initialize, open: { returns: ldap.ldapobject.LDAPObject, flows: [] }
  ldap.ldapobject.LDAPObject, ldap.ldapobject.SimpleLDAPObject, ldap.ldapobject.ReconnectLDAPObject:
    methods:
      search, search_s, search_st, search_ext, search_ext_s:
        { sink: { kind: ldap_injection, at: arg0|arg2|base=|filterstr=, depth: own } }
  ldap.filter, ldap.dn, ldap3.utils.conv, ldap3.utils.dn:
    methods:
      escape_filter_chars, escape_dn_chars, escape_rdn, filter_format: { flows: args ~> return, clears: ldap_injection }
  ldap3.Connection:
    call: { flows: [] }
    methods:
      search: { sink: { kind: ldap_injection, at: arg0|arg1|search_base=|search_filter=, depth: own } }
