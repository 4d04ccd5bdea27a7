// Which of a handler's parameters the framework fills from the request.
import { NONE } from '../ir/instructions.ts';
import type { RouteSpec, SourceSpec } from '../models/schema.ts';
import type { Fn, Identity } from '../resolve/entities.ts';
import type { Resolution } from '../resolve/resolve.ts';
import { pathParameters } from './paths.ts';

const inPath = new WeakMap<SourceSpec, SourceSpec>();

function asPathSource(spec: SourceSpec): SourceSpec {
  const known = inPath.get(spec) ?? { ...spec, in: 'path', text: true };
  inPath.set(spec, known);
  return known;
}

const isInput = (type: Identity): boolean =>
  type.kind === 'class'
    ? type.info.kind !== 'interface'
    : type.kind === 'library' && Boolean(type.state.option('data') || type.state.option('scalar'));

export function markParameters({ program }: Resolution, handler: Fn, route: RouteSpec, path: string): void {
  const scope = handler.parent;
  handler.body.info.parameters.forEach(({ name, type, annotations }, index) => {
    if (!scope || handler.parameterSources.has(index)) return;
    if (annotations.some((value) => scope.sites.get(value)?.effects.some(({ injected }) => injected))) return;
    const types = type === NONE ? [] : program.graph.at(scope.base + type);
    const [typed] = types.flatMap((one) => (one.kind === 'library' && one.state.option('source')) || []);
    if (typed) handler.parameterSources.set(index, { spec: typed, name: typed.in === 'file' ? name : undefined });
    if (typed || !route.parameters || index < route.parameters.skip || !types.every(isInput)) return;
    // An untyped parameter that a model has given a type, such as the request, is not input itself.
    if (
      types.length === 0 &&
      program.graph.at(handler.parameters[index] ?? NONE).some(({ kind }) => kind === 'library')
    )
      return;
    const spec = pathParameters(path).includes(name) ? asPathSource(route.parameters) : route.parameters;
    // An object's fields are the parameters; any other value is one itself.
    const isObject =
      types.some((one) => one.kind === 'class' && one.info.kind === 'class') ||
      handler.body.info.parameters[index]?.rest;
    handler.parameterSources.set(index, { spec, name: isObject ? undefined : name });
  });
}
