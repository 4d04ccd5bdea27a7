// pnpm-lock.yaml. A key is `/name/1.0.0_peers` in version 5, `/name@1.0.0(peers)` in 6, and loses its slash in 9.
import { posix } from 'node:path';
import { FAILSAFE_SCHEMA, loadAll, YAMLException } from 'js-yaml';
import { z } from 'zod';
import { Unreadable } from '../../report/part.ts';
import type { Entry, Listing, Source } from '../listing.ts';
import { checked, lineFinder, mapOf } from './documents.ts';

const References = mapOf(z.union([z.string(), z.object({ version: z.string() }).transform(({ version }) => version)]));
const Needs = z.object({ dependencies: References, optionalDependencies: References });
const Importer = Needs.extend({ devDependencies: References });
const Package = Needs.extend({
  name: z.string().optional(),
  version: z.string().optional(),
  dev: z.string().optional(),
});

const Lock = Importer.extend({
  lockfileVersion: z.string(),
  importers: z.record(z.string(), Importer).optional(),
  packages: mapOf(Package),
  snapshots: z.record(z.string(), Needs).optional(),
});

function parse(text: string): z.infer<typeof Lock> {
  try {
    // An earlier document locks pnpm's own tools.
    return checked(Lock, loadAll(text, null, { schema: FAILSAFE_SCHEMA }).at(-1));
  } catch (error) {
    if (error instanceof YAMLException) throw new Unreadable(`it is not valid YAML, from line ${error.mark.line + 1}`);
    throw error;
  }
}

export function readPnpmLock({ text, folder }: Source): Listing {
  const lock = parse(text);
  const isOld = Number.parseFloat(lock.lockfileVersion) < 6;
  const nodes = new Map(Object.entries(lock.snapshots ?? lock.packages));
  const keysOf = (references: Record<string, string>): string[] =>
    Object.entries(references).flatMap(
      ([name, to]) => [`${name}@${to}`, `/${name}@${to}`, `/${name}/${to}`, to].find((key) => nodes.has(key)) ?? [],
    );
  const lineOf = lineFinder(text.split('\nsnapshots:')[0] ?? '', /^ {2}['"]?([^\s'"][^'"]*?)['"]?:(?: \{\})?$/);

  const entries = new Map<string, Entry>();
  for (const [key, { dependencies, optionalDependencies }] of nodes) {
    const listedAs = lock.snapshots ? key.replace(/\(.*/, '') : key;
    const stated = lock.packages[listedAs];
    const [, name = key, version = ''] =
      (isOld ? /\/((?:@[^/]+\/)?[^/]+)\/(\d[^/_]*)(?:_[^/]*)?$/ : /^\/?(@?[^@]+)@([^(]+)/).exec(key) ?? [];
    entries.set(key, {
      name: stated?.name ?? name,
      version: /(?:^|@)(?:file|link):/.test(key) ? null : (stated?.version ?? version) || null,
      line: lineOf(listedAs),
      needs: keysOf({ ...dependencies, ...optionalDependencies }),
      development: stated?.dev === 'true' || undefined,
    });
  }
  const importers = Object.entries(lock.importers ?? { '.': lock });
  return {
    entries,
    roots: importers.flatMap(([workspace, { dependencies, optionalDependencies, devDependencies }]) => [
      ...keysOf({ ...dependencies, ...optionalDependencies }).map((key) => ({ key, workspace, development: false })),
      ...keysOf(devDependencies).map((key) => ({ key, workspace, development: true })),
    ]),
    covers: importers.map(([workspace]) => posix.join(folder, workspace, 'package.json')),
  };
}
