import type { Endpoint, Input } from '../../contract/surface.ts';
import { type Known, needed, type Outcome, type Template, twice, Undecided } from '../attempts/check.ts';
import type { Trial } from '../attempts/trial.ts';
import { newMarker } from '../probes/marker.ts';
import {
  type Account,
  accountObstacle,
  identifying,
  identityOf,
  register,
  throwawayEmail,
  throwawayPassword,
} from '../requests/accounts.ts';
import { bind, lacksResource, lacksStrangers, ownResource, userOf } from '../requests/binding.ts';
import { isText } from '../requests/inputs.ts';
import { ID_FIELD, plainName, scalarsOf } from '../requests/json.ts';
import { actOn, createObject, readObject } from '../requests/objects.ts';
import { EMAIL, PASSWORD } from '../requests/protected-inputs.ts';
import { type Assignment, withValues } from '../requests/request.ts';
import { keyOf } from '../requests/resources.ts';
import {
  inputNamed,
  isForAdmins,
  named,
  nounsOf,
  objectPath,
  ordinaryRole,
  pathInputs,
  strangerTo,
} from '../requests/routes.ts';
import { isReference } from '../requests/values.ts';

function editsAccount(endpoint: Endpoint): boolean {
  return /^(user|account|member)$/.test(nounsOf(objectPath(endpoint.path)).at(-1) ?? '');
}

function addressesOne(endpoint: Endpoint): boolean {
  const inPath = pathInputs(endpoint).length;
  return inPath === 1 || (inPath === 0 && keyOf(endpoint) !== undefined && !editsAccount(endpoint));
}

function textFieldOf(endpoint: Endpoint): Input | undefined {
  const fields = endpoint.inputs.filter(
    (input) => /body|form/.test(input.location) && isText(input) && !isReference(input),
  );
  return fields.find(({ name }) => !/status|state|type|role/.test(plainName(name)));
}

function obstacleAt(known: Known, endpoint: Endpoint): string | undefined {
  if (!textFieldOf(endpoint)) return 'it has no text field to carry a marker.';
  return editsAccount(endpoint)
    ? accountObstacle(known)?.skip
    : (lacksStrangers(known.profile)?.skip ?? lacksResource(known.endpoints)(endpoint));
}

async function onObject(trial: Trial, field: Input): Promise<Outcome> {
  const { target, endpoint } = trial;
  const owner = userOf(trial);
  const role = ordinaryRole(target.profile);
  const stranger = target.session(
    needed(role && strangerTo(target.profile, role), 'The profile has no role of another tenant.'),
  );
  const resource = ownResource(trial);
  let visitorWrites = 0;
  const scenario = async (): Promise<boolean> => {
    const id = await createObject(trial, owner, resource);
    const writes = async (writer: typeof owner, purpose: 'control' | 'probe'): Promise<boolean> => {
      const marker = newMarker();
      await actOn(trial, writer, purpose, endpoint, id, [[field, marker]]);
      const isStored = JSON.stringify(await readObject(trial, owner, resource, id)).includes(marker);
      const evidence = `Its change to an object of "${owner.name}" was ${isStored ? '' : 'not '}read back.`;
      target.access.judge(writer.name, endpoint, {
        access: isStored ? 'allowed' : writer === owner ? null : 'denied',
        evidence,
      });
      return isStored;
    };
    if (!(await writes(owner, 'control'))) throw new Undecided("The owner's own change could not be read back.");
    if (!(await writes(stranger, 'probe'))) return false;
    trial.markDeciding('probe');
    if (await writes(target.visitor(), 'probe')) visitorWrites++;
    return true;
  };
  const outcome = await twice(
    scenario,
    `Role "${stranger.name}" changed an object that "${owner.name}" had just created, and the owner read the marker back, twice.`,
    "The owner's change was stored, and the other role's was not.",
  );
  return visitorWrites === 2 ? { ...outcome, reason: `${outcome.reason} So did a visitor with no login.` } : outcome;
}

/** Both sides are throwaway accounts, since a correct app may apply the change to the caller's own. */
async function onAccount(trial: Trial, field: Input): Promise<Outcome> {
  const { endpoint } = trial;
  const password = inputNamed(endpoint, PASSWORD);
  const setsPassword = password && named(endpoint, /pass/);
  const changes = async (writer: Account, victim: Account, purpose: 'control' | 'probe'): Promise<boolean> => {
    const key = needed(pathInputs(endpoint)[0], 'The route names no account.');
    const [known] = identifying([key], victim);
    const address: Assignment = known ?? [
      key,
      needed(scalarsOf(await identityOf(trial, victim), ID_FIELD)[0], "The new account's id is not shown."),
    ];
    const value = setsPassword
      ? throwawayPassword(trial)
      : EMAIL.test(plainName(field.name))
        ? throwawayEmail()
        : newMarker();
    const isNew = ({ name }: Input): boolean =>
      setsPassword ? PASSWORD.test(plainName(name)) && !/old|current/i.test(name) : name === field.name;
    const values = endpoint.inputs.filter(isNew).map((input): Assignment => [input, value]);
    if (setsPassword && (await victim.acceptsPassword(value)))
      throw new Undecided('The login accepts a password that was never set.');
    await trial.call(
      writer.session,
      purpose,
      endpoint,
      withValues(identifying(endpoint.inputs, writer), address, ...values),
    );
    return setsPassword
      ? victim.acceptsPassword(value)
      : JSON.stringify(await identityOf(trial, victim)).includes(value);
  };
  const scenario = async (): Promise<boolean> => {
    const [writer, victim] = [await register(trial), await register(trial)];
    if (await changes(writer, victim, 'probe')) return true;
    if (!(await changes(victim, victim, 'control')))
      throw new Undecided("An account's change to itself could not be read back.");
    return false;
  };
  return twice(
    scenario,
    `One new account set the ${setsPassword ? 'password' : field.name} of another, which then ${setsPassword ? 'logged in with it and had not before' : 'read it back'}, twice.`,
    "An account's change to itself was stored, and another account's change to it was not.",
  );
}

export const crossTenantWrite: Template = {
  id: 'cross_tenant_write',
  cap: 'broken_object_authorization',
  cwe: 639,
  title: "One user can change another's object",
  severity: 'High',
  remediation: 'Change the object only if it belongs to the current user or tenant.',
  needs: 'state_changing',
  budget: 28,
  template: {
    version: '2',
    category: 'authorization',
    required_roles: ['owner', 'other_tenant'],
    seed_data_description: 'None: the run creates the object or the accounts.',
    supported_route_patterns: [
      'PUT /*/:id',
      'PATCH /*/:id',
      'PATCH /* with an id in the body',
      'PUT /users/:name/password',
    ],
    oracle_description: "The owner reads back a marker that the other role wrote into the owner's object.",
  },
  propose: (known) =>
    bind(
      known.endpoints.filter((each) => /^(PUT|PATCH)$/.test(each.method) && addressesOne(each) && !isForAdmins(each)),
      { wanted: 'changes one object by its id', lacks: (endpoint) => obstacleAt(known, endpoint) },
    ),
  prove(trial) {
    const field = needed(textFieldOf(trial.endpoint), 'The route has no text field to carry a marker.');
    return editsAccount(trial.endpoint) ? onAccount(trial, field) : onObject(trial, field);
  },
};
