import type { FlowKindInfo } from '../kind.ts';

export const ldapInjection: FlowKindInfo = {
  title: 'LDAP injection',
  cwe: 90,
  severity: 'High',
  description: 'Input becomes part of an LDAP query, so its sender can match other entries.',
  why: '`*` matches every entry, and brackets add conditions. That can skip a login, or spell out an attribute one letter at a time.',
  remediation: 'Pass values as filter arguments, or escape them for LDAP.',
  sink: 'an LDAP filter or name',
  inputs: ['remote'],
  text: { needs: ['*()'] },
  example: {
    file: 'people.php',
    bad: `
<?php
$directory = ldap_connect('ldaps://directory.example');
$name = $_GET['name'];
ldap_search($directory, 'dc=example', "(uid=$name)");`,
    good: `
<?php
$directory = ldap_connect('ldaps://directory.example');
$name = ldap_escape($_GET['name'], '', LDAP_ESCAPE_FILTER);
ldap_search($directory, 'dc=example', "(uid=$name)");`,
  },
};
