// package-lock.json and npm-shrinkwrap.json. Entries are keyed by where they are installed.
import { posix } from 'node:path';
import { z } from 'zod';
import type { Entry, Listing, Root, Source } from '../listing.ts';
import { checked, lineFinder, mapOf, Ranges, readJson } from './documents.ts';
import { Declared, declarationsOf, IS_LOCAL, manifestAt, unaliased } from './package-json.ts';

const Installed = Declared.extend({
  name: z.string().optional(),
  version: z.string().optional(),
  dev: z.boolean().optional(),
  link: z.boolean().optional(),
  resolved: z.unknown().optional(),
});
type Installed = z.infer<typeof Installed>;

const Nested = z.object({
  version: z.string().default(''),
  dev: z.boolean().optional(),
  requires: Ranges,
  dependencies: mapOf(z.unknown()),
});

const Lock = z
  .object({
    lockfileVersion: z.number().optional(),
    packages: z.record(z.string(), Installed).optional(),
    dependencies: z.record(z.string(), z.unknown()).optional(),
  })
  .refine((lock) => Object.keys(lock).length > 0);

const FOLDER = 'node_modules/';

/** Version 1 nests what later versions list by path. */
function* flattened(dependencies: Record<string, unknown>, parent: string): Generator<[string, Installed]> {
  for (const [folder, content] of Object.entries(dependencies)) {
    const { version: written, dev, requires, dependencies: inner } = checked(Nested, content);
    const [name, version] = unaliased(folder, written);
    const key = `${parent}${FOLDER}${folder}`;
    const needs = { dependencies: requires, devDependencies: {}, optionalDependencies: {}, peerDependencies: {} };
    yield [key, { name, version: IS_LOCAL.test(version) ? undefined : version, dev, ...needs }];
    yield* flattened(inner, `${key}/`);
  }
}

export function readNpmLock(source: Source): Listing {
  const { packages, dependencies = {} } = readJson(Lock, source.text);
  const installed = new Map<string, Installed>(
    packages
      ? Object.entries(packages)
      : [['', manifestAt(source, `${source.folder}package.json`)], ...flattened(dependencies, '')],
  );
  const lineOf = lineFinder(source.text, /"([^"]+)"\s*:\s*\{/);
  const keyOf = (name: string, from: string): string | [] => {
    for (let folder = from; ; folder = folder.slice(0, Math.max(folder.lastIndexOf('/'), 0))) {
      const key = posix.join(folder, FOLDER, name);
      const found = installed.get(key);
      if (found) return found.link ? [] : key;
      if (folder === '') return [];
    }
  };

  const entries = new Map<string, Entry>();
  const roots: Root[] = [];
  const covers: string[] = [];
  for (const [key, one] of installed) {
    const declared = declarationsOf(one);
    if (!key.includes(FOLDER)) {
      covers.push(posix.join(source.folder, key, 'package.json'));
      for (const { name, development } of declared) {
        roots.push(...[keyOf(name, key)].flat().map((found) => ({ key: found, development, workspace: key || '.' })));
      }
    } else if (!one.link) {
      const folder = key.slice(key.lastIndexOf(FOLDER) + FOLDER.length);
      entries.set(key, {
        name: one.name ?? folder,
        version: one.version || null,
        line: lineOf(packages ? key : folder),
        needs: declared.flatMap(({ name, development }) => (development ? [] : keyOf(name, key))),
        development: one.dev,
      });
    }
  }
  return { entries, roots, covers };
}
