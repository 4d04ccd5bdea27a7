// Guards that an app sets in one place for many routes.
import { Op } from '../../ir/instructions.ts';
import type { CallSite, Fn, Node } from '../../resolve/entities.ts';
import { literalKey } from '../../resolve/operands.ts';
import { isTestCode } from '../../resolve/test-paths.ts';
import { classOf } from '../../routes/handlers.ts';
import type { Route } from '../../routes/route.ts';
import { matchesAntPattern, matchesRegex } from '../path-patterns.ts';
import type { Runner } from '../run/frame.ts';
import { needOfExpression } from '../run/modelled-calls.ts';
import { textIn, UNKNOWN } from '../run/values.ts';
import { spelling } from '../vocabulary.ts';
import { type Central, chainedOnto, functionLayer, type Layer, layerAt, textsOf, valueNamed } from './layer.ts';
import { isSpringSetUp, spring } from './spring.ts';

const SET_UP = /^(?:useGlobalGuards|forRoutes|apply|addHook|add_middleware|middleware|ListenAndServe(?:TLS)?)$/;
const BEFORE_HANDLER = /^(?:onRequest|preParsing|preValidation|preHandler)$/;

/** The values that the code stores under a key or in a variable. */
function storedAs({ context }: Runner, name: string): Node[] {
  return context.functions
    .filter(
      (fn) =>
        (fn.file.texts.includes(name) ||
          fn.file.constants.includes(name) ||
          (!fn.parent && fn.file.link.shared.includes(name))) &&
        !isTestCode(fn),
    )
    .flatMap(({ body, base }) =>
      Array.from({ length: body.size }, (_, value) => value).flatMap((value) => {
        if (body.op(value) === Op.WriteCell && body.cell(value).name === name) return base + body.a(value);
        return body.op(value) === Op.Store && literalKey(body, value) === name ? base + body.b(value) : [];
      }),
    );
}

function listedIn(runner: Runner, setting: string): Layer[] {
  const layers = storedAs(runner, setting).flatMap((node) =>
    runner.context.resolution.places.elements(node).map((item) => layerAt(runner, item)),
  );
  return layers
    .map((layer) => ({ ...layer, val: valueNamed(runner, layer.fn, textIn(layer.val) ?? '') }))
    .filter(({ val }) => val !== UNKNOWN);
}

function nest(runner: Runner, sites: CallSite[]): Central {
  const { program, members } = runner.context.resolution;
  const provided = [...program.modules.values()]
    .filter((module) => module.file.texts.includes('APP_GUARD') && !isTestCode(module))
    .flatMap((fn) =>
      Array.from({ length: fn.body.size }, (_, value) => value)
        .filter((value) => fn.body.op(value) === Op.Store && spelling(fn, fn.body.b(value)) === 'APP_GUARD')
        .flatMap((value) => program.graph.at(fn.base + fn.body.a(value))),
    )
    .flatMap((provider) => ['useClass', 'useExisting'].flatMap((key) => members.slotsOf(provider, key)))
    .flatMap(({ stores }) => stores);
  const used = sites
    .filter(({ name }) => name === 'useGlobalGuards')
    .flatMap(({ args }) => args.map(({ node }) => node));
  const guards = [...provided, ...used].map((node) => layerAt(runner, node));
  const applied = sites.filter(
    (site) => site.name === 'apply' && chainedOnto(site).some(({ name }) => name === 'forRoutes'),
  );
  const names = (site: CallSite, { path, owner }: Route): boolean =>
    site.args.some(({ node }) => program.graph.at(node).some((one) => classOf(one) === owner)) ||
    textsOf(runner, site).some(
      (text) =>
        text &&
        matchesAntPattern(
          `**/${text.replace(/\(\.\*\)|\{?\*\w*\}?/g, '**').replace(/:\w+/g, '*')}${site.name === 'forRoutes' ? '/**' : ''}`,
          path,
        ),
    );
  return (route) => [
    ...applied
      .filter((site) => chainedOnto(site).every((step) => names(step, route) === (step.name === 'forRoutes')))
      .flatMap(({ args }) => args.map(({ node }) => layerAt(runner, node))),
    ...guards,
  ];
}

/** The first rule of `access_control` whose path and methods match. */
function symfony(runner: Runner): Central {
  const files = runner.context.configs.filter(
    ({ path }) => /(?:^|\/)security\.ya?ml$/.test(path) && !/\/(?:test|dev)\//.test(path),
  );
  const rules = files.flatMap(({ path, entries }) => {
    const own = entries()
      .filter(({ key }) => key.startsWith('security.access_control.'))
      .sort((a, b) => a.span.start - b.span.start);
    const starts = own.filter(({ key }) => key.endsWith('.path'));
    return starts.map(({ value: pattern, span }, index) => {
      const end = starts[index + 1]?.span.start ?? Infinity;
      const values = (key: RegExp): string[] =>
        own
          .filter((entry) => entry.span.start > span.start && entry.span.start < end && key.test(entry.key))
          .map(({ value }) => value);
      return { path, span, pattern, roles: values(/\.(?:roles?|allow_if)$/), methods: values(/\.methods$/) };
    });
  });
  return (route) => {
    let isDoubtful = false;
    for (const { path, span, pattern, roles, methods } of rules) {
      const matches = matchesRegex(pattern.replace(/\{\w+\}|%[\w.]+%/g, '[^/]+'), '', route.path);
      if (matches === false || (methods.length > 0 && !methods.includes(route.method))) continue;
      const need = roles.length > 0 ? needOfExpression(roles.join(', ')) : null;
      if (need) return [{ val: UNKNOWN, need, path, span, fn: route.handler, isDoubtful: isDoubtful || !matches }];
      if (matches) break;
      isDoubtful = true;
    }
    return [];
  };
}

const isWithin = (fn: Fn | undefined, outer: Fn): boolean =>
  fn !== undefined && (fn === outer || isWithin(fn.parent, outer));

/** A Fastify hook holds for the plugin that adds it. One in another function may or may not be shared. */
function hooks(runner: Runner, sites: CallSite[]): Central {
  const added = sites.filter(
    (site) => site.name === 'addHook' && site.args.length === 2 && BEFORE_HANDLER.test(textsOf(runner, site)[0] ?? ''),
  );
  const hasRoutes = (fn: Fn): boolean =>
    runner.context.routes.some(({ registration }) => isWithin(registration?.site.fn, fn));
  const shared = new Set(added.filter(({ fn }) => !hasRoutes(fn)));
  return ({ registration }) =>
    added.flatMap((site) => {
      const isOwn = isWithin(registration?.site.fn, site.fn);
      return isOwn || shared.has(site) ? { ...layerAt(runner, site.args[1]?.node as Node), isDoubtful: !isOwn } : [];
    });
}

/** What is wrapped around a whole app. */
function aroundApp(runner: Runner, sites: CallSite[]): Layer[] {
  const { program } = runner.context.resolution;
  return sites.flatMap((site): Layer[] => {
    const target = site.target?.of;
    if (site.name === 'middleware')
      return site.kind === 'annotation' && target?.kind === 'function' ? [functionLayer(target)] : [];
    const given =
      site.name === 'add_middleware' ? site.args[0] : site.name.startsWith('Listen') ? site.args.at(-1) : undefined;
    const isOwn = given && program.graph.at(given.node).some(({ kind }) => kind === 'function' || kind === 'class');
    return isOwn ? [layerAt(runner, given.node)] : [];
  });
}

function nextMiddleware({ context }: Runner): Layer[] {
  const { modules, graph } = context.resolution.program;
  return [...modules]
    .filter(([path]) => /^(?:[^/]+\/){0,2}(?:src\/)?(?:middleware|proxy)\.[jt]s$/.test(path))
    .flatMap(([, module]) =>
      ['middleware', 'default'].flatMap((name) => graph.at(module.frame.slots?.get(name)?.node ?? -1)),
    )
    .flatMap((one) =>
      one.kind === 'function' ? { ...functionLayer(one), isDoubtful: one.file.texts.includes('matcher') } : [],
    );
}

export interface Configuration {
  /** What stands before a route whatever it declares. */
  always: Central;
  /** What stands before one that declares no guards of its own in their place. */
  byDefault: Central;
}

export function configurationOf(runner: Runner): Configuration {
  const { routes, resolution } = runner.context;
  const sites = resolution.program.sites.filter(
    ({ name, fn }) => (SET_UP.test(name) || isSpringSetUp(name)) && !isTestCode(fn),
  );
  const when = (framework: RegExp, make: () => Central | Central[]): Central[] => {
    const found = routes.some((route) => framework.test(route.framework)) ? [make()].flat() : [];
    return found.map((central) => (route) => (framework.test(route.framework) ? central(route) : []));
  };
  const always =
    (layers: Layer[]): Central =>
    () =>
      layers;
  const centrals = [
    always(aroundApp(runner, sites)),
    ...when(/^Django/, () => always(listedIn(runner, 'MIDDLEWARE'))),
    ...when(/^Nest/, () => nest(runner, sites)),
    ...when(/^Next/, () => {
      const layers = nextMiddleware(runner);
      return ({ handler }) =>
        layers.filter(({ fn }) =>
          /^(?:app|pages)\//.test(handler.file.path.replace(fn.file.path.replace(/[^/]*$/, ''), '')),
        );
    }),
    ...when(/^Fastify/, () => hooks(runner, sites)),
    ...when(/Symfony/, () => symfony(runner)),
    ...when(/Spring|Servlet|JAX/i, () => spring(runner, sites)),
  ];
  const [defaults] = when(/^Django/, () => always(listedIn(runner, 'DEFAULT_PERMISSION_CLASSES')));
  const isRest = ({ handler, owner }: Route): boolean =>
    [
      ...handler.annotations.flatMap(({ states }) => states),
      ...(owner ? resolution.hierarchy.libraryBases(owner).map(({ state }) => state) : []),
    ].some(({ path }) => path.startsWith('rest_framework.'));
  return {
    always: (route) => centrals.flatMap((central) => central(route)),
    byDefault: (route) => (defaults && isRest(route) ? defaults(route) : []),
  };
}
