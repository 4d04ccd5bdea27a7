import type { Endpoint, Json } from '../../contract/surface.ts';
import { type Template, twice, Undecided } from '../attempts/check.ts';
import type { Trial } from '../attempts/trial.ts';
import { type Account, accountObstacle, identityOf, RegistrationRefused, register } from '../requests/accounts.ts';
import { bind } from '../requests/binding.ts';
import { fieldsOf, ID_FIELD, scalarsOf } from '../requests/json.ts';
import { PRIVILEGE } from '../requests/protected-inputs.ts';
import { type Assignment, withValues } from '../requests/request.ts';
import { isForAdmins, isRegistration, named, objectPath, pathInputs } from '../requests/routes.ts';
import { valueSourceFor } from '../requests/values.ts';

function updatesAccount(endpoint: Endpoint): boolean {
  const whole = objectPath(endpoint.path) === endpoint.path && pathInputs(endpoint).length <= 1;
  return (
    /^(POST|PUT|PATCH)$/.test(endpoint.method) &&
    whole &&
    !isForAdmins(endpoint) &&
    named(endpoint, /\b(me|profile|account|users?)$/)
  );
}

function raised(value: Json): Json {
  if (typeof value === 'boolean') return true;
  if (typeof value === 'number') return 1;
  const admin = /^[A-Z_]+$/.test(String(value)) ? 'ADMIN' : 'admin';
  return Array.isArray(value) ? [admin] : admin;
}

async function rightsOf(trial: Trial, account: Account): Promise<{ rights: Map<string, Json>; id: string | number }> {
  const identity = await identityOf(trial, account);
  return {
    rights: new Map(fieldsOf(identity, PRIVILEGE).toReversed()),
    id: scalarsOf(identity, ID_FIELD)[0] ?? account.username,
  };
}

export const massAssignment: Template = {
  id: 'mass_assignment',
  cap: 'mass_assignment',
  cwe: 915,
  title: 'A user can give themselves a role',
  severity: 'High',
  remediation: 'Copy a fixed list of fields from the request, and never the role.',
  needs: 'state_changing',
  budget: 20,
  template: {
    version: '1',
    category: 'authorization',
    required_roles: ['registered_by_the_run'],
    seed_data_description: 'None: the run registers its accounts, with random passwords that it forgets.',
    supported_route_patterns: ['POST /register', 'POST /users', 'PATCH /me', 'PUT /users/:id'],
    oracle_description: 'The role that the app reads back changed, and did not for an account that left the field out.',
  },
  propose: (known) =>
    bind(
      known.endpoints.filter((each) => isRegistration(each) || updatesAccount(each)),
      { wanted: 'registers or updates an account', obstacle: accountObstacle(known) },
    ),
  prove(trial) {
    const { endpoint } = trial;
    const registers = isRegistration(endpoint);
    const scenario = async (): Promise<boolean> => {
      const plain = await register(trial, [], registers ? endpoint : undefined);
      const { rights, id } = await rightsOf(trial, plain);
      const lower = [...rights].filter(([, value]) => JSON.stringify(value) !== JSON.stringify(raised(value)));
      if (lower.length === 0)
        throw new Undecided("No route or token shows an account's role, so a change could not be read back.");
      const fields = (pick: (value: Json) => Json): Assignment[] =>
        lower.map(([name, value]) => [{ name, location: 'body' }, pick(value)]);
      const isRaised = async (account: Account): Promise<boolean> => {
        const now = (await rightsOf(trial, account)).rights;
        return lower.some(([name, value]) => JSON.stringify(now.get(name)) === JSON.stringify(raised(value)));
      };
      if (registers) {
        return register(trial, fields(raised), endpoint).then(isRaised, (error: unknown) => {
          if (error instanceof RegistrationRefused && error.status < 500) return false;
          throw error;
        });
      }
      const own = pathInputs(endpoint).map(
        (input): Assignment => [input, /name/.test(input.name) ? plain.username : id],
      );
      const values = withValues((await valueSourceFor(trial, plain.session, endpoint))(), ...own);
      const control = await trial.call(plain.session, 'control', endpoint, values);
      if (control.status >= 400 || (await isRaised(plain)))
        throw new Undecided(`A plain update did not work as a control (${control.status}).`);
      await trial.call(plain.session, 'probe', endpoint, withValues(values, ...fields(raised)));
      trial.afterwards(() =>
        trial.call(plain.session, 'setup', endpoint, withValues(values, ...fields((value) => value))),
      );
      return isRaised(plain);
    };
    return twice(
      scenario,
      'An account that sent a role field was read back as an admin, twice. Without the field it was not.',
      'The role field was ignored or refused.',
    );
  },
};
