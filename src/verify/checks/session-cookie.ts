import type { Session } from '../../target/session.ts';
import { type Check, confirmed, NOT_REPEATED, needed, refuted } from '../attempts/check.ts';
import { acceptsAlone, guardedRoute } from '../oracles/access.ts';
import { newMarker } from '../probes/marker.ts';
import { likelyGuarded } from '../requests/guarded-routes.ts';
import { isLogin, ordinaryRole } from '../requests/routes.ts';

function lackedBy(line: string, origin: string): string[] {
  const wanted = origin.startsWith('https:') ? ['HttpOnly', 'Secure'] : ['HttpOnly'];
  return wanted.filter((flag) => !new RegExp(`;\\s*${flag}\\b`, 'i').test(line));
}

export const sessionCookie: Check = {
  id: 'session_cookie',
  cap: 'insecure_cookie',
  cwe: 1004,
  title: 'Session cookie without HttpOnly or Secure',
  severity: 'Low',
  remediation: 'Set HttpOnly on the session cookie, and Secure when the app is served over HTTPS.',
  intent: { purpose: 'login' },
  budget: 16,
  propose({ endpoints, profile }) {
    const login = ordinaryRole(profile)?.login;
    const [guarded] = likelyGuarded(endpoints);
    if (!guarded || (login?.kind !== 'request' && login?.kind !== 'browser')) return [];
    return [{ endpoint: endpoints.find((each) => isLogin(each) && each.path === login.path) ?? guarded }];
  },
  async prove(trial) {
    const { target } = trial;
    const { name, login } = target.session(needed(ordinaryRole(target.profile), 'The profile has no ordinary role.'));
    const weakCookies = (session: Session): string[] => {
      if (session.loginReply) trial.cite({ purpose: 'login', role: name, reply: session.loginReply });
      return session.issuedCookies.filter((line) => lackedBy(line, trial.endpoint.origin).length > 0);
    };
    const session = target.newSession(name, login);
    const route = await guardedRoute(trial, session);
    for (const line of weakCookies(session).slice(0, 4)) {
      const [cookie = ''] = line.split(';');
      const [cookieName] = cookie.split('=');
      if (
        !(await acceptsAlone(
          trial,
          route,
          () => ({ cookie }),
          () => ({ cookie: `${cookieName}=${newMarker()}` }),
        ))
      )
        continue;
      const second = target.newSession(name, login);
      await second.ready();
      if (!weakCookies(second).some((each) => each.startsWith(`${cookieName}=`))) return NOT_REPEATED;
      const lacked = lackedBy(line, route.origin).join(' and ');
      return confirmed(
        `Two logins set the cookie "${cookieName}" without ${lacked}. It alone opens the session, and a random value does not.`,
      );
    }
    return refuted('No cookie that opens the session lacks its flags.');
  },
};
