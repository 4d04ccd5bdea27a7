// What a reader makes of a lockfile or manifest, and the packages that follow from it.
import { canonicalName, type Ecosystem } from '../../advisories/ecosystems.ts';
import type { ScanPackage } from '../report/result.ts';

export interface Entry {
  name: string;
  /** Null for a package of the repo's own, which only leads to others. */
  version: string | null;
  line: number;
  /** Keys of other entries. */
  needs?: string[];
  /** Where the file itself says so. Otherwise it follows from what needs the entry. */
  development?: boolean;
  /** When the version stands in another file than the one that was read. */
  path?: string;
  modules?: string[] | undefined;
}

/** A direct dependency. */
export interface Root {
  key: string;
  development: boolean;
  /** The folder of the workspace that names it, from the lockfile's. */
  workspace?: string;
}

export interface Listing {
  entries: Map<string, Entry>;
  roots: Root[];
  /** Other files that this one speaks for. */
  covers?: string[];
  /** Files of the same format that it takes in. */
  includes?: string[];
  /** Names whose version only a build tool could tell. */
  unknown?: string[];
  /** It does not list what its packages depend on. */
  isDirectOnly?: boolean;
}

export interface Source {
  path: string;
  text: string;
  /** '' or ending in `/`. */
  folder: string;
  /** Every lockfile and manifest of the repo. */
  paths: string[];
  /** Another file of the repo; undefined when it is not there. */
  read(path: string): string | undefined;
}

export type Reader = (source: Source) => Listing;

interface Way {
  development: boolean;
  /** The entry that needs it, on a shortest way from a direct dependency. */
  parent: string | null;
}

const MAX_VIA = 20;

/** Breadth first, and what is shipped before what is not. */
function waysIn({ entries, roots }: Listing): Map<string, Way> {
  const ways = new Map<string, Way>();
  for (const development of [false, true]) {
    const queue: [string, string | null][] = roots
      .filter((root) => root.development === development)
      .map(({ key }) => [key, null]);
    for (const [key, parent] of queue) {
      const entry = entries.get(key);
      if (!entry || ways.has(key)) continue;
      ways.set(key, { development, parent });
      for (const needed of entry.needs ?? []) queue.push([needed, key]);
    }
  }
  return ways;
}

/** One for each name and version, however many times it is installed. */
export function packagesOf(ecosystem: Ecosystem, path: string, listing: Listing): ScanPackage[] {
  const { entries, roots } = listing;
  const ways = waysIn(listing);
  const labelOf = (key: string): string | [] => {
    const entry = entries.get(key);
    return entry?.version ? `${entry.name}@${entry.version}` : [];
  };
  const workspaces = new Map<string, string[]>();
  for (const { key, workspace = '.' } of roots) {
    if (!workspaces.get(key)?.push(workspace)) workspaces.set(key, [workspace]);
  }
  const packages = new Map<string, ScanPackage>();
  for (const key of new Set([...ways.keys(), ...entries.keys()])) {
    const { name, version, line, needs = [], development, path: at = path, modules } = entries.get(key) as Entry;
    if (version === null) continue;
    const via: string[] = [];
    for (let up = ways.get(key)?.parent; up && via.length < MAX_VIA; up = ways.get(up)?.parent) via.unshift(up);
    const identity = `${canonicalName(ecosystem, name)}@${version}`;
    const found = packages.get(identity) ?? {
      ...{ ecosystem, name, version, path: at, line },
      development: development ?? ways.get(key)?.development ?? false,
      via: via.flatMap(labelOf),
      workspaces: [],
      depends_on: [],
      ...(modules?.length && { modules }),
    };
    found.workspaces = [...new Set([...found.workspaces, ...(workspaces.get(key) ?? [])])];
    found.depends_on = [...new Set([...found.depends_on, ...needs.flatMap(labelOf)])];
    packages.set(identity, found);
  }
  return [...packages.values()];
}

/** For a manifest, where each package is a direct dependency. An entry without a version is unknown. */
export function directListing(declared: Entry[]): Listing {
  const known = declared.filter(({ version }) => version !== null);
  return {
    entries: new Map(known.map((entry, index) => [`${index}`, entry])),
    roots: known.map(({ development = false }, index) => ({ key: `${index}`, development })),
    unknown: declared.filter(({ version }) => version === null).map(({ name }) => name),
    isDirectOnly: declared.length > 0,
  };
}
