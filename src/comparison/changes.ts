// How a finding now goes beyond what was judged of it.
import type { Judged, Severity, Way } from '../engine/report/result.ts';
import { groupBy } from '../platform/batches.ts';
import type { KeptBasis } from './finding.ts';

const SEVERITIES: Severity[] = ['Low', 'Medium', 'High', 'Critical'];
const MOST_NAMED = 5;

export interface Judgeable {
  severity: Severity;
  basis: KeptBasis;
}

const keyNameOf = (sealed: string): string => sealed.slice(0, sealed.indexOf(':') + 1);

/** Hashes under different keys say nothing of each other. */
function isSameFact({ private_value: one }: Judged, { private_value: other }: Judged): boolean {
  return one === undefined || other === undefined || one === other || keyNameOf(one) !== keyNameOf(other);
}

function newFacts(before: KeptBasis, now: KeptBasis): string[] {
  const known = groupBy(before.judged ?? [], ({ value }) => value);
  return (now.judged ?? []).flatMap((fact) =>
    known.get(fact.value)?.some((one) => isSameFact(one, fact)) ? [] : fact.news,
  );
}

const handlerOf = ({ route, handler }: Way): string => `${route?.split(' ')[0]} ${handler}`;

/** For each new route, the vanished one with the same method and handler, whose path was changed. */
export function renamedRoutes(before: Way[], now: Way[]): Map<string, string> {
  const [first, next] = [before[0], now[0]];
  // Most findings have one way, and need none of the sets below.
  if (first && next && before.length === 1 && now.length === 1) {
    const isRenamed = first.handler && first.route !== next.route && handlerOf(first) === handlerOf(next);
    return new Map(isRenamed && first.route && next.route ? [[next.route, first.route]] : []);
  }
  const onlyIn = (ways: Way[], others: Way[]): Way[] => {
    const shared = new Set(others.map(({ route }) => route));
    return [
      ...new Map(ways.filter(({ route }) => route && !shared.has(route)).map((way) => [way.route, way])).values(),
    ];
  };
  const vanished = groupBy(
    onlyIn(before, now)
      .filter(({ handler }) => handler)
      .reverse(),
    handlerOf,
  );
  const renamed = new Map<string, string>();
  for (const way of onlyIn(now, before)) {
    const old = vanished.get(handlerOf(way))?.pop()?.route;
    if (old && way.route) renamed.set(way.route, old);
  }
  return renamed;
}

const isSameWay = (one: Way, other: Way | undefined, route = one.route): boolean =>
  route === other?.route && one.source === other.source && one.text === other.text && one.guards === other.guards;

function newWays(before: KeptBasis, now: KeptBasis): string[] {
  if (now.ways.every((way, index) => isSameWay(way, before.ways[index]))) return [];
  const renamed = renamedRoutes(before.ways, now.ways);
  if (now.ways.every((way, index) => isSameWay(way, before.ways[index], renamed.get(way.route ?? '')))) return [];
  const judged = [...before.ways, ...(before.unseen_ways ?? [])];
  const byRoute = groupBy(judged, ({ route }) => route);
  const feeds = new Set(
    judged.flatMap(({ route, source, text }) =>
      [route, null].flatMap((place) => [`${place}\n${source}`, `${place}\n${source}\n${text}`]),
    ),
  );
  return now.ways.flatMap(({ route: label, source, text, guards }) => {
    const route = label && (renamed.get(label) ?? label);
    const [known] = byRoute.get(route) ?? [];
    if (route !== null && !known) return `A new route reaches it: ${label}.`;
    if (!feeds.has(`${route}\n${source}`)) return `A new source reaches it: ${source}${label ? ` of ${label}` : ''}.`;
    if (!feeds.has(`${route}\n${source}\n${text}`)) return 'Its input is joined with other text than before.';
    return known && guards < known.guards ? `${label} has lost a check of its caller.` : [];
  });
}

/** Sentences for the user; none when the earlier decision still covers the finding. */
export function changesBetween(before: Judgeable, now: Judgeable): string[] {
  const rose = SEVERITIES.indexOf(now.severity) > SEVERITIES.indexOf(before.severity);
  const all = new Set([
    ...(rose ? [`Its severity rose from ${before.severity} to ${now.severity}.`] : []),
    ...newFacts(before.basis, now.basis),
    ...newWays(before.basis, now.basis),
  ]);
  if (all.size <= MOST_NAMED + 1) return [...all];
  return [...[...all].slice(0, MOST_NAMED), `There are ${all.size - MOST_NAMED} more changes.`];
}
