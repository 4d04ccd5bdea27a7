// A report in GitLab's two forms: SAST, for its security pages, and Code Quality, for a merge request in any tier.
import type { Severity } from '../contract/finding.ts';
import { list, prose } from './markdown.ts';
import { placeFindings } from './placed.ts';
import { describeLeftOut, headline, pathFromHere, type Report } from './report.ts';
import { shorten } from './words.ts';

const SAST_SCHEMA_VERSION = '15.0.6';
const MAX_NAME_LENGTH = 255;
const MAX_SOLUTION_LENGTH = 7000;
const FLOW_BUDGET = 20_000;
const QUALITY_LEVELS: Record<Severity, string> = {
  Critical: 'blocker',
  High: 'critical',
  Medium: 'major',
  Low: 'minor',
};

/** In UTC, to the second and without a zone. */
const timeOf = (date: Date): string => date.toISOString().slice(0, 19);

/** GitLab reads the texts as Markdown. */
export function reportToGitlabSast(report: Report, { start, end }: { start: Date; end: Date }): object {
  const { summary } = report;
  const tool = { id: 'assayer', name: 'Assayer', version: report.tool.version, vendor: { name: 'Assayer' } };
  const vulnerabilities = placeFindings(report).map(({ finding, path, line, sentences }) => {
    const { id, repo, title, severity, rule, cwe, remediation, flow } = finding;
    const steps = flow.map((step) => prose(`${pathFromHere(report, repo, step.path)}:${step.line} ${step.message}`));
    return {
      id,
      name: shorten(title, MAX_NAME_LENGTH),
      description: `${sentences.map(prose).join(' ')}\n\n${list(steps, FLOW_BUDGET)}`.trim(),
      severity,
      solution: shorten(prose(remediation), MAX_SOLUTION_LENGTH),
      identifiers: [
        { type: 'assayer_rule', name: `Assayer ${rule}`, value: rule },
        {
          type: 'cwe',
          name: `CWE-${cwe}`,
          value: String(cwe),
          url: `https://cwe.mitre.org/data/definitions/${cwe}.html`,
        },
      ],
      location: { file: path, start_line: line },
    };
  });
  const outcome = [headline(report), summary.reading.statement, describeLeftOut(summary)].filter(Boolean).join(' ');
  return {
    version: SAST_SCHEMA_VERSION,
    scan: {
      type: 'sast',
      analyzer: tool,
      scanner: tool,
      start_time: timeOf(start),
      end_time: timeOf(end),
      status: summary.reading.extent === 'nothing' && summary.findings === 0 ? 'failure' : 'success',
      messages: [{ level: summary.reading.extent === 'whole' ? 'info' : 'warn', value: outcome }],
    },
    vulnerabilities,
  };
}

export function reportToCodeQuality(report: Report): object[] {
  return placeFindings(report).map(({ finding, path, line, sentences }) => ({
    check_name: finding.rule,
    description: `${finding.title}. ${sentences.join(' ')}`,
    fingerprint: finding.id,
    severity: QUALITY_LEVELS[finding.severity],
    location: { path, lines: { begin: line } },
  }));
}
