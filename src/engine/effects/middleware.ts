// The repo's functions that run for a route besides its handler.
import type { CallSite, Fn, Identity } from '../resolve/entities.ts';
import type { Resolution } from '../resolve/resolution.ts';
import { isTestCode } from '../resolve/test-paths.ts';
import { classOf } from '../routes/handlers.ts';
import type { Route } from '../routes/route.ts';
import { calledName } from './library-calls.ts';

/** The methods by which frameworks run a class for each request. */
const HOOK =
  /^(doFilter(Internal)?|(pre|post)Handle|afterCompletion|process_(request|view|response)|canActivate|intercept|has_permission)$/;
const HOOK_OF_MIDDLEWARE = /^(<call>|__call__|handle|terminate|dispatch|process|use)$/;
const HOOK_DECORATOR = /^(middleware|(after|teardown)_(app_)?request)$/;
const VIEW_HOOK = /^(get_(queryset|object|context_data|redirect_url)|dispatch|setup|initial|prepare)$/;
const SERVES = /^ListenAndServe(TLS)?$/;

function hooksOf({ hierarchy }: Resolution, identity: Identity): readonly Fn[] {
  const methods = [...(classOf(identity)?.methods ?? [])];
  const hooks = methods.flatMap(([name, fns]) => (HOOK.test(name) || HOOK_OF_MIDDLEWARE.test(name) ? fns : []));
  return [...hooks, ...hierarchy.functionsOf(identity)];
}

/** Whatever an annotation or call spells, its arguments included. */
function spelledIn(resolution: Resolution, { fn: { body, base }, node, span }: CallSite): Fn[] {
  const found: Fn[] = [];
  for (let value = node - base - 1; value >= 0 && body.span(value).start >= span.start; value--) {
    if (body.span(value).end > span.end) break;
    for (const identity of resolution.program.graph.at(base + value)) found.push(...hooksOf(resolution, identity));
  }
  return found;
}

const withClosures = (fn: Fn): Fn[] => [fn, ...[...fn.closures.values()].flatMap(withClosures)];

/** The decorators, guards and injected dependencies that a function's declaration names. */
export function declaredOn(resolution: Resolution, fn: Fn): Fn[] {
  const ofParameters = fn.body.info.parameters.flatMap(({ annotations }) =>
    annotations.flatMap((value) => fn.parent?.sites.get(value) ?? []),
  );
  return [...(fn.owner?.annotations ?? []), ...fn.annotations, ...ofParameters]
    .flatMap((site) => spelledIn(resolution, site))
    .flatMap((named) => withClosures(named.copy?.of ?? named));
}

/** The methods of a view's class that its library base calls on the way. */
export function viewHooks({ hierarchy }: Resolution, { owner }: Route): Fn[] {
  if (!owner || hierarchy.libraryBases(owner).length === 0) return [];
  const methods = hierarchy.lineage(owner).flatMap((cls) => [...cls.methods]);
  return methods.flatMap(([name, fns]) => (VIEW_HOOK.test(name) ? fns : []));
}

export function namedBy(resolution: Resolution, { chain, middleware, handler }: Route): Fn[] {
  const given = middleware.flatMap(({ node }) => (node === undefined ? [] : resolution.program.graph.at(node)));
  return [...chain, ...given.flatMap((identity) => hooksOf(resolution, identity))].filter((fn) => fn !== handler);
}

/** Middleware that no route names, which a framework then runs for all. `named` holds the rest. */
export function appWide(resolution: Resolution, named: ReadonlySet<Fn>): Fn[] {
  const { functions, sites, graph } = resolution.program;
  const isHook = ({ owner, method, annotations, file }: Fn): boolean =>
    owner && method
      ? HOOK.test(method.name) ||
        (HOOK_OF_MIDDLEWARE.test(method.name) && /middleware/i.test(`${owner.info.name} ${file.path}`))
      : annotations.some((site) => HOOK_DECORATOR.test(calledName(site)));
  const wrappers = sites
    .filter(({ name }) => SERVES.test(name))
    .flatMap(({ args }) => args.flatMap(({ node }) => graph.at(node).filter((one) => one.kind === 'function')));
  return [...functions.filter(isHook), ...wrappers].filter((fn) => !named.has(fn) && !isTestCode(fn));
}
