import { readdir, realpath, stat } from 'node:fs/promises';
import { join, sep } from 'node:path';
import { readText } from './text.ts';

const MAX_DEPTH = 6;
/** Below this, folders are the packages of Java's, which lie deep and may have any name. */
const PACKAGES = /(^|\/)src\/main\/(java|kotlin)\//;
const SKIPPED_FOLDER = /^(\..*|node_modules|vendor|venv|target|dist|build|tests?|fixtures|testdata|examples?)$/;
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

/** The app's own files whose name fits, outside dependencies, build output and tests. Links are not followed. */
export async function findRepoFiles(root: string, name: RegExp, folder = ''): Promise<string[]> {
  const entries = await readdir(join(root, folder), { withFileTypes: true }).catch(() => []);
  const found: string[] = [];
  for (const entry of entries.sort((a, b) => (a.name < b.name ? -1 : 1))) {
    const path = folder ? `${folder}/${entry.name}` : entry.name;
    if (entry.isFile() && name.test(entry.name)) found.push(path);
    const descend =
      entry.isDirectory() &&
      (PACKAGES.test(path) || (!SKIPPED_FOLDER.test(entry.name) && path.split('/').length < MAX_DEPTH));
    if (descend) found.push(...(await findRepoFiles(root, name, path)));
  }
  return found;
}

/** The file that a profile names: `repo:path`, or a path in whichever repo has it. */
export async function readNamedFile(
  entry: string,
  repos: { name: string; root: string }[],
): Promise<string | undefined> {
  const named = repos.find(({ name }) => entry.startsWith(`${name}:`));
  for (const { name, root } of named ? [named] : repos) {
    const text = await readRepoFile(root, named ? entry.slice(name.length + 1) : entry);
    if (text !== undefined) return text;
  }
  return undefined;
}
