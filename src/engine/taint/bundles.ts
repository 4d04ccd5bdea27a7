// Above a wide interface, one parameter may reach hundreds of sinks, and every caller on the way up would go through
// them all again. A summary with many hits therefore ties those of each input into a bundle, which callers take for
// one sink. A bundle is opened only where a source is known to reach it.
import { EMPTY } from '../ir/compact.ts';
import { limits } from '../ir/limits.ts';
import { isSecondHand } from '../models/kinds.ts';
import type { SourceSpec } from '../models/schema.ts';
import { append } from '../resolve/hierarchy.ts';
import { ancestorAt, type Location } from './locations.ts';
import type { Bundle, Hit, Hits, Sink, Target } from './summary.ts';
import { compose, DERIVED, DOUBTS, FOLDED, isDerived, meet, type Treatment, UNTREATED } from './treatment.ts';
import { addRef, type Ref, treatRefs } from './values.ts';

/** One function's bundles. They are the same ones in each round over a recursive group, so that those settle. */
export type Bundles = Map<Location | SourceSpec, (Bundle | undefined)[]>;

export const isBundle = (target: Target): target is Bundle => 'members' in target;

export const takesSpread = (target: Target): boolean =>
  isBundle(target) ? target.takesSpread : Boolean(target.spec.structured);

/** For each input, how deep its fields are told apart, so that a summary has few bundles. */
function depthsOf(hits: Hits, room: number): Map<Location, number> {
  const byRoot = new Map<Location, Set<Location>>();
  for (const refs of hits.values()) {
    for (const { location } of refs) byRoot.set(location.root, (byRoot.get(location.root) ?? new Set()).add(location));
  }
  const depths = new Map<Location, number>();
  for (const [root, locations] of byRoot) {
    const least = root.kind === 'source' ? 2 : 1;
    let depth = limits.fieldDepth + 1;
    while (depth > least && new Set([...locations].map((one) => ancestorAt(one, depth))).size > room) depth--;
    depths.set(root, depth);
  }
  return depths;
}

export function bundled(hits: Hits, bundles: Bundles, room: number): Hits {
  if (hits.size <= limits.unbundledHits && bundles.size === 0) return hits;
  const depths = depthsOf(hits, room);
  const tied: Hits = new Map();
  for (const [target, refs] of hits) {
    for (const whole of refs) {
      const { source } = whole.location;
      // No caller has a say in what a stored value or a reply reaches.
      const isClosed = source !== undefined && isSecondHand(source.kind);
      const location = isClosed ? whole.location : ancestorAt(whole.location, depths.get(whole.location.root) ?? 0);
      const ref =
        location === whole.location ? whole : { ...whole, location, treatment: compose(whole.treatment, FOLDED) };
      // What a caller passes is read in one of three ways.
      const way = isClosed || isDerived(ref.treatment) ? 0 : takesSpread(target) ? 1 : 2;
      const known = bundles.get(isClosed ? source : location) ?? [];
      bundles.set(isClosed ? source : location, known);
      known[way] ??= { members: [], takesSpread: way === 1, isClosed, opened: undefined };
      const bundle = known[way];
      if (!tied.has(bundle)) {
        bundle.members = [];
        tied.set(bundle, [{ location, treatment: way === 0 ? DERIVED : UNTREATED, trace: undefined }]);
      }
      // Fields that have folded into one need only one way to each target.
      const last = isClosed ? undefined : bundle.members.at(-1);
      const ways = last?.target === target ? [last.ref] : [];
      addRef(ways, ref);
      if (last && ways.length === 1 && last.target === target) last.ref = ways[0] as Ref;
      else bundle.members.push({ target, ref });
    }
  }
  return tied;
}

/** What an origin that reaches a bundle goes on to. */
export function oneLevel(bundle: Bundle, origin: Ref, members: Hit<Target>[] = bundle.members): Hit<Target>[] {
  if (bundle.isClosed) return members;
  const hits: Hit<Target>[] = [];
  for (const { target, ref: way } of members)
    for (const ref of treatRefs([origin], way.treatment, way.trace)) hits.push({ target, ref });
  return hits;
}

/** An entry point's inputs go through the bundles together, which finds every sink and one input for each. */
export function withInputsAsOne(hits: Hits): Hits {
  const all: Bundle = { members: [], takesSpread: false, isClosed: true, opened: undefined };
  const others: Hits = new Map();
  for (const [target, refs] of hits) {
    for (const ref of refs) {
      const isShared = isBundle(target) && !target.opened && ref.location.source?.kind === 'remote';
      if (isShared) all.members.push({ target, ref });
      else append(others, target, ref);
    }
  }
  return all.members[0] ? others.set(all, [all.members[0].ref]) : others;
}

const isAsBad = (known: Treatment, other: Treatment): boolean =>
  (known.safe & ~other.safe) === 0 && (known.flags & DOUBTS & ~other.flags) === 0;

/** Whether going on with this treatment could show anything that the known ones do not. */
function isNews(known: readonly Ref[] | undefined, treatment: Treatment): boolean {
  for (const { treatment: other } of known ?? EMPTY)
    if (isDerived(other) === isDerived(treatment) && meet(other, treatment) === other) return false;
  return true;
}

/** The sinks in a bundle and in those below it, each with what happens to a value on the way there. */
function open(first: Bundle, spend: (steps: number) => void): Hit<Sink>[] {
  const reached = new Map<Target, Ref[]>();
  const pending: Hit<Bundle>[] = [];
  const reach = (target: Target, ref: Ref): void => {
    const known = reached.get(target) ?? [];
    reached.set(target, known);
    // One stored value shows a flaw as well as another, so a closed bundle's origins count as one.
    const isRepeat = first.isClosed && known.some(({ treatment }) => isAsBad(treatment, ref.treatment));
    if (!isRepeat && addRef(known, ref) && isBundle(target)) pending.push({ target, ref });
  };
  // Unless it is closed, only what happens on the way matters, and not which field it began at.
  const location = first.members[0]?.ref.location as Location;
  for (const { target, ref } of first.members) reach(target, first.isClosed ? ref : { ...ref, location });
  for (const { target: bundle, ref: origin } of pending) {
    const members = bundle.opened ?? bundle.members;
    spend(1 + (members.length >> 2));
    for (const { target, ref: way } of members) {
      if (bundle.isClosed) reach(target, way);
      else if (isNews(reached.get(target), compose(origin.treatment, way.treatment)))
        for (const ref of treatRefs([origin], way.treatment, way.trace)) reach(target, ref);
    }
  }
  return [...reached].flatMap(([target, refs]) => (isBundle(target) ? [] : refs.map((ref) => ({ target, ref }))));
}

/** Where an origin that reaches a target ends up. For use once the target's functions have their summaries. */
export function sinksOf(target: Target, origin: Ref, spend: (steps: number) => void): Hit<Sink>[] {
  if (!isBundle(target)) return [{ target, ref: origin }];
  target.opened ??= open(target, spend);
  spend(target.opened.length);
  return oneLevel(target, origin, target.opened) as Hit<Sink>[];
}
