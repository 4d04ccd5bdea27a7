// The run card as Markdown that fits a pull-request comment.
import type { RunSummary } from '../contract/summary.ts';
import { COMMENT_BUDGET, code, document, list, prose, table } from './markdown.ts';
import { reachMarkdown } from './report-markdown.ts';
import {
  describeCount,
  describeOutcome,
  describeRevision,
  describeRun,
  describeState,
  summaryNotes,
} from './summary-facts.ts';
import { describeRoute, SEVERITIES } from './words.ts';

export function renderSummaryMarkdown(summary: RunSummary): string {
  const repos = summary.repos.map((repo) => [
    `${prose(repo.repo)} ${code(describeRevision(repo))}`.trim(),
    prose(describeOutcome(repo)),
    ...SEVERITIES.map((severity) => describeCount(repo, severity)),
    prose(repo.reading?.statement ?? ''),
  ]);
  const findings = summary.top_findings.map((finding) => [
    finding.severity,
    `${prose(finding.title)} (CWE-${finding.cwe})`,
    code(`${finding.repo}/${finding.path}:${finding.line}`),
    finding.routes[0] ? code(describeRoute(finding.routes[0])) : '',
    describeState(finding),
  ]);
  const chains = summary.chains.map(
    (chain) => `${chain.severity}: ${prose(chain.title)} (${chain.repos.map(code).join(' → ')}) ${code(chain.id)}`,
  );
  const unlisted = summary.totals.findings - findings.length;
  return document([
    `## Assayer: ${prose(summary.project_name)}`,
    ...reachMarkdown(summary.reach),
    `**${summary.headline}**`,
    `${code(summary.run_id)} · ${describeRun(summary)}`,
    repos.length > 0 && table(['Repo', 'Outcome', ...SEVERITIES, 'Files'], repos, COMMENT_BUDGET * 0.2),
    findings.length > 0 && '### Findings',
    findings.length > 0 && table(['Severity', 'Finding', 'Where', 'Route', 'Status'], findings, COMMENT_BUDGET * 0.5),
    unlisted > 0 && `${unlisted} less pressing findings are not listed.`,
    chains.length > 0 && `### Chains across repos\n\n${list(chains, COMMENT_BUDGET * 0.15)}`,
    `### Notes\n\n${list(summaryNotes(summary).map(prose), COMMENT_BUDGET * 0.1)}`,
  ]);
}
