// Finds the file or library that a specifier names, as Node, TypeScript and bundlers do.
import { posix } from 'node:path';
import type { FileIR } from '../../ir/file.ts';
import type { LinkContext, Linker, LinkTarget } from '../../ir/linking.ts';
import { DEFAULT } from './modules.ts';
import { EXPORTS } from './names.ts';
import { Packages, splitPackage } from './packages.ts';
import { WILDCARD } from './specifiers.ts';

const EXTENSIONS = ['.ts', '.tsx', '.js', '.jsx', '.mts', '.mjs', '.cts', '.cjs'];
const EXTENSION = /\.[cm]?[jt]sx?$/;
const RELATIVE = /^\.\.?(?:\/|$)/;

function groupBy<T>(entries: [string, T][]): Map<string, T[]> {
  const groups = new Map<string, T[]>();
  for (const [key, value] of entries) {
    if (!groups.get(key)?.push(value)) groups.set(key, [value]);
  }
  return groups;
}

export class ModuleLinker implements Linker {
  private readonly context: LinkContext;
  private readonly packages: Packages;
  private readonly files: Map<string, FileIR>;
  /** The paths without their extensions. */
  private readonly stems: Set<string>;
  private readonly folders: Map<string, string[]>;
  /** The files that set each property of the global object. */
  private readonly globals: Map<string, string[]>;
  private readonly resolved = new Map<string, LinkTarget[]>();

  constructor(context: LinkContext) {
    const { files, manifests } = context;
    this.context = context;
    this.packages = new Packages(manifests);
    this.files = new Map(files.map((file) => [file.path, file]));
    this.stems = new Set(
      files.flatMap(({ path }) => (EXTENSIONS.includes(posix.extname(path)) ? path.replace(EXTENSION, '') : [])),
    );
    this.folders = groupBy(files.map(({ path }) => [posix.dirname(path), path]));
    this.globals = groupBy(
      files.flatMap(({ path, link }) => link.shared.map((name): [string, string] => [name, path])),
    );
  }

  import(file: FileIR, specifier: string): LinkTarget[] {
    const folder = posix.dirname(file.path);
    const key = `${RELATIVE.test(specifier) ? folder : this.packages.scopeOf(folder)}\0${specifier}`;
    const targets = this.resolved.get(key) ?? this.resolve(folder, specifier);
    this.resolved.set(key, targets);
    if (!specifier.includes(WILDCARD)) return targets;
    return targets.filter((target) => target.kind !== 'module' || target.path !== file.path);
  }

  name(file: FileIR, name: string): LinkTarget[] {
    const imported = file.link.imports.find(({ alias }) => alias === name);
    if (imported) return this.import(file, imported.path).map((target) => this.defaultOf(target));
    const own = (this.globals.get(name) ?? []).map((path): LinkTarget => ({ kind: 'module', path, key: name }));
    return own.length > 0 && !this.context.isModelled(name) ? own : [...own, { kind: 'library', name }];
  }

  published(): LinkTarget[] {
    const paths = this.packages.published().flatMap((entries) => this.first(entries));
    return paths.map((path) => ({ kind: 'module', path, key: EXPORTS }));
  }

  isUsedOnlyElsewhere(file: FileIR, name: string): boolean {
    const users = this.packages.dependingOn(name);
    return users.length > 0 && !users.some((folder) => folder === '.' || file.path.startsWith(`${folder}/`));
  }

  majorVersion(file: FileIR, name: string): number | undefined {
    return this.packages.majorVersion(posix.dirname(file.path), name);
  }

  private defaultOf(target: LinkTarget): LinkTarget {
    const hasDefault = target.kind === 'module' && this.files.get(target.path)?.link.shared.includes(DEFAULT);
    return hasDefault ? { ...target, key: DEFAULT } : target;
  }

  private resolve(folder: string, specifier: string): LinkTarget[] {
    const generated = this.context.generatedAs?.(specifier);
    if (generated) return [{ kind: 'library', name: generated }];
    const paths = this.pathsOf(folder, specifier);
    if (paths.length > 0 || RELATIVE.test(specifier)) {
      return paths.map((path) => ({ kind: 'module', path, key: EXPORTS }));
    }
    return [{ kind: 'library', name: this.libraryName(specifier) }];
  }

  private pathsOf(folder: string, specifier: string): string[] {
    const { packages } = this;
    if (RELATIVE.test(specifier)) {
      const path = posix.join(folder, specifier);
      if (path.includes(WILDCARD)) return this.matching(path);
      const isFolder = /(?:^|\/)\.{0,2}$/.test(specifier);
      return this.first([...(isFolder ? [] : [path]), ...packages.entries(path), posix.join(path, 'index')]);
    }
    // A `baseUrl` or a sample package often has a file or name that is also a library's.
    if (this.context.isModelled(specifier)) return [];
    return this.first([
      ...packages.aliased(folder, specifier),
      ...packages.internal(folder, specifier),
      ...packages.workspace(specifier),
    ]);
  }

  /** TypeScript sources are imported by the names of their output, so any extension may stand for another. */
  private first(candidates: string[]): string[] {
    for (const candidate of candidates) {
      if (this.files.has(candidate)) return [candidate];
      const stems = [candidate.replace(EXTENSION, ''), posix.join(candidate, 'index')];
      const stem = stems.find((one) => this.stems.has(one));
      if (stem !== undefined)
        return EXTENSIONS.map((extension) => stem + extension)
          .filter((path) => this.files.has(path))
          .slice(0, 1);
    }
    return [];
  }

  private matching(pattern: string): string[] {
    const [prefix = '', suffix = ''] = pattern.replace(EXTENSION, '').split(WILDCARD);
    const inFolder = this.folders.get(posix.dirname(prefix + WILDCARD)) ?? [];
    return inFolder.filter((path) => path.startsWith(prefix) && path.replace(EXTENSION, '').endsWith(suffix));
  }

  /** `lodash/merge` is `lodash.merge`, and `mongoose/lib/index.js` is `mongoose`, unless a model names the subpath. */
  private libraryName(specifier: string): string {
    const full = specifier.replace(/^(?:node|npm):/, '');
    const [name, subpath] = splitPackage(full);
    if (subpath === '') return full;
    const stem = subpath.replace(EXTENSION, '');
    const candidates = [`${name}/${stem}`, `${name}.${posix.basename(stem)}`];
    if (/(?:^|\/)(?:index|dist|lib|types|esm|cjs|node)(?:\/|$)/.test(stem)) candidates.push(name);
    return candidates.find((candidate) => this.context.isModelled(candidate)) ?? full;
  }
}
