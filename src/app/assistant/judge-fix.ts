// Whether an edit mended a finding. Much can make one vanish that is no fix: a comment, an ignore file, a syntax
// error, or a reworded sink that has a new id.
import { type Comparison, compareScans } from '../../comparison/compare.ts';
import type { FixVerdict } from '../../contract/assistant.ts';
import { pathFromHere, type Report, type ReportFinding } from '../../formats/report.ts';
import { identify, type LocalScan } from '../local-scan/build-report.ts';
import { type Known, knownFrom } from '../local-scan/known.ts';

type Change = Comparison<Known, ReportFinding>;

/** One comparison for each repo. */
export function compareLocalScans(before: LocalScan, after: LocalScan): Change[] {
  const [earlier, present] = [identify(before.repos), identify(after.repos)];
  return after.repos.map(({ target, result }, index) => {
    const old = before.repos[index];
    const findings = present.filter(({ repo }) => repo === target.name);
    return compareScans(old ? knownFrom(old, earlier) : [], { ...result, findings });
  });
}

export function findingsAdded(changes: Change[]): ReportFinding[] {
  return changes.flatMap(({ added, changed }) => [...added, ...changed.map(({ now }) => now)]);
}

/** A new finding that an attempt at a fix may have made of this one. */
function isReworded(finding: ReportFinding, other: ReportFinding): boolean {
  if (other.repo !== finding.repo || other.cap !== finding.cap) return false;
  const sharesRoute = other.routes.some((theirs) =>
    finding.routes.some(({ method, path }) => method === theirs.method && path === theirs.path),
  );
  return sharesRoute || other.path === finding.path || other.rename_key === finding.rename_key;
}

export function judgeSource(finding: ReportFinding, changes: Change[], after: Report): FixVerdict {
  const pairs = changes.flatMap(({ same, changed }) => [...same, ...changed]);
  const own = changes.flatMap(({ gone }) => gone).find(({ id }) => id === finding.id);
  // Of several alike, the one that is left may be this one.
  const isAlike = ({ before }: (typeof pairs)[number]): boolean =>
    before.path === own?.path &&
    JSON.stringify({ ...before.basis, context: '' }) === JSON.stringify({ ...own.basis, context: '' });
  const remaining =
    (pairs.find(({ before }) => before.id === finding.id) ?? pairs.find(isAlike))?.now ??
    changes.flatMap(({ added }) => added).find((other) => isReworded(finding, other));
  if (remaining) {
    const place = `${pathFromHere(after, remaining.repo, remaining.path)}:${remaining.line}`;
    const renamed = remaining.id === finding.id ? '' : `, now as ${remaining.id}`;
    const comment = remaining.suppression ? ' A comment or a setting suppresses it, which is no fix.' : '';
    return { status: 'StillVulnerable', reason: `The source still shows it at ${place}${renamed}.${comment}` };
  }
  const gap = changes.flatMap(({ unseen }) => unseen).find(({ before }) => before.id === finding.id);
  return gap
    ? { status: 'Inconclusive', reason: `The scan no longer reports it, which shows nothing: ${gap.why}` }
    : { status: 'Fixed', reason: 'The source no longer shows it.' };
}

/** A proof that still holds settles it. Otherwise "fixed" needs both to agree, since a filter may stop only our probe. */
export function combine(source: FixVerdict, live: FixVerdict): FixVerdict {
  const reason = `${source.reason} On the running app: ${live.reason}`;
  if (live.status === 'StillVulnerable') return { status: 'StillVulnerable', reason };
  if (live.status === 'Inconclusive' && source.status === 'StillVulnerable') return { status: source.status, reason };
  return { status: source.status === 'Fixed' && live.status === 'Fixed' ? 'Fixed' : 'Inconclusive', reason };
}
