import { z } from 'zod';
import { directListing, type Entry, type Listing, type Source } from '../listing.ts';
import { beside, lineFinder, listOf, Ranges, readJson } from './documents.ts';

const Manifest = z.object({ require: Ranges, 'require-dev': Ranges });
const Namespaces = z.record(z.string(), z.unknown()).catch({});
const Package = z.object({
  name: z.string(),
  version: z.string(),
  require: Ranges,
  autoload: z.object({ 'psr-4': Namespaces, 'psr-0': Namespaces }).catch({ 'psr-4': {}, 'psr-0': {} }),
  dist: z.object({ type: z.string() }).nullish(),
});
const Lock = z.object({ packages: z.array(Package), 'packages-dev': listOf(Package) });

/** A name without a slash is PHP itself or an extension. */
function declaredIn(text: string): { name: string; range: string; development: boolean }[] {
  const manifest = readJson(Manifest, text);
  return Object.entries({ ...manifest['require-dev'], ...manifest.require })
    .filter(([name]) => name.includes('/'))
    .map(([name, range]) => ({ name, range, development: !Object.hasOwn(manifest.require, name) }));
}

export function readComposerLock({ text, folder, read }: Source): Listing {
  const lock = readJson(Lock, text);
  const manifest = `${folder}composer.json`;
  const lineOf = lineFinder(text, /"name"\s*:\s*"([^"]+)"/);
  const shipped = new Set(lock.packages.map(({ name }) => name.toLowerCase()));
  const entries = [...lock.packages, ...lock['packages-dev']].map(
    ({ name, version, require, dist, autoload }): [string, Entry] => [
      name.toLowerCase(),
      {
        name,
        version: dist?.type === 'path' ? null : version,
        line: lineOf(name),
        needs: Object.keys(require).map((needed) => needed.toLowerCase()),
        development: !shipped.has(name.toLowerCase()),
        modules: Object.keys({ ...autoload['psr-4'], ...autoload['psr-0'] }).map((prefix) =>
          prefix.replaceAll('\\', '.').replace(/\.$/, ''),
        ),
      },
    ],
  );
  const direct = beside(manifest, () => declaredIn(read(manifest) ?? '{}')).map(({ name }) => name.toLowerCase());
  const roots = direct.map((key) => ({ key, development: !shipped.has(key) }));
  return { entries: new Map(entries), roots, covers: [manifest] };
}

export function readComposerJson({ text }: Source): Listing {
  const lineOf = lineFinder(text, /"([^"]+)"\s*:\s*"/);
  return directListing(
    declaredIn(text).map(({ name, range, development }) => {
      const version = /^=*(v?\d+(?:\.\d+)+(?:-[A-Za-z]+\d*)?)$/.exec(range.trim())?.[1] ?? null;
      return { name, version, development, line: lineOf(name) };
    }),
  );
}
