// A report as the workflow commands of GitHub Actions, which become annotations on a pull request's lines.
import type { Severity } from '../contract/finding.ts';
import { placeFindings } from './placed.ts';
import { describeLeftOut, headline, pathFromHere, type Report } from './report.ts';
import { visible } from './words.ts';

const LEVELS: Record<Severity, string> = { Critical: 'error', High: 'error', Medium: 'warning', Low: 'notice' };

/** Escaped, scanned text cannot end a property or start a command of its own. */
function command(level: string, properties: Record<string, string | number>, lines: string[]): string {
  const escaped = (text: string, special: RegExp): string => visible(text).replace(special, encodeURIComponent);
  const given = Object.entries(properties).map(([name, value]) => `${name}=${escaped(String(value), /[%:,]/g)}`);
  return `::${level} ${given.join(',')}::${lines.map((line) => escaped(line, /%/g)).join('%0A')}\n`;
}

export function renderAnnotations(report: Report): string {
  const { summary, new_ignore_comments: ignored = [] } = report;
  const findings = placeFindings(report).map(({ finding, path, line, sentences }) =>
    command(LEVELS[finding.severity], { file: path, line, title: `${finding.title} (${finding.rule})` }, [
      ...sentences,
      `Fix: ${finding.remediation}`,
    ]),
  );
  const hidden = ignored.map(({ repo, path, line, title, reason }) =>
    command('warning', { file: pathFromHere(report, repo, path), line, title: 'New ignore comment' }, [
      `It hides: ${title}. The reason given: ${reason}`,
    ]),
  );
  const outcome = [headline(report), summary.reading.statement, describeLeftOut(summary)].filter(Boolean);
  return [command('notice', { title: 'Assayer' }, outcome), ...findings, ...hidden].join('');
}
