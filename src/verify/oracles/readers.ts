// The routes on which a value that was just stored may show.
import type { Endpoint } from '../../contract/surface.ts';
import type { TargetRequest } from '../../target/transport.ts';
import { type Assignment, buildRequest } from '../requests/request.ts';
import { identityRoutes, isAboutAccount, isRead, nounsOf, pathInputs, remembering } from '../requests/routes.ts';

const MAX_READERS = 3;

interface Reader {
  route: Endpoint;
  nouns: string[];
  ids: number;
  isIdentity: boolean;
}

const allReaders = remembering((endpoints: Endpoint[]): Reader[] => {
  const identities = identityRoutes(endpoints);
  return endpoints.filter(isRead).map((route) => ({
    route,
    nouns: nounsOf(route.path),
    ids: pathInputs(route).length,
    isIdentity: identities.includes(route),
  }));
});

/** The likeliest first: the form's own page, then routes with the most nouns in common. */
export function readersOf(
  endpoints: Endpoint[],
  writer: Endpoint,
  wanted: (reader: Endpoint) => boolean = () => true,
): Endpoint[] {
  const nouns = nounsOf(writer.path);
  const formPage = writer.formPage?.split('?')[0];
  const aboutAccount = isAboutAccount(writer);
  const ids = pathInputs(writer).length;
  const score = (each: Reader): number =>
    (each.route.path === formPage ? 3 : 0) +
    Number(aboutAccount && each.isIdentity) +
    2 * each.nouns.filter((noun) => nouns.includes(noun)).length;
  return allReaders(endpoints)
    .filter((each) => each.route.origin === writer.origin && each.ids <= ids && score(each) > 0 && wanted(each.route))
    .sort((a, b) => score(b) - score(a))
    .slice(0, MAX_READERS)
    .map(({ route }) => route);
}

/** A request for the reader, about the same object as the write. */
export function readRequest(reader: Endpoint, written: Assignment[]): TargetRequest {
  const ids = written.filter(([{ location }]) => location === 'path').map(([, value]) => value);
  return buildRequest(
    reader,
    pathInputs(reader).map((input, index) => [input, ids[index] ?? '']),
  );
}
