// Which of the repo's files include which.
import { posix } from 'node:path';
import type { FileIR } from '../../ir/file.ts';
import { WILDCARD } from './names.ts';

/** Files that one computed path may mean, and files that are followed from one file. */
const FILES_PER_INCLUDE = 16;
const RELATED_FILES = 256;

export function addTo<T>(map: Map<string, T[]>, key: string, item: T): void {
  const items = map.get(key);
  if (items) items.push(item);
  else map.set(key, [item]);
}

/** The paths that share the most folders with `from`. */
export function nearest(from: string, paths: string[]): string[] {
  for (let folder = posix.dirname(from); paths.length > 1 && folder.length > 1; folder = posix.dirname(folder)) {
    const inside = paths.filter((path) => path.startsWith(`${folder}/`));
    if (inside.length > 0) return inside;
  }
  return paths;
}

function reach(starts: string[], edges: Map<string, string[]>): Set<string> {
  const found = new Set(starts);
  for (const path of found) {
    for (const next of edges.get(path) ?? []) if (found.size < RELATED_FILES) found.add(next);
  }
  return found;
}

export class IncludeGraph {
  private readonly paths = new Set<string>();
  private readonly byName = new Map<string, string[]>();
  private readonly byFolderName = new Map<string, string[]>();
  private readonly includes = new Map<string, string[]>();
  private readonly includers = new Map<string, string[]>();
  private readonly known = new Map<string, { included: Set<string>; around: Set<string> }>();

  constructor(files: FileIR[]) {
    for (const { path } of files) {
      this.paths.add(path);
      addTo(this.byName, posix.basename(path), path);
      addTo(this.byFolderName, posix.basename(posix.dirname(path)), path);
    }
    for (const { path, link } of files) {
      for (const target of link.imports.flatMap((include) => this.find(path, include.path))) {
        addTo(this.includes, path, target);
        addTo(this.includers, target, path);
      }
    }
  }

  find(from: string, pattern: string): string[] {
    const beside = posix.join(posix.dirname(from), pattern);
    if (this.paths.has(beside)) return [beside];
    // The start of the path is a root folder or the include path, which only the running app knows.
    const tail = pattern.replace(/^[*./]+/, '');
    const [name, folder] = [posix.basename(tail), posix.dirname(tail)];
    const isOpen = name.includes(WILDCARD);
    const candidates = (isOpen ? this.byFolderName.get(posix.basename(folder)) : this.byName.get(name)) ?? [];
    const suffix = `/${isOpen ? folder : tail.slice(tail.lastIndexOf(WILDCARD) + 1).replace(/^\//, '')}`;
    const matches = candidates.filter((path) => `/${isOpen ? posix.dirname(path) : path}`.endsWith(suffix));
    const found = nearest(from, matches);
    return found.length > FILES_PER_INCLUDE || (isOpen && folder === '.') ? [] : found;
  }

  /** The files that this one includes at any depth; and those that run in one request with it, from above. */
  related(path: string): { included: Set<string>; around: Set<string> } {
    const known = this.known.get(path);
    if (known) return known;
    const included = reach([path], this.includes);
    const around = reach([...reach([path], this.includers)], this.includes);
    included.delete(path);
    around.delete(path);
    this.known.set(path, { included, around });
    return { included, around };
  }

  includersOf(path: string): string[] {
    return this.includers.get(path) ?? [];
  }
}
