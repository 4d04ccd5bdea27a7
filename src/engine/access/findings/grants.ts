// A field that says what an account may do, which a caller with no privilege can set.
import type { Hit } from '../../checks/context.ts';
import { medium } from '../../checks/verdict.ts';
import { isAccount } from '../fields.ts';
import type { AccessMap } from '../map.ts';
import { nameOf } from './siblings.ts';

export function findGrants(map: AccessMap): Hit[] {
  const hasPrivileged = [...map.values()].some(({ level }) => level === 'privileged');
  return [...map].flatMap(([route, { level, events, records }]): Hit[] => {
    const writesAccount = records.some(
      ({ action, record }) => action !== 'reads' && (record === '' || isAccount(record)),
    );
    // A permission call on a record may be what allows it.
    const isTested = events.some((event) => event.kind === 'test' && event.isByCaller && event.isPermission);
    if (!hasPrivileged || !writesAccount || isTested || (level !== 'public' && level !== 'signed_in')) return [];
    // An identity provider's callback says what an account may do by design.
    if (/callback|oauth|sso|saml|sign_?in|log_?in/i.test(route.path)) return [];
    if (!records.some(({ record }) => isAccount(record)) && !/user|account|profile|register|sign_?up/i.test(route.path))
      return [];
    return events.flatMap((event) =>
      event.kind === 'grant'
        ? {
            kind: 'client_decided_access',
            message: `${nameOf(route)} needs no privilege, and stores the \`${event.field}\` that its caller sends.`,
            ...medium('name', "Only the field's name says that it gives a privilege."),
            path: event.fn.file.path,
            span: event.span,
            fn: event.fn,
            api: event.field,
            routes: [route],
          }
        : [],
    );
  });
}
