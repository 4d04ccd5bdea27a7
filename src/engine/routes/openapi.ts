// Routes that no code registers: a framework reads an OpenAPI description and calls the functions that it names.
import { withEntry } from '../ir/compact.ts';
import { NONE } from '../ir/instructions.ts';
import { NEEDS_TEXT } from '../models/kinds.ts';
import type { SourceSpec } from '../models/schema.ts';
import type { Fn, ParameterSource } from '../resolve/entities.ts';
import { append } from '../resolve/hierarchy.ts';
import type { Resolution } from '../resolve/resolution.ts';
import { exportsOf } from '../resolve/wrapped-exports.ts';
import { declaredMentions } from './mentions.ts';
import type { Operation } from './openapi-operations.ts';
import { shapeOf } from './paths.ts';
import type { Route } from './route.ts';

/** A description of an API that the repo calls names functions too: those of its client. */
const CLIENT = /client|sdk|mock/i;
const SERVER = /controller|handler|server|resource|delegate|endpoint|operation|route|view|impl|api/i;

/** Generators spell one name `get_user`, `getUser` and `GetUser`. */
const plain = (name: string): string => name.replace(/[^\p{L}\d]/gu, '').toLowerCase();
const stepsOf = (name: string): string[] =>
  name
    .split(/[./\\]/)
    .map(plain)
    .filter(Boolean);

const moduleOf = ({ file }: Fn): string => file.path.replace(/(\/(index|__init__))?\.\w+$/, '');
const homeOf = (fn: Fn): string => `${moduleOf(fn)}/${fn.owner?.info.name ?? ''}`;

/** By their own names, and by those that a module exports them under. */
function functionsByName({ program, members }: Resolution, wanted: Set<string>): Map<string, Fn[]> {
  const named = new Map<string, Fn[]>();
  const add = (name: string, fn: Fn): void => {
    const key = name && plain(name);
    if (!key || !wanted.has(key)) return;
    const isUsable = !fn.body.info.abstract && !fn.copy && !fn.file.isTemplate && fn.file.standing !== 'fixture';
    if (isUsable && !named.get(key)?.includes(fn)) append(named, key, fn);
  };
  for (const fn of program.functions) add(fn.body.info.name, fn);
  for (const module of program.modules.values()) {
    for (const exported of program.graph.at(exportsOf(program, module))) {
      for (const { key: name, node } of members.slotsIn(exported)) {
        for (const fn of program.graph.at(node)) if (fn.kind === 'function') add(name, fn);
      }
    }
  }
  return named;
}

function isIn(fn: Fn, container: string): boolean {
  const wanted = stepsOf(container);
  // A class's namespace need not be its folder.
  if (fn.owner && wanted.length > 1 && wanted.at(-1) === plain(fn.owner.info.name)) return true;
  return [moduleOf(fn), homeOf(fn)].some((name) => {
    const tail = stepsOf(name).slice(-wanted.length).join('.');
    return [tail, tail.replace(/controller$/, '')].includes(wanted.join('.'));
  });
}

/** A bare name counts only if it leaves one function, which looks like a server's and which nothing else calls. */
function handlersOf({ container, tags }: Operation, candidates: Fn[]): Fn[] {
  if (container) return candidates.filter((fn) => isIn(fn, container));
  const isUncalled = ({ callers }: Fn): boolean =>
    callers.every(({ fn, dispatch }) => dispatch === 'guessed' || fn.file.standing === 'fixture');
  const served = candidates.filter((fn) => SERVER.test(homeOf(fn)) && !CLIENT.test(homeOf(fn)) && isUncalled(fn));
  const tagged = served.filter((fn) => tags.some((tag) => plain(homeOf(fn)).includes(plain(tag))));
  return [served, tagged].find(({ length }) => length === 1) ?? [];
}

/** Reads with the same spec give the same input, so each is made once. */
const specs = new Map<string, SourceSpec>();

function specOf(location: SourceSpec['in'], isScalar = false): SourceSpec {
  const key = `${location} ${isScalar}`;
  const text = location !== 'body' && location !== undefined;
  const spec = specs.get(key) ?? { kind: 'remote', in: location, text, clears: isScalar ? NEEDS_TEXT : undefined };
  specs.set(key, spec);
  return spec;
}

function sourceOf(
  { program }: Resolution,
  handler: Fn,
  index: number,
  operation: Operation,
): ParameterSource | undefined {
  const { name = '', rest, type = NONE } = handler.body.info.parameters[index] ?? {};
  const given = program.graph.at(handler.parameters[index] ?? NONE);
  // The request, the response or a context, whose model says what is input.
  if (
    given.some(
      (one) =>
        one.kind === 'library' &&
        !one.state.option('data') &&
        !one.state.option('scalar') &&
        !one.state.option('transparent'),
    )
  )
    return undefined;
  if (operation.bodyNames.some((body) => plain(body) === plain(name))) return { spec: specOf('body'), name: undefined };
  const declared = operation.parameters.find((parameter) => plain(parameter.name) === plain(name));
  if (declared) return { spec: specOf(declared.in, declared.isScalar), name: declared.name };
  const types = type === NONE || !handler.parent ? [] : program.graph.at(handler.parent.base + type);
  const isStruct = types.some((one) => one.kind === 'class' && one.info.kind === 'class');
  if (rest === 'keywords' || (name === 'params' && operation.parameters.length > 0))
    return { spec: specOf('query'), name: undefined };
  const typeName = types.flatMap((one) => (one.kind === 'class' ? one.info.name : []))[0] ?? '';
  if (isStruct && typeName.endsWith('RequestObject')) return { spec: specOf(undefined), name: undefined };
  const isBody = isStruct && operation.bodyNames.some((body) => plain(typeName).startsWith(plain(body)));
  return isBody ? { spec: specOf('body'), name: undefined } : undefined;
}

/** An operation that the code registers too is left to that route. `foreign` are the shapes that other code does. */
export function describedRoutes(
  resolution: Resolution,
  operations: Operation[],
  registered: Route[],
  foreign: string[],
): Route[] {
  if (operations.length === 0) return [];
  const functions = functionsByName(resolution, new Set(operations.map(({ name }) => plain(name))));
  const shapes = new Set([...registered.map(shapeOf), ...foreign]);
  const handlers = new Set(registered.map(({ handler }) => handler));
  const routes = new Map<string, Route>();
  for (const operation of operations.filter((one) => !shapes.has(shapeOf(one)))) {
    const { method, path, name } = operation;
    for (const handler of handlersOf(operation, functions.get(plain(name)) ?? []).filter((fn) => !handlers.has(fn))) {
      for (const index of handler.body.info.parameters.keys()) {
        const source = sourceOf(resolution, handler, index, operation);
        if (source) handler.parameterSources = withEntry(handler.parameterSources, index, source);
      }
      const { owner } = handler;
      const middleware = declaredMentions(handler, owner);
      routes.set(`${method} ${path} ${handler.id}`, {
        method,
        path,
        framework: 'OpenAPI',
        handler,
        owner,
        isInherited: false,
        standsInAt: undefined,
        describedIn: operation.file,
        isTestOnly: false,
        chain: [handler],
        middleware,
      });
    }
  }
  return [...routes.values()];
}
