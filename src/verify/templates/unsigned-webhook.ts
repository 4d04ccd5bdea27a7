import type { Endpoint, Input } from '../../contract/surface.ts';
import { needed, type Template, twice, Undecided } from '../attempts/check.ts';
import { bind, lacksUser, posts, stateOf, userOf } from '../requests/binding.ts';
import { createObject, readObject } from '../requests/objects.ts';
import { withValues } from '../requests/request.ts';
import { type Resource, resourceNamed } from '../requests/resources.ts';
import { nounsOf } from '../requests/routes.ts';
import { isReference, valueSourceFor } from '../requests/values.ts';

/** The field by which an event names an object, and the routes of such objects. */
function subjectOf(endpoints: Endpoint[], webhook: Endpoint): { field: Input; resource: Resource } | undefined {
  const fields = webhook.inputs.filter((input) => input.location !== 'header' && isReference(input));
  return fields.flatMap((field) => {
    const resource = resourceNamed(endpoints, new RegExp(`^(${nounsOf(field.name).join('|')})$`));
    return resource ? [{ field, resource }] : [];
  })[0];
}

export const unsignedWebhook: Template = {
  id: 'unsigned_webhook',
  cap: 'unverified_webhook',
  cwe: 345,
  title: 'A webhook acts on events that nobody signed',
  severity: 'High',
  remediation: "Verify the sender's signature over the raw body before reading the event.",
  needs: 'state_changing',
  budget: 20,
  template: {
    version: '1',
    category: 'integration',
    required_roles: ['user'],
    seed_data_description: 'An event type: in an example, in the handler, or under `values` in the profile.',
    supported_route_patterns: ['POST /webhooks/*', 'POST /*/callback', 'POST /*/ipn'],
    oracle_description:
      'An object that the run created changed state after an unsigned event; one that got no event did not.',
  },
  propose: (known) =>
    bind(posts(known.endpoints, /\b(web ?hooks?|callback|ipn)\b/), {
      wanted: 'receives webhooks',
      obstacle: lacksUser(known),
      lacks: (endpoint) =>
        subjectOf(known.endpoints, endpoint)
          ? undefined
          : 'its events name no object that the run can create and read back.',
    }),
  prove(trial) {
    const { endpoint } = trial;
    const user = userOf(trial);
    const { field, resource } = needed(
      subjectOf(trial.endpoints, endpoint),
      'Its events name no object that the run can create.',
    );
    const unsigned = {
      ...endpoint,
      inputs: endpoint.inputs.filter((input) => input !== field && !/sig|hmac|secret/i.test(input.name)),
    };
    const state = async (id: string | number): Promise<string> => stateOf(await readObject(trial, user, resource, id));
    const scenario = async (): Promise<boolean> => {
      const [subject, bystander] = [
        await createObject(trial, user, resource),
        await createObject(trial, user, resource),
      ];
      const before = await state(subject);
      trial.deciding.control = trial.observations.at(-1);
      const visitor = trial.target.visitor();
      const reply = await trial.call(
        visitor,
        'probe',
        endpoint,
        withValues((await valueSourceFor(trial, visitor, unsigned))(), [field, subject]),
      );
      if ((await state(bystander)) !== before) throw new Undecided('An object that got no event changed too.');
      const after = await state(subject);
      trial.deciding.effects = trial.observations.slice(-1);
      if (after !== before) return (await state(subject)) === after && (await state(bystander)) === before;
      if (reply.status === 401 || reply.status === 403 || (reply.status === 400 && /signature/i.test(reply.text)))
        return false;
      throw new Undecided(
        `The event was not turned away (${reply.status}), but it changed nothing that could be read back.`,
      );
    };
    return twice(
      scenario,
      'An unsigned event from a visitor changed the state of a new object, twice. One that got no event stayed as it was.',
      'The unsigned event was turned away, and the object stayed as it was.',
    );
  },
};
