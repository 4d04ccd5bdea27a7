// Prints a report and sets the exit code.
import { renderAnnotations } from '../formats/github.ts';
import { reportToCodeQuality, reportToGitlabSast } from '../formats/gitlab.ts';
import { describeLeftOut, headline, type Report } from '../formats/report.ts';
import { renderReportMarkdown } from '../formats/report-markdown.ts';
import { renderReportText } from '../formats/report-text.ts';
import { reportToSarif } from '../formats/sarif.ts';
import { plural, printableJson, SEVERITIES } from '../formats/words.ts';
import type { ReportFlags } from './flags.ts';
import { formatOf, textOptions, writeOutput } from './output.ts';

const EXIT_FINDINGS = 1;

function render(report: Report, flags: ReportFlags): string {
  switch (formatOf(flags)) {
    case 'text':
      return renderReportText(report, textOptions(flags));
    case 'json':
      return printableJson(report);
    case 'sarif':
      return printableJson(reportToSarif(report));
    case 'github':
      return renderAnnotations(report);
    case 'gitlab-sast':
      return printableJson(reportToGitlabSast(report, { start: new Date(performance.timeOrigin), end: new Date() }));
    case 'gitlab-code-quality':
      return printableJson(reportToCodeQuality(report));
    case 'markdown':
      return renderReportMarkdown(report);
  }
}

export async function deliverReport(report: Report, flags: ReportFlags): Promise<void> {
  await printReport(report, flags);
  gate(report, flags);
}

export async function printReport(report: Report, flags: ReportFlags): Promise<void> {
  await writeOutput(flags, render(report, flags));
  const { reading } = report.summary;
  // A log that holds only our stderr still says what happened.
  if (flags.output !== undefined || formatOf(flags) !== 'text') {
    const ignored = report.new_ignore_comments?.length ?? 0;
    const sentences = [
      ignored > 0 && `New ignore comments hide ${plural(ignored, 'finding')}.`,
      headline(report),
      reading.statement,
      describeLeftOut(report.summary),
    ];
    process.stderr.write(`${sentences.filter(Boolean).join(' ')}\n`);
  }
}

/** Each repo is held to its own level, unless the flag names one for all. */
function gate({ repos, findings, summary }: Report, { failOn, staged }: ReportFlags): void {
  // A hook that never fails would go unnoticed.
  const usual = staged ? 'high' : 'none';
  const levels = new Map(repos.map(({ name, fail_on }) => [name, failOn ?? fail_on ?? usual]));
  const ranks = SEVERITIES.map((severity) => severity.toLowerCase());
  const failing = findings.filter(
    ({ repo, severity }) => SEVERITIES.indexOf(severity) <= ranks.indexOf(levels.get(repo) ?? failOn ?? 'none'),
  );
  const named = [...new Set(levels.values())].filter((level) => level !== 'none');
  // A repo's first commits may hold no code yet.
  if (failing.length === 0 && named.length > 0 && !staged && summary.reading.extent === 'nothing')
    throw new Error('--fail-on cannot pass a scan that analysed no source code. Check the paths and the ignore files.');
  if (failing.length === 0) return;
  process.stderr.write(`Failed: ${plural(failing.length, 'finding')} at or above ${named.join(' or ')}.\n`);
  process.exitCode = EXIT_FINDINGS;
}
