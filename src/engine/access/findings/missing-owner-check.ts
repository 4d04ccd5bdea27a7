// A record that a caller picks by an id of their own choosing, though the app elsewhere ties such records to the caller.

import type { Context, Hit } from '../../checks/context.ts';
import { sourceAt } from '../../checks/context.ts';
import { calleeName } from '../../checks/origins.ts';
import { low, medium, type Rating } from '../../checks/verdict.ts';
import type { Fn } from '../../resolve/entities.ts';
import { append } from '../../resolve/hierarchy.ts';
import type { Route } from '../../routes/route.ts';
import { isAccount, isCredential, isOwnerId, isPrivilege } from '../fields.ts';
import type { Access, AccessMap } from '../map.ts';
import type { Touch } from '../records.ts';
import { onlyStores } from '../records.ts';
import type { Place } from '../run/outcomes.ts';
import { beside, openWordOf } from './siblings.ts';

const NARROWS = /visible|accessible|owned|for_?user|restrict|permitted|allowed/i;

/** How an app's handlers treat one kind of record. */
interface Custom {
  tied: Map<Fn, [Route, Touch]>;
  /** The handlers that pick one by an id, with no tie; and those that read them for anyone. */
  loose: Set<Fn>;
  listed: Set<Fn>;
}

const changes = ({ records }: Access, touch: Touch): boolean =>
  records.some(
    ({ action, ids, record }) =>
      action === 'changes' && (ids.some((id) => touch.ids.includes(id)) || (ids.length === 0 && record === '')),
  );

const folderOf = ({ file }: Fn): string => file.path.slice(0, file.path.lastIndexOf('/') + 1);

const isLoose = (touch: Touch): boolean => !touch.tie && touch.isFirst && touch.ids.length > 0 && !onlyStores(touch);

function customsOf(map: AccessMap): Map<string, Custom> {
  const customs = new Map<string, Custom>();
  for (const [route, access] of map) {
    for (const touch of access.records.filter((one) => one.record && one.isFirst && !onlyStores(one))) {
      const custom = customs.get(touch.record) ?? { tied: new Map(), loose: new Set(), listed: new Set() };
      customs.set(touch.record, custom);
      const known = custom.tied.get(route.handler)?.[1];
      if (touch.tie && (!known || touch.ids.length > known.ids.length)) custom.tied.set(route.handler, [route, touch]);
      else if (!touch.tie && touch.action === 'reads' && (touch.ids.length === 0 || access.level === 'public'))
        custom.listed.add(route.handler);
      else if (isLoose(touch)) custom.loose.add(route.handler);
    }
  }
  return customs;
}

/** Undefined for a record that nobody owns. */
function rate(
  context: Context,
  map: AccessMap,
  route: Route,
  touch: Touch,
  custom: Custom | undefined,
): Rating | undefined {
  const access = map.get(route) as Access;
  const writes = changes(access, touch);
  const siblings = [...(custom?.tied ?? [])]
    .filter(([handler]) => handler !== route.handler)
    .map(([, sibling]) => sibling);
  const namesOwner = isAccount(touch.record) || touch.ids.some(isOwnerId);
  if (touch.ids.every(isCredential)) return undefined;
  if (siblings.length === 0 && !namesOwner) return undefined;
  if (access.level === 'public' && !(access.usesCaller && writes && !access.visitor.signsIn)) {
    // A public route picks records for anyone by design, unless the handlers next to it say otherwise.
    const near = siblings.filter(([{ handler }, { ids }]) => handler.file === route.handler.file && ids.length > 0);
    if (near.length < 2 || access.visitor.signsIn || access.visitor.usesCaller || access.isMarkedPublic)
      return undefined;
  }
  if (access.isNamedPrivileged) return low('name', 'A guard that is out of sight is named like a test of permission.');
  if ([touch.call, touch.site].some(({ fn, span }) => NARROWS.test(sourceAt(context, fn, span))))
    return low('name', 'The query is named as if it gave only what the caller may see.');
  const openWord = access.level === 'signed_in' || access.level === 'privileged' ? undefined : openWordOf(route);
  if (openWord) return low('name', `The word \`${openWord}\` suggests that it is open on purpose.`);
  if (access.records.some(({ action, record }) => action === 'adds' && record === touch.record) && !writes)
    return low('heuristic', 'It adds such a record, and may only look whether the id is taken.');
  if (access.level === 'privileged' && (namesOwner || isPrivilege(touch.record)))
    return low('heuristic', 'It needs a permission, which may be that of managing other users.');
  if (access.doubt?.why === 'may_apply')
    return low('heuristic', 'A central rule may keep the route for those who manage such records.');
  if (access.visitor.isCut) return low('heuristic', 'A limit left out some of the code, where the test may be.');
  if (access.level === 'privileged' && siblings.filter(([other]) => map.get(other)?.level === 'privileged').length < 2)
    return low('heuristic', 'It needs a permission, which may be meant for all such records.');
  // Reading another user's profile is often meant; changing it is not.
  if (isAccount(touch.record) && !writes) return low('heuristic', 'An account may be meant for other users to see.');
  if (siblings.length === 0 && !writes) return low('heuristic', 'Nothing shows that such records belong to one user.');
  const isShared = [...(custom?.listed ?? [])].some(
    (handler) =>
      handler !== route.handler && !custom?.tied.has(handler) && folderOf(handler) === folderOf(route.handler),
  );
  if (!writes && isShared) return low('heuristic', 'Another route shows such records to anyone who gets in.');
  const others = [...(custom?.loose ?? [])].filter(
    (handler) => handler !== route.handler && !custom?.tied.has(handler),
  ).length;
  if (others > siblings.length * 2 + 1) return low('heuristic', 'Most routes do not tie such records to the caller.');
  return medium('heuristic', 'Other routes tie such records to the caller, but this one may be meant for all.');
}

export function findMissingOwnerChecks(context: Context, map: AccessMap): Hit[] {
  const customs = customsOf(map);
  const byHandler = new Map<Fn, Route[]>();
  for (const route of map.keys()) append(byHandler, route.handler, route);

  return [...byHandler.values()].flatMap((routes) => {
    const byId = new Map<string, Hit>();
    for (const route of routes) {
      const access = map.get(route) as Access;
      for (const touch of access.records.filter(isLoose)) {
        const { call, record, ids } = touch;
        const custom = customs.get(record);
        const rating = rate(context, map, route, touch, custom);
        if (!rating) continue;
        const [id = ''] = ids;
        const known = byId.get(id);
        if (known?.span === call.span && !known.routes?.includes(route)) known.routes?.push(route);
        if (known && (known.confidence !== 'Low' || rating.confidence === 'Low')) continue;
        const siblings = [...(custom?.tied.values() ?? [])]
          .filter(([other]) => other.handler !== route.handler)
          .sort((a, b) => b[1].ids.length - a[1].ids.length);
        const api = calleeName(context, call);
        const rule =
          siblings.length > 0
            ? `, though ${siblings.length} other ${siblings.length === 1 ? 'handler ties' : 'handlers tie'} such records to the caller`
            : '';
        byId.set(id, {
          kind: 'missing_owner_check',
          message: `\`${api}\` picks ${record ? `a record of \`${record}\`` : 'a record'} by the caller's \`${id}\`, and nothing compares its owner with the caller${rule}.`,
          ...rating,
          path: call.fn.file.path,
          span: call.span,
          fn: call.fn,
          api,
          routes: [route],
          beside: beside(
            siblings.map(([other, { tiedAt }]) => [other, tiedAt as Place]),
            'ties it to the caller here.',
          ),
        });
      }
    }
    return [...byId.values()];
  });
}
