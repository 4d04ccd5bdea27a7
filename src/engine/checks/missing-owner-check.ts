// A record that a signed-in caller picks by an id of their own choosing, with nothing that ties it to them.
import { NONE, Op } from '../ir/instructions.ts';
import type { CallSite, Fn } from '../resolve/entities.ts';
import { append } from '../resolve/hierarchy.ts';
import type { Route } from '../routes/route.ts';
import { blockOf, blocksAround } from './branches.ts';
import { callerValues, guardsOf, isGated, isNamedAnywhere, knowsCaller } from './caller.ts';
import { affords, type Context, type Hit, sourceAt } from './context.ts';
import { argumentsPassed, calleeName, containerOf, inputAt, type Located, namesOf, originsOf } from './origins.ts';
import { reachOf, writesData } from './reach.ts';
import { low, medium, type Rating } from './verdict.ts';
import { anyWord, wordIn, wordsOf } from './words.ts';

const AUTHORISES = anyWord(
  'permission|perm|permitted|authori[sz]e|authori[sz]ed|authori[sz]ation|owner|ownership|owns|owned|can|policy|admin|staff|superuser|' +
    'role|acl|gate|allowed|access|granted|visible|member|scope|tenant|passes_test',
);
const LOOKS_UP =
  /^(?:a?get|find|filter|where|first|query|select|load|fetch|exec|prepare|delete|remove|destroy|update)/i;
const ID = /(?:^|_)(?:id|pk|uuid|uid)$|userid$/;
const APP_WIDE = /(?:Authori[sz]ation|Permissions?|Tenant)Middleware$/;
const ACCOUNT = /^(?:user|account|customer|profile)s?(?:model|repo|repository|dao|col)?$/;
const USER_ID = /^(?:user|account|customer|owner)_?id$|^uid$/;

const isLookup = (context: Context, site: CallSite): boolean =>
  site.effects.some(({ source, writes, outbound }) => !outbound && (source?.kind === 'stored' || writes)) ||
  (site.states.length > 0 && /^(?:filter|filter_by|where)$/i.test(calleeName(context, site)));

/** The model, table or repository that a query is on. */
function recordOf(context: Context, { fn, span }: CallSite): string {
  const written = sourceAt(context, fn, span);
  const [, table, given, own] =
    /\b(?:from|update) +`?(\w+)|^\w*get\w*\((\w+),|^(?:await )?(?:\$?(?:this|self|db|models?|prisma)(?:\.|->))*(\w+)/i.exec(
      written,
    ) ?? [];
  return (table ?? given ?? own ?? '').toLowerCase();
}

/** A filter that an inner function builds. */
const builtBy = ({ fn, value }: Located): number[] =>
  (fn.sites.get(value)?.targets ?? []).flatMap(({ parent, returned }) => (parent === fn ? returned : []));

function chosenId(context: Context, origins: Located[]): string | undefined {
  const further = (origin: Located): number[] => [...containerOf(context, origin), ...argumentsPassed(origin)];
  for (const origin of origins) {
    const names = namesOf(context, origin);
    const id = names.find((name) => ID.test(wordsOf(name)));
    const isInPath =
      inputAt(origin)?.in === 'path' ||
      containerOf(context, origin).some((node) =>
        originsOf(context, [node]).some((one) => inputAt(one)?.in === 'path'),
      );
    if (isInPath) return id ?? names[0];
    if (id && originsOf(context, [origin.fn.base + origin.value], further).some(inputAt)) return id;
  }
  return undefined;
}

/** A field or call in these blocks that is named like a test of permission. */
function namedCheck(context: Context, fn: Fn, blocks?: Set<number>): string | undefined {
  const { body } = fn;
  for (let value = 0; value < body.size; value++) {
    const site = fn.sites.get(value);
    const name = body.op(value) === Op.Load ? body.text(value) : site ? calleeName(context, site) : '';
    if (name && AUTHORISES.test(wordsOf(name)) && (!blocks || blocks.has(blockOf(body, value)))) return name;
  }
  return undefined;
}

/** Whether the caller is compared with something, or handed to something, in these blocks. */
function checksCaller(context: Context, fn: Fn, blocks?: Set<number>): boolean {
  const { body } = fn;
  const values = callerValues(context, fn);
  for (const value of values) {
    if (blocks && !blocks.has(blockOf(body, value))) continue;
    const site = fn.sites.get(value);
    const isVariable = (operand: number): boolean => operand !== NONE && body.op(operand) !== Op.Constant;
    if (
      body.op(value) === Op.Operator &&
      /^(?:[=!]=|in)$/.test(body.text(value)) &&
      isVariable(body.a(value)) &&
      isVariable(body.b(value))
    )
      return true;
    if (
      site?.args.some(({ node }) => values.has(node - fn.base)) &&
      (site.targets.length > 0 || isLookup(context, site) || /equal/i.test(calleeName(context, site)))
    )
      return true;
  }
  return false;
}

/** A route to a lookup, with a name on the way that sounds like a check and was not seen to be one. */
interface Way {
  route: Route;
  excuse: string | undefined;
}

function* waysOf(context: Context, route: Route, lookups: Map<Fn, CallSite[]>): Generator<[CallSite, Way]> {
  const { handler } = route;
  if (!isGated(context, route) && !knowsCaller(context, route)) return;
  const reach = reachOf(context, handler, 2);
  const sites = reach.flatMap((fn) => lookups.get(fn) ?? []);
  // Functions written inside the handler are its own later steps.
  const inner = reach.filter((fn) => fn.parent === handler);
  if (sites.length === 0 || inner.some((fn) => checksCaller(context, fn))) return;
  const before = [wordsOf(route.path), ...guardsOf(context, route).map(({ words }) => words)].map((words) =>
    wordIn(words, AUTHORISES),
  );
  const onRoute = [...before, ...inner.map((fn) => namedCheck(context, fn))].find(Boolean);
  for (const site of sites) {
    const { fn, node } = site;
    if (!affords(context, handler, fn.body.size)) return;
    const blocks = blocksAround(fn.body, node - fn.base);
    if ((fn !== handler && checksCaller(context, handler)) || checksCaller(context, fn, blocks)) continue;
    const excuse =
      onRoute ?? namedCheck(context, fn, blocks) ?? (fn === handler ? undefined : namedCheck(context, handler));
    yield [site, { route, excuse }];
  }
}

function rate(excuse: string | undefined, isOwned: boolean, isCheckedElsewhere: boolean): Rating {
  if (excuse) return low('name', `\`${excuse}\` on the way is named like a test of permission.`);
  if (isCheckedElsewhere)
    return low('app_wide_check', 'A middleware for all routes is named as if it tested permissions.');
  return isOwned
    ? medium('heuristic', 'Such records seem to belong to users, but this one may be meant for all.')
    : low('heuristic', 'Nothing shows that such records belong to one user.');
}

export function findMissingOwnerChecks(context: Context): Hit[] {
  const lookups = context.resolution.program.sites.filter(
    (site) =>
      (site.states.length > 0 || site.effects.length > 0) &&
      site.args.length > 0 &&
      isLookup(context, site) &&
      LOOKS_UP.test(calleeName(context, site)),
  );
  const isByCaller = ({ fn, node }: CallSite): boolean => callerValues(context, fn).has(node - fn.base);
  const owned = new Set(lookups.filter(isByCaller).map((site) => recordOf(context, site)));
  const byFunction = new Map<Fn, CallSite[]>();
  for (const site of lookups) if (!isByCaller(site)) append(byFunction, site.fn, site);

  const reached = new Map<CallSite, Way[]>();
  for (const route of context.routes)
    for (const [site, way] of waysOf(context, route, byFunction)) append(reached, site, way);

  const isCheckedElsewhere = reached.size > 0 && isNamedAnywhere(context, APP_WIDE);
  const reported = new Set<string>();
  // A handler's id is reported once, so lookups that no name excuses come first.
  const isExcused = ([, ways]: [CallSite, Way[]]): number => Number(ways.every(({ excuse }) => excuse));
  return [...reached]
    .sort((a, b) => isExcused(a) - isExcused(b))
    .flatMap(([site, ways]): Hit[] => {
      const open = ways.filter(({ excuse }) => !excuse);
      const routes = (open.length > 0 ? open : ways).map(({ route }) => route);
      const excuse = open.length > 0 ? undefined : ways[0]?.excuse;
      const { fn, span, args } = site;
      const origins = originsOf(
        context,
        args.map(({ node }) => node),
        (origin) => [...argumentsPassed(origin), ...builtBy(origin)],
      );
      const id = chosenId(context, origins);
      const key = `${routes[0]?.handler.id} ${id}`;
      if (!id || reported.has(key) || origins.some((origin) => callerValues(context, origin.fn).has(origin.value)))
        return [];
      reported.add(key);
      const record = recordOf(context, site);
      // Reading another user's profile is often meant; changing it is not.
      const isOwned = ACCOUNT.test(record)
        ? routes.some(({ handler }) => writesData(context, handler))
        : owned.has(record) || USER_ID.test(wordsOf(id));
      const api = calleeName(context, site);
      const message = `\`${api}\` picks a record by the caller's \`${id}\`, and nothing compares its owner with the caller.`;
      return [
        {
          kind: 'missing_owner_check',
          message,
          ...rate(excuse, isOwned, isCheckedElsewhere),
          path: fn.file.path,
          span,
          fn,
          api,
          routes,
        },
      ];
    });
}
