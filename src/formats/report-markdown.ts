// A scan's report as Markdown that fits a pull-request comment.
import type { Reach } from '../contract/reach.ts';
import { COMMENT_BUDGET, code, codeBlock, document, list, prose, table, takeWithin } from './markdown.ts';
import {
  changeBehind,
  coverageGaps,
  describeLeftOut,
  describeReach,
  headline,
  IGNORE_COMMENTS_HEADING,
  membersOf,
  mostSevereFirst,
  type NamedFinding,
  NOT_SEEN_HEADING,
  pathFromHere,
  type Report,
  type ReportFinding,
} from './report.ts';
import { describeRoute } from './words.ts';

const PATHS_PER_GAP = 5;

export function reachMarkdown(reach: Reach | null | undefined): string[] {
  const [reached, ...missed] = describeReach(reach).map(prose);
  return reached ? [`**${reached}**`, list(missed, COMMENT_BUDGET * 0.04)].filter(Boolean) : [];
}

export function renderReportMarkdown(report: Report): string {
  const findings = mostSevereFirst(report.findings);
  const rows = findings.map((finding) => [
    finding.severity,
    `${prose(finding.title)} (CWE-${finding.cwe})${finding.status === 'Verified' ? ', **verified**' : ''}`,
    code(`${pathFromHere(report, finding.repo, finding.path)}:${finding.line}`),
    finding.routes[0] ? code(describeRoute(finding.routes[0])) : '',
  ]);
  const overview = rows.length > 0 ? table(['Severity', 'Finding', 'Where', 'Route'], rows, COMMENT_BUDGET * 0.6) : '';
  const gaps = list(describeGaps(report), COMMENT_BUDGET * 0.1);
  const chains = list(describeChains(report), COMMENT_BUDGET * 0.1);
  const ignored = describeNamed(report, IGNORE_COMMENTS_HEADING, report.new_ignore_comments, COMMENT_BUDGET * 0.1);
  const unseen = describeNamed(report, NOT_SEEN_HEADING, report.not_seen, COMMENT_BUDGET * 0.05);
  const opened = list(
    findings.filter(({ rule }) => rule === 'access_opened').map(({ message }) => prose(message)),
    COMMENT_BUDGET * 0.1,
  );
  const details = takeWithin(
    findings.map((finding) => describeFinding(report, finding)),
    COMMENT_BUDGET - overview.length - gaps.length - chains.length - ignored.length - unseen.length - opened.length,
  );
  return document([
    '## Assayer scan',
    ignored,
    ...reachMarkdown(report.pentest?.reach),
    `**${headline(report)}** ${describeLeftOut(report.summary)}`.trim(),
    prose(report.summary.reading.statement),
    report.pentest !== undefined && prose(report.pentest.notes.join(' ')),
    opened !== '' && `### What this change opens\n\n${opened}`,
    overview,
    chains !== '' && `### Chains across repos\n\n${chains}`,
    ...details,
    details.length < findings.length &&
      `Flows are shown for ${details.length} of ${findings.length} findings, to fit a comment. JSON and SARIF hold them all.`,
    unseen,
    gaps !== '' && `### Not fully analysed\n\n${gaps}`,
  ]);
}

function describeFinding(report: Report, finding: ReportFinding): string {
  const steps = finding.flow.flatMap((step) => [
    `${pathFromHere(report, finding.repo, step.path)}:${step.line}  ${step.message}`,
    `    ${step.code.trim()}`,
  ]);
  const change = changeBehind(report, finding);
  return document([
    '<details>',
    `<summary>${finding.severity}: ${finding.id}</summary>`,
    `**${prose(finding.title)}** at ${code(`${pathFromHere(report, finding.repo, finding.path)}:${finding.line}`)}. ${prose(finding.message)}`,
    change !== undefined && `**${change.heading}:** ${code(change.place)}`,
    finding.changes !== undefined && `**Changed:** ${prose(finding.changes.join(' '))}`,
    steps.length > 0 && codeBlock(steps),
    `**Fix:** ${prose(finding.remediation)}`,
    '</details>',
  ]).trimEnd();
}

function describeNamed(report: Report, heading: string, findings: NamedFinding[] | undefined, budget: number): string {
  const items = (findings ?? []).map(
    ({ repo, severity, title, path, line, reason }) =>
      `${severity}: ${prose(title)} at ${code(`${pathFromHere(report, repo, path)}:${line}`)}. ${prose(reason)}`,
  );
  return items.length === 0 ? '' : `**${heading}:**\n\n${list(items, budget)}`;
}

function describeChains(report: Report): string[] {
  return (report.chains ?? []).map((chain) => {
    const places = membersOf(report, chain).map(({ repo, path, line }) =>
      code(`${pathFromHere(report, repo, path)}:${line}`),
    );
    return `${chain.severity}: ${prose(chain.title)} (${places.join(' → ')})`;
  });
}

function describeGaps(report: Report): string[] {
  return coverageGaps(report.files).map(({ label, files, sharedReason }) => {
    const shown = files.slice(0, PATHS_PER_GAP).map((file) => {
      const path = code(pathFromHere(report, file.repo, file.path));
      return sharedReason === null ? `${path} (${prose(file.reason?.message ?? '')})` : path;
    });
    const rest = files.length > shown.length ? ` and ${files.length - shown.length} more` : '';
    return `${label}: ${prose(sharedReason ?? '')} ${shown.join(', ')}${rest}`;
  });
}
