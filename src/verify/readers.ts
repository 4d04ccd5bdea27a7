// The routes on which a value that was just stored may show.
import type { Endpoint } from '../contract/surface.ts';
import type { TargetRequest } from '../target/transport.ts';
import { type Assignment, buildRequest } from './request.ts';
import { identityRoutes, isAboutAccount, isRead, nounsOf, pathInputs } from './routes.ts';

const MAX_READERS = 3;

/** The likeliest first: the form's own page, then routes with the most nouns in common. */
export function readersOf(
  endpoints: Endpoint[],
  writer: Endpoint,
  wanted: (reader: Endpoint) => boolean = () => true,
): Endpoint[] {
  const nouns = nounsOf(writer.path);
  const identities = isAboutAccount(writer) ? identityRoutes(endpoints) : [];
  const score = (reader: Endpoint): number =>
    (reader.path === writer.formPage?.split('?')[0] ? 3 : 0) +
    (identities.includes(reader) ? 1 : 0) +
    2 * nounsOf(reader.path).filter((noun) => nouns.includes(noun)).length;
  return endpoints
    .filter((reader) => isRead(reader) && reader.origin === writer.origin && wanted(reader))
    .filter((reader) => pathInputs(reader).length <= pathInputs(writer).length && score(reader) > 0)
    .toSorted((a, b) => score(b) - score(a))
    .slice(0, MAX_READERS);
}

/** A request for the reader, about the same object as the write. */
export function readRequest(reader: Endpoint, written: Assignment[]): TargetRequest {
  const ids = written.filter(([{ location }]) => location === 'path').map(([, value]) => value);
  return buildRequest(
    reader,
    pathInputs(reader).map((input, index) => [input, ids[index] ?? '']),
  );
}
