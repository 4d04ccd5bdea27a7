// A package is the files of one folder that share a package clause. go.mod files say which folder an import means.
import { posix } from 'node:path';
import type { FileIR } from '../../ir/file.ts';
import type { LinkContext, Linker, LinkTarget } from '../../ir/linking.ts';
import { likelyNames, unversioned } from './import-paths.ts';

interface Package {
  id: string;
  name: string;
  /** The files that declare each name. Build tags can make that several. */
  members: Map<string, string[]>;
}

interface Module {
  path: string;
  folder: string;
}

const packageId = (file: FileIR): string => `${posix.dirname(file.path)}:${file.link.namespace}`;

function readModules(manifests: LinkContext['manifests']): Module[] {
  return [...manifests].flatMap(([file, text]) => {
    const folder = posix.dirname(file);
    const own = [...text.matchAll(/^[ \t]*module[ \t]+"?([^\s"]+)/gm)].map(([, path = '']) => ({ path, folder }));
    const replaced = [...text.matchAll(/^[ \t]*(?:replace[ \t]+)?(\S+)(?: v\S+)?[ \t]+=>[ \t]+(\.\S*)/gm)].map(
      ([, path = '', target = '']) => ({ path, folder: posix.join(folder, target) }),
    );
    return [...own, ...replaced];
  });
}

export function linkGo({ files, manifests, isModelled }: LinkContext): Linker {
  const modules = readModules(manifests);
  const packages = new Map<string, Package>();
  const importable = new Map<string, Package>();
  for (const file of files) {
    const id = packageId(file);
    const { namespace: name, shared } = file.link;
    const found = packages.get(id) ?? { id, name, members: new Map<string, string[]>() };
    packages.set(id, found);
    for (const member of shared) {
      const paths = found.members.get(member) ?? [];
      found.members.set(member, paths);
      paths.push(file.path);
    }
    if (name !== 'main' && !name.endsWith('_test')) importable.set(posix.dirname(file.path), found);
  }

  function findPackage(file: FileIR, path: string): Package | undefined {
    if (path.startsWith('.')) return importable.get(posix.join(posix.dirname(file.path), path));
    const encloses = ({ folder }: Module): number => (file.path.startsWith(`${folder}/`) ? folder.length : 0);
    const inModule = modules
      .filter((module) => `${path}/`.startsWith(`${module.path}/`))
      .sort((a, b) => b.path.length - a.path.length || encloses(b) - encloses(a))
      .flatMap((module) => importable.get(posix.join(module.folder, path.slice(module.path.length + 1))) ?? []);
    if (inModule.length > 0 || modules.length > 0 || isModelled(unversioned(path))) return inModule[0];
    // Without a go.mod, an import is the repo's when it ends with one of the repo's folders.
    const parts = path.split('/');
    return parts.flatMap((_, start) => importable.get(parts.slice(start).join('/')) ?? [])[0];
  }

  const scopes = new Map<FileIR, { named: Map<string, LinkTarget>; dotted: LinkTarget[] }>();
  function importsOf(file: FileIR): { named: Map<string, LinkTarget>; dotted: LinkTarget[] } {
    const known = scopes.get(file);
    if (known) return known;
    const scope = { named: new Map<string, LinkTarget>(), dotted: [] as LinkTarget[] };
    for (const { path, alias } of file.link.imports) {
      const found = findPackage(file, path);
      const target: LinkTarget = found
        ? { kind: 'namespace', name: found.id }
        : { kind: 'library', name: unversioned(path) };
      if (alias === '.') scope.dotted.push(target);
      else if (alias || found) scope.named.set(alias || (found?.name ?? ''), target);
      else for (const name of likelyNames(path)) if (!scope.named.has(name)) scope.named.set(name, target);
    }
    scopes.set(file, scope);
    return scope;
  }

  function member(owner: LinkTarget, key: string): LinkTarget[] {
    if (owner.kind === 'namespace') {
      return (packages.get(owner.name)?.members.get(key) ?? []).map((path) => ({ kind: 'module', path, key }));
    }
    const name = owner.kind === 'library' ? `${owner.name}.${key}` : '';
    return name && isModelled(name) ? [{ kind: 'library', name }] : [];
  }

  const ownPackage = (file: FileIR): LinkTarget => ({ kind: 'namespace', name: packageId(file) });

  return {
    member,
    /** The front end imports only `OWNER#NAME`: the object that `OWNER.NAME = …` writes to. */
    import(file, specifier) {
      const [alias = '', key = ''] = specifier.split('#');
      const owner = alias === '.' ? ownPackage(file) : importsOf(file).named.get(alias);
      if (owner?.kind !== 'namespace') return owner ? [owner] : member(ownPackage(file), alias);
      return (packages.get(owner.name)?.members.get(key) ?? []).map((path) => ({ kind: 'module', path }));
    },
    name(file, name) {
      const own = member(ownPackage(file), name);
      if (own.length > 0) return own;
      const { named, dotted } = importsOf(file);
      const imported = named.get(name);
      if (imported) return [imported];
      return [...dotted, { kind: 'library', name: 'builtin' } as const].flatMap((owner) => member(owner, name));
    },
  };
}
