// A mapper is an interface whose methods run SQL statements, written in a mapper file or in an annotation.
import { RUNTIME } from '../ir/templates.ts';
import { textOf } from './constants.ts';
import type { CallSite, Fn } from './entities.ts';
import type { Resolution } from './resolution.ts';
import type { TemplateIndex } from './template-index.ts';

/** The marks that models give to the annotations that hold a statement, and that name a parameter. */
const STATEMENT = 'sql_statement';
const PARAMETER_NAME = 'parameter_name';
/** The mark of an annotation that names a class, and the method of it that builds the statement. */
const PROVIDER = 'sql_provider';

export interface Mapper {
  method: Fn;
  /** What statements call each parameter, where an annotation says so. */
  names: (string | undefined)[];
  /** The field paths that annotations paste into their statements. */
  substitutions: { annotation: CallSite; path: string[] }[];
}

const isMarked = (site: CallSite | undefined, mark: string): site is CallSite =>
  site?.effects.some(({ marks }) => marks === mark) ?? false;

function textsOf({ constants, places }: Resolution, { args }: CallSite): string[] {
  return args.flatMap(({ node }) => [node, ...places.elements(node)]).flatMap((node) => constants.of(node).map(textOf));
}

function describe(resolution: Resolution, method: Fn): Mapper {
  const names = method.body.info.parameters.map(({ annotations }) => {
    const site = annotations
      .map((value) => method.parent?.sites.get(value))
      .find((one) => isMarked(one, PARAMETER_NAME));
    return site && textsOf(resolution, site)[0];
  });
  const substitutions = method.annotations
    .filter((site) => isMarked(site, STATEMENT))
    .flatMap((annotation) =>
      [
        ...textsOf(resolution, annotation)
          .join(' ')
          .matchAll(/\$\{\s*([\w.]+)/g),
      ].map(([, path = '']) => ({ annotation, path: path.split('.') })),
    );
  return { method, names, substitutions };
}

/** Makes each call of a mapper's method run its provider, whose result is the statement. */
function linkProvider({ program, hierarchy, constants }: Resolution, method: Fn, annotation: CallSite): void {
  const classes = annotation.args.flatMap(({ node }) => program.graph.at(node)).filter((one) => one.kind === 'class');
  const named = annotation.args.find(({ keyword }) => keyword === 'method');
  const names = named ? constants.of(named.node).map(textOf) : [method.body.info.name, 'provideSql'];
  const providers = classes.flatMap((cls) => names.flatMap((name) => hierarchy.methods(cls, name)));
  const [effect] = method.language.library.find(`${RUNTIME}.substitution`)?.callEffects ?? [];
  const spec = effect?.sink?.[0];
  if (!spec || providers.length === 0) return;
  for (const provider of providers) provider.returnSinks = [{ spec, effect, keys: [] }];
  for (const site of method.callers) site.targets = providers;
}

/** Makes each call of a mapper's method a library call that renders its statement. */
export function linkMappers(resolution: Resolution, index: TemplateIndex): Map<CallSite, Mapper> {
  const calls = new Map<CallSite, Mapper>();
  for (const method of resolution.program.functions) {
    const { body, owner, file, callers, annotations, language } = method;
    if (!body.info.abstract || !owner || callers.length === 0) continue;
    for (const site of annotations) if (isMarked(site, PROVIDER)) linkProvider(resolution, method, site);
    const statements = index.part(`${file.link.namespace}.${owner.info.name}.${body.info.name}`, file.path);
    if (statements.length === 0 && !annotations.some((site) => isMarked(site, STATEMENT))) continue;
    const mapper = describe(resolution, method);
    for (const site of callers) {
      site.effects = language.library.find(`${RUNTIME}.statement`)?.callEffects ?? [];
      site.renders = statements;
      calls.set(site, mapper);
    }
  }
  return calls;
}
