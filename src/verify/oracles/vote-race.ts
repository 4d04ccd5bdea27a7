// A like or vote is a redemption too: each user has one for each object.
import type { Endpoint } from '../../contract/surface.ts';
import { needed, type Outcome, twice, Undecided } from '../attempts/check.ts';
import type { Trial } from '../attempts/trial.ts';
import { ownResource, userOf } from '../requests/binding.ts';
import { fieldsOf } from '../requests/json.ts';
import { actionValues, createObject, type ObjectId, readObject } from '../requests/objects.ts';
import { keyOf } from '../requests/resources.ts';
import { named } from '../requests/routes.ts';

/** Enough to overlap, and far from a flood. */
export const AT_ONCE = 5;

export function isVote(endpoint: Endpoint): boolean {
  const fits = named(endpoint, /\b(like|(up)?vote)s?$/) || endpoint.traits.includes('counts_votes');
  return fits && /^(POST|PUT|PATCH)$/.test(endpoint.method) && keyOf(endpoint) !== undefined;
}

export async function proveVoteRace(trial: Trial): Promise<Outcome> {
  const { endpoint } = trial;
  const user = userOf(trial);
  const resource = ownResource(trial);
  const votesOf = async (id: ObjectId): Promise<number> => {
    const counts = fieldsOf(await readObject(trial, user, resource, id), /like|vote/).flatMap(([, value]) =>
      Array.isArray(value) ? value.length : typeof value === 'number' ? value : [],
    );
    return needed(counts[0], 'The object shows no count of likes or votes.');
  };
  const fresh = async () => {
    const id = await createObject(trial, user, resource);
    const request = await trial.prepare(user, endpoint, await actionValues(trial, user, endpoint, id));
    return { id, request, start: await votesOf(id) };
  };
  const options = { route: endpoint.path, noRenewal: true };
  const single = await fresh();
  for (const problem of ['One vote did not raise the count by one.', 'A second vote changes the count even in turn.']) {
    await trial.send(user, 'control', single.request, options);
    if ((await votesOf(single.id)) !== single.start + 1) throw new Undecided(problem);
  }
  const scenario = async (): Promise<boolean> => {
    const { id, request, start } = await fresh();
    await trial.sendAtOnce(user, request, AT_ONCE, options);
    const counted = (await votesOf(id)) - start;
    return counted >= 2 && counted <= AT_ONCE;
  };
  return twice(
    scenario,
    `${AT_ONCE} requests at once counted one user's vote several times, on two new objects. Sent in turn, it counted once.`,
    `${AT_ONCE} requests at once counted one vote.`,
  );
}
