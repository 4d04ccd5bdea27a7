import { needed, type Template, twice, Undecided } from '../attempts/check.ts';
import { actions, bind, lacksUser, paymentStepOf, stateOf, userOf } from '../requests/binding.ts';
import { actOn } from '../requests/objects.ts';
import { label } from '../requests/routes.ts';
import { lacksObjects, Subjects } from '../requests/subjects.ts';

export const workflowStepSkip: Template = {
  id: 'workflow_step_skip',
  cap: 'business_logic',
  cwe: 841,
  title: 'A required step can be skipped',
  severity: 'High',
  remediation: "Check the object's state on the server before each step.",
  needs: 'state_changing',
  budget: 24,
  template: {
    version: '1',
    category: 'workflow',
    required_roles: ['user'],
    seed_data_description: 'Whatever creating the object needs, such as a product.',
    supported_route_patterns: ['POST /*/:id/ship', 'POST /*/:id/complete', 'POST /*/:id/fulfil', 'POST /*/:id/publish'],
    oracle_description:
      'An object that was never paid for or approved is read back in the state that the full flow ends in.',
  },
  propose: (known) =>
    bind(actions(known.endpoints, /^(ship|complete|fulfill?|deliver|dispatch|finali[sz]e|publish)$/), {
      wanted: 'is the last step of a flow',
      obstacle: lacksUser(known),
      lacks: (endpoint) =>
        paymentStepOf(known.endpoints, endpoint)
          ? lacksObjects(known)(endpoint)
          : 'no step that pays or approves comes before it.',
    }),
  prove(trial) {
    const { endpoint } = trial;
    const user = userOf(trial);
    const subjects = new Subjects(trial, user);
    const earlier = needed(
      subjects.route('before') ?? paymentStepOf(trial.endpoints, endpoint),
      'No step that pays or approves comes before it.',
    );
    const state = async (id: string | number): Promise<string> => {
      const shown = await subjects.read(id);
      return subjects.boundField(shown)?.join(', ') ?? stateOf(shown);
    };
    const scenario = async (): Promise<boolean> => {
      const honest = await subjects.next();
      const fresh = await state(honest);
      await actOn(trial, user, 'control', earlier, honest);
      const paid = await state(honest);
      await actOn(trial, user, 'control', endpoint, honest);
      const done = await state(honest);
      if (new Set([fresh, paid, done]).size < 3)
        throw new Undecided('The full flow could not be walked and read back.');
      const hasty = await subjects.next();
      if ((await state(hasty)) !== fresh) throw new Undecided('New objects do not start in one state.');
      await actOn(trial, user, 'probe', endpoint, hasty);
      // What the last step adds counts, since a flag such as "paid" may stay behind.
      const reached = (await state(hasty)).split(', ');
      return done
        .split(', ')
        .filter((part) => !paid.split(', ').includes(part))
        .every((part) => reached.includes(part));
    };
    return twice(
      scenario,
      `A new object reached the final state without ${label(earlier)}, twice.`,
      'The full flow reached the final state, and the last step alone did not.',
    );
  },
};
