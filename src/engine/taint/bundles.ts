// Above a wide interface, one parameter may reach hundreds of sinks, and every caller on the way up would go through
// them all again. A summary with many hits therefore ties those of each input into a bundle, which callers take for
// one sink. A bundle is opened only where a source is known to reach it.
import { limits } from '../ir/limits.ts';
import { isSecondHand } from '../models/kinds.ts';
import type { SourceSpec } from '../models/schema.ts';
import { ancestorAt, type Location } from './locations.ts';
import type { Bundle, Hit, Hits, Sink, Target } from './summary.ts';
import { compose, DERIVED, FOLDED, isDerived, UNTREATED } from './treatment.ts';
import { addRef, type Ref, treatRefs } from './values.ts';

/** One function's bundles. They are the same ones in each round over a recursive group, so that those settle. */
export type Bundles = Map<Location | SourceSpec, (Bundle | undefined)[]>;

export const isBundle = (target: Target): target is Bundle => 'members' in target;

export const takesSpread = (target: Target): boolean =>
  isBundle(target) ? target.takesSpread : Boolean(target.spec.structured);

/** For each input, how deep its fields are told apart, so that a summary has few bundles. */
function depthsOf(hits: Hits): Map<Location, number> {
  const byRoot = new Map<Location, Set<Location>>();
  for (const refs of hits.values()) {
    for (const { location } of refs) byRoot.set(location.root, (byRoot.get(location.root) ?? new Set()).add(location));
  }
  const depths = new Map<Location, number>();
  for (const [root, locations] of byRoot) {
    const least = root.kind === 'source' ? 2 : 1;
    let depth = limits.fieldDepth + 1;
    while (depth > least && new Set([...locations].map((one) => ancestorAt(one, depth))).size > limits.bundlesPerInput)
      depth--;
    depths.set(root, depth);
  }
  return depths;
}

export function bundled(hits: Hits, bundles: Bundles): Hits {
  if (hits.size <= limits.unbundledHits && bundles.size === 0) return hits;
  const depths = depthsOf(hits);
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
      known[way] ??= { members: [], takesSpread: way === 1, isClosed, crossings: 0, opened: undefined };
      const bundle = known[way];
      if (!tied.has(bundle)) {
        bundle.members = [];
        tied.set(bundle, [{ location, treatment: way === 0 ? DERIVED : UNTREATED, trace: undefined }]);
      }
      bundle.members.push({ target, ref });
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

const CROSSINGS = 4;
const MAX_DEPTH = 16;

/** The sinks in a bundle and in those below it, each with what happens to a value on the way there. */
function open(first: Bundle, spend: (steps: number) => void, depth = 0): Hit<Sink>[] {
  const reached = new Map<Target, Ref[]>();
  const pending: Hit<Target>[] = [...first.members];
  for (const { target, ref } of pending) {
    const known = reached.get(target) ?? [];
    reached.set(target, known);
    // One stored value shows a flaw as well as another, so a closed bundle's origins count as one.
    const isRepeat = first.isClosed && known.some(({ treatment }) => (treatment.safe & ~ref.treatment.safe) === 0);
    if (isRepeat || !addRef(known, ref) || !isBundle(target)) continue;
    // What many ways lead through is opened once for all of them.
    if (++target.crossings === CROSSINGS && depth < MAX_DEPTH) target.opened ??= open(target, spend, depth + 1);
    const next = oneLevel(target, ref, target.opened);
    spend(next.length);
    for (const hit of next) pending.push(hit);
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
