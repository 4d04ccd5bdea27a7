// What `assayer scan` reports. As JSON it is printed as it stands, so its fields are a public interface.
import type { Basis } from '../contract/basis.ts';
import type { BusinessLogicSummary } from '../contract/business-logic.ts';
import type { Candidate } from '../contract/candidate.ts';
import type { Reading, RouteCoverage, RouteEffect, RunFile, RunRoute } from '../contract/coverage.ts';
import type { FindingDetail, FindingStatus, Origin, Rule, Severity } from '../contract/finding.ts';
import type { AuditRow, VerificationAttempt, Vulnerability } from '../contract/pentest.ts';
import { describeMissed, type Reach } from '../contract/reach.ts';
import { reachHeadline } from '../contract/reach-headline.ts';
import { countFilesAndFolders, isRoutineSkip } from '../contract/reading.ts';
import { plural, SEVERITIES } from './words.ts';

/** The line of a change that brought a finding in. */
export interface ChangedLine {
  path: string;
  line: number;
  /** False when no line of the flow was written, and this is only the nearest change, such as a removed check. */
  on_flow: boolean;
}

export interface ReportFinding extends FindingDetail {
  id: string;
  /** Stays the same when the file is renamed. */
  rename_key: string;
  repo: string;
  chain_id?: string;
  /** What a later scan is compared by, when this report is its baseline. */
  basis?: Basis | undefined;
  /** Why it counts again, though the baseline or the `--since` commit had it. */
  changes?: string[] | undefined;
  /** Given with `--since` or `--staged`. */
  changed_line?: ChangedLine | undefined;
  /** These two are given by `assayer pentest` alone. */
  origin?: Origin;
  status?: FindingStatus;
}

/** A finding that a report names without showing it. */
export interface NamedFinding extends Pick<ReportFinding, 'repo' | 'title' | 'severity' | 'path' | 'line'> {
  reason: string;
}

export interface UnseenFinding extends NamedFinding {
  id: string;
}

/** Input that passes through other repos to a finding. */
export interface ReportChain {
  id: string;
  title: string;
  severity: Severity;
  /** From where input enters to the last sink, and the repo of each. */
  finding_ids: string[];
  repos: string[];
  /** Every member but the last. They are not among the report's findings. */
  hops: ReportFinding[];
}

/** Findings that a report counts and does not show. */
export interface LeftOut {
  suppressed: number;
  quarantined: number;
  /** Present in the baseline, or at the `--since` commit. */
  known: number;
}

export interface ReportRepo {
  name: string;
  /** The folder that paths are relative to, as seen from where the command ran. */
  root: string;
  reading: Reading;
  left_out: LeftOut;
  /** The level of the gate in the repo's settings. */
  fail_on?: Lowercase<Severity> | 'none' | undefined;
  /** The rename keys of the suppressed findings, by which a later scan tells a new ignore comment. */
  suppressed_keys?: string[];
}

/** What `assayer pentest` adds, in the API's own records. */
export interface PentestReport {
  reach: Reach | null;
  requests: number;
  /** Why the app could not be tested in full: it went away, or a role could not log in. */
  obstacle: string | null;
  notes: string[];
  vulnerabilities: Vulnerability[];
  candidates: Candidate[];
  verification_attempts: VerificationAttempt[];
  business_logic: BusinessLogicSummary;
  coverage: RouteCoverage[];
  audit: AuditRow[];
}

export interface Report {
  format_version: 1;
  tool: { name: string; version: string };
  /** These two are given with a baseline or `--since`. Findings that a new comment suppresses, with its reason. */
  new_ignore_comments?: NamedFinding[];
  /** Known findings that this scan could not look for, and why. */
  not_seen?: UnseenFinding[];
  summary: {
    findings: number;
    by_severity: Record<Severity, number>;
    files: Record<RunFile['status'], number>;
    lines: number;
    reading: Reading;
  } & LeftOut;
  repos: ReportRepo[];
  findings: ReportFinding[];
  /** Present when several repos are scanned. */
  chains?: ReportChain[];
  rules: Rule[];
  routes: (RunRoute & { effect: RouteEffect })[];
  files: RunFile[];
  pentest?: PentestReport;
}

/** A path that opens from where the command ran. */
export function pathFromHere(report: Report, repo: string, path: string): string {
  const root = report.repos.find(({ name }) => name === repo)?.root ?? '.';
  return root === '.' ? path : `${root.replace(/\/$/, '')}/${path}`;
}

/** The changed line as `PATH:LINE`, with its heading, unless that is where the finding is anyway. */
export function changeBehind(report: Report, finding: ReportFinding): { heading: string; place: string } | undefined {
  const { changed_line: changed, repo, path, line, end_line } = finding;
  if (!changed || (changed.path === path && line <= changed.line && changed.line <= end_line)) return undefined;
  const place = `${pathFromHere(report, repo, changed.path)}:${changed.line}`;
  return { heading: changed.on_flow ? 'Brought in at' : 'Nearest change', place };
}

export function membersOf(report: Report, { hops, finding_ids }: ReportChain): ReportFinding[] {
  return [...hops, ...report.findings.filter(({ id }) => id === finding_ids.at(-1))];
}

export function mostSevereFirst(findings: ReportFinding[]): ReportFinding[] {
  return findings.toSorted((a, b) => SEVERITIES.indexOf(a.severity) - SEVERITIES.indexOf(b.severity));
}

export function describeSeverities(counts: Record<Severity, number>): string {
  const present = SEVERITIES.filter((severity) => counts[severity] > 0);
  return present.map((severity) => `${counts[severity]} ${severity.toLowerCase()}`).join(', ');
}

export const IGNORE_COMMENTS_HEADING = 'New ignore comments hide these findings';
export const NOT_SEEN_HEADING = 'Known findings that this scan could not look for';

export const NOTHING_ANALYSED = 'No file was analysed, so this scan says nothing about the code.';
export const NOT_CLEAN = 'This is not a clean result.';

/** Goes with `summary.reading.statement`. */
export function headline({ summary, repos }: Report): string {
  if (summary.reading.extent === 'nothing' && summary.findings === 0) return NOTHING_ANALYSED;
  const noun = summary.known > 0 ? 'new finding' : 'finding';
  const size = `${plural(summary.files.analysed + summary.files.partial, 'file')}, ${plural(summary.lines, 'line')}`;
  if (summary.findings > 0)
    return `${plural(summary.findings, noun)} (${describeSeverities(summary.by_severity)}) in ${size}.`;
  const isWhole = repos.every(({ reading }) => reading.extent === 'whole');
  return isWhole ? `No ${noun}s in ${size}.` : `No ${noun}s in the part that was read (${size}). ${NOT_CLEAN}`;
}

/** How far a pentest got, and then one line for each cause that kept it from other routes. */
export function describeReach(reach: Reach | null | undefined, shownRoutes?: number): string[] {
  return reach ? [reachHeadline(reach), ...reach.missed.map((missed) => describeMissed(missed, shownRoutes))] : [];
}

/** Empty when nothing was left out. */
export function describeLeftOut({ suppressed, quarantined, known }: LeftOut): string {
  const parts = [
    known > 0 && `${known} already known`,
    suppressed > 0 && `${suppressed} suppressed by comment or settings`,
    quarantined > 0 && `${quarantined} of low confidence (see --include-quarantine)`,
  ].filter((part) => part !== false);
  return parts.length === 0 ? '' : `Not shown: ${parts.join(', ')}.`;
}

export interface CoverageGap {
  /** Such as `2 files skipped`. */
  label: string;
  routine: boolean;
  files: RunFile[];
  /** Set when every file has the same reason. */
  sharedReason: string | null;
}

/** Files that were not fully analysed, grouped by cause, holes before routine skips. */
export function coverageGaps(files: RunFile[]): CoverageGap[] {
  const groups = new Map<string, RunFile[]>();
  for (const file of files.filter(({ status }) => status !== 'analysed')) {
    const language = file.reason?.code === 'unsupported_language' ? file.language : '';
    const key = `${file.status} ${file.reason?.code} ${language}`;
    if (!groups.get(key)?.push(file)) groups.set(key, [file]);
  }
  const gaps = [...groups.values()].map((group): CoverageGap => {
    const folders = group.filter(({ path }) => path.endsWith('/')).length;
    const reasons = new Set(group.map(({ reason }) => reason?.message ?? ''));
    return {
      label: `${countFilesAndFolders(group.length - folders, folders)} ${group[0]?.status === 'partial' ? 'partly analysed' : 'skipped'}`,
      routine: group.every(({ reason }) => isRoutineSkip(reason?.code)),
      files: group,
      sharedReason: reasons.size === 1 ? [...reasons].join('') : null,
    };
  });
  return gaps.sort((a, b) => Number(a.routine) - Number(b.routine));
}
