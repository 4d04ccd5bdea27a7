// Finds the repo's file for a module name. Nothing says what `sys.path` will hold, so the likely roots are tried:
// the folders above the importing file, then the parents of the repo's top-level packages.
import { posix } from 'node:path';
import type { LinkTarget } from '../../ir/linking.ts';

const join = (folder: string, rest: string): string => (folder && rest ? `${folder}/${rest}` : folder || rest);

export function folderOf(path: string): string {
  return path.slice(0, Math.max(path.lastIndexOf('/'), 0));
}

function foldersAbove(path: string): string[] {
  const folders = [folderOf(path)];
  for (let folder = folderOf(path); folder; folder = folderOf(folder)) folders.push(folderOf(folder));
  return folders;
}

function sharedLength(left: string, right: string): number {
  let length = 0;
  while (length < left.length && left[length] === right[length]) length++;
  return length;
}

export class ModuleIndex {
  private readonly files: Set<string>;
  /** The modules and folders directly in each folder. */
  private readonly entries = new Map<string, Set<string>>();
  /** For each name, the folders that hold it and are no package themselves. */
  private readonly roots = new Map<string, string[]>();
  private readonly isModelled: (name: string) => boolean;

  constructor(paths: string[], isModelled: (name: string) => boolean) {
    this.files = new Set(paths);
    this.isModelled = isModelled;
    for (const path of paths) {
      for (let entry = path.replace(/\.py$/, ''); entry; entry = folderOf(entry)) {
        const [folder, name] = [folderOf(entry), posix.basename(entry)];
        const names = this.entries.get(folder) ?? new Set();
        if (names.has(name)) break;
        this.entries.set(folder, names.add(name));
        if (!this.isPackage(folder) && (this.isPackage(entry) || /(^|\/)(src|lib)$/.test(folder))) {
          this.roots.set(name, [...(this.roots.get(name) ?? []), folder]);
        }
      }
    }
  }

  private isPackage(folder: string): boolean {
    return this.files.has(join(folder, '__init__.py'));
  }

  /** The package, module or plain folder at `folder/name`. A name that ends in `*` gives all that start so. */
  inFolder(folder: string, dotted: string): LinkTarget[] {
    const stem = join(folder, dotted.replaceAll('.', '/'));
    if (stem.endsWith('*')) {
      const [parent, prefix] = [folderOf(stem), posix.basename(stem).slice(0, -1)];
      return [...(this.entries.get(parent) ?? [])]
        .filter((name) => name.startsWith(prefix) && /^(?!__)\w+$/.test(name))
        .flatMap((name) => this.inFolder(parent, name));
    }
    const path = [join(stem, '__init__.py'), `${stem}.py`].find((candidate) => this.files.has(candidate));
    if (path) return [{ kind: 'module', path }];
    return this.entries.has(stem) ? [{ kind: 'namespace', name: stem }] : [];
  }

  private relative(from: string, specifier: string): LinkTarget[] {
    const name = specifier.replace(/^\.+/, '');
    const folder = foldersAbove(from)[specifier.length - name.length - 1];
    return folder === undefined ? [] : this.inFolder(folder, name);
  }

  private first(folders: string[], name: string, from: string): LinkTarget[] {
    for (const folder of folders) {
      const found = this.inFolder(folder, name).filter((target) => target.kind !== 'module' || target.path !== from);
      if (found.length > 0) return found;
    }
    return [];
  }

  find(from: string, specifier: string): LinkTarget[] {
    if (specifier.startsWith('.')) return this.relative(from, specifier);
    const [top = '', ...rest] = specifier.split('.');
    const library: LinkTarget = { kind: 'library', name: specifier };
    const above = foldersAbove(from);
    const plain = above.filter((folder) => !this.isPackage(folder));
    if (this.isModelled(top)) {
      // A folder or file that only shares a library's name must not hide the library.
      const own = this.first(plain, specifier, from).filter(({ kind }) => kind === 'module');
      return [...own, library];
    }
    const elsewhere = (this.roots.get(top) ?? []).toSorted((a, b) => sharedLength(b, from) - sharedLength(a, from));
    const found = this.first([...plain, ...elsewhere, ''], specifier, from);
    if (found.length > 0) return found;
    // A package is on the path only if a script in it is run, so a library of that name is as likely.
    const nearby = this.first(above, specifier, from);
    if (nearby.length > 0) return [...nearby, library];
    // The scanned folder may itself be the package, under a name that we cannot see.
    const inside = this.isPackage('') && rest.length > 0 ? this.inFolder('', rest.join('.')) : [];
    return inside.length > 0 ? inside : [library];
  }
}
