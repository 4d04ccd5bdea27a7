// Finds the app's own OpenAPI descriptions: where the profile says, in its repos, or where the app serves one.
import type { Profile } from '../contract/profile.ts';
import { messageOf } from '../platform/errors.ts';
import { findRepoFiles, readNamedFile, readRepoFile } from '../platform/repo-file.ts';
import { segmentsOf } from '../platform/route-names.ts';
import type { Fetch } from './crawl.ts';
import type { EndpointDraft, EndpointSet } from './endpoint-set.ts';
import { openApiEndpoints, spelledOut } from './openapi.ts';

const NAMED_FILE = /(^|\/)(openapi|swagger)[\w.-]*$/i;
const LIKELY_FILE = /(api|spec|oas|swagger|schema)[\w.-]*\.(json|ya?ml)$/i;
const DECLARES = /["']?\b(openapi|swagger)["']?\s*:\s*["']?[23]\b/;
const LIKELY_ROUTE = /\/(openapi|swagger|api-?(docs|spec)|redoc|docs|schema)([/._-][\w./-]*)?$/i;
/** Where libraries serve a description, or a page that names it, unless told otherwise. The commonest first. */
const USUAL_PATHS = ['openapi.json', 'docs', 'v3/api-docs', 'swagger.json', 'api-docs', 'swagger/doc.json', 'schema/'];
/** How the pages of Swagger UI, Redoc and their kin name their description, or the script that does. */
const NAMED_IN_PAGE =
  /(?:\burl"?\s*:|spec-?url=|apiDescriptionUrl=|data-url=)\s*["']([^"'\s]{1,200})["']|src=["']([^"'\s]{0,200}swagger-(?:ui-init|initializer)\.js)/i;
/** swagger-ui-express and Nest put the description itself in that script. */
const IN_SCRIPT = /"swaggerDoc": (\{\n[\s\S]*?\n {2}\}),?\n/;
const MAX_PREFIXES = 2;
const MAX_OWN_ROUTES = 4;
const MAX_FILES = 50;
const MAX_HOPS = 2;

export interface DescriptionSearch {
  profile: Profile;
  origins: string[];
  repos: { name: string; root: string }[];
  /** Where each repo is served. */
  bases: Map<string, URL>;
  fetch: Fetch;
  note(message: string): void;
}

/** The repo's files that say that they are descriptions. */
export async function descriptionFiles(root: string): Promise<{ path: string; text: string }[]> {
  const files: { path: string; text: string }[] = [];
  const paths = (await findRepoFiles(root, LIKELY_FILE)).toSorted(
    (a, b) => Number(NAMED_FILE.test(b)) - Number(NAMED_FILE.test(a)),
  );
  for (const path of paths.slice(0, MAX_FILES)) {
    const text = (await readRepoFile(root, path)) ?? '';
    if (DECLARES.test(text)) files.push({ path, text });
  }
  return files;
}

/** The description at an address, or the one that the page there shows. */
async function servedAt(url: URL, search: DescriptionSearch, hops = 0): Promise<string | undefined> {
  const fetched = search.origins.includes(url.origin) ? await search.fetch(url) : undefined;
  if (fetched?.status !== 200) return undefined;
  const text = IN_SCRIPT.exec(fetched.text)?.[1] ?? fetched.text;
  if (!fetched.html && DECLARES.test(text)) return text;
  const [, named, script] = (/swagger|redoc|openapi/i.test(text) && NAMED_IN_PAGE.exec(text)) || [];
  const next = named ?? script;
  return next && hops < MAX_HOPS && URL.canParse(next, fetched.url)
    ? servedAt(new URL(next, fetched.url), search, hops + 1)
    : undefined;
}

/** The starts that most of the routes share, such as `/api` and `/api/v1`. */
function sharedPrefixes(paths: string[]): string[] {
  const counts = new Map<string, number>();
  for (const segments of paths.map(segmentsOf)) {
    for (let length = 1; length < segments.length && /^[\w.-]+$/.test(segments[length - 1] ?? ''); length++) {
      const prefix = `/${segments.slice(0, length).join('/')}`;
      counts.set(prefix, (counts.get(prefix) ?? 0) + 1);
    }
  }
  return [...counts]
    .flatMap(([prefix, count]) => (count > 1 && count * 2 > paths.length ? prefix : []))
    .slice(0, MAX_PREFIXES);
}

function placesToAsk(endpoints: EndpointSet, root: URL): string[] {
  const routes = endpoints.all.filter(({ origin }) => origin === root.origin);
  const own = routes.filter(({ method, path }) => method === 'GET' && LIKELY_ROUTE.test(path)).map(({ path }) => path);
  const prefixes = ['', root.pathname.replace(/\/$/, ''), ...sharedPrefixes(routes.map(({ path }) => path))];
  const usual = USUAL_PATHS.flatMap((path) => prefixes.map((prefix) => `${prefix}/${path}`));
  return [...new Set([...own.slice(0, MAX_OWN_ROUTES), ...usual])];
}

export async function addDescriptions(endpoints: EndpointSet, search: DescriptionSearch): Promise<void> {
  const { profile, origins, repos, bases, note } = search;
  const root = new URL(profile.target_base_url);
  const hasRoutes = endpoints.all.length > 0;
  const use = (entry: string, text: string | undefined, isWanted = (_: EndpointDraft[]) => true): boolean => {
    try {
      if (text === undefined) throw new Error('it could not be read');
      const drafts = openApiEndpoints(text, entry, bases.get(entry.split(':')[0] ?? '') ?? root, origins);
      if (!isWanted(drafts)) return false;
      for (const draft of drafts)
        for (const each of endpoints.has(draft) ? [draft] : spelledOut(draft)) endpoints.add(each);
      return drafts.length > 0;
    } catch (error) {
      note(`The API description ${entry} was not used: ${messageOf(error).split('\n')[0]}.`);
      return false;
    }
  };
  for (const entry of profile.openapi) {
    const isServed = /^(\/|https?:\/\/)/.test(entry);
    use(entry, await (isServed ? servedAt(new URL(entry, root), search) : readNamedFile(entry, repos)));
  }
  let isFound = profile.openapi.length > 0;
  for (const repo of isFound ? [] : repos) {
    for (const { path, text } of await descriptionFiles(repo.root)) {
      // A file of another name may describe a service that the app calls.
      const isOwn = (drafts: EndpointDraft[]): boolean =>
        NAMED_FILE.test(path) || !hasRoutes || drafts.some((draft) => endpoints.has(draft));
      isFound = use(`${repo.name}:${path}`, text, isOwn) || isFound;
    }
  }
  for (const path of isFound ? [] : placesToAsk(endpoints, root)) {
    const text = await servedAt(new URL(path, root), search);
    if (text !== undefined && use(path, text)) return;
  }
}
