// Runs the templates that a call renders, or that a handler's result names, on the data that they are given.
import { NONE } from '../ir/instructions.ts';
import { RUNTIME } from '../ir/templates.ts';
import type { Effect } from '../models/library.ts';
import type { CallSite, Cls, Fn } from '../resolve/entities.ts';
import type { Mapper } from '../resolve/mappers.ts';
import { templatesOf } from '../resolve/templates.ts';
import type { CallPoint } from './apply.ts';
import type { CallPlaces } from './call-places.ts';
import type { Frame } from './frame.ts';
import { invoke, positional } from './invoke.ts';
import { isScalarType } from './scalars.ts';
import { CLEAN, type Val, valueAt } from './values.ts';

/** A wrapper renders many templates, but only one for each name that it is given. */
function chosen(frame: Frame, { renders = [], fn }: CallSite, name: Val | undefined): Fn[] {
  if (renders.length < 2 || !name) return renders;
  frame.want(name);
  if (typeof name.constant !== 'string') return renders;
  const named = templatesOf(frame.context.resolution)?.index.find(name.constant, fn.file.path) ?? [];
  return renders.filter((template) => named.includes(template));
}

function run(frame: Frame, templates: Fn[], data: Val, { node, span }: CallPoint): void {
  for (const template of templates) {
    invoke(frame, template, {
      node,
      span,
      optional: true,
      args: [positional(data, NONE)],
      self: CLEAN,
      closure: CLEAN,
    });
  }
}

function classOfParameter({ context }: Frame, { parent, body }: Fn, index: number): Cls | undefined {
  const type = body.info.parameters[index]?.type ?? NONE;
  const types = parent && type !== NONE ? context.resolution.program.graph.at(parent.base + type) : [];
  return types.find((one) => one.kind === 'class');
}

/** A template reads fields without their declared types, so the numbers among them are emptied here. */
function withoutScalars(frame: Frame, node: number, which: string, value: Val, type: Cls | undefined): Val {
  if (!type) return value;
  const { resolution } = frame.context;
  const copy = frame.newObject(node, which);
  frame.memory.spread(copy, value);
  for (const { info, scope } of resolution.hierarchy.lineage(type)) {
    for (const field of info.fields)
      if (isScalarType(resolution, scope, field.type)) frame.memory.store(copy, field.name, CLEAN);
  }
  return copy;
}

function runMapper({ frame, site, args }: CallPlaces, { method, names, substitutions }: Mapper): void {
  const { memory, context } = frame;
  const data = frame.newObject(site.node, 'template data');
  for (const [index, { name, type }] of method.body.info.parameters.entries()) {
    const given = args[index]?.value;
    if (!given || isScalarType(context.resolution, method.parent, type)) continue;
    const value = withoutScalars(frame, site.node, `parameter ${index}`, given, classOfParameter(frame, method, index));
    const isOnly = names.length === 1 && names[0] === undefined;
    if (isOnly) memory.spread(data, value);
    const aliases = isOnly ? ['_parameter', 'value', 'list', 'array'] : [`param${index + 1}`, `arg${index}`];
    const isObject = isOnly && value !== given;
    for (const key of isObject ? ['_parameter'] : [names[index] ?? name, ...aliases]) memory.store(data, key, value);
  }
  run(frame, site.renders ?? [], data, site);
  const [effect] = method.language.library.find(`${RUNTIME}.substitution`)?.callEffects ?? [];
  for (const { annotation, path } of substitutions) {
    const value = path.reduce((object, key) => memory.load(object, key), data);
    const sink =
      effect?.sink?.[0] &&
      context.sink(effect.sink[0], effect, annotation.fn, annotation.node, annotation.span, annotation);
    if (sink) frame.reach(sink, value);
  }
}

export function runRender(places: CallPlaces, { render }: Effect): void {
  const { frame, site } = places;
  const mapper = render && templatesOf(frame.context.resolution)?.mappers.get(site);
  if (mapper) runMapper(places, mapper);
  if (mapper || !render || !site.renders?.length) return;
  const data = frame.newObject(site.node, 'template data');
  for (const { keyword, value } of render.data ? places.operands(render.data) : []) {
    if (keyword === undefined) frame.memory.spread(data, value);
    else frame.memory.store(data, keyword, value);
  }
  run(frame, chosen(frame, site, places.read(render.template)), data, site);
}

/** The model that a framework lends to a handler, and the objects that it filled from the request. */
function addParameters(frame: Frame, node: number, data: Val): void {
  const { fn, memory, context } = frame;
  for (const [index, { name }] of fn.body.info.parameters.entries()) {
    const [value, type] = [valueAt(context.roots.parameter(index)), classOfParameter(frame, fn, index)];
    if (!fn.parameterSources.has(index)) {
      for (const [key, field] of memory.heap.get(context.roots.parameter(index))?.fields ?? [])
        memory.store(data, key, field);
    } else if (type) {
      const form = withoutScalars(frame, node, `parameter ${index}`, value, type);
      for (const key of [name, type.info.name.replace(/^./, (letter) => letter.toLowerCase())])
        memory.store(data, key, form);
    }
  }
}

export function renderOnReturn(frame: Frame, operand: number, result: Val): void {
  const { fn, context, memory } = frame;
  const sites = operand === NONE ? undefined : templatesOf(context.resolution)?.onReturn.get(fn);
  for (const site of sites?.filter(({ renders }) => renders?.length) ?? []) {
    const point = { node: fn.base + operand, span: fn.body.span(operand) };
    const data = frame.newObject(point.node, 'returned data');
    const isName = !site.effects.some(({ render }) => render?.data);
    if (isName) addParameters(frame, point.node, data);
    else memory.spread(data, result);
    run(frame, chosen(frame, site, isName ? result : undefined), data, point);
  }
}
