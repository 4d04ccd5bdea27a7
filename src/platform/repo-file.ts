import { realpath, stat } from 'node:fs/promises';
import { join, sep } from 'node:path';
import { readText } from './text.ts';

const MAX_FILE_BYTES = 10_000_000;

/** A file's text; undefined when it is missing, too large, or lies outside the repo. */
export async function readRepoFile(root: string, path: string): Promise<string | undefined> {
  try {
    const file = await realpath(join(root, path));
    const inside = file.startsWith((await realpath(root)) + sep);
    const info = await stat(file);
    return inside && info.isFile() && info.size <= MAX_FILE_BYTES ? await readText(file) : undefined;
  } catch {
    return undefined;
  }
}
