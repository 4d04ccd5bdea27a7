// Holds a local scan against a baseline or an earlier commit, for the gate.
import { compareScans } from '../../comparison/compare.ts';
import type { Earlier } from '../../comparison/finding.ts';
import type { Confidence, ScanResult } from '../../engine/report/result.ts';
import type { ChangedLine, ReportFinding, UnseenFinding } from '../../formats/report.ts';
import { groupBy } from '../../platform/batches.ts';
import type { Target } from './targets.ts';

export interface ScannedRepo {
  target: Target;
  result: ScanResult;
  /** By finding id, when it is held against a commit. */
  changedLines?: Record<string, ChangedLine>;
}

export interface Known extends Earlier {
  title: string;
  line: number;
  confidence: Confidence;
  isSuppressed?: boolean;
}

/** What was known of one repo. */
export interface Reference {
  repo: string;
  findings: Known[];
  /** A report leaves out what a comment suppresses, and gives only these rename keys. */
  suppressedKeys?: string[];
}

export interface Verdicts {
  known: Set<ReportFinding>;
  /** Why a finding that was there before counts again. */
  changes: Map<ReportFinding, string[]>;
  newlySuppressed: ReportFinding[];
  unseen: UnseenFinding[];
}

/** A repo's findings in a scan, as what is known to a later one. */
export function knownFrom({ target, result }: ScannedRepo, findings: ReportFinding[]): Known[] {
  return findings
    .filter(({ repo }) => repo === target.name)
    .map((finding) => ({ ...finding, isSuppressed: finding.suppression !== null, scanned: result.files }));
}

/** What was hidden before was never accepted. */
function whyNowShown(before: Known, now: ReportFinding): string[] {
  if (before.isSuppressed && !now.suppression) return ['No ignore comment or setting covers it any more.'];
  const isSurer =
    before.confidence === 'Low' && (now.confidence !== 'Low' || (before.scanned && now.status === 'Verified'));
  return isSurer ? ['It was of low confidence before.'] : [];
}

/** A finding is known if any reference knows it. */
export function holdAgainst(references: Reference[], repos: ScannedRepo[], all: ReportFinding[]): Verdicts {
  const known = new Set<ReportFinding>();
  const changes = new Map<ReportFinding, string[]>();
  const suppressedBefore = new Set<ReportFinding>();
  const unseen = new Map<string, UnseenFinding>();
  const byRepo = groupBy(all, ({ repo }) => repo);
  for (const { target, result } of repos) {
    const findings = byRepo.get(target.name) ?? [];
    for (const reference of references.filter(({ repo }) => repo === target.name)) {
      const comparison = compareScans(reference.findings, { ...result, findings });
      for (const { before, now, changes: changed } of [...comparison.same, ...comparison.changed]) {
        const why = [...changed, ...whyNowShown(before, now)];
        if (why.length === 0) known.add(now);
        else changes.set(now, why);
        if (before.isSuppressed) suppressedBefore.add(now);
      }
      const keys = groupBy(reference.suppressedKeys ?? [], (key) => key);
      for (const finding of comparison.added)
        if (finding.suppression && (keys.get(finding.rename_key)?.pop() || finding.suppression.by_settings))
          suppressedBefore.add(finding);
      for (const { before, why } of comparison.unseen) {
        const { id, title, severity, path, line } = before;
        if (!before.isSuppressed && before.confidence !== 'Low')
          unseen.set(id, { id, repo: target.name, title, severity, path, line, reason: why });
      }
    }
  }
  const newlySuppressed = all.filter((finding) => finding.suppression && !suppressedBefore.has(finding));
  return { known, changes, newlySuppressed, unseen: [...unseen.values()] };
}
