// The one way to compare scans: the daemon, the gate, the local pentest and the assistant's retest all use it.
import type { Way } from '../engine/report/result.ts';
import { groupBy } from '../platform/batches.ts';
import { changesBetween } from './changes.ts';
import { type Compared, type Earlier, type KeptBasis, shownBasis } from './finding.ts';
import { entryOf, type Pairing, pairUp } from './pairing.ts';
import { type ScanFiles, Sight } from './sight.ts';

export interface Pair<Before, Now> {
  before: Before;
  now: Now;
  /** How it goes beyond what was judged, in sentences. Empty for one that is the same. */
  changes: string[];
  /** It may be a look-alike of `before`, so a decision must not be trusted to be its own. */
  isUnsure: boolean;
  /** What to keep for the next comparison. */
  basis: KeptBasis | undefined;
}

export interface Comparison<Before, Now> {
  same: Pair<Before, Now>[];
  changed: Pair<Before, Now>[];
  added: Now[];
  /** The scan would have shown these if they were still there. */
  gone: Before[];
  unseen: { before: Before; why: string }[];
}

/** What could not be read this time is carried on, so that it is neither forgotten nor new when it returns. */
function keptBasis(before: KeptBasis, now: KeptBasis | undefined, sight: Sight): KeptBasis | undefined {
  const unread = before.files.filter((path) => sight.whyUnread(path) !== null);
  if (!now || unread.every((path) => now.files.includes(path))) return now;
  const keyOf = ({ route, source, text }: Way): string => `${route}\n${source}\n${text}`;
  const seen = new Set(now.ways.map(keyOf));
  const unseen_ways = [...before.ways, ...(before.unseen_ways ?? [])].filter((way) => !seen.has(keyOf(way)));
  return { ...now, files: [...new Set([...now.files, ...unread])], unseen_ways };
}

function pairOf<Before extends Earlier, Now extends Compared>(
  { before, now, isUnsure }: Pairing<Before, Now>,
  sight: Sight,
): Pair<Before, Now> {
  const changes = changesBetween(
    { severity: before.finding.severity, basis: before.basis },
    { severity: now.finding.severity, basis: now.basis },
  );
  const basis = before.finding.basis ? keptBasis(before.basis, now.finding.basis, sight) : now.finding.basis;
  return { before: before.finding, now: now.finding, changes, isUnsure, basis };
}

/** Compares one repo's earlier findings with a scan of it. Each of either side is in exactly one list. */
export function compareScans<Before extends Earlier, Now extends Compared>(
  earlier: Before[],
  result: ScanFiles & { findings: Now[] },
): Comparison<Before, Now> {
  const sight = new Sight(result);
  const comparison: Comparison<Before, Now> = { same: [], changed: [], added: result.findings, gone: [], unseen: [] };
  const paired = new Set<Compared>();
  // A finding without a basis is held against what the present ones show.
  const rounds = groupBy(earlier, ({ isDormant, basis }) => Number(isDormant ?? false) * 2 + Number(!basis));
  for (const [round, befores] of [...rounds].sort(([a], [b]) => a - b)) {
    const entry = <Finding extends Compared>(finding: Finding) =>
      entryOf(finding, (round % 2 === 0 && finding.basis) || shownBasis(finding));
    for (const pairing of pairUp(befores.map(entry), comparison.added.map(entry), sight)) {
      const pair = pairOf(pairing, sight);
      (pair.changes.length > 0 ? comparison.changed : comparison.same).push(pair);
      paired.add(pair.before).add(pair.now);
    }
    comparison.added = comparison.added.filter((finding) => !paired.has(finding));
  }
  for (const before of earlier.filter((finding) => !paired.has(finding))) {
    const why = sight.whyUnseen(before, before.basis ?? shownBasis(before));
    if (why === null) comparison.gone.push(before);
    else comparison.unseen.push({ before, why });
  }
  return comparison;
}
