import { randomInt } from 'node:crypto';
import type { Input } from '../../contract/surface.ts';
import { needed, type Proposal, type Template, twice, type Unbound, Undecided } from '../attempts/check.ts';
import { bind, lacksResource, lacksUser, posts, totalOf, userOf } from '../requests/binding.ts';
import { numberOf, plainName } from '../requests/json.ts';
import { tryToCreate } from '../requests/objects.ts';
import { pathInputs } from '../requests/routes.ts';
import { Subjects } from '../requests/subjects.ts';

const PRICE = /^(unit)?(price|total|cost)(cents)?$|^amount$/;
const QUANTITY = /^(quantity|qty|count|units)$/;
const HONEST_PRICE = 1000;

function isTamperable({ name }: Input): boolean {
  return PRICE.test(plainName(name)) || QUANTITY.test(plainName(name));
}

export const priceQuantityTampering: Template = {
  id: 'price_quantity_tampering',
  cap: 'business_logic',
  cwe: 472,
  title: 'The client can lower what it pays',
  severity: 'High',
  remediation: 'Take prices from the catalogue on the server, and accept only whole quantities above zero.',
  needs: 'state_changing',
  budget: 20,
  template: {
    version: '1',
    category: 'payments',
    required_roles: ['user'],
    seed_data_description: 'A product that can be ordered.',
    supported_route_patterns: ['POST /orders', 'POST /cart*', 'POST /basket*', 'POST /checkout'],
    oracle_description: "The total that is read back follows the client's price, or falls below zero.",
  },
  propose: (known) =>
    bind(
      posts(known.endpoints, /\b(orders?|carts?|baskets?|checkout|purchases?|bookings?)\b/).filter(
        (each) => each.method === 'POST' && pathInputs(each).length === 0 && each.inputs.some(isTamperable),
      ),
      {
        wanted: 'places an order with a price or quantity',
        obstacle: lacksUser(known),
        lacks: lacksResource(known.endpoints),
      },
    ).flatMap((bound): (Proposal | Unbound)[] =>
      'skip' in bound ? [bound] : bound.endpoint.inputs.filter(isTamperable).map((input) => ({ ...bound, input })),
    ),
  prove(trial) {
    const { input, endpoint } = trial;
    const user = userOf(trial);
    const subjects = new Subjects(trial, user);
    const resource = needed(subjects.resource, 'No route places the order.');
    const isQuantity = subjects.binding
      ? subjects.binding.inputs.quantity === input.name
      : QUANTITY.test(plainName(input.name));
    const stored = async (purpose: 'control' | 'probe', value: number): Promise<number | undefined> => {
      const { id, reply } = await tryToCreate(trial, user, resource, { changes: [[input, value]], purpose });
      if (reply.status >= 500) throw new Undecided(`The app failed (${reply.status}).`);
      const order = id === undefined ? undefined : await subjects.read(id);
      return subjects.boundNumber(order) ?? totalOf(order) ?? (isQuantity ? numberOf(order, QUANTITY) : undefined);
    };
    const scenario = async (): Promise<boolean> => {
      const missing = 'No honest order with a total could be placed and read back.';
      if (isQuantity) {
        const one = needed(await stored('control', 1), missing);
        const count = randomInt(2, 50);
        const total = (await stored('probe', -count)) ?? 0;
        if (total >= 0) return false;
        return needed(
          one > 0 && Math.abs(total + one * count) < one,
          'The total fell below zero, but not by the quantity sent.',
        );
      }
      // An amount with no product beside it, such as a tip, is the client's to choose.
      needed(
        subjects.binding !== undefined || endpoint.inputs.some(({ name }) => /product|item|sku|plan/i.test(name)),
        'The request names no product whose price the amount could undercut.',
      );
      const example = Number(input.examples[0]);
      const honestPrice = example > 10 ? example : HONEST_PRICE;
      const honest = needed(await stored('control', honestPrice), missing);
      const price = randomInt(1, 10);
      const total = await stored('probe', price);
      return total !== undefined && total < honest && Math.abs(total / price - honest / honestPrice) < 0.05;
    };
    return twice(
      scenario,
      isQuantity
        ? 'An order with a negative quantity was stored below zero, twice. An honest one was above.'
        : 'The stored total fell in step with the price that the client sent, twice.',
      'The tampered order was refused, or stored with an honest total.',
    );
  },
};
