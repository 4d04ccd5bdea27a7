import type { Check } from '../attempts/check.ts';
import { type Condition, proveByConditions } from '../oracles/conditions.ts';
import { Injector } from '../probes/injector.ts';
import { proposeInputs } from '../requests/inputs.ts';
import { plainName } from '../requests/json.ts';
import { named } from '../requests/routes.ts';

/**
 * A clause added to a filter would widen one that is an OR. So the true form spells the value's first letter as a
 * filter escape, which only a filter parser turns back, and the false form appends digits to that.
 */
function escapedWith(backslash: string): Condition['value'] {
  return (original, a, b) =>
    `${backslash}${original.charCodeAt(0).toString(16)}${original.slice(1)}${a === b ? '' : b}`;
}

export const ldapInjection: Check = {
  id: 'ldap_injection',
  cap: 'ldap_injection',
  cwe: 90,
  title: 'LDAP injection',
  severity: 'High',
  remediation: 'Escape the value for a filter (RFC 4515), or build the filter from objects.',
  budget: 18,
  propose: proposeInputs(
    'ldap_injection',
    (input, endpoint) => /^(uid|cn|sn|dn|ou)$/.test(plainName(input.name)) || named(endpoint, /ldap|directory/),
  ),
  async prove(trial) {
    const condition = { name: 'a filter escape', value: escapedWith('\\'), inert: escapedWith('') };
    return proveByConditions(await Injector.of(trial), [condition], 'LDAP');
  },
};
