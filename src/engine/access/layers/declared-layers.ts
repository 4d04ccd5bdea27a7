// The layers that a route's own registration and declaration name, in the order in which they run.
import { NONE, Op } from '../../ir/instructions.ts';
import type { CallSite, Fn, Node } from '../../resolve/entities.ts';
import { wrappedIn } from '../../resolve/wrapped-exports.ts';
import { classOf, unwrap } from '../../routes/handlers.ts';
import { isRouter } from '../../routes/mounts.ts';
import type { Route } from '../../routes/route.ts';
import type { Runner } from '../run/frame.ts';
import { bind } from '../run/invocation.ts';
import { GIVEN, UNKNOWN, type Val } from '../run/values.ts';
import { vocabularyOf } from '../vocabulary.ts';
import { annotationLayer, functionLayer, type Layer, layerAt } from './layer.ts';

const MAX_WRAPPERS = 8;
const statesRoute = ({ effects }: CallSite): boolean => effects.some(({ route, prefix }) => route || prefix);

/** A router's decorator registers the function as it is by then, so the decorators above it never run for the route. */
function annotationsOf({ context }: Runner, { handler, registration }: Route): readonly CallSite[] {
  const site = registration?.site;
  const registers = site?.kind === 'annotation' && context.resolution.program.graph.at(site.receiver).some(isRouter);
  const own =
    registers && handler.annotations.includes(site)
      ? handler.annotations.filter(({ span }) => span.start > site.span.start)
      : handler.annotations;
  return [...(handler.overridden?.annotations ?? []), ...own];
}

function middlewareOf(runner: Runner, { middleware, chain }: Route): Layer[] {
  return middleware.flatMap(({ node, span, fn }) => {
    if (node !== undefined) return layerAt(runner, node);
    // A hook that a decorator adds to the router.
    const hook = chain.find(({ annotations }) =>
      annotations.some((site) => site.span === span && site.fn === fn && site.effects.some(({ mount }) => mount)),
    );
    return hook ? functionLayer(hook) : [];
  });
}

/** The calls that the handler passes through on its way to the router, as in `admin(json(handler))`. */
function wrappersOf(runner: Runner, route: Route): Layer[] {
  const { resolution } = runner.context;
  const { program, places, constants } = resolution;
  const { registration, handler, owner } = route;
  const isHandler = (node: Node): boolean =>
    program.graph
      .at(node)
      .some((one) =>
        one.kind === 'function' ? one.body.info === handler.body.info : owner !== undefined && classOf(one) === owner,
      );
  const layersIn = (node: Node, depth: number): Layer[] | undefined => {
    if (node === NONE || depth > MAX_WRAPPERS) return undefined;
    const fn = program.functionOf(node);
    const value = node - fn.base;
    const op = fn.body.op(value);
    const site = fn.sites.get(value);
    if (site && (op === Op.Call || op === Op.Invoke)) {
      for (const [index, arg] of site.args.entries()) {
        const inner = layersIn(arg.node, depth + 1);
        if (inner) return [wrapperAt(runner, site, index), ...inner];
      }
    } else if (op === Op.ReadCell || op === Op.Load || op === Op.Name) {
      const [store, second] = constants.slotsRead(fn, value).flatMap(({ stores }) => stores);
      const inner = store !== undefined && second === undefined ? layersIn(store, depth + 1) : undefined;
      if (inner) return inner;
    } else if (op === Op.Typed) return layersIn(fn.base + fn.body.a(value), depth + 1);
    return isHandler(node) ? [] : undefined;
  };
  if (!registration || registration.site.kind === 'annotation') return [];
  const { site, spec } = registration;
  if (site.kind !== 'entry') return places.items(site, spec.handlers).flatMap((node) => layersIn(node, 0) ?? []);
  // An export that is a route by its file's place.
  const given = new Set(site.fn.parent ? [] : wrappedIn(site.fn, site.name));
  const outermost = site.fn.sites.values().findLast(({ args }) => args.some(({ node }) => given.has(node)));
  const wrapped = site.target?.of;
  const made =
    wrapped?.kind === 'function' && unwrap(resolution, wrapped) !== wrapped ? wrapped.copy?.call.node : undefined;
  return layersIn(made ?? outermost?.node ?? NONE, 0) ?? [];
}

function wrapperAt(runner: Runner, site: CallSite, index: number): Layer {
  const { fn, span } = site;
  const value = site.node - fn.base;
  const passed = site.args.map(({ node, keyword, spread }, at) => ({
    val: at === index ? GIVEN : runner.declared.ofNode(node),
    keyword,
    spread,
  }));
  const callee = fn.body.op(value) === Op.Call ? runner.declared.at(fn, fn.body.a(value)) : UNKNOWN;
  const [target] = site.targets;
  const { code, scope } = callee.code || !target ? callee : runner.declared.closureOf(target);
  if (code)
    return { val: runner.run(code, { args: bind(code, passed), scope, isEntry: true }).outcome.value, fn, span };
  const made = runner.declared.at(fn, value);
  return { val: made.rule ? made : UNKNOWN, fn, span };
}

/** Guards in the options of the route's registration; else in the fields of its class. */
function optionsOf(runner: Runner, { registration, owner, handler }: Route, overridden: boolean): Layer[] {
  const { program, members } = runner.context.resolution;
  return vocabularyOf(handler).options.flatMap((key) => {
    const given = (registration?.site.args ?? []).flatMap(({ node, keyword }) => {
      if (keyword) return keyword === key ? [node] : [];
      const objects = program.graph.at(node).filter(({ kind }) => kind === 'object');
      return objects.flatMap((object) => members.slotsOf(object, key)).flatMap(({ stores }) => stores);
    });
    const inherited = owner && !overridden ? runner.declared.slotsOf(owner, key).flatMap(({ stores }) => stores) : [];
    return (given.length > 0 ? given : inherited).map((node) => layerAt(runner, node));
  });
}

function hooksOf(runner: Runner, { owner, handler }: Route): Layer[] {
  if (!owner) return [];
  const { before } = vocabularyOf(handler);
  const lineage = runner.context.resolution.hierarchy.lineage(owner);
  const hooks = before.flatMap((name) => lineage.flatMap(({ methods }) => methods.get(name) ?? []));
  const roles = runner.declared.slotsOf(owner, 'permission_required').flatMap(({ stores }) => stores);
  const bases = runner.declared.rulesAbove(owner).map(({ fn, span, rule }): Layer => {
    const args = [...(rule?.args ?? []), ...roles.map((node) => runner.declared.ofNode(node))];
    return { fn, span, val: { ...UNKNOWN, rule: rule && { ...rule, args } } };
  });
  const own = (hook: Fn): Layer[] => [
    ...hook.annotations.map((site) => annotationLayer(runner, site)),
    { ...functionLayer(hook), val: { ...UNKNOWN, code: hook, cls: owner } },
  ];
  return [...bases, ...hooks.filter((hook) => hook !== handler).flatMap(own)];
}

export interface Declaration {
  layers: Layer[];
  /** What annotations say for middleware to read, by key. */
  metadata: Map<string, Val>;
  /** It states guards in a place that replaces the app's default ones. */
  replacesDefault: boolean;
  isMarkedPublic: boolean;
}

function flattened(val: Val): Val[] {
  const parts = val.rule?.meaning === 'combines' ? val.rule.args : val.items;
  return parts ? parts.flatMap(flattened) : [val];
}

export function declarationOf(runner: Runner, route: Route): Declaration {
  const { owner, handler, standsInAt } = route;
  const layersOf = (sites: readonly CallSite[]): Layer[] =>
    sites.filter((site) => !statesRoute(site)).map((site) => annotationLayer(runner, site));
  const own = standsInAt ? [] : layersOf(annotationsOf(runner, route));
  const lineage = owner ? runner.context.resolution.hierarchy.lineage(owner) : [];
  const inherited = layersOf(lineage.toReversed().flatMap(({ annotations }) => annotations));
  const isAnnotation = handler.language.traits.borrowsAnnotations === true;
  // A method's own rule replaces its class's.
  const isReplaced = own.some((layer) =>
    isAnnotation ? layer.val.rule !== undefined : layer.val.rule?.meaning === 'public',
  );
  const ofClass = isReplaced ? inherited.filter(({ val }) => !val.rule) : inherited;
  const isListed = own.some(({ val }) => val.rule?.meaning === 'combines' && val.rule.args.some(({ items }) => items));
  const options = optionsOf(runner, route, isListed);
  const metadata = new Map<string, Val>();
  const marks = [...ofClass, ...own].flatMap(({ val }) => flattened(val));
  for (const val of marks) {
    const [key, value = UNKNOWN] = val.rule?.meaning === 'sets_metadata' ? val.rule.args : [];
    if (key)
      metadata.set(typeof key.known === 'string' ? key.known : (key.name ?? ''), {
        ...value,
        truth: value.truth ?? true,
      });
    else if (val.cls) metadata.set(val.cls.info.name, { ...val, truth: true });
  }
  return {
    layers: [
      ...middlewareOf(runner, route),
      ...wrappersOf(runner, route),
      ...ofClass,
      ...options,
      ...hooksOf(runner, route),
      ...own,
    ],
    metadata,
    replacesDefault: isListed || options.length > 0,
    isMarkedPublic: marks.some(({ rule }) => rule?.meaning === 'public'),
  };
}
