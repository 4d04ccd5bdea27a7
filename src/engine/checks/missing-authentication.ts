// A sensitive route that lacks the authentication of the routes beside it.
import type { Span } from '../ir/file.ts';
import type { Fn } from '../resolve/entities.ts';
import { append } from '../resolve/hierarchy.ts';
import type { Route } from '../routes/route.ts';
import { isNamedAnywhere, knowsCaller } from './caller.ts';
import { type Context, type Hit, sourceAt } from './context.ts';
import { type LoginSign, loginSignsOf, testsCaller } from './login-signs.ts';
import { reachOf, readsData, writesData } from './reach.ts';
import { low, medium, type Rating } from './verdict.ts';
import { anyWord, wordIn, wordsOf } from './words.ts';

const MIN_GUARDED_SIBLINGS = 2;
const OPEN_BY_NATURE = anyWord(
  'log_?in|log_?out|sign_?in|sign_?up|sign_?out|register|registration|forgot|forget|reset|recover|verify|confirm|activate|' +
    'callback|webhook|hook|health|ping|public|oauth|auth|token|sso|saml|captcha|contact|subscribe|unsubscribe|setup|install|invite|' +
    'anonymous|permit_all|allow_any|otp|session',
);
const SENSITIVE = anyWord('admin|debug|internal|secret|credential|backup|export|dump|all_users|list_users');
/** Authentication that one setting applies to every route. */
const APP_WIDE =
  /LoginRequiredMiddleware|DEFAULT_PERMISSION_CLASSES|^APP_GUARD$|^useGlobalGuards$|^anyRequest$|^anyExchange$/;

const resourceOf = ({ path }: Route): string | undefined =>
  path.split('/').find((part) => !/^(?:|api|rest|v\d+|[:*].*)$/.test(part));

/** A named stack of middleware, such as `api`, may authenticate unseen, so its routes are compared only with its own. */
function stackOf(context: Context, { middleware: [first] }: Route): string {
  const name = first ? sourceAt(context, first.fn, first.span) : '';
  return /^['"](?!web\b|auth)/.test(name) ? name : '';
}

const wordsFor = ({ path, handler }: Route): string => wordsOf(`${path} ${handler.body.info.name}`);

interface Handler {
  fn: Fn;
  route: Route;
  routes: Route[];
  /** It is compared with the other handlers of each. */
  groups: string[];
  signs: LoginSign[];
  isGuarded: boolean;
  /** A word such as `login`, which suggests that it is open on purpose. It then says nothing about its siblings. */
  openWord: string | undefined;
}

interface Tally {
  all: number;
  guarded: number;
  /** How many handlers have each guard. A test of their own is the empty one. */
  signs: Map<string, number>;
}

function handlersOf(context: Context): Handler[] {
  const byHandler = new Map<Fn, Route[]>();
  for (const route of context.routes)
    if (!route.isInherited && route.handler.parent) append(byHandler, route.handler, route);
  return [...byHandler].map(([fn, routes]) => {
    const route = routes[0] as Route;
    const resource = resourceOf(route);
    const kin = resource ? [`${route.framework} ${resource} ${stackOf(context, route)}`] : [];
    const signs = routes.flatMap((one) => loginSignsOf(context, one));
    const openWord = routes.map((one) => wordIn(wordsFor(one), OPEN_BY_NATURE)).find(Boolean);
    const isGuarded = signs.length > 0 || testsCaller(context, fn);
    return { fn, route, routes, groups: [`file ${fn.file.path}`, ...kin], signs, isGuarded, openWord };
  });
}

function talliesOf(handlers: Handler[]): Map<string, Tally> {
  const tallies = new Map<string, Tally>();
  for (const { groups, signs, isGuarded } of handlers.filter(({ openWord }) => !openWord)) {
    for (const group of groups) {
      const tally = tallies.get(group) ?? { all: 0, guarded: 0, signs: new Map<string, number>() };
      tallies.set(group, tally);
      tally.all++;
      tally.guarded += Number(isGuarded);
      for (const words of new Set(isGuarded && signs.length === 0 ? [''] : signs.map((sign) => sign.words)))
        tally.signs.set(words, (tally.signs.get(words) ?? 0) + 1);
    }
  }
  return tallies;
}

/** How many of a handler's siblings have what it lacks, if that is the rule among them. */
function lackOf(
  { signs, isGuarded, openWord }: Handler,
  tally: Tally,
): { guarded: number; others: number } | undefined {
  const others = tally.all - Number(!openWord);
  const own = new Set(signs.map(({ words }) => words));
  // A guard that is only named like a check does not stand in for the one that the siblings share.
  const guarded = isGuarded
    ? [...tally.signs].reduce((most, [words, count]) => (own.has(words) ? most : Math.max(most, count)), 0)
    : tally.guarded;
  const sharesOne = [...own].some((words) => (tally.signs.get(words) ?? 0) >= guarded);
  return guarded >= MIN_GUARDED_SIBLINGS && guarded * 2 >= others && !sharesOne ? { guarded, others } : undefined;
}

function rate(context: Context, { route, signs: [sign], openWord }: Handler, isAppWide: () => boolean): Rating {
  if (sign) return low('name', `It has another guard, which the word \`${sign.word}\` makes sound like a check.`);
  if (openWord) return low('name', `The word \`${openWord}\` suggests that it is open on purpose.`);
  if (knowsCaller(context, route))
    return low('name', 'It uses a value that is named like the caller, and may fail without one.');
  return isAppWide()
    ? low('app_wide_check', 'The app names a setting that can guard every route.')
    : medium('heuristic', 'It is judged by the routes beside it, and may be open on purpose.');
}

/** The handler's first words, up to its parameters. */
function headOf(context: Context, fn: Fn): Span {
  const { start } = fn.body.info;
  return {
    start,
    end:
      start +
      Math.max(
        1,
        context
          .textOf(fn.file.path)
          .slice(start, start + 200)
          .search(/[({\n]|$/),
      ),
  };
}

export function findMissingAuthentication(context: Context): Hit[] {
  const handlers = handlersOf(context);
  const tallies = talliesOf(handlers);
  let appWide: boolean | undefined;
  const isAppWide = (): boolean => (appWide ??= isNamedAnywhere(context, APP_WIDE));
  return handlers.flatMap((handler): Hit[] => {
    const { fn, route, routes } = handler;
    const [lack] = handler.groups
      .flatMap((group) => tallies.get(group) ?? [])
      .flatMap((tally) => lackOf(handler, tally) ?? []);
    if (!lack || reachOf(context, fn, 1).some((one) => testsCaller(context, one))) return [];
    if (handler.signs.length > 0 && route.chain.some((one) => testsCaller(context, one))) return [];
    const writes = writesData(context, fn);
    if (!writes && !(SENSITIVE.test(wordsFor(route)) && readsData(context, fn))) return [];
    const what = writes ? 'changes data' : 'reads sensitive data';
    const message = `${route.method} ${route.path} ${what} and ${handler.isGuarded ? 'is not seen to' : 'does not'} check who calls it, though ${lack.guarded} of the ${lack.others} handlers beside it do.`;
    const rating = rate(context, handler, isAppWide);
    return [
      {
        kind: 'missing_authentication',
        message,
        ...rating,
        path: fn.file.path,
        span: headOf(context, fn),
        fn,
        api: '',
        routes,
      },
    ];
  });
}
