// What an app with session cookies must do itself. Models say where it sets them up, and what defends it.
import { Op } from '../ir/instructions.ts';
import type { CheckKind } from '../models/check-kinds.ts';
import type { CallSite, Fn } from '../resolve/entities.ts';
import { isTestCode } from '../resolve/test-paths.ts';
import type { Route } from '../routes/route.ts';
import { bindingsOf } from './bindings.ts';
import { type Context, type Hit, sourceAt, wholeSource } from './context.ts';
import type { Match } from './modelled.ts';
import { calleeName, locate, stringAt } from './origins.ts';
import { reachOf, writesData } from './reach.ts';
import { low, medium } from './verdict.ts';
import { wordsOf } from './words.ts';

function sitesFor(matches: Match[], kind: CheckKind): { setUps: CallSite[]; defences: CallSite[] } {
  const own = matches.filter(({ spec, site }) => spec.kind === kind && !isTestCode(site.fn));
  return {
    setUps: own.flatMap(({ spec, site }) => (spec.defends ? [] : [site])),
    defences: own.flatMap(({ spec, site }) => (spec.defends ? [site] : [])),
  };
}

const IDENTITY = /^(?:is_|current_|login_)?(?:user|account|admin|member|logged_?in|authenticated|uid)(?:_?id|_?name)?$/;
const SESSION = /session(?:\(\w*\))?$/i;

/** The instructions that put something named like a user in the session. */
function signIns(context: Context, fn: Fn): number[] {
  const { body, base } = fn;
  const isIdentity = (name: string): boolean => IDENTITY.test(wordsOf(name));
  const isCleared = (node: number): boolean => body.op(node - base) === Op.Constant && !body.constant(node - base);
  const stores = bindingsOf(fn, isIdentity).filter(
    ({ at, span, value }) =>
      body.op(at) === Op.Store && !isCleared(value) && /^[^=]*session\b/i.test(sourceAt(context, fn, span)),
  );
  const calls = fn.sites
    .values()
    .filter(
      ({ name, receiver, args: [key, value] }) =>
        name === 'setAttribute' &&
        key &&
        value &&
        isIdentity(stringAt(locate(context, key.node)) ?? '') &&
        SESSION.test(sourceAt(context, fn, body.span(receiver - base))),
    );
  return [...stores.map(({ at }) => at), ...calls.map(({ node }) => node - base)];
}

/** A function, and those that it is a later step of. */
const withOuter = (fn: Fn): Fn[] => (fn.parent?.parent ? [fn, ...withOuter(fn.parent)] : [fn]);

export function findSessionFixation(context: Context, matches: Match[]): Hit[] {
  const { setUps, defences } = sitesFor(matches, 'session_fixation');
  if (setUps.length === 0) return [];
  const renewing = new Set(defences.map(({ fn }) => fn));
  return context.functions.flatMap((fn): Hit[] => {
    const [at] = signIns(context, fn);
    if (at === undefined) return [];
    const steps = withOuter(fn);
    const outermost = steps.at(-1) as Fn;
    if (!/passw(?:or)?d/i.test(wholeSource(context, outermost, outermost.body.info))) return [];
    const around = [...steps, ...outermost.callers.map((site) => site.fn)];
    if (around.some((one) => reachOf(context, one, 2).some((callee) => renewing.has(callee)))) return [];
    return [
      {
        kind: 'session_fixation',
        message: 'The user is stored in the session beside a password, and the session keeps its id.',
        ...(renewing.size > 0
          ? low('heuristic', 'The app renews sessions elsewhere, perhaps on every login.')
          : medium('name', 'Only the names say that this is a login.')),
        path: fn.file.path,
        span: fn.body.span(at),
        fn,
        api: 'session',
        routes: context.routes.filter(({ handler }) => steps.includes(handler)),
      },
    ];
  });
}

const READS_SESSION = /(?<!db\.)session\b|current_user|login_required|isAuthenticated/i;
const READS_FORMS = /^(?:urlencoded|multer|koa-body|koa-bodyparser|@koa\/bodyparser|@fastify\/formbody)$/;
const NAMED_DEFENCE = /[cx]srf|same_?site|sec-fetch-site|^(?:http_)?origin$|^x-requested-with$/i;

/** Without asking first, a browser sends another site's POST only with a form's body or none. */
function canBeForged(context: Context, route: Route, readsForms: boolean): boolean {
  const { method, handler, chain } = route;
  if (route.isInherited || !['POST', 'ANY'].includes(method) || !writesData(context, handler)) return false;
  const sources = [
    ...[...handler.parameterSources.values()].map(({ spec }) => spec),
    ...handler.sites.values().flatMap(({ effects }) => effects.map(({ source }) => source)),
  ];
  if (!readsForms && sources.some((source) => source?.in === 'body')) return false;
  const code = [handler, ...chain].map((fn) => wholeSource(context, fn, fn.body.info));
  return [...code, ...route.middleware.map(({ fn, span }) => wordsOf(sourceAt(context, fn, span)))].some((text) =>
    READS_SESSION.test(text),
  );
}

function isNamedAnywhere({ functions }: Context, pattern: RegExp): boolean {
  return functions.some(
    ({ parent, file }) =>
      !parent && [...file.texts, ...file.constants].some((text) => typeof text === 'string' && pattern.test(text)),
  );
}

/** One finding for the app, since one setting or middleware mends all its routes. */
export function findMissingCsrfDefence(context: Context, matches: Match[]): Hit[] {
  const { setUps, defences } = sitesFor(matches, 'missing_csrf_defence');
  const [site] = setUps;
  if (!site || defences.length > 0) return [];
  const readsForms = isNamedAnywhere(context, READS_FORMS);
  const routes = context.routes.filter((route) => canBeForged(context, route, readsForms));
  const [first] = routes;
  if (!first) return [];
  const others = routes.length > 1 ? ` and ${routes.length - 1} more` : '';
  return [
    {
      kind: 'missing_csrf_defence',
      message: `Another site can make a signed-in browser send ${first.method} ${first.path}${others}.`,
      ...(isNamedAnywhere(context, NAMED_DEFENCE)
        ? low('name', 'The app names a CSRF token, `SameSite` or the `Origin` header somewhere.')
        : medium('heuristic', 'A proxy or the runtime may set `SameSite` on the cookie.')),
      path: site.fn.file.path,
      span: site.span,
      fn: site.fn,
      api: calleeName(context, site),
      routes,
    },
  ];
}
