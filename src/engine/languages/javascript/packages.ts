// What package.json, tsconfig.json and jsconfig.json say about where a specifier leads. They may be malformed.
import { posix } from 'node:path';
import { parse } from 'jsonc-parser';

type Json = Record<string, unknown>;

interface CompilerPaths {
  baseUrl?: string;
  paths?: Json;
  /** The folder of the file that sets `paths`, which they start from when there is no `baseUrl`. */
  pathsFolder?: string;
}

const CONFIG_NAMES = ['tsconfig.json', 'jsconfig.json', 'tsconfig.base.json'];
const BUILD_FOLDER = /^(?:\.\/)?(?:dist|build|lib|out)\/(?:(?:esm?|cjs|src)\/)?/;

const asObject = (value: unknown): Json => (typeof value === 'object' && value !== null ? (value as Json) : {});

function parseManifest(text: string): Json {
  try {
    return asObject(parse(text, [], { allowTrailingComma: true }));
  } catch {
    // The parser recovers from bad syntax, but not from nesting deeper than the stack.
    return {};
  }
}

/** Every string in a value, such as the targets of conditional exports. */
function stringsIn(root: unknown): string[] {
  const pending = [root];
  for (const value of pending) for (const inner of Object.values(asObject(value))) pending.push(inner);
  return pending.filter((value) => typeof value === 'string');
}

/** The targets of the keys that match, with `*` filled in; the longest key first. */
function mapped(table: Json, specifier: string): string[] {
  return Object.keys(table)
    .sort((left, right) => right.length - left.length)
    .flatMap((key) => {
      const [prefix = '', suffix] = key.split('*');
      if (suffix === undefined) return key === specifier ? stringsIn(table[key]) : [];
      if (!specifier.startsWith(prefix) || !specifier.endsWith(suffix)) return [];
      const middle = specifier.slice(prefix.length, specifier.length - suffix.length);
      return stringsIn(table[key]).map((target) => target.split('*').join(middle));
    });
}

function foldersAbove(folder: string): string[] {
  const folders = [folder];
  for (let at = folder; at !== posix.dirname(at); at = posix.dirname(at)) folders.push(posix.dirname(at));
  return folders;
}

/** `@scope/name/sub` gives `@scope/name` and `sub`. */
export function splitPackage(specifier: string): [name: string, subpath: string] {
  const parts = specifier.split('/');
  const length = specifier.startsWith('@') ? 2 : 1;
  return [parts.slice(0, length).join('/'), parts.slice(length).join('/')];
}

/** Each method gives paths to try, in order. They lack extensions and may not exist. */
export class Packages {
  private readonly texts: ReadonlyMap<string, string>;
  private readonly parsed = new Map<string, Json>();
  private readonly folders = new Map<string, string>();
  private readonly scopes = new Map<string, string>();
  private readonly configs = new Map<string, string[]>();
  private readonly compilerPaths = new Map<string, CompilerPaths>();

  constructor(texts: ReadonlyMap<string, string>) {
    this.texts = texts;
    for (const path of texts.keys()) {
      const name = posix.basename(path) === 'package.json' && this.manifest(path)?.name;
      if (typeof name === 'string') this.folders.set(name, posix.dirname(path));
    }
  }

  private manifest(path: string): Json | undefined {
    const text = this.texts.get(path);
    if (text !== undefined && !this.parsed.has(path)) this.parsed.set(path, parseManifest(text));
    return this.parsed.get(path);
  }

  /** Through the `paths` and `baseUrl` of the compiler settings above a folder. */
  aliased(folder: string, specifier: string): string[] {
    return this.configsOf(folder).flatMap((path) => {
      const { baseUrl, paths = {}, pathsFolder = '.' } = this.settings(path);
      const targets = mapped(paths, specifier).map((target) => posix.join(baseUrl ?? pathsFolder, target));
      return baseUrl === undefined ? targets : [...targets, posix.join(baseUrl, specifier)];
    });
  }

  /** Through the nearest package's `imports` and `_moduleAliases`, or the `@/` and `~/` of bundlers. */
  internal(folder: string, specifier: string): string[] {
    const root = this.rootOf(folder);
    const { imports, _moduleAliases } = this.manifest(posix.join(root, 'package.json')) ?? {};
    const aliases = Object.entries(asObject(_moduleAliases)).flatMap(([key, target]) => [
      [key, target],
      [`${key}/*`, `${target}/*`],
    ]);
    const targets = mapped({ ...asObject(imports), ...Object.fromEntries(aliases) }, specifier);
    if (/^[@~]\//.test(specifier)) targets.push(`src/${specifier.slice(2)}`, specifier.slice(2));
    return targets.map((target) => posix.join(root, target));
  }

  /** Into another package of the repo. */
  workspace(specifier: string): string[] {
    const [name, subpath] = splitPackage(specifier);
    const folder = this.folders.get(name);
    return folder === undefined ? [] : this.entries(folder, subpath);
  }

  /** The files that a package offers under a subpath. Built files are seldom committed, so their sources follow. */
  entries(folder: string, subpath = ''): string[] {
    const manifest = this.manifest(posix.join(folder, 'package.json'));
    if (!manifest) return [];
    const table = asObject(manifest.exports);
    const bySubpath = Object.keys(table).some((key) => key.startsWith('.')) ? table : { '.': manifest.exports };
    const declared = subpath
      ? [...mapped(bySubpath, `./${subpath}`), subpath]
      : [...mapped(bySubpath, '.'), ...stringsIn([manifest.source, manifest.module, manifest.main]), 'index'];
    return declared
      .filter((target) => !target.endsWith('.d.ts'))
      .flatMap((target) => [target, `src/${target.replace(BUILD_FOLDER, '')}`])
      .map((target) => posix.join(folder, target));
  }

  /** The entries of each package that is meant to be installed and imported by others. */
  published(): string[][] {
    return [...this.folders.values()]
      .filter((folder) => {
        const {
          private: isPrivate,
          main,
          exports,
          module,
          scripts,
        } = this.manifest(posix.join(folder, 'package.json')) ?? {};
        // An application is started, and names its own server as `main` by habit.
        const isStarted = typeof main === 'string' && String(asObject(scripts).start).includes(posix.parse(main).name);
        return isPrivate !== true && Boolean(main ?? exports ?? module) && !isStarted;
      })
      .map((folder) => this.entries(folder));
  }

  /** The folders of the packages that depend on this one. */
  dependingOn(name: string): string[] {
    const depends = (path: string): boolean => {
      const { dependencies, devDependencies, peerDependencies } = this.manifest(path) ?? {};
      return [dependencies, devDependencies, peerDependencies].some((table) => name in asObject(table));
    };
    return [...this.texts.keys()]
      .filter((path) => posix.basename(path) === 'package.json' && depends(path))
      .map(posix.dirname);
  }

  majorVersion(folder: string, name: string): number | undefined {
    const range = foldersAbove(folder)
      .map((above) => asObject(this.manifest(posix.join(above, 'package.json'))?.dependencies)[name])
      .find((stated) => typeof stated === 'string');
    const major = /^[\^~>=v ]*(\d+)/.exec(range ?? '')?.[1];
    return major === undefined ? undefined : Number(major);
  }

  private configsOf(folder: string): string[] {
    let configs = this.configs.get(folder);
    if (!configs) {
      const own = CONFIG_NAMES.map((name) => posix.join(folder, name)).filter((path) => this.texts.has(path));
      const above = posix.dirname(folder);
      configs = [
        ...own.flatMap((path) => [path, ...this.references(path)]),
        ...(above === folder ? [] : this.configsOf(above)),
      ];
      this.configs.set(folder, configs);
    }
    return configs;
  }

  private rootOf(folder: string): string {
    return foldersAbove(folder).find((above) => this.texts.has(posix.join(above, 'package.json'))) ?? '.';
  }

  /** Folders with the same key resolve every specifier that is not relative alike. */
  scopeOf(folder: string): string {
    const scope = this.scopes.get(folder) ?? [this.rootOf(folder), ...this.configsOf(folder)].join('\0');
    this.scopes.set(folder, scope);
    return scope;
  }

  private references(config: string): string[] {
    return stringsIn(this.manifest(config)?.references).flatMap((target) => this.findConfig(config, target) ?? []);
  }

  private findConfig(from: string, target: string): string | undefined {
    const [name, subpath] = splitPackage(target);
    const folder = this.folders.get(name);
    const path = folder === undefined ? posix.join(posix.dirname(from), target) : posix.join(folder, subpath);
    return [path, `${path}.json`, posix.join(path, 'tsconfig.json')].find((candidate) => this.texts.has(candidate));
  }

  /** A file's settings over those of the files that it extends. */
  private settings(config: string): CompilerPaths {
    const known = this.compilerPaths.get(config);
    if (known) return known;
    const settings: CompilerPaths = {};
    const chain = new Set([config]);
    for (const path of chain) {
      const manifest = this.manifest(path) ?? {};
      const { baseUrl, paths } = asObject(manifest.compilerOptions);
      if (typeof baseUrl === 'string') settings.baseUrl ??= posix.join(posix.dirname(path), baseUrl);
      if (paths && !settings.paths) Object.assign(settings, { paths, pathsFolder: posix.dirname(path) });
      for (const target of stringsIn(manifest.extends).reverse()) chain.add(this.findConfig(path, target) ?? path);
    }
    this.compilerPaths.set(config, settings);
    return settings;
  }
}
