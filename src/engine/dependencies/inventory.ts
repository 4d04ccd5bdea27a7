// Reads a repo's lockfiles, and the manifests that no lockfile speaks for.
import { posix } from 'node:path';
import { type Ecosystem, packageKey } from '../../advisories/ecosystems.ts';
import { type ReadFile, Unreadable } from '../report/part.ts';
import type { ScanPackage } from '../report/result.ts';
import { FORMATS, type Format } from './formats.ts';
import { type Listing, packagesOf } from './listing.ts';

/** A file that does not tell the whole. */
export interface Shortfall {
  path: string;
  ecosystem: Ecosystem;
  /** The packages that it names without a version. */
  unknown: string[];
}

export interface Inventory {
  packages: ScanPackage[];
  read: string[];
  unreadable: { path: string; cause: string }[];
  unsupported: string[];
  shortfalls: Shortfall[];
}

async function listingOf(format: Format, path: string, paths: string[], read: ReadFile): Promise<Listing> {
  const text = read(path);
  if (text === undefined) throw new Unreadable('it is missing, or outside the scanned folder');
  if (/^<{7} /m.test(text)) throw new Unreadable('it holds the marks of a merge conflict');
  const reader = await (format.load as NonNullable<Format['load']>)();
  try {
    return reader({ path, text, paths, read, folder: path.slice(0, path.lastIndexOf('/') + 1) });
  } catch (error) {
    throw error instanceof RangeError ? new Unreadable('it is nested too deeply') : error;
  }
}

export async function takeInventory(paths: string[], read: ReadFile): Promise<Inventory> {
  const inventory: Inventory = { packages: [], read: [], unreadable: [], unsupported: [], shortfalls: [] };
  const covered = new Set<string>();
  const packages = new Map<string, ScanPackage>();
  for (const format of FORMATS) {
    const { ecosystem } = format;
    const queue = new Set(paths.filter((path) => format.pattern.test(path)));
    for (const path of queue) {
      if (covered.has(path)) continue;
      if (!format.load || !ecosystem) {
        inventory.unsupported.push(path);
        continue;
      }
      try {
        const listing = await listingOf(format, path, paths, read);
        const { covers = [], includes = [], unknown = [], isDirectOnly } = listing;
        for (const other of covers) covered.add(posix.normalize(other));
        for (const other of includes) queue.add(other);
        if (unknown.length > 0 || isDirectOnly) inventory.shortfalls.push({ path, ecosystem, unknown });
        inventory.read.push(path);
        for (const one of packagesOf(ecosystem, path, listing)) {
          // Several modules may take one version from their parent.
          const place = `${one.path} ${packageKey(one)} ${one.version}`;
          if (packages.get(place)?.development !== false) packages.set(place, one);
        }
      } catch (error) {
        if (!(error instanceof Unreadable)) throw error;
        inventory.unreadable.push({ path, cause: error.message });
      }
    }
  }
  return { ...inventory, packages: [...packages.values()] };
}
