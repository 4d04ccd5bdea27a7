import type { Endpoint } from '../../contract/surface.ts';
import { jsonOf } from '../../target/transport.ts';
import { needed, type Template, twice, Undecided } from '../attempts/check.ts';
import { type Account, accountObstacle, register } from '../requests/accounts.ts';
import { bind, lacksUser, posts, userOf } from '../requests/binding.ts';
import { ID_FIELD, scalarsOf } from '../requests/json.ts';
import { EMAIL } from '../requests/protected-inputs.ts';
import { type Assignment, withValues } from '../requests/request.ts';
import { inputNamed, isPlainRead, named, pathInputs } from '../requests/routes.ts';
import { valueSourceFor } from '../requests/values.ts';

const TOKEN = /token|code/;

function inviteRoute(endpoints: Endpoint[]): Endpoint | undefined {
  return posts(endpoints, /\b(invites?|invitations?)$/).find(
    (each) => each.method === 'POST' && pathInputs(each).length === 0,
  );
}

function membersRoute(endpoints: Endpoint[]): Endpoint | undefined {
  const ending = (words: RegExp): Endpoint | undefined =>
    endpoints.find((each) => isPlainRead(each) && named(each, words));
  return ending(/\b(members|memberships)$/) ?? ending(/\b(team|organi[sz]ation|workspace)$/);
}

export const inviteReuse: Template = {
  id: 'invite_reuse',
  cap: 'business_logic',
  cwe: 837,
  title: 'One invitation admits several accounts',
  severity: 'Medium',
  remediation: 'Mark the invitation as used in the same step that adds the member.',
  needs: 'state_changing',
  budget: 20,
  template: {
    version: '1',
    category: 'account',
    required_roles: ['user', 'registered_by_the_run'],
    seed_data_description: 'A role that may invite, and a registration route.',
    supported_route_patterns: ['POST /invites/accept', 'POST /invitations/:token/accept'],
    oracle_description: 'The member list that is read back holds two accounts that used one invitation.',
  },
  propose: (known) =>
    bind(posts(known.endpoints, /invit.* (accept|join)$|accept invit/), {
      wanted: 'accepts an invitation',
      obstacle: lacksUser(known) ?? accountObstacle(known),
      lacks: () =>
        inviteRoute(known.endpoints) && membersRoute(known.endpoints)
          ? undefined
          : 'no routes were found to invite and to list members.',
    }),
  prove(trial) {
    const { endpoint, endpoints } = trial;
    const host = userOf(trial);
    const invite = needed(inviteRoute(endpoints), 'No route creates an invitation.');
    const members = needed(membersRoute(endpoints), 'No route lists members.');
    const field = needed(
      inputNamed(endpoint, TOKEN) ?? pathInputs(endpoint)[0],
      'The route takes no invitation token.',
    );
    const isMember = async ({ username }: Account): Promise<boolean> =>
      (await trial.call(host, 'readback', members, [], { focus: username })).text.includes(username);
    const scenario = async (): Promise<boolean> => {
      const [invited, other] = [await register(trial), await register(trial)];
      const address = inputNamed(invite, EMAIL);
      const addressed: Assignment[] = address ? [[address, invited.email]] : [];
      const created = jsonOf(
        await trial.call(
          host,
          'setup',
          invite,
          withValues((await valueSourceFor(trial, host, invite))(), ...addressed),
        ),
      );
      const token = needed(
        scalarsOf(created, TOKEN)[0] ?? scalarsOf(created, ID_FIELD)[0],
        "The invitation's token goes where the run cannot read it.",
      );
      trial.target.secrets.remember(String(token), 'INVITE_TOKEN');
      await trial.call(invited.session, 'control', endpoint, [[field, token]]);
      if (!(await isMember(invited)) || (await isMember(other)))
        throw new Undecided('A first acceptance could not be told from the member list.');
      await trial.call(other.session, 'probe', endpoint, [[field, token]]);
      return isMember(other);
    };
    return twice(
      scenario,
      'A second account joined with an invitation that was already used, twice.',
      'The invitation admitted one account, and not a second.',
    );
  },
};
