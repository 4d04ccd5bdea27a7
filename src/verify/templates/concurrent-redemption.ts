import { jsonOf } from '../../target/transport.ts';
import { needed, type Template, twice, Undecided } from '../attempts/check.ts';
import { AT_ONCE, isVote, proveVoteRace } from '../oracles/vote-race.ts';
import { bind, lacksResource, lacksUser, posts, userOf } from '../requests/binding.ts';
import { plainName, scalarsOf } from '../requests/json.ts';
import { withValues } from '../requests/request.ts';
import { pathInputs, routeAt } from '../requests/routes.ts';
import { balanceRoute, Subjects } from '../requests/subjects.ts';
import { givenValues, valueSourceFor } from '../requests/values.ts';

const CODE = /code|voucher|token|card/;

export const concurrentRedemption: Template = {
  id: 'concurrent_redemption',
  cap: 'race_condition',
  cwe: 362,
  title: 'A one-time code or vote counts more than once in a race',
  severity: 'High',
  remediation: 'Claim the code or vote and credit it in one atomic step, such as a conditional UPDATE.',
  needs: 'state_changing',
  budget: 30,
  template: {
    version: '2',
    category: 'concurrency',
    required_roles: ['user'],
    seed_data_description:
      'A route that issues codes, or three unused codes of equal worth under `values` in the profile.',
    supported_route_patterns: [
      'POST /*/redeem',
      'POST /*/:code/redeem',
      'POST /*/claim',
      'POST /*/:id/like',
      'POST /*/:id/vote',
    ],
    oracle_description: `${AT_ONCE} requests at once raised the balance by more than one code is worth, or a count by more than one vote; sent in turn, they did not.`,
  },
  propose: (known) =>
    bind([...posts(known.endpoints, /\b(redeem|claim)$/), ...known.endpoints.filter(isVote)], {
      wanted: 'redeems a code or counts a vote',
      obstacle: lacksUser(known),
      lacks(endpoint) {
        if (isVote(endpoint)) return lacksResource(known.endpoints)(endpoint);
        return balanceRoute(known.endpoints) ? undefined : 'no route shows a balance.';
      },
    }),
  async prove(trial) {
    const { endpoint, endpoints } = trial;
    if (isVote(endpoint)) return proveVoteRace(trial);
    const user = userOf(trial);
    const subjects = new Subjects(trial, user);
    const input = needed(subjects.input('code', CODE) ?? pathInputs(endpoint)[0], 'The route takes no code.');
    const issuer =
      subjects.route('create') ??
      routeAt(endpoints, endpoint, 'POST', endpoint.path.replace(/(\/:[^/]+)?\/[^/]+$/, ''));
    const given = [...(subjects.binding?.objects ?? []), ...givenValues(trial, input)];
    const newCode = async (): Promise<string | number> => {
      const issued =
        issuer && jsonOf(await trial.call(user, 'setup', issuer, (await valueSourceFor(trial, user, issuer))()));
      return needed(
        scalarsOf(issued, CODE)[0] ??
          (subjects.binding && scalarsOf(issued, new RegExp(`^${plainName(input.name)}$`))[0]) ??
          given.shift(),
        'No unused code could be had. Give three under "values" in the profile.',
      );
    };
    const balance = async (): Promise<number> => needed(await subjects.balance(), 'No balance could be read.');
    const others = (
      await valueSourceFor(trial, user, { ...endpoint, inputs: endpoint.inputs.filter((each) => each !== input) })
    )();
    const redeeming = async () => trial.prepare(user, endpoint, withValues(others, [input, await newCode()]));
    const options = { route: endpoint.path };

    const single = await redeeming();
    const start = await balance();
    await trial.send(user, 'control', single, options);
    const worth = (await balance()) - start;
    if (worth <= 0) throw new Undecided('Redeeming one code did not raise the balance.');
    await trial.send(user, 'control', single, options);
    if ((await balance()) !== start + worth)
      throw new Undecided('The code pays out again even in turn, so it may not be meant for one use.');
    const scenario = async (): Promise<boolean> => {
      const request = await redeeming();
      const before = await balance();
      await trial.sendAtOnce(user, request, AT_ONCE, options);
      const payouts = ((await balance()) - before) / worth;
      return payouts >= 2 && payouts <= AT_ONCE && Math.abs(payouts - Math.round(payouts)) < 0.001;
    };
    return twice(
      scenario,
      `${AT_ONCE} requests at once redeemed one code several times, for two new codes. Sent in turn, it paid once.`,
      `${AT_ONCE} requests at once redeemed the code once.`,
    );
  },
};
