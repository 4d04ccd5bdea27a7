// The access map in words. It is apart from the schemas, whose library the UI must not load.
import type { AccessLevel, RouteAccess } from './access.ts';

export const ACCESS_LEVELS: Record<AccessLevel, string> = {
  public: 'public',
  signed_in: 'signed in',
  privileged: 'privileged',
  unknown: 'unknown',
};

export function describeGuard({ name, needs, role }: RouteAccess['guards'][number]): string {
  return `${name} needs ${needs === 'signed_in' ? 'a login' : (role ?? 'a privilege')}`;
}

export function describeRecord({ name, action, picked_by, tied_by }: RouteAccess['records'][number]): string {
  const tie = tied_by
    ? `tied to the caller by ${tied_by === 'query' ? 'a query' : 'a test'}`
    : 'not tied to the caller';
  return `${action} ${name}${picked_by.length > 0 ? ` by ${picked_by.join(', ')}` : ''}, ${tie}`;
}
