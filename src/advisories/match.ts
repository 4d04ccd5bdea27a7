// Which advisories apply to a version, and which version mends them.
import type { Advisory, AffectedCode, RangeEvent, Rating } from './advisory.ts';
import type { Ecosystem } from './ecosystems.ts';
import { type VersionOrder, versionOrders } from './versions/order.ts';

/** One flaw, which several databases may each have a record of. */
export interface Flaw {
  id: string;
  aliases: string[];
  summary: string;
  rating: Rating | null;
  code: AffectedCode[];
  /** Null when no later version is known to be free of it. */
  fixedIn: string | null;
}

export interface Match {
  flaws: Flaw[];
  /** The lowest version that is free of every flaw that has a fix. */
  fixedIn: string | null;
}

const RATINGS: Rating[] = ['Critical', 'High', 'Medium', 'Low'];
/** The order of a range's events at one version. */
const TURNS = ['fixed', 'introduced', 'last_affected'];

function isInRange(order: VersionOrder, version: string, written: RangeEvent[]): boolean {
  const events = written.filter(([, at]) => at === '0' || order.has(at));
  const compare = (left: string, right: string): number =>
    left === '0' || right === '0' ? Number(right === '0') - Number(left === '0') : order.compare(left, right);
  const limits = events.filter(([kind]) => kind === 'limit');
  if (limits.length > 0 && limits.every(([, at]) => compare(version, at) >= 0)) return false;
  const passed = events
    .filter(([kind, at]) =>
      kind === 'last_affected' ? compare(version, at) > 0 : kind !== 'limit' && compare(version, at) >= 0,
    )
    .sort(([kind, at], [otherKind, other]) => compare(at, other) || TURNS.indexOf(kind) - TURNS.indexOf(otherKind));
  return passed.at(-1)?.[0] === 'introduced';
}

function affects(order: VersionOrder, version: string, { versions, ranges }: Advisory): boolean {
  if (versions.includes(version)) return true;
  if (!order.has(version)) return false;
  if (ranges.some((range) => isInRange(order, version, range))) return true;
  // `1.0` may be listed as `1.0.0`. Where there are ranges, the list only spells them out.
  return ranges.length === 0 && versions.some((one) => order.has(one) && order.compare(one, version) === 0);
}

function lowestFreeOf(order: VersionOrder, version: string, advisories: Advisory[]): string | null {
  if (!order.has(version)) return null;
  const fixes = advisories.flatMap(({ ranges }) => ranges.flat()).flatMap(([kind, at]) => (kind === 'fixed' ? at : []));
  const later = [...new Set(fixes)].filter((fix) => order.has(fix) && order.compare(fix, version) > 0);
  return later.sort(order.compare).find((fix) => !advisories.some((one) => affects(order, fix, one))) ?? null;
}

/** Records that share an id or an alias, directly or through a third. */
function byFlaw(advisories: Advisory[]): Advisory[][] {
  const groups = new Map<string, Advisory[]>();
  const idsOf = ({ id, aliases }: Advisory): string[] => [id, ...aliases];
  for (const advisory of advisories) {
    const joined = [...new Set(idsOf(advisory).flatMap((id) => groups.get(id) ?? [])), advisory];
    for (const id of joined.flatMap(idsOf)) groups.set(id, joined);
  }
  return [...new Set(groups.values())];
}

function flawOf(order: VersionOrder, version: string, records: Advisory[]): Flaw {
  const ids = [...new Set(records.flatMap(({ id, aliases }) => [id, ...aliases]))].sort();
  const id = ids.find((one) => one.startsWith('CVE-')) ?? (records[0] as Advisory).id;
  return {
    id,
    aliases: ids.filter((one) => one !== id),
    summary: records.find(({ summary }) => summary)?.summary ?? '',
    rating: RATINGS.find((rating) => records.some((record) => record.rating === rating)) ?? null,
    code: records.flatMap(({ code }) => code),
    fixedIn: lowestFreeOf(order, version, records),
  };
}

/** `advisories` are all those of the package. */
export function matchVersion(ecosystem: Ecosystem, version: string, advisories: Advisory[]): Match {
  const order = versionOrders[ecosystem];
  const applying = advisories.filter((one) => affects(order, version, one)).sort((a, b) => (a.id < b.id ? -1 : 1));
  const groups = byFlaw(applying);
  const flaws = groups.map((records) => flawOf(order, version, records));
  const mendable = groups.filter((_, index) => flaws[index]?.fixedIn).flat();
  // Go's records leave out the `v` that go.mod needs.
  const spelt = (fix: string | null): string | null => (fix && ecosystem === 'Go' ? fix.replace(/^v?/, 'v') : fix);
  return {
    flaws: flaws.map((flaw) => ({ ...flaw, fixedIn: spelt(flaw.fixedIn) })),
    fixedIn: spelt(lowestFreeOf(order, version, mendable)),
  };
}
