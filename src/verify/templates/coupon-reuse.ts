import { needed, type Template, twice, Undecided } from '../attempts/check.ts';
import { actions, bind, lacksResource, lacksUser, ownResource, totalOf, userOf } from '../requests/binding.ts';
import { actOn, createObject, readObject } from '../requests/objects.ts';

export const couponReuse: Template = {
  id: 'coupon_reuse',
  cap: 'business_logic',
  cwe: 837,
  title: 'A coupon can be applied twice',
  severity: 'Medium',
  remediation: 'Record the coupon on the order, and compute the total from that record.',
  needs: 'state_changing',
  budget: 20,
  template: {
    version: '1',
    category: 'payments',
    required_roles: ['user'],
    seed_data_description:
      'A valid coupon code: under `values` in the profile, in an example, or shown by a list route.',
    supported_route_patterns: ['POST /orders/:id/coupon', 'POST /carts/:id/discount', 'POST /*/:id/promo*'],
    oracle_description: 'The total that is read back fell again when the same coupon was sent a second time.',
  },
  propose: (known) =>
    bind(actions(known.endpoints, /coupon|discount|promo|voucher/), {
      wanted: 'applies a coupon to an order',
      obstacle: lacksUser(known),
      lacks: lacksResource(known.endpoints),
    }),
  prove(trial) {
    const user = userOf(trial);
    const resource = ownResource(trial);
    const scenario = async (): Promise<boolean> => {
      const id = await createObject(trial, user, resource);
      const total = async (): Promise<number> =>
        needed(totalOf(await readObject(trial, user, resource, id)), 'The order shows no total.');
      const before = await total();
      await actOn(trial, user, 'control', trial.endpoint, id);
      const once = await total();
      if (once >= before) throw new Undecided('No valid coupon is known. Give one under "values" in the profile.');
      if ((await total()) !== once) throw new Undecided('The total changes by itself.');
      await actOn(trial, user, 'probe', trial.endpoint, id);
      return (await total()) < once;
    };
    return twice(
      scenario,
      'The same coupon lowered the total a second time, on two new orders.',
      'The coupon lowered the total once, and not again.',
    );
  },
};
