// The objects that a business-logic template acts on, and where the effect shows: as the profile binds them, or else
// as the routes' names suggest.
import type { Binding, Profile } from '../../contract/profile.ts';
import type { Endpoint, Input } from '../../contract/surface.ts';
import type { Session } from '../../target/session.ts';
import { isSuccess, jsonOf } from '../../target/transport.ts';
import { type Known, needed, type Proposal, type Unbound, Undecided } from '../attempts/check.ts';
import type { Trial } from '../attempts/trial.ts';
import { lacksUser } from './binding.ts';
import { numberOf, plainName, scalarsOf } from './json.ts';
import { seenValues } from './lists.ts';
import { addressing, createObject, type ObjectId, readObject } from './objects.ts';
import { keyOf, type Resource, resourceOf } from './resources.ts';
import { identityRoutes, inputNamed, isPlainRead, label, named, objectPath, routeAt } from './routes.ts';

/** A number that the app shows. `rises` says which way the action moves it; undefined when either would do. */
export interface Gauge {
  read(): Promise<number | undefined>;
  rises?: boolean;
}

/** The route that a profile spells as `POST /orders/{id}/pay`, under any names for its parameters. */
function routeSpelled(endpoints: Endpoint[], spelling: string | undefined): Endpoint | undefined {
  const [method = '', path = ''] = spelling?.split(/\s+/) ?? [];
  const template = path.replace(/\{(\w+)\}/g, ':$1');
  return endpoints.find((each) => routeAt(endpoints, each, method.toUpperCase(), template) === each);
}

function bindingAt({ bindings }: Profile, template: string, endpoint: Endpoint): Binding | undefined {
  return bindings.find((each) => each.template === template && routeSpelled([endpoint], each.route));
}

/** What the profile binds to a template, or why that cannot be tried. */
export function boundProposals(known: Known, template: string): (Proposal | Unbound)[] {
  return known.profile.bindings
    .filter((binding) => binding.template === template)
    .flatMap(({ route, create, before, read, inputs }): (Proposal | Unbound)[] => {
      const endpoint = routeSpelled(known.endpoints, route);
      const unknown = [route, create, before, read].find((each) => each && !routeSpelled(known.endpoints, each));
      if (!endpoint || unknown) return [{ skip: `The profile binds ${unknown}, and the app has no such route.` }];
      const obstacle = lacksUser(known);
      if (obstacle) return [obstacle];
      if (template !== 'price_quantity_tampering') return [{ endpoint }];
      const names = [inputs.price, inputs.quantity].filter((name) => name !== undefined);
      if (names.length === 0)
        return [{ skip: `${route}: its binding names neither "price" nor "quantity" under "inputs".` }];
      return names.map((name) => ({ endpoint, input: inputCalled(endpoint, name) }));
    });
}

function inputCalled({ inputs }: Endpoint, name: string): Input {
  return inputs.find((input) => input.name === name) ?? { name, location: 'body', examples: [] };
}

export function balanceRoute(endpoints: Endpoint[]): Endpoint | undefined {
  return (
    endpoints.find((each) => isPlainRead(each) && named(each, /\b(wallet|balance|credits?|points)$/)) ??
    identityRoutes(endpoints)[0]
  );
}

/** With a reset, the role's own objects will do where none can be made. */
export function lacksObjects({ endpoints, profile }: Known): (endpoint: Endpoint) => string | undefined {
  return (endpoint) =>
    resourceOf(endpoints, endpoint) || profile.launch.reset.length > 0
      ? undefined
      : 'no routes were found to create such an object and read it back. Give it "bindings" or a "launch.reset" in the profile.';
}

export class Subjects {
  readonly binding: Binding | undefined;
  readonly resource: Resource | undefined;
  readonly #trial: Trial;
  readonly #user: Session;
  #unused: ObjectId[] | undefined;

  constructor(trial: Trial, user: Session) {
    const { endpoints, endpoint, target, hypothesis } = trial;
    this.#trial = trial;
    this.#user = user;
    this.binding = bindingAt(target.profile, hypothesis.check, endpoint);
    const found = resourceOf(endpoints, endpoint);
    const create =
      this.route('create') ?? found?.create ?? (hypothesis.check === 'price_quantity_tampering' ? endpoint : undefined);
    this.resource = create && { create, detail: found?.detail, list: found?.list };
    if (this.binding?.objects.length) this.#unused = [...this.binding.objects];
  }

  route(part: 'create' | 'before' | 'read'): Endpoint | undefined {
    return routeSpelled(this.#trial.endpoints, this.binding?.[part]);
  }

  /** The route's input that plays this part. */
  input(part: keyof Binding['inputs'], usualName: RegExp): Input | undefined {
    const name = this.binding?.inputs[part];
    return name ? inputCalled(this.#trial.endpoint, name) : inputNamed(this.#trial.endpoint, usualName);
  }

  /** An object that no earlier step has touched. */
  async next(): Promise<ObjectId> {
    const trial = this.#trial;
    const key = keyOf(trial.endpoint);
    if (!this.#unused && this.resource) return createObject(trial, this.#user, this.resource);
    // The route acts on the one such thing that each user has, such as a cart.
    if (!key) return '';
    if (trial.target.profile.launch.reset.length > 0)
      this.#unused ??= (await seenValues(trial, this.#user, trial.endpoint, key)).map(String);
    return needed(
      this.#unused?.shift(),
      'No unused object is left. List more under "objects" of its binding in the profile.',
    );
  }

  /** The object as the app shows it; undefined if no route does. */
  async read(id: ObjectId): Promise<unknown> {
    const trial = this.#trial;
    const { endpoints, endpoint } = trial;
    const bound = this.route('read');
    if (!bound && (this.resource?.detail ?? this.resource?.list) && this.resource)
      return readObject(trial, this.#user, this.resource, id);
    const route = bound ?? routeAt(endpoints, endpoint, 'GET', objectPath(endpoint.path));
    if (!route) return undefined;
    const reply = await trial.call(this.#user, 'readback', route, addressing(route, id));
    if (!isSuccess(reply))
      throw new Undecided(`${label(route)} did not show the effect (it answered ${reply.status}).`);
    return jsonOf(reply) ?? reply.text;
  }

  /** The values of the field that the binding names; undefined when it names none. */
  boundField(shown: unknown): (string | number)[] | undefined {
    const field = this.binding?.field;
    return field === undefined ? undefined : scalarsOf(shown, new RegExp(`^${plainName(field)}$`));
  }

  boundNumber(shown: unknown): number | undefined {
    return this.boundField(shown)?.map(Number).find(Number.isFinite);
  }

  async balance(): Promise<number | undefined> {
    const route = this.route('read') ?? balanceRoute(this.#trial.endpoints);
    const shown = route && jsonOf(await this.#trial.call(this.#user, 'readback', route));
    return this.binding?.field
      ? this.boundNumber(shown)
      : numberOf(shown, /^(balance|credits?|points)$/, /^(data|amount)$/);
  }

  /** Where an action's effect may show: in the bound field, or else in the object or the user's balance. */
  gauges(id: ObjectId, inObject: (object: unknown) => number | undefined, rises: boolean): Gauge[] {
    if (this.binding?.field) return [{ read: async () => this.boundNumber(await this.read(id)) }];
    const own = { read: async () => inObject(await this.read(id)), rises };
    return this.route('read') ? [own] : [own, { read: () => this.balance(), rises: true }];
  }
}

/** Whether the action, which moved a gauge once, moves it further when it is sent again. */
export async function repeatsEffect(
  gauges: Gauge[],
  act: (purpose: 'control' | 'probe') => Promise<unknown>,
  unmoved: string,
): Promise<boolean> {
  const before: (number | undefined)[] = [];
  for (const gauge of gauges) before.push(await gauge.read());
  await act('control');
  for (const [index, { read, rises }] of gauges.entries()) {
    const [start, once] = [before[index], await read()];
    if (start === undefined || once === undefined || once === start || once > start !== (rises ?? once > start))
      continue;
    if ((await read()) !== once) throw new Undecided('The number that shows the effect changes by itself.');
    await act('probe');
    return Math.sign(needed(await read(), 'The effect could no longer be read.') - once) === Math.sign(once - start);
  }
  throw new Undecided(unmoved);
}
