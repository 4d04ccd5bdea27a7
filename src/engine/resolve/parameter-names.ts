// What the models conclude from the names of a function's parameters, where nothing better is known.
import type { Fn, Node } from './entities.ts';
import type { Program } from './program.ts';

export function markInputParameters(fn: Fn): void {
  const { info } = fn.body;
  for (const convention of fn.language.library.inputParameters) {
    if (convention.function && !new RegExp(convention.function).test(info.name)) continue;
    info.parameters.forEach(({ name }, index) => {
      if (new RegExp(convention.name).test(name)) fn.parameterSources.set(index, { spec: convention.source, name });
    });
  }
}

/** Handlers that a framework loads by convention, and published middleware, are never seen to be registered. */
export function typeBySignature(program: Program, fn: Fn): void {
  const { library } = fn.language;
  const { parameters } = fn.body.info;
  const isUntyped = (node: Node | undefined): boolean =>
    node !== undefined && program.graph.at(node).every(({ kind }) => kind !== 'library' && kind !== 'instance');
  const signature = library.signatures.find(({ names }) =>
    names.every(
      (name, index) => new RegExp(name).test(parameters[index]?.name ?? '') && isUntyped(fn.parameters[index]),
    ),
  );
  signature?.types.forEach((type, index) => {
    const [state, node] = [library.find(type), fn.parameters[index]];
    if (state && node !== undefined) program.graph.add(node, program.library(state));
  });
}
