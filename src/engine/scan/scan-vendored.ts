// Follows Go code into its vendor folder, which holds the only dependencies' code that a scan can count on.
import { existsSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import type { Vendored } from '../dependencies/reach.ts';
import { enclosingNames } from '../report/watched.ts';
import { isTestPath } from '../resolve/test-paths.ts';
import type { RepoScan } from './repo-files.ts';

const folderOf = (path: string): string => path.slice(0, path.lastIndexOf('/') + 1);

function orElse<Value>(get: () => Value, otherwise: Value): Value {
  try {
    return get();
  } catch {
    return otherwise;
  }
}

/** Keeps only the packages within `modules`. */
export function readVendored({ root, paths, inputs, files, cache }: RepoScan, modules: string[]): Promise<Vendored> {
  const folders = paths.filter((path) => /(?:^|\/)go\.mod$/.test(path)).map(folderOf);
  const vendoring = folders.filter((folder) => existsSync(join(root, folder, 'vendor/modules.txt')));
  if (vendoring.length === 0 || modules.length === 0) return Promise.resolve(new Map());
  const sources = inputs.sources.map(({ path }) => path).filter((path) => path.endsWith('.go') && !isTestPath(path));
  const innermostFirst = folders.toSorted((a, b) => b.length - a.length);
  return files.cached(cache, 'result-vendored', [...vendoring, ...sources, ...modules], async (read) => {
    const { vendorUses } = await import('../dependencies/vendored/go-vendor.ts');
    const usesIn = (folder: string): ReturnType<typeof vendorUses> => {
      // It changes whenever files are added to the folder.
      orElse(() => read(`${folder}vendor/modules.txt`), '');
      const all = vendorUses({
        folder,
        sources: sources.filter((path) => innermostFirst.find((one) => path.startsWith(one)) === folder),
        read: (path) => orElse(() => read(path), ''),
        list: (path) => orElse(() => readdirSync(join(root, path)).sort(), []),
      });
      return new Map([...all].filter(([path]) => enclosingNames(path).some((name) => modules.includes(name))));
    };
    return new Map(vendoring.map((folder) => [`${folder}go.mod`, usesIn(folder)]));
  });
}
