import type { CallSite, Cls, Fn } from '../resolve/entities.ts';
import { append } from '../resolve/hierarchy.ts';
import type { Resolution } from '../resolve/resolution.ts';
import { type Mapping, mappingsOf } from './configured.ts';
import { classOf } from './handlers.ts';
import { orRoot, pathsAt } from './placement.ts';

const MAX_LOCATOR_DEPTH = 4;

export class Controllers {
  private readonly resolution: Resolution;
  /** The methods that hand requests on to each class. */
  private readonly locators = new Map<Cls, Fn[]>();
  private readonly mapped = new Map<unknown, Mapping[]>();

  constructor(resolution: Resolution) {
    this.resolution = resolution;
    for (const mapping of mappingsOf(resolution)) append(this.mapped, mapping.of, mapping);
    const { program } = resolution;
    for (const fn of program.functions) {
      const effects = fn.annotations.flatMap((site) => site.effects);
      if (!effects.some(({ locates }) => locates) || effects.some(({ route }) => route)) continue;
      for (const cls of new Set(program.graph.at(fn.result).flatMap((one) => classOf(one) ?? [])))
        append(this.locators, cls, fn);
    }
  }

  prefixesOf(annotations: readonly CallSite[]): string[] {
    return annotations.flatMap((site) => site.effects.flatMap(({ prefix }) => pathsAt(this.resolution, site, prefix)));
  }

  /** The method's class and those that inherit it, without the ones that are only there to be extended. */
  serving(fn: Fn): Cls[] {
    const { hierarchy } = this.resolution;
    const { owner, body } = fn;
    if (!owner || body.info.abstract) return [];
    const inherits = (cls: Cls): boolean =>
      hierarchy.methods(cls, fn.method?.name ?? body.info.name, fn.parameters.length).includes(fn);
    const isDeclared = (cls: Cls): boolean => cls.annotations.length > 0 || this.mapped.has(cls);
    const isBase = (cls: Cls): boolean =>
      cls.info.kind === 'interface' || cls.info.abstract
        ? hierarchy.subclasses(cls).length > 0
        : !isDeclared(cls) && hierarchy.subclasses(cls).some(isDeclared);
    return [owner, ...hierarchy.subclasses(owner).filter(inherits)].filter((cls) => !isBase(cls));
  }

  /** Each path as its parts, outermost first. */
  pathsOf(cls: Cls, seen: Fn[] = []): string[][] {
    const lineage = this.resolution.hierarchy.lineage(cls);
    const nearest = lineage.find(({ annotations }) =>
      annotations.some(({ effects }) => effects.some(({ prefix }) => prefix)),
    );
    const mapped = this.mapped.get(cls)?.flatMap(({ paths }) => paths);
    const own = mapped ?? (nearest ? orRoot(this.prefixesOf(nearest.annotations)) : []);
    const locators = seen.length < MAX_LOCATOR_DEPTH ? lineage.flatMap((one) => this.locators.get(one) ?? []) : [];
    const few = <Way>(ways: Way[]): Way[] => this.resolution.program.budget.atMost('mountsPerRouter', ways, cls.scope);
    const located = few(locators.filter((locator) => !seen.includes(locator))).flatMap((locator) => {
      const outer = this.serving(locator).flatMap((parent) => this.pathsOf(parent, [...seen, locator]));
      return outer.flatMap((parts) => orRoot(this.prefixesOf(locator.annotations)).map((last) => [...parts, last]));
    });
    const all = [...own.map((path) => [path]), ...few(located)];
    return all.length > 0 ? all : [[]];
  }
}
