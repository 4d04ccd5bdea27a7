// Gathers the app's surface from every source. All traffic goes through the `Fetch` functions that the caller gives.

import { setImmediate } from 'node:timers/promises';
import type { Profile } from '../contract/profile.ts';
import type { Surface } from '../contract/surface.ts';
import { Crawl, type Fetch, MAX_PAGES } from './crawl.ts';
import { addDescriptions } from './descriptions.ts';
import { EndpointSet } from './endpoint-set.ts';
import { addGeneratedRoutes } from './generated-routes.ts';
import { addGraphqlOperations } from './graphql/endpoints.ts';
import { type ImportedLead, importedEndpoint, isWorthTrying } from './imported.ts';
import type { ScannedRepo } from './repo-files.ts';
import { allowedUrlsOf, listedFoldersOf, publicKeysOf, witnessFileOf } from './repo-hints.ts';
import type { Seed } from './seeds/seed.ts';
import { addSeed, seedsOfProfile } from './seeds/seeds.ts';
import { sourceEndpoints } from './source-routes.ts';
import { viewsOf } from './views.ts';

const API_PATH = /\/(api|rest|v\d+)(\/|$)/;

export interface Discovery {
  profile: Profile;
  origins: string[];
  repos: ScannedRepo[];
  imported?: ImportedLead[];
  /** Besides those that the profile names. */
  seeds?: Seed[];
  /** One for each role that crawls; at least one. */
  fetchers: [Fetch, ...Fetch[]];
  /** Called before any page is fetched, so that the gate knows whose handlers write. */
  onSourceRoutes(surface: Surface['endpoints']): void;
  note(message: string): void;
}

/** With several origins, a repo is served by the first that knows one of its plain routes. */
async function baseOf(repo: ScannedRepo, { profile, fetchers: [fetch] }: Discovery): Promise<URL> {
  const bases = [profile.target_base_url, ...profile.targets].map((url) => new URL(url));
  const plain = repo.result.routes.filter(
    ({ method, path, writes }) => method === 'GET' && !writes && /^\/[\w/-]+$/.test(path),
  );
  const longest = plain.toSorted((a, b) => b.path.length - a.path.length).slice(0, 2);
  for (const { path } of bases.length > 1 ? longest : []) {
    for (const base of bases) if (((await fetch(new URL(path, base)))?.status ?? 404) !== 404) return base;
  }
  return new URL(profile.target_base_url);
}

export interface Discovered {
  surface: Surface;
  /** Crawls on from pages that turned up later, and gives all the endpoints that are then known. */
  crawlOn(pages: URL[]): Promise<Surface['endpoints']>;
}

export async function discoverSurface(discovery: Discovery): Promise<Discovered> {
  const { profile, origins, repos, fetchers, note } = discovery;
  const endpoints = new EndpointSet();
  const bases = new Map<string, URL>();
  for (const repo of repos) {
    const base = await baseOf(repo, discovery);
    bases.set(repo.name, base);
    for (const draft of sourceEndpoints(repo, base)) endpoints.add(draft);
  }
  discovery.onSourceRoutes(endpoints.all);
  await addDescriptions(endpoints, { ...discovery, bases, fetch: fetchers[0] });
  for (const seed of [...(await seedsOfProfile(profile, repos, note)), ...(discovery.seeds ?? [])])
    addSeed(endpoints, seed, new URL(profile.target_base_url), origins);

  const browserFindings = repos
    .flatMap(({ result }) => result.findings)
    .filter(({ cap, routes }) => cap === 'xss' && routes.length === 0);
  const crawl = new Crawl({ endpoints, origins, browserFindings });
  const likelyPages = endpoints.all
    .filter(
      ({ method, path, handler, inputs }) =>
        method === 'GET' &&
        handler &&
        inputs.every(({ location }) => /header|cookie/.test(location)) &&
        !API_PATH.test(path) &&
        !path.includes('*/'),
    )
    .map(({ origin, path }) => origin + path.replace(/\*$/, ''));
  const folders = await Promise.all(
    repos.map(async ({ name, root }) => (await listedFoldersOf(root)).map((path) => bases.get(name)?.origin + path)),
  );
  const starts = [profile.target_base_url, ...profile.targets, ...likelyPages, ...folders.flat()].map(
    (url) => new URL(url),
  );
  // The other pages come first, since their labels may show that such a route deletes.
  const mayWrite = (url: URL): boolean =>
    url !== starts[0] &&
    endpoints.templateFor({ origin: url.origin, method: 'GET', path: url.pathname })?.onlyReads === false;
  for (const group of [starts.filter((url) => !mayWrite(url)), starts.filter(mayWrite)])
    for (const fetch of fetchers) await crawl.walk(group, fetch);
  if (crawl.cutShort) note(`The crawl stopped at its limit of ${MAX_PAGES} pages.`);
  for (const lead of discovery.imported?.filter(isWorthTrying) ?? []) {
    endpoints.addSeen(importedEndpoint(lead, origins, profile.target_base_url));
    // Each is compared with every known route, and a report may have thousands.
    await setImmediate();
  }

  await addGeneratedRoutes(endpoints, fetchers[0]);
  await addGraphqlOperations(endpoints, {
    base: new URL(profile.target_base_url),
    roots: repos.map(({ root }) => root),
    fetch: fetchers[0],
    note,
  });

  for (const endpoint of endpoints.all) crawl.controls.disarm(endpoint);

  const witnessFiles = await Promise.all(repos.map(({ root }) => witnessFileOf(root)));
  const redirecting = repos.filter(({ result }) => result.findings.some(({ cap }) => cap === 'open_redirect'));
  const allowedUrls = await Promise.all(redirecting.map(({ root }) => allowedUrlsOf(root)));
  // A front end may be served apart from its API.
  const front = endpoints.all.find(({ page, path }) => page && path === '/');
  const root = new URL(profile.target_base_url);
  const shownAt = front && root.pathname === '/' ? new URL(front.origin) : root;
  const views = await Promise.all(repos.map((repo) => viewsOf(repo, shownAt, endpoints.all)));
  const surface = {
    endpoints: endpoints.callable(),
    views: views.flat(),
    witnessFiles: witnessFiles.filter((file) => file !== undefined),
    allowedUrls: allowedUrls.flat(),
    publicKeys: (await Promise.all(repos.map(({ root }) => publicKeysOf(root)))).flat(),
  };
  return {
    surface,
    async crawlOn(pages) {
      for (const fetch of fetchers)
        await crawl.walk(
          pages.filter((url) => !crawl.hasVisited(url)),
          fetch,
        );
      for (const endpoint of endpoints.all) crawl.controls.disarm(endpoint);
      return endpoints.callable();
    },
  };
}
