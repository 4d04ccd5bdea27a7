import { existsSync } from 'node:fs';
import { createRequire } from 'node:module';
import { packageFile } from '../platform/package-files.ts';

/** What a sandbox must see to run Assayer's own programs. Not the whole package: a clone holds other things too. */
export function assayerPaths(): string[] {
  // Where Node looks for our dependencies; a package manager may have put them above the package.
  const moduleFolders = createRequire(packageFile('package.json')).resolve.paths('zod') ?? [];
  const dependencies = moduleFolders.find((folder) => existsSync(`${folder}/zod`));
  const shipped = ['package.json', 'dist', 'models', 'node_modules'].map((name) => packageFile(name));
  return [...new Set([...shipped, ...(dependencies ? [dependencies] : [])])].filter((path) => existsSync(path));
}
