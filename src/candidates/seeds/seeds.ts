// Endpoints from recorded requests. A seed gives only addresses and examples: every request that is built from it
// is sent as one of the profile's roles, through the gate.
import { basename } from 'node:path';
import type { Profile } from '../../contract/profile.ts';
import { codeOf, messageOf } from '../../platform/errors.ts';
import { isCsrfName } from '../../platform/html.ts';
import { nodeOf } from '../../platform/openapi.ts';
import { readNamedFile } from '../../platform/repo-file.ts';
import { fitsTemplate } from '../../platform/route-names.ts';
import { readText } from '../../platform/text.ts';
import type { EndpointSet } from '../endpoint-set.ts';
import { isStaticFile } from '../scripts.ts';
import { harRequests } from './har.ts';
import { postmanRequests } from './postman.ts';
import { parsedJson, type Seed, type SeedRequest } from './seed.ts';

const METHODS = /^(GET|POST|PUT|PATCH|DELETE)$/;
/** Each is compared with every known route. */
const MAX_REQUESTS = 5000;

export function seedOf(name: string, text: string): Seed {
  const root = nodeOf(parsedJson(text));
  const { entries } = nodeOf(root.log);
  // Postman's API wraps the collection.
  const collection = nodeOf(root.collection ?? root);
  if (!Array.isArray(entries) && !Array.isArray(collection.item))
    throw new Error('it is neither a HAR file nor a Postman collection in format 2');
  const requests = (Array.isArray(entries) ? harRequests(entries) : postmanRequests(collection)).filter(
    ({ method, path }) => METHODS.test(method) && !isStaticFile(path),
  );
  if (requests.length > MAX_REQUESTS) throw new Error(`it has more than ${MAX_REQUESTS} requests`);
  return { name, requests };
}

export function readSeedFiles(paths: string[]): Promise<Seed[]> {
  const read = async (path: string): Promise<Seed> => {
    try {
      return seedOf(basename(path), await readText(path));
    } catch (error) {
      throw new Error(
        `Cannot read the seed ${path}: ${codeOf(error) === 'ENOENT' ? 'no such file' : messageOf(error)}.`,
      );
    }
  };
  return Promise.all(paths.map(read));
}

export async function seedsOfProfile(
  { seeds }: Profile,
  repos: { name: string; root: string }[],
  note: (message: string) => void,
): Promise<Seed[]> {
  const found: Seed[] = [];
  for (const entry of seeds) {
    try {
      const text = await readNamedFile(entry, repos);
      if (text === undefined) throw new Error('no repo holds such a file of at most 10 MB');
      found.push(seedOf(entry, text));
    } catch (error) {
      note(`The seed ${entry} was not used: ${messageOf(error)}.`);
    }
  }
  return found;
}

/** The app's own requests, moved to the target. A browser's recording also holds those to other people's hosts. */
function ownRequests(
  endpoints: EndpointSet,
  { requests }: Seed,
  base: URL,
  origins: string[],
): (SeedRequest & { origin: string })[] {
  // It may have been recorded on another host or port. The app is then the origin whose addresses fit its routes best.
  const scores = new Map<string, number>();
  for (const { origin, method, path } of requests) {
    const fits = endpoints.templateFor({ origin: base.origin, method, path })?.handler !== undefined;
    if (origin !== null) scores.set(origin, (scores.get(origin) ?? 0) + (fits ? requests.length : 1));
  }
  const isElsewhere = !requests.some(({ origin }) => origin === null || origins.includes(origin));
  const [[recordedAt] = []] = isElsewhere ? [...scores].toSorted(([, a], [, b]) => b - a) : [];
  return requests.flatMap((request) => {
    const { origin, method, path } = request;
    if (origin !== null && origins.includes(origin)) return { ...request, origin };
    if (origin !== null) return origin === recordedAt ? { ...request, origin: base.origin } : [];
    // The variable may have held the start of the path too, such as `/api`.
    const longer = endpoints.all.flatMap((route) => {
      const whole =
        route.path
          .split('/')
          .slice(0, 1 - path.split('/').length)
          .join('/') + path;
      return !/[:*]/.test(whole.slice(0, -path.length)) && route.method === method && fitsTemplate(route.path, whole)
        ? whole
        : [];
    });
    const [shortest = base.pathname.replace(/\/$/, '') + path] = longer.toSorted((a, b) => a.length - b.length);
    return { ...request, origin: base.origin, path: shortest };
  });
}

export function addSeed(endpoints: EndpointSet, seed: Seed, base: URL, origins: string[]): void {
  for (const { origin, method, path, inputs, encoding } of ownRequests(endpoints, seed, base, origins)) {
    endpoints.addSeen({
      ...{ origin, method, path, encoding },
      // A token is fetched afresh with each request.
      inputs: inputs.filter(({ name }) => !isCsrfName(name)),
      sources: [{ source: 'Recording', id: `seed:${seed.name}` }],
    });
  }
}
