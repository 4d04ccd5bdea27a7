import { statSync } from 'node:fs';
import type { Lookup } from './advisory.ts';

/** From the database or the folder at `path`. */
export async function lookUp(path: string, keys: ReadonlySet<string>): Promise<Lookup> {
  return statSync(path).isDirectory()
    ? (await import('./folder.ts')).lookUpInFolder(path, keys)
    : (await import('./database.ts')).lookUpInDatabase(path, keys);
}
