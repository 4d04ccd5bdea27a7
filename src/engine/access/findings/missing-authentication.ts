// A sensitive route that a visitor gets into, though the routes beside it turn visitors away.
import { type Context, type Hit, sourceAt } from '../../checks/context.ts';
import { low, medium, type Rating } from '../../checks/verdict.ts';
import { anyWord } from '../../checks/words.ts';
import type { Span } from '../../ir/file.ts';
import type { Fn } from '../../resolve/entities.ts';
import { append } from '../../resolve/hierarchy.ts';
import type { Route } from '../../routes/route.ts';
import type { Access, AccessMap } from '../map.ts';
import type { Place } from '../run/outcomes.ts';
import { beside, nameOf, openWordOf, wordsFor } from './siblings.ts';

const MIN_GUARDED_SIBLINGS = 2;
const SENSITIVE = anyWord('admin|debug|internal|secret|credential|backup|export|dump|all_users|list_users');

const resourceOf = ({ path }: Route): string | undefined =>
  path.split('/').find((part) => !/^(?:|api|rest|v\d+|[:*].*)$/.test(part));

interface Handler {
  route: Route;
  routes: Route[];
  access: Access;
  /** It is compared with the other handlers of each. */
  groups: string[];
  guard: (Place & { path?: string | undefined }) | undefined;
  /** A word such as `login`, which suggests that it is open on purpose. It then says nothing about its siblings. */
  openWord: string | undefined;
}

function handlersOf(map: AccessMap): Handler[] {
  const byHandler = new Map<Fn, Route[]>();
  for (const route of map.keys())
    if (!route.isInherited && route.handler.parent) append(byHandler, route.handler, route);
  return [...byHandler].map(([fn, all]) => {
    const open = all.filter((route) => map.get(route)?.level === 'public');
    const routes = open.length > 0 ? open : all;
    const route = routes[0] as Route;
    const access = map.get(route) as Access;
    const resource = resourceOf(route);
    const [guard] = access.guards;
    return {
      route,
      routes,
      access,
      groups: [`file ${fn.file.path}`, ...(resource ? [`${route.framework} ${resource}`] : [])],
      guard: access.doubt?.why === 'may_apply' ? undefined : (guard?.layer ?? guard ?? access.doubt?.layer),
      openWord: routes.map(openWordOf).find(Boolean),
    };
  });
}

function rate({ access: { visitor, doubt, isMarkedPublic }, openWord, route }: Handler): Rating {
  if (doubt) return low('name', 'It has another guard, whose code is out of sight.');
  if (openWord) return low('name', `The word \`${openWord}\` suggests that it is open on purpose.`);
  if (isMarkedPublic || visitor.isExempted) return low('heuristic', 'The code exempts it from a guard on purpose.');
  if (visitor.signsIn) return low('heuristic', 'It takes a password or a token, and may be how one gets in.');
  if (visitor.events.some((event) => event.kind === 'query' && event.isByCaller && event.action !== 'adds'))
    return low(
      'heuristic',
      `${route.method} ${route.path} picks its records by the caller, so a visitor may reach none.`,
    );
  return medium('heuristic', 'It is judged by the routes beside it, and may be open on purpose.');
}

/** The handler's first words, up to its parameters. */
function headOf(context: Context, fn: Fn): Span {
  const { start } = fn.body.info;
  return { start, end: start + Math.max(1, sourceAt(context, fn, fn.body.info).search(/[({\n]|$/)) };
}

export function findMissingAuthentication(context: Context, map: AccessMap): Hit[] {
  const handlers = handlersOf(map);
  const groups = new Map<string, Handler[]>();
  for (const handler of handlers.filter(({ openWord }) => !openWord))
    for (const group of handler.groups) append(groups, group, handler);
  const guardedIn = new Map([...groups].map(([group, all]) => [group, all.filter(({ guard }) => guard)]));
  const nameOfGuard = ({ guard }: Handler): string => (guard ? sourceAt(context, guard.fn, guard.span) : '');

  return handlers.flatMap((handler): Hit[] => {
    const { route, routes, access, guard } = handler;
    if (access.level !== 'public' && access.doubt?.why !== 'unseen') return [];
    const queries = access.visitor.events.filter((event) => event.kind === 'query');
    const writes = queries.some(({ action }) => action !== 'reads');
    for (const group of queries.length > 0 ? handler.groups : []) {
      const guarded = guardedIn.get(group) ?? [];
      const others = (groups.get(group)?.length ?? 0) - Number(!handler.openWord);
      if (guarded.length < MIN_GUARDED_SIBLINGS || guarded.length * 2 < others) continue;
      // A guard that is out of sight counts where it is the siblings' own, or is named for a privilege.
      if (
        guard &&
        (access.guards.length > 0 ||
          access.isNamedPrivileged ||
          guarded.some((one) => one !== handler && nameOfGuard(one) === nameOfGuard(handler)))
      )
        return [];
      const isOnlyOne = guarded.length === others && others >= MIN_GUARDED_SIBLINGS * 2 && !access.visitor.usesCaller;
      if (!writes && !isOnlyOne && !SENSITIVE.test(wordsFor(route))) continue;
      const siblings = guarded.filter((one) => one !== handler);
      const fn = route.handler;
      return [
        {
          kind: 'missing_authentication',
          message: `${nameOf(route)} ${writes ? 'changes' : 'reads'} data and ${guard ? 'is not seen to' : 'does not'} check who calls it, though ${siblings.length} of the ${others} handlers beside it do.`,
          ...rate(handler),
          path: fn.file.path,
          span: headOf(context, fn),
          fn,
          api: '',
          routes,
          beside: beside(
            siblings.map((one) => [one.route, one.guard as Place]),
            'turns visitors away here.',
          ),
        },
      ];
    }
    return [];
  });
}
