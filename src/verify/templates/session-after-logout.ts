import { namesLogout, routeWords } from '../../platform/route-names.ts';
import { type Template, twice, Undecided } from '../attempts/check.ts';
import { acceptsAlone, guardedRoute } from '../oracles/access.ts';
import { credentialsOf } from '../probes/credentials.ts';
import { bind, userOf } from '../requests/binding.ts';
import { ordinaryRole, pathInputs } from '../requests/routes.ts';

export const sessionAfterLogout: Template = {
  id: 'session_after_logout',
  cap: 'session_management',
  cwe: 613,
  title: 'A session still works after logout',
  severity: 'Medium',
  remediation: 'End the session on the server at logout, or revoke the token.',
  needs: 'state_changing',
  intent: { ownLogout: true },
  budget: 16,
  template: {
    version: '1',
    category: 'authentication',
    required_roles: ['user'],
    seed_data_description: 'None. It runs last, on a login of its own.',
    supported_route_patterns: ['POST /logout', 'GET /logout', 'POST /signout'],
    oracle_description: 'The old credentials still open a route that turns a visitor away.',
  },
  propose({ endpoints, profile }) {
    const kind = ordinaryRole(profile)?.login.kind;
    return bind(
      endpoints.filter((each) => namesLogout(routeWords(each.path)) && pathInputs(each).length === 0),
      {
        wanted: 'logs out',
        obstacle:
          kind === 'request' || kind === 'browser'
            ? undefined
            : { skip: 'No ordinary role can open a login of its own.' },
      },
    );
  },
  prove(trial) {
    const { name, login } = userOf(trial);
    const scenario = async (): Promise<boolean> => {
      const session = trial.target.newSession(name, login);
      const route = await guardedRoute(trial, session);
      const credentials = credentialsOf(session, route.origin);
      const { status } = await trial.call(session, 'setup', trial.endpoint, [], {
        ownLogout: true,
        stateChanging: true,
        noRenewal: true,
      });
      if (status >= 400) throw new Undecided(`The logout was not accepted (${status}).`);
      return acceptsAlone(
        trial,
        route,
        () => credentials,
        () => ({}),
      );
    };
    return twice(
      scenario,
      'After logout the old credentials still opened a route that needs a login, for two logins.',
      'The credentials worked before logout, and not after.',
    );
  },
};
