import { isSuccess } from '../../target/transport.ts';
import { inconclusive, needed, type Template } from '../attempts/check.ts';
import { elsewhere, looksPrivate, proveExposure } from '../oracles/access.ts';
import { bind, lacksUser, userOf } from '../requests/binding.ts';
import { buildRequest } from '../requests/request.ts';
import { isForAdmins, isRead, named } from '../requests/routes.ts';
import { valueSourceFor } from '../requests/values.ts';

export const functionLevelAuthorization: Template = {
  id: 'function_level_authorization',
  cap: 'broken_function_authorization',
  cwe: 285,
  title: 'An ordinary user can use an admin route',
  severity: 'High',
  remediation: "Check the user's role on the server for every admin route.",
  budget: 26,
  template: {
    version: '1',
    category: 'authorization',
    required_roles: ['admin', 'user'],
    seed_data_description: 'None beyond the two roles.',
    supported_route_patterns: ['GET /admin/*', 'GET /manage/*', 'GET /staff/*', 'GET /internal/*'],
    oracle_description:
      'The admin gets the content, an ordinary role gets it too, and a missing route shows none of it.',
  },
  propose: (known) =>
    bind(
      known.endpoints.filter((each) => isRead(each) && isForAdmins(each) && !named(each, /log ?in|sign ?in/)),
      {
        wanted: 'is named or guarded as an admin route',
        obstacle: known.profile.roles.some(({ admin }) => admin)
          ? lacksUser(known)
          : { skip: 'The profile has no admin role.' },
      },
    ),
  async prove(trial) {
    const { target, endpoint } = trial;
    const owner = target.session(
      needed(
        target.profile.roles.find(({ admin }) => admin),
        'The profile has no admin role.',
      ),
    );
    const request = buildRequest(endpoint, (await valueSourceFor(trial, owner, endpoint))());
    const route = endpoint.path;
    const open = await trial.send(target.visitor(), 'control', request, { route });
    if (isSuccess(open)) {
      return inconclusive(
        looksPrivate(open)
          ? 'Even a visitor gets an answer, which is for anonymous_access to judge.'
          : 'The route is open to all and shows nothing private, so it may be meant for all.',
      );
    }
    const outcome = await proveExposure(
      trial,
      { owner, intruder: userOf(trial), request, route, missing: elsewhere(request) },
      "the admin route's content",
    );
    // That its siblings need an admin does not alone make its content theirs.
    const isAskedFor =
      isForAdmins(endpoint) || trial.hypothesis.sources.some(({ source }) => /Research|Planning|Template/.test(source));
    return outcome.status === 'Confirmed' && !isAskedFor && !trial.observations.some(({ reply }) => looksPrivate(reply))
      ? inconclusive('An ordinary role gets the content, but nothing in it looks private.')
      : outcome;
  },
};
