import { type Template, twice, Undecided } from '../attempts/check.ts';
import {
  actions,
  bind,
  lacksResource,
  lacksUser,
  ownResource,
  paymentStepOf,
  totalOf,
  userOf,
} from '../requests/binding.ts';
import { fieldsOf } from '../requests/json.ts';
import { actOn, createObject, readObject } from '../requests/objects.ts';
import type { Assignment } from '../requests/request.ts';
import { inputNamed } from '../requests/routes.ts';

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
    oracle_description: 'The order that is read back holds two full refunds.',
  },
  propose: (known) =>
    bind(actions(known.endpoints, /refund/), {
      wanted: 'refunds an order',
      obstacle: lacksUser(known),
      lacks: lacksResource(known.endpoints),
    }),
  prove(trial) {
    const { endpoint } = trial;
    const user = userOf(trial);
    const resource = ownResource(trial);
    const scenario = async (): Promise<boolean> => {
      const id = await createObject(trial, user, resource);
      const pay = paymentStepOf(trial.endpoints, endpoint);
      if (pay) await actOn(trial, user, 'setup', pay, id);
      const order = await readObject(trial, user, resource, id);
      // Two partial refunds are in order, so each asks for everything.
      const amount = inputNamed(endpoint, /amount/);
      const whole: Assignment[] = amount ? [[amount, totalOf(order) ?? 1]] : [];
      const refunded = async (): Promise<number> => refundsIn(await readObject(trial, user, resource, id));
      await actOn(trial, user, 'control', endpoint, id, whole);
      const once = await refunded();
      if (once <= refundsIn(order) || (await refunded()) !== once)
        throw new Undecided('A first refund could not be made and read back.');
      await actOn(trial, user, 'probe', endpoint, id, whole);
      return (await refunded()) > once;
    };
    return twice(
      scenario,
      'A second full refund was stored, on two new orders.',
      'One refund was stored, and sending it again added none.',
    );
  },
};
