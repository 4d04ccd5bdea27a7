// Makes each GraphQL operation a route of its own, such as `/graphql#addBook`, so that its name is judged by the gate.
import type { Endpoint } from '../../contract/surface.ts';
import { GRAPHQL_HEADERS } from '../../platform/graphql-http.ts';
import { findRepoFiles, readRepoFile } from '../../platform/repo-file.ts';
import type { Fetch } from '../crawl.ts';
import type { EndpointSet } from '../endpoint-set.ts';

const NAMED = /\/(graphql|gql)\/?$/i;
const MANIFEST =
  /^(package\.json|requirements\.txt|pyproject\.toml|pom\.xml|build\.gradle(\.kts)?|go\.mod|composer\.json)$/;
const LIBRARY = /graphql|apollo|graphene|ariadne|gqlgen|mercurius|lighthouse/i;
const ANSWERS = /^\s*\{\s*"(data|errors)"\s*:/;
const MAX_OPERATIONS = 500;

async function usesGraphql(roots: string[]): Promise<boolean> {
  for (const root of roots)
    for (const path of await findRepoFiles(root, MANIFEST))
      if (LIBRARY.test((await readRepoFile(root, path)) ?? '')) return true;
  return false;
}

export async function addGraphqlOperations(
  endpoints: EndpointSet,
  { base, roots, fetch, note }: { base: URL; roots: string[]; fetch: Fetch; note(message: string): void },
): Promise<void> {
  const known = endpoints.all.filter(({ path }) => NAMED.test(path));
  if (known.length === 0 && !(await usesGraphql(roots))) return;
  const { origin, path } = known[0] ?? { origin: base.origin, path: `${base.pathname.replace(/\/$/, '')}/graphql` };
  // The library is slow to load.
  const [{ INTROSPECTION, introspected, schemaInRepos }, { operationsOf }] = await Promise.all([
    import('./schemas.ts'),
    import('./operations.ts'),
  ]);
  const ask = (query: string): ReturnType<Fetch> =>
    fetch(new URL(`${origin}${path}?${new URLSearchParams({ query })}`), GRAPHQL_HEADERS);
  const plain = await ask('{__typename}');
  const takesGet = plain === undefined || plain.status === 401 || (plain.status < 300 && ANSWERS.test(plain.text));
  const served = plain && takesGet ? introspected((await ask(INTROSPECTION))?.text ?? '') : undefined;
  const schema = served ?? (await schemaInRepos(roots));
  if (!schema) {
    if (known.length > 0 || (plain && ANSWERS.test(plain.text)))
      note(`The operations of ${path} were not tested: the app gave no GraphQL schema, and no repo holds one.`);
    return;
  }
  const operations = operationsOf(schema);
  if (operations.length > MAX_OPERATIONS)
    note(`Only ${MAX_OPERATIONS} of the ${operations.length} GraphQL operations were tried.`);
  const sources: Endpoint['sources'] = [{ source: served ? 'Crawl' : 'SourceRoute', id: `graphql:${path}` }];
  for (const { name, document, inputs, isQuery } of operations.slice(0, MAX_OPERATIONS)) {
    const method = isQuery && takesGet ? 'GET' : 'POST';
    endpoints.add({ origin, method, path: `${path}#${name}`, inputs, encoding: 'json', graphql: document, sources });
  }
  for (const each of known.filter(({ flows }) => flows.length === 0)) endpoints.remove(each);
}
