import { type Template, twice } from '../attempts/check.ts';
import { actions, bind, lacksUser, totalOf, userOf } from '../requests/binding.ts';
import { actOn } from '../requests/objects.ts';
import { lacksObjects, repeatsEffect, Subjects } from '../requests/subjects.ts';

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
    oracle_description:
      'The total that is read back fell again, or the balance rose again, when the same coupon was sent a second time.',
  },
  propose: (known) =>
    bind(actions(known.endpoints, /coupon|discount|promo|voucher/), {
      wanted: 'applies a coupon to an order',
      obstacle: lacksUser(known),
      lacks: lacksObjects(known),
    }),
  prove(trial) {
    const user = userOf(trial);
    const subjects = new Subjects(trial, user);
    const scenario = async (): Promise<boolean> => {
      const id = await subjects.next();
      return repeatsEffect(
        subjects.gauges(id, totalOf, false),
        (purpose) => actOn(trial, user, purpose, trial.endpoint, id),
        'No coupon changed a total or a balance. Give a valid one under "values" in the profile.',
      );
    };
    return twice(
      scenario,
      'The same coupon counted a second time, on two orders.',
      'The coupon counted once, and not again.',
    );
  },
};
