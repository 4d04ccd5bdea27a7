// The sentences of a run card, as plain text, so that its Markdown and HTML say the same.

import type { Severity } from '../contract/finding.ts';
import { runLabel } from '../contract/run-label.ts';
import type { RunSummary } from '../contract/summary.ts';
import { describeSeverities, NOT_CLEAN } from './report.ts';
import { describeDuration, plural } from './words.ts';

type SummaryRepo = RunSummary['repos'][number];

export const REMOVED_REPO = 'The repo has since been deleted, and its findings with it.';

/** A run that is unfinished, or that missed any code, must not read as a clean one. */
export function summaryHeadline({ kind, status, totals, repos }: Omit<RunSummary, 'headline'>): string {
  const found = `${plural(totals.findings, 'finding')} (${describeSeverities(totals.by_severity)})`;
  const some = (count: number): string => `${count} of ${plural(repos.length, 'repo')}`;
  const removed = repos.filter((repo) => repo.removed).length;
  const unread = repos.filter(({ reading }) => reading?.extent === 'nothing').length;
  const missed = repos.filter(({ outcome }) => outcome !== 'Success').length;
  const caveat = [
    removed > 0 && `The findings of ${some(removed)} were deleted with the repo.`,
    status === 'Running' && 'The run has not finished.',
    status === 'Failed' && 'The run failed.',
    status === 'Cancelled' && 'The run was cancelled.',
    unread === repos.length && 'No source code was analysed.',
    missed > 0 && `${some(missed)} could not be scanned.`,
    kind === 'Import' && (totals.findings > 0 ? 'Imported:' : 'The imported report holds nothing to show.'),
    totals.findings === 0 &&
      repos.some(({ reading }) => reading?.extent !== 'whole') &&
      'No findings in the part that was read.',
  ].find((sentence) => sentence !== false);
  if (totals.findings === 0) return caveat ? `${caveat} ${NOT_CLEAN}` : 'No findings.';
  return `${caveat ?? ''} ${found}: ${totals.new} new, ${totals.verified} verified.`.trim();
}

/** A zero would claim too much of a repo that was not scanned, or whose findings are gone. */
export function describeCount(repo: SummaryRepo, severity: Severity): string {
  const count = repo.by_severity[severity];
  return count > 0 || (repo.outcome === 'Success' && !repo.removed) ? String(count) : '–';
}

export function describeRun({ kind, purpose, trigger, status, started_at, wall_clock_ms }: RunSummary): string {
  const started = `${new Date(started_at).toISOString().slice(0, 16).replace('T', ' ')} UTC`;
  const took = wall_clock_ms === null ? [] : [describeDuration(wall_clock_ms)];
  return [runLabel({ kind, purpose }), `${trigger} trigger`, status, started, ...took].join(' · ');
}

export function describeRevision({ ref, commit }: SummaryRepo): string {
  return [ref?.replace(/^refs\/heads\//, ''), commit?.slice(0, 10)].filter(Boolean).join(' ');
}

export function describeOutcome({ outcome, message, removed }: SummaryRepo): string {
  return [outcome ?? 'Not finished', removed ? REMOVED_REPO : message].filter(Boolean).join(': ');
}

export function describeState(finding: RunSummary['top_findings'][number]): string {
  return finding.diff_status === 'unchanged' ? finding.status : `${finding.status}, ${finding.diff_status}`;
}

export function summaryNotes({ error, totals, notes, ai_cost }: RunSummary): string[] {
  const { calls, tokens_in, tokens_out, spent_usd_micros } = ai_cost;
  const cost = spent_usd_micros === null ? 'cost unknown' : `$${(spent_usd_micros / 1e6).toFixed(4)}`;
  return [
    error !== null && `Error: ${error}`,
    ...notes,
    totals.suppressed + totals.quarantined > 0 &&
      `Not counted above: ${totals.suppressed} suppressed, ${totals.quarantined} in quarantine.`,
    calls === 0
      ? 'AI: not used.'
      : `AI: ${plural(calls, 'call')}, ${plural(tokens_in, 'token')} in, ${tokens_out.toLocaleString('en-US')} out, ${cost}.`,
  ].filter((note) => note !== false);
}
