import { z } from 'zod';
import { directListing, type Listing, type Source } from '../listing.ts';
import { beside, lineFinder, Ranges, readJson } from './documents.ts';

export const Declared = z.object({
  dependencies: Ranges,
  optionalDependencies: Ranges,
  peerDependencies: Ranges,
  devDependencies: Ranges,
});

const Manifest = Declared.extend({
  workspaces: z.union([z.array(z.string()), z.object({ packages: z.array(z.string()) })]).catch([]),
});
type Manifest = z.infer<typeof Manifest>;

export interface Declaration {
  name: string;
  range: string;
  development: boolean;
}

/** A peer that is also a development dependency is installed for development alone. */
export function declarationsOf(manifest: z.infer<typeof Declared>): Declaration[] {
  const { dependencies, optionalDependencies, peerDependencies, devDependencies } = manifest;
  const shipped = { ...dependencies, ...optionalDependencies };
  return Object.entries({ ...peerDependencies, ...devDependencies, ...shipped }).map(([name, range]) => ({
    name,
    range,
    development: Object.hasOwn(devDependencies, name) && !Object.hasOwn(shipped, name),
  }));
}

export function manifestAt({ read }: Source, path: string): Manifest {
  return beside(path, () => readJson(Manifest, read(path) ?? '{}'));
}

/** `npm:lodash@4.17.4` installs another package under this name. */
export function unaliased(name: string, range: string): [name: string, range: string] {
  const [, real = name, rest = range] = /^npm:(@?[^@]+)@(.*)$/.exec(range) ?? [];
  return [real, rest];
}

export const IS_LOCAL = /^(?:file|link|portal|workspace):/;

export function readPackageJson({ text }: Source): Listing {
  const lineOf = lineFinder(text, /"([^"]+)"\s*:\s*"(?:npm:|[=v]?\d)/);
  const declared = declarationsOf(readJson(Manifest, text)).filter(({ range }) => !IS_LOCAL.test(range));
  return directListing(
    declared.map(({ name: written, range: writtenRange, development }) => {
      const [name, range] = unaliased(written, writtenRange);
      const version = /^[=v]?(\d+\.\d+\.\d+(?:[-+][\w.+-]+)?)$/.exec(range.trim())?.[1] ?? null;
      return { name, version, development, line: lineOf(written) };
    }),
  );
}
