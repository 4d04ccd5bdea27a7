// poetry.lock, uv.lock and Pipfile.lock. One name may be locked at several versions, each for other platforms.
import { posix } from 'node:path';
import { z } from 'zod';
import { groupBy } from '../../../platform/batches.ts';
import type { Entry, Listing, Source } from '../listing.ts';
import { beside, lineFinder, listOf, mapOf, readJson, readToml } from './documents.ts';
import { isForDevelopment, pyprojectRequirements, pythonName } from './python-manifests.ts';

const NAME_LINE = /^name = "([^"]+)"/;

interface Named {
  name: string;
  version?: string | undefined;
}

const keyOf = ({ name, version }: Named): string => `${pythonName(name)} ${version}`;

/** The keys that a reference may mean. */
function keyFinder(packages: Named[]): (wanted: Named) => string[] {
  const byName = groupBy(packages, ({ name }) => pythonName(name));
  return (wanted) => (wanted.version ? [wanted] : (byName.get(pythonName(wanted.name)) ?? [])).map(keyOf);
}

const PoetryLock = z.object({
  metadata: z.object({}),
  package: listOf(
    z.object({
      name: z.string(),
      version: z.string(),
      category: z.string().optional(),
      groups: z.array(z.string()).optional(),
      dependencies: mapOf(z.unknown()),
      source: z.object({ type: z.string().optional() }).optional(),
    }),
  ),
});

export function readPoetryLock({ text, folder, read }: Source): Listing {
  const packages = readToml(PoetryLock, text).package;
  const [keysOf, lineOf] = [keyFinder(packages), lineFinder(text, NAME_LINE)];
  const manifest = `${folder}pyproject.toml`;
  const declared = beside(manifest, () => pyprojectRequirements(read(manifest) ?? ''));
  const entries = packages.map((one): [string, Entry] => [
    keyOf(one),
    {
      name: pythonName(one.name),
      version: one.source?.type === 'directory' ? null : one.version,
      line: lineOf(one.name),
      needs: Object.keys(one.dependencies).flatMap((name) => keysOf({ name })),
      development: one.category === 'dev' || one.groups?.every(isForDevelopment) || undefined,
    },
  ]);
  return {
    entries: new Map(entries),
    roots: declared.flatMap(({ name, development = false }) => keysOf({ name }).map((key) => ({ key, development }))),
    covers: [manifest],
  };
}

const References = listOf(z.object({ name: z.string(), version: z.string().optional() }));
const UvLock = z.object({
  version: z.number(),
  package: listOf(
    z.object({
      name: z.string(),
      version: z.string().optional(),
      source: z.record(z.string(), z.unknown()),
      dependencies: References,
      'optional-dependencies': mapOf(References),
      'dev-dependencies': mapOf(References),
    }),
  ),
});

export function readUvLock({ text, folder }: Source): Listing {
  const packages = readToml(UvLock, text).package;
  const [keysOf, lineOf] = [keyFinder(packages), lineFinder(text, NAME_LINE)];
  const listing: Listing = { entries: new Map(), roots: [], covers: [`${folder}pyproject.toml`] };
  for (const one of packages) {
    const needs = [one.dependencies, ...Object.values(one['optional-dependencies'])].flat().flatMap(keysOf);
    const workspace = one.source.editable ?? one.source.virtual ?? one.source.directory;
    if (typeof workspace !== 'string') {
      listing.entries.set(keyOf(one), { name: one.name, version: one.version ?? null, line: lineOf(one.name), needs });
      continue;
    }
    const forDevelopment = Object.values(one['dev-dependencies']).flat().flatMap(keysOf);
    listing.covers?.push(posix.join(folder, workspace, 'pyproject.toml'));
    listing.roots.push(
      ...needs.map((key) => ({ key, workspace, development: false })),
      ...forDevelopment.map((key) => ({ key, workspace, development: true })),
    );
  }
  return listing;
}

const Locked = mapOf(z.object({ version: z.string().optional(), path: z.string().optional() }));
const PipfileLock = z.object({ _meta: z.object({}), default: Locked, develop: Locked });
const Pipfile = z.object({ packages: mapOf(z.unknown()), 'dev-packages': mapOf(z.unknown()) });

export function readPipfileLock({ text, folder, read }: Source): Listing {
  const lock = readJson(PipfileLock, text);
  const manifest = `${folder}Pipfile`;
  const pipfile = beside(manifest, () => readToml(Pipfile, read(manifest) ?? ''));
  const lineOf = lineFinder(text, /"([^"]+)"\s*:\s*\{/);
  const all = Object.entries({ ...lock.develop, ...lock.default }).filter(([, { path }]) => path === undefined);
  const entries = new Map<string, Entry>();
  for (const [written, { version }] of all) {
    const [name, development] = [pythonName(written), !Object.hasOwn(lock.default, written)];
    entries.set(name, { name, version: version?.replace(/^=+/, '') ?? null, line: lineOf(written), development });
  }
  const direct = Object.keys({ ...pipfile.packages, ...pipfile['dev-packages'] }).map(pythonName);
  return {
    entries,
    roots: direct.map((key) => ({ key, development: entries.get(key)?.development ?? false })),
    unknown: all.filter(([, { version }]) => version === undefined).map(([name]) => name),
    covers: [manifest, `${folder}pyproject.toml`],
  };
}
