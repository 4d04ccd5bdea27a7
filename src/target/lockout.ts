// After a route that writes: whether the roles can still log in.
import type { Login, Profile, Role } from '../contract/profile.ts';
import { Refusal, TargetFault, Throttled } from './errors.ts';
import type { Session } from './session.ts';

interface Roles {
  profile: Profile;
  notes: Set<string>;
  session(role: Role): Session;
  newSession(name: string, login?: Login): Session;
}

const THROTTLED =
  "The app limits logins, so after writes only the roles' open sessions were checked, not their passwords.";

async function tryLogin(target: Roles, session: Session): Promise<void> {
  if (target.notes.has(THROTTLED)) return session.confirmLogin();
  try {
    await target.newSession(session.name, session.login).ready();
  } catch (error) {
    if (!(error instanceof Throttled)) throw error;
    target.notes.add(THROTTLED);
    await session.confirmLogin();
  }
}

/** Why a role that could log in no longer can; undefined when all still do. */
export async function findLockout(target: Roles): Promise<string | undefined> {
  const sessions = target.profile.roles.filter(({ disposable }) => !disposable).map((role) => target.session(role));
  for (const session of sessions.filter(({ hasLoggedIn }) => hasLoggedIn)) {
    try {
      await tryLogin(target, session);
    } catch (error) {
      if (error instanceof TargetFault) return error.message;
      if (!(error instanceof Refusal)) throw error;
    }
  }
  return undefined;
}
