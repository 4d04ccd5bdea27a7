// Places another tool's paths and addresses in a repo.
import { existsSync } from 'node:fs';
import { basename, join, posix } from 'node:path';
import type { RunRoute } from '../../contract/coverage.ts';
import type { WebPlace } from '../../contract/import.ts';
import { groupBy } from '../../platform/batches.ts';
import { fitsTemplate, isParameter, segmentsOf } from '../../platform/route-names.ts';

/** What is known of the repo. It may never have been scanned or checked out. */
export interface Layout {
  repo: string;
  folder: string;
  /** From its last scan, the manifests first. */
  files: string[];
  /** The files that its standing imported findings lie in. A scan lists no lock file, Dockerfile or the like. */
  imported: string[];
  routes: Pick<RunRoute, 'method' | 'path' | 'handler'>[];
}

const DEPENDENCY_FOLDER = /(^|\/)(node_modules|vendor|site-packages)\//;
/** A scan lists some files of these kinds, by their names, and not others. */
const CONFIG_KIND = /^(\.(json|ya?ml|xml|toml|html?|txt))?$/;
/** How many of a report's paths are looked up to find its root. */
const SAMPLE = 500;

function tidy(path: string): string {
  const slashed = path
    .slice(0, 1000)
    .replaceAll('\\', '/')
    .replace(/^\/+(?=[a-z]:\/)/i, '');
  return slashed === '' ? '' : posix.normalize(slashed);
}

export function isAbsolutePath(path: string): boolean {
  return /^([a-z]:)?\//i.test(path);
}

/** The leading folders that, once cut off, make the most paths files of the repo. */
function inferRoot(paths: string[], layout: Layout, exists: (path: string) => boolean): string {
  const ownNames = [layout.repo, basename(layout.folder)];
  const votes = new Map<string, number>();
  for (const path of paths.slice(0, SAMPLE)) {
    const cuts = [0, ...[...path.matchAll(/\//g)].map(({ index }) => index + 1)];
    const root = cuts
      .map((cut) => path.slice(0, cut))
      .filter((lead) => lead === '' || isAbsolutePath(lead) || ownNames.includes(posix.basename(lead)))
      .find((lead) => !DEPENDENCY_FOLDER.test(lead) && exists(path.slice(lead.length)));
    if (root !== undefined) votes.set(root, (votes.get(root) ?? 0) + 1);
  }
  return [...votes].sort((a, b) => b[1] - a[1] || a[0].length - b[0].length)[0]?.[0] ?? '';
}

/** Gives a function that makes the report's paths relative to the repo, where it can. */
export function pathPlacer(reported: string[], layout: Layout, givenRoot?: string): (path: string) => string {
  const known = new Set(layout.files);
  const exists = (path: string): boolean =>
    path !== '' && !/^(\/|\.\.)/.test(path) && (known.has(path) || existsSync(join(layout.folder, path)));
  const imported = new Set(existsSync(layout.folder) ? [] : layout.imported.filter((path) => !isAbsolutePath(path)));
  const root = givenRoot
    ? tidy(`${givenRoot}/`)
    : inferRoot([...new Set(reported)].map(tidy), layout, (path) => imported.has(path) || exists(path));
  const byName = groupBy(known, (path) => posix.basename(path));
  const placed = new Map<string, string>();
  const place = (given: string): string => {
    const path = given.startsWith(root) ? given.slice(root.length) : given;
    if (exists(path)) return path;
    // Tools that read compiled code give paths from the source root, such as `com/shop/Orders.java`.
    const [only, another] = byName.get(posix.basename(path))?.filter((file) => file.endsWith(`/${path}`)) ?? [];
    return only && !another ? only : path;
  };
  return (path) => {
    if (!placed.has(path)) placed.set(path, place(tidy(path)));
    return placed.get(path) ?? path;
  };
}

/** Those not known to be deleted. Without a checkout, a scan speaks only for the kinds of file that it lists. */
export function filesLikelyThere({ folder, files, imported }: Layout): string[] {
  const hasCheckout = existsSync(folder);
  const listedKinds = new Set(files.map((path) => posix.extname(path)).filter((kind) => !CONFIG_KIND.test(kind)));
  const mayRemain = (path: string): boolean =>
    hasCheckout ? existsSync(join(folder, path)) : !listedKinds.has(posix.extname(path));
  return [...new Set([...files, ...imported.filter(mayRemain)])];
}

/** Whether the repo is known to have none of these files, as when a report is of another repo. */
export function lacksAll(paths: string[], { folder, files }: Layout): boolean {
  const known = new Set(files);
  if (paths.length === 0 || paths.some((path) => known.has(path))) return false;
  if (existsSync(folder)) return !paths.some((path) => !/^(\/|\.\.)/.test(path) && existsSync(join(folder, path)));
  return files.length > 0 && paths.some((path) => !CONFIG_KIND.test(posix.extname(path)) && !/lock|\.sum$/.test(path));
}

export function servesPlace(route: { method: string; path: string }, place: WebPlace): boolean {
  return (route.method === place.method || route.method === 'ANY') && fitsTemplate(route.path, place.path);
}

/** Gives a function that finds the most specific source route for an address. */
export function routeFinder({ routes }: Layout): (place: WebPlace) => Layout['routes'][number] | undefined {
  const openness = ({ path }: { path: string }): number => segmentsOf(path).filter(isParameter).length;
  const closed = routes.filter(({ path }) => !path.includes('*')).sort((a, b) => openness(a) - openness(b));
  const byLength = groupBy(closed, ({ path }) => segmentsOf(path).length);
  return (place) => byLength.get(segmentsOf(place.path).length)?.find((route) => servesPlace(route, place));
}
