import { needed, type Template, twice } from '../attempts/check.ts';
import { actions, bind, lacksUser, paymentStepOf, totalOf, userOf } from '../requests/binding.ts';
import { fieldsOf } from '../requests/json.ts';
import { actOn } from '../requests/objects.ts';
import type { Assignment } from '../requests/request.ts';
import { keyOf } from '../requests/resources.ts';
import { lacksObjects, repeatsEffect, Subjects } from '../requests/subjects.ts';
import { givenValues } from '../requests/values.ts';

/** Grows with each refund: the length of a list of them, or a refunded sum. */
function refundsIn(order: unknown): number {
  const measures = fieldsOf(order, /refund/).map(([, value]) =>
    Array.isArray(value) ? value.length : typeof value === 'number' ? value : 0,
  );
  return Math.max(0, ...measures);
}

export const refundReplay: Template = {
  id: 'refund_replay',
  cap: 'business_logic',
  cwe: 837,
  title: 'An order can be refunded twice',
  severity: 'High',
  remediation: 'Refund only what was paid and not yet refunded, in one transaction.',
  needs: 'state_changing',
  budget: 20,
  template: {
    version: '1',
    category: 'payments',
    required_roles: ['user'],
    seed_data_description: 'A product that can be ordered and paid for.',
    supported_route_patterns: ['POST /orders/:id/refund', 'POST /payments/:id/refunds'],
    oracle_description: 'The order that is read back holds two full refunds, or the balance rose twice.',
  },
  propose: (known) =>
    bind(actions(known.endpoints, /refund/), {
      wanted: 'refunds an order',
      obstacle: lacksUser(known),
      lacks: lacksObjects(known),
    }),
  prove(trial) {
    const { endpoint } = trial;
    const user = userOf(trial);
    const subjects = new Subjects(trial, user);
    const amount = subjects.input('amount', /amount/);
    needed(
      amount !== undefined ||
        !subjects.binding ||
        endpoint.inputs.every((input) => input === keyOf(endpoint) || givenValues(trial, input).length > 0),
      'One of its inputs may be the amount of a partial refund. Name that under "inputs" of the binding, or give each under "values".',
    );
    const scenario = async (): Promise<boolean> => {
      const id = await subjects.next();
      const pay = subjects.route('before') ?? paymentStepOf(trial.endpoints, endpoint);
      if (pay) await actOn(trial, user, 'setup', pay, id);
      // Two partial refunds are in order, so each asks for everything.
      const total = amount && (totalOf(await subjects.read(id)) ?? givenValues(trial, amount).map(Number)[0]);
      const whole: Assignment[] = amount
        ? [[amount, needed(total, 'The order shows no total. Give the whole amount under "values" in the profile.')]]
        : [];
      return repeatsEffect(
        subjects.gauges(id, refundsIn, true),
        (purpose) => actOn(trial, user, purpose, endpoint, id, whole),
        'A first refund could not be made and read back.',
      );
    };
    return twice(
      scenario,
      'A second full refund was stored, on two orders.',
      'One refund was stored, and sending it again added none.',
    );
  },
};
