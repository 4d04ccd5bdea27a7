import type { FileIR } from '../../ir/file.ts';
import type { LinkContext, Linker, LinkTarget } from '../../ir/linking.ts';
import { folderOf, ModuleIndex } from './module-index.ts';
import { publishedNames } from './published.ts';
import { ANY_ENDING } from './reflection.ts';

export function linkPython(context: LinkContext): Linker {
  const { files, isModelled } = context;
  const byPath = new Map(files.map((file) => [file.path, file]));
  const sharedNames = new Map(files.map((file) => [file.path, new Set(file.link.shared)]));
  const index = new ModuleIndex([...byPath.keys()], isModelled);
  const starCache = new Map<FileIR, LinkTarget[]>();

  /** The modules whose names a file takes with `import *`, directly or through one another; the last import first. */
  const starredBy = (file: FileIR): LinkTarget[] => {
    const known = starCache.get(file);
    if (known) return known;
    const found: LinkTarget[] = [];
    const importers = new Set([file]);
    for (const importer of importers) {
      for (const target of importer.link.imports.toReversed().flatMap(({ path }) => index.find(importer.path, path))) {
        const imported = target.kind === 'module' ? byPath.get(target.path) : undefined;
        if (!imported || !importers.has(imported)) found.push(target);
        if (imported) importers.add(imported);
      }
    }
    starCache.set(file, found);
    return found;
  };

  const submodule = (owner: LinkTarget, name: string): LinkTarget[] => {
    if (!/^\w+$/.test(name)) return [];
    if (owner.kind === 'namespace') return index.inFolder(owner.name, name);
    const isPackage = owner.kind === 'module' && /(^|\/)__init__\.py$/.test(owner.path);
    return isPackage ? index.inFolder(folderOf(owner.path), name) : [];
  };

  const starred = (file: FileIR, name: string): LinkTarget[] => {
    for (const target of starredBy(file)) {
      if (target.kind === 'module' && sharedNames.get(target.path)?.has(name)) return [{ ...target, key: name }];
      if (target.kind === 'library' && isModelled(`${target.name}.${name}`)) {
        return [{ kind: 'library', name: `${target.name}.${name}` }];
      }
    }
    return starredBy(file).flatMap((target) => submodule(target, name));
  };

  return {
    import: (file, specifier) => index.find(file.path, specifier),
    published: () => publishedNames(context),
    name(file, name) {
      const found = starred(file, name);
      return found.length > 0 ? found : [{ kind: 'library', name: `builtins.${name}` }];
    },
    member(owner, key) {
      const file = owner.kind === 'module' ? byPath.get(owner.path) : undefined;
      if (file && key.endsWith(ANY_ENDING)) {
        const names = file.link.shared.filter((name) => name.startsWith(key.slice(0, -1)));
        return names.map((name) => ({ kind: 'module', path: file.path, key: name }));
      }
      const found = submodule(owner, key);
      return found.length > 0 || !file ? found : starred(file, key);
    },
  };
}
