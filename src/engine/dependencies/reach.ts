// How near the repo's code comes to each flaw: what to ask the analysis, and what its answer shows.
import { posix } from 'node:path';
import type { AffectedCode } from '../../advisories/advisory.ts';
import { packageKey } from '../../advisories/ecosystems.ts';
import type { Flaw } from '../../advisories/match.ts';
import { groupBy } from '../../platform/batches.ts';
import { unversioned } from '../languages/go/import-paths.ts';
import type { FileReport, FindingRoute, FlowStep, LibraryUse, Reach, ScanPackage } from '../report/result.ts';
import { enclosingNames, lastNameOf, type Watched } from '../report/watched.ts';
import type { Vulnerable } from './match-packages.ts';
import { LANGUAGES, modulesOf } from './modules.ts';
import type { VendorUse } from './vendored/go-vendor.ts';

/** What shows how near the code comes to one flaw. */
export interface Evidence {
  reach: Reach;
  steps: FlowStep[];
  routes: FindingRoute[];
  /** The function that is called. */
  callee?: string;
  /** The imported package that depends on this one. */
  through?: string;
}

/** By go.mod, and then by import path. */
export type Vendored = Map<string, Map<string, VendorUse>>;

export const namesSymbols = ({ code }: Flaw): boolean => code.some(({ symbols }) => symbols.length > 0);

const labelOf = ({ name, version }: ScanPackage): string => `${name}@${version}`;
const pathOf = ({ steps }: LibraryUse): string => steps.at(-1)?.path ?? '';
/** As the analysis names a module in a callee. */
const calledAs = ({ ecosystem }: ScanPackage, module: string): string =>
  (ecosystem === 'Go' ? unversioned(module) : module).toLowerCase();

/** The type of what a library returns is not known, so a method of such a value is matched by its name. */
function isCallOf(one: ScanPackage, callee: string, { module, symbols }: AffectedCode): boolean {
  const prefix = calledAs(one, module);
  const member = callee.slice(prefix.length);
  const isWithin = enclosingNames(callee).includes(prefix) && !member.startsWith('/');
  if (symbols.length === 0) return isWithin;
  return symbols.some((symbol) => {
    if (isWithin && member.replaceAll('()', '') === `.${symbol}`) return true;
    const isOfUnknownType = /\(\)\.|\.\w+\.\w+\.\w+$/.test(member);
    return isWithin && isOfUnknownType && symbol.includes('.') && lastNameOf(callee) === lastNameOf(symbol);
  });
}

export class Reaches {
  private readonly vulnerable: Vulnerable[];
  private readonly namesakes: Map<string, ScanPackage[]>;
  private readonly dependents = new Map<string, ScanPackage[]>();
  private readonly goModules: Set<string>;

  constructor(packages: ScanPackage[], vulnerable: Vulnerable[]) {
    this.vulnerable = vulnerable;
    this.namesakes = groupBy(packages, packageKey);
    this.goModules = new Set(packages.filter(({ ecosystem }) => ecosystem === 'Go').flatMap(modulesOf));
    for (const one of packages) {
      for (const key of one.depends_on.map((label) => `${one.path} ${label}`))
        if (!this.dependents.get(key)?.push(one)) this.dependents.set(key, [one]);
    }
  }

  /** The direct dependencies that bring it in, nearest first. */
  private bringersOf(one: ScanPackage): ScanPackage[] {
    const above = new Set([one]);
    for (const below of above)
      for (const dependent of this.dependents.get(`${below.path} ${labelOf(below)}`) ?? []) above.add(dependent);
    return [...above].filter((other) => other !== one && other.workspaces.length > 0);
  }

  watched(): Watched[] {
    const all = new Map<string, Watched>();
    const watch = ({ ecosystem }: ScanPackage, module: string, more: Watched['calls']): void => {
      const language = LANGUAGES[ecosystem];
      const { calls = [] } = all.get(`${language} ${module}`) ?? {};
      const joined = calls === 'all' || more === 'all' ? 'all' : [...new Set([...calls, ...more])].sort();
      all.set(`${language} ${module}`, { language, module, calls: joined });
    };
    for (const { package: one, flaws } of this.vulnerable) {
      for (const other of [one, ...this.bringersOf(one)])
        for (const module of modulesOf(other)) watch(other, module, []);
      for (const { module, symbols } of flaws.flatMap((flaw) => this.codeOf(one, flaw)))
        watch(one, calledAs(one, module), symbols.length > 0 ? symbols.map(lastNameOf) : 'all');
    }
    return [...all.keys()].sort().map((key) => all.get(key) as Watched);
  }

  private codeOf(one: ScanPackage, { code }: Flaw): AffectedCode[] {
    return code.length > 0 ? code : modulesOf(one).map((module) => ({ module, symbols: [] }));
  }

  /** How closely the package's file governs code at `path`; -1 when that code gets another version or none. */
  private closeness(one: ScanPackage, path: string): number {
    const folder = posix.dirname(one.path);
    const isShadowed = this.namesakes.get(packageKey(one))?.some((other) => other !== one && other.path === one.path);
    const isNested = isShadowed && one.ecosystem === 'npm';
    const folders = isNested ? one.workspaces.map((workspace) => posix.join(folder, workspace)) : [folder];
    const depths = folders.map((own) => (own === '.' ? 0 : path.startsWith(`${own}/`) ? own.length : -1));
    // These lists often stand beside the code and not above it, as requirements/base.txt does.
    return Math.max(one.ecosystem === 'PyPI' || one.ecosystem === 'Maven' ? 0 : -1, ...depths);
  }

  private governs(one: ScanPackage, path: string): boolean {
    const own = this.closeness(one, path);
    return own >= 0 && (this.namesakes.get(packageKey(one)) ?? []).every((other) => this.closeness(other, path) <= own);
  }

  /** `a/b/v2` is no part of the Go module `a/b`, and `socket.io` is no part of the npm package `socket`. */
  private isImportOf({ ecosystem }: ScanPackage, { module, names: [name = ''] }: LibraryUse): boolean {
    if (ecosystem === 'Go') return this.goModuleOf(name) === module;
    return ecosystem !== 'npm' || name[module.length] !== '.';
  }

  private inVendor(one: ScanPackage, { code }: Flaw, vendored: Vendored): Evidence | undefined {
    const packages = [...(vendored.get(one.path.replace(/sum$/, 'mod')) ?? [])].filter(([path]) =>
      modulesOf(one).includes(this.goModuleOf(path)),
    );
    for (const [path, { called }] of packages) {
      const named = code.length > 0 ? code.filter(({ module }) => module === path) : [{ symbols: [] }];
      const name = named
        .flatMap(({ symbols }) => (symbols.length > 0 ? symbols : [...called.keys()]))
        .find((symbol) => called.has(symbol));
      const from = name && called.get(name);
      if (from)
        return {
          reach: 'called',
          steps: [from.step],
          routes: [],
          callee: `${path}.${name}`,
          ...(from.through !== path && { through: from.through }),
        };
    }
    const from = packages[0]?.[1].imported;
    return from && { reach: 'imported', steps: [from.step], routes: [], through: from.through };
  }

  private goModuleOf(path: string): string {
    return enclosingNames(path).findLast((one) => this.goModules.has(one)) ?? '';
  }

  /** `files` are those that were analysed. */
  evidence(uses: LibraryUse[], files: FileReport[], vendored: Vendored): (one: ScanPackage, flaw: Flaw) => Evidence {
    const byModule = groupBy(uses, ({ language, module }) => `${language} ${module}`);
    const sources = groupBy(files, ({ language }) => language);
    const usesOf = (one: ScanPackage, module: string, kind: LibraryUse['kind']): LibraryUse[] =>
      (byModule.get(`${LANGUAGES[one.ecosystem]} ${module}`) ?? []).filter(
        (use) => use.kind === kind && this.governs(one, pathOf(use)),
      );
    const imports = new Map<ScanPackage, LibraryUse | undefined>();
    const importOf = (one: ScanPackage): LibraryUse | undefined => {
      if (!imports.has(one)) {
        const all = modulesOf(one).flatMap((module) => usesOf(one, module, 'imported'));
        imports.set(
          one,
          all.find((use) => this.isImportOf(one, use)),
        );
      }
      return imports.get(one);
    };
    const callOf = (one: ScanPackage, flaw: Flaw, reach: 'input' | 'called'): Evidence | undefined => {
      for (const code of this.codeOf(one, flaw)) {
        const isWhole = flaw.code.length === 0;
        for (const { names, steps, routes } of usesOf(one, calledAs(one, code.module), reach)) {
          const callee = names.find((name) => isWhole || isCallOf(one, name, code));
          if (callee) return { reach, steps, routes, callee };
        }
      }
      return undefined;
    };
    return (one, flaw) => {
      const own = importOf(one);
      const direct = own && (callOf(one, flaw, 'input') ?? callOf(one, flaw, 'called'));
      const indirect = direct ? undefined : this.inVendor(one, flaw, vendored);
      if (direct || indirect?.reach === 'called') return (direct ?? indirect) as Evidence;
      if (own) return { reach: 'imported', steps: own.steps, routes: [] };
      if (indirect) return indirect;
      const bringer = this.bringersOf(one).find(importOf);
      if (bringer)
        return { reach: 'imported', steps: importOf(bringer)?.steps ?? [], routes: [], through: bringer.name };
      const folder = posix.dirname(one.path);
      const hasCode = sources
        .get(LANGUAGES[one.ecosystem])
        ?.some(({ path }) => folder === '.' || path.startsWith(`${folder}/`) || this.governs(one, path));
      return { reach: hasCode ? 'unseen' : 'unknown', steps: [], routes: [] };
    };
  }
}
