// In a published library, the callers of exported functions are unknown, so their parameters count as input.
import { withEntry } from '../ir/compact.ts';
import type { SourceSpec } from '../models/schema.ts';
import type { Fn, Identity } from './entities.ts';
import type { Members } from './members.ts';
import type { Program } from './program.ts';

const LIBRARY_INPUT: SourceSpec = { kind: 'library' };
/** From a module to an exported object, a class in it and its methods. */
const MAX_DEPTH = 3;

const isPublic = (name: string): boolean => !/^[_#]/.test(name) || name === '__init__';

/** Gives a function to call once the graph has settled. */
export function watchPublished(program: Program, members: Members): () => void {
  const exported = program.graph.nodes();
  const seen = new Set<Fn['language']>();
  for (const module of program.modules.values()) {
    if (seen.has(module.language)) continue;
    seen.add(module.language);
    for (const target of module.language.linker.published?.() ?? []) members.link([target], module, exported);
  }

  return () => {
    const depths = new Map<Identity, number>(program.graph.at(exported).map((identity) => [identity, 0]));
    for (const [identity, depth] of depths) {
      if (identity.kind === 'function') markParameters(identity);
      if (depth === MAX_DEPTH || identity.kind === 'library') continue;
      const cls = identity.kind === 'class' ? identity : identity.kind === 'instance' ? identity.of : undefined;
      const methods = [...(cls?.methods ?? [])].flatMap(([name, overloads]) => (isPublic(name) ? overloads : []));
      const slots = members.slotsIn(identity).filter(({ key }) => isPublic(key));
      for (const next of [...methods, ...slots.flatMap(({ node }) => program.graph.at(node))]) {
        if (!depths.has(next)) depths.set(next, depth + 1);
      }
    }
  };
}

function markParameters(fn: Fn): void {
  fn.body.info.parameters.forEach(({ name }, index) => {
    // A parameter that is named for being a command or a query is meant to be run.
    const isMeantToRun =
      /^(cmd|command|script|code|sql|query|statement|expr(ession)?|source|bin|program|args|argv)s?$/i.test(name);
    if (!isMeantToRun && !fn.parameterSources.has(index))
      fn.parameterSources = withEntry(fn.parameterSources, index, { spec: LIBRARY_INPUT, name });
  });
}
