// Prints a report and sets the exit code.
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
    case 'markdown':
      return renderReportMarkdown(report);
  }
}

export async function deliverReport(report: Report, flags: ReportFlags): Promise<void> {
  await writeOutput(flags, render(report, flags));
  const { reading, by_severity } = report.summary;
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
  const failing = SEVERITIES.slice(0, SEVERITIES.findIndex((severity) => severity.toLowerCase() === flags.failOn) + 1);
  const count = failing.reduce((sum, severity) => sum + by_severity[severity], 0);
  if (count === 0 && failing.length > 0 && reading.extent === 'nothing')
    throw new Error('--fail-on cannot pass a scan that analysed no source code. Check the paths and the ignore files.');
  if (count === 0) return;
  process.stderr.write(`Failed: ${plural(count, 'finding')} at or above ${flags.failOn}.\n`);
  process.exitCode = EXIT_FINDINGS;
}
