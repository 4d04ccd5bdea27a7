// Advisories from a folder of OSV JSON, read afresh each time.
import { readdirSync, readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { messageOf } from '../platform/errors.ts';
import type { Lookup } from './advisory.ts';
import { MAX_RECORD_BYTES, type PackageAdvisory, readOsvRecord } from './osv-record.ts';

function* jsonFiles(folder: string): Generator<string> {
  for (const entry of readdirSync(folder, { withFileTypes: true })) {
    if (entry.name.startsWith('.')) continue;
    if (entry.isDirectory()) yield* jsonFiles(join(folder, entry.name));
    else if (/\.json$/i.test(entry.name)) yield join(folder, entry.name);
  }
}

function readRecord(path: string): { entries: PackageAdvisory[]; writtenAt: number } {
  try {
    const { size, mtimeMs } = statSync(path);
    if (size > MAX_RECORD_BYTES) throw new Error(`it is larger than ${MAX_RECORD_BYTES / 1024 / 1024} MiB`);
    return { entries: readOsvRecord(readFileSync(path)), writtenAt: Math.floor(mtimeMs) };
  } catch (error) {
    throw new Error(`Cannot read the advisory ${path}: ${messageOf(error)}.`);
  }
}

/** Throws on any file that it cannot read, since the flaw in it would pass for none. */
export function lookUpInFolder(folder: string, keys: ReadonlySet<string>): Lookup {
  const lookup: Lookup = { updated_at: 0, records: {}, advisories: new Map() };
  for (const path of jsonFiles(folder)) {
    const { entries, writtenAt } = readRecord(path);
    lookup.updated_at = Math.max(lookup.updated_at, writtenAt);
    for (const ecosystem of new Set(entries.map((entry) => entry.ecosystem))) {
      lookup.records[ecosystem] = (lookup.records[ecosystem] ?? 0) + 1;
    }
    for (const { key, advisory } of entries.filter((entry) => keys.has(entry.key))) {
      if (!lookup.advisories.get(key)?.push(advisory)) lookup.advisories.set(key, [advisory]);
    }
  }
  return lookup;
}
