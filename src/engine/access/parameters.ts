// What a framework gives a handler, or one of its dependencies, for each parameter.
import { sourceAt } from '../checks/context.ts';
import type { Value } from '../ir/instructions.ts';
import { NONE, Op } from '../ir/instructions.ts';
import { parameterAnnotations } from '../resolve/borrowed-annotations.ts';
import type { Cls, Fn } from '../resolve/entities.ts';
import { pathParameters } from '../routes/paths.ts';
import type { Route } from '../routes/route.ts';
import type { Layer } from './layers/layer.ts';
import { annotationLayer } from './layers/layer.ts';
import type { Event, Runner } from './run/frame.ts';
import { input, valueMeant } from './run/identity.ts';
import { recordNamed } from './run/queries.ts';
import { flagged, GIVEN, has, Is, UNKNOWN, type Val } from './run/values.ts';
import { libraryName, spelling, vocabularyOf } from './vocabulary.ts';

/** The request so far. */
interface Visit {
  runner: Runner;
  route: Route;
  events: Event[];
  guard: unknown;
  handed: ReadonlyMap<string, Val> | undefined;
  pass(layer: Layer, val: Val, depth: number): Val;
}

const MAX_IMPORTS = 4;
const REQUEST = { ...GIVEN, flags: Is.request };
const NAMES_CALLER = /^(?:Current|Auth|Login|Logged|Active)\w*(?:User|Member|Account|Principal)\w*$/;

/** The dependency in a type's alias, as in `CurrentUser = Annotated[User, Depends(load)]` of another file. */
function dependencyOfAlias({ runner }: Visit, scope: Fn, type: Value): Val | undefined {
  const { constants, program } = runner.context.resolution;
  let [fn, value] = [scope, type];
  for (let steps = 0; steps < MAX_IMPORTS && [Op.ReadCell, Op.Load, Op.Name].includes(fn.body.op(value)); steps++) {
    const [store] = constants.slotsRead(fn, value).flatMap(({ stores }) => stores);
    if (store === undefined) return undefined;
    fn = program.functionOf(store);
    value = store - fn.base;
  }
  const written = fn === scope ? '' : sourceAt(runner.context, fn, fn.body.span(value));
  const [, name = ''] = /\b(?:Depends|Security)\(\s*(\w+)/.exec(written) ?? [];
  const [node] = fn.frame.slots?.get(name)?.stores ?? [];
  return node === undefined
    ? undefined
    : { ...UNKNOWN, rule: { meaning: 'depends', args: [runner.declared.ofNode(node)] } };
}

/** A record that the framework loads by the path's parameter of the same name. */
function bound(visit: Visit, fn: Fn, cls: Cls, index: number): Val | undefined {
  const { name, span } = fn.body.info.parameters[index] ?? {};
  const site = visit.route.registration?.site;
  if (!name || !span || !site || !fn.language.traits.restartsPerRequest) return undefined;
  const inPath = pathParameters(visit.route.path);
  const isModel = visit.runner.context.resolution.hierarchy
    .libraryBases(cls)
    .some(({ state }) => state.member('save', 'call')?.effects.call.some(({ writes }) => writes));
  if (!inPath.includes(name) && !(isModel && inPath.includes('id'))) return undefined;
  const call = { ...site, fn, span, name: cls.info.name };
  visit.events.push({
    kind: 'query',
    action: 'reads',
    record: recordNamed(cls.info.name),
    ids: [name],
    isByCaller: false,
    site: call,
    call,
  });
  return { flags: Is.stored | Is.input, ids: [name], truth: true };
}

function parameterOf(visit: Visit, fn: Fn, index: number, depth: number): Val {
  const { runner, route } = visit;
  const { resolution } = runner.context;
  const { name = '', type = NONE, span = fn.body.info } = fn.body.info.parameters[index] ?? {};
  const scope = fn.parent ?? fn;
  const frame = runner.declared.frameOf(scope);
  const own = parameterAnnotations(fn, index);
  const isAliased = own.length === 0 && type !== NONE && fn.language.traits.callConstructs;
  const aliased = isAliased ? dependencyOfAlias(visit, scope, type) : undefined;
  if (aliased) return visit.pass({ val: aliased, fn: scope, span: scope.body.span(type) }, aliased, depth);
  for (const site of own) {
    const layer = annotationLayer(runner, site);
    const { val } = layer;
    if (has(val, Is.caller | Is.session | Is.request)) return val;
    if (val.rule) return visit.pass(layer, val, depth);
    if (!val.code && NAMES_CALLER.test(spelling(site.fn, site.node - site.fn.base))) return runner.identity();
  }
  const handed = depth === 0 ? (visit.handed?.get(name) ?? visit.handed?.get(String(index))) : undefined;
  if (handed && has(handed, Is.caller)) return handed;
  const meant =
    type === NONE ? undefined : valueMeant(frame, vocabularyOf(fn).meaningOf(libraryName(resolution, scope, type)));
  if (meant && !meant.rule) return meant;
  const cls =
    type === NONE ? undefined : resolution.program.graph.at(scope.base + type).find((one) => one.kind === 'class');
  const source = fn.parameterSources.get(index);
  const typeName = spelling(scope, type);
  // A request class of the repo's may authorise itself.
  if (cls && depth === 0 && resolution.hierarchy.methods(cls, 'authorize').length > 0) {
    const [code] = resolution.hierarchy.methods(cls, 'authorize');
    visit.pass({ val: UNKNOWN, fn, span }, { ...UNKNOWN, code, cls }, depth);
    return REQUEST;
  }
  if (source) {
    const isObject = cls !== undefined && cls.info.kind === 'class' && cls.info.fields.length > 0;
    const sent =
      source.name ?? (source.spec.in === 'path' && pathParameters(route.path).includes(name) ? name : undefined);
    runner.inMiddleware = depth > 0;
    const val = input(frame, source.spec.in, isObject ? undefined : sent);
    runner.inMiddleware = true;
    return val;
  }
  if (typeName === '' || /(?:Request|Context|Ctx|Event)\w*$/.test(typeName)) return REQUEST;
  return (cls && depth === 0 && bound(visit, fn, cls, index)) || flagged(0);
}

export function parametersOf(visit: Visit, fn: Fn, depth: number): Val[] {
  return fn.body.info.parameters.map((_, index) => (visit.guard ? UNKNOWN : parameterOf(visit, fn, index, depth)));
}
