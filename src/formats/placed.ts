// A finding as a code host shows it: at one line, which must be in the diff to be seen.
import { changeBehind, mostSevereFirst, pathFromHere, type Report, type ReportFinding } from './report.ts';
import { describeRoute, visible } from './words.ts';

export interface Placed {
  finding: ReportFinding;
  /** From where the command ran. */
  path: string;
  line: number;
  /** What is wrong, and where if that is not here. Each is one line. */
  sentences: string[];
}

export function placeFindings(report: Report): Placed[] {
  return mostSevereFirst(report.findings).map((finding) => {
    const { repo, changed_line: changed, routes, changes = [] } = finding;
    const { path, line } = changed ?? finding;
    const sink = `${pathFromHere(report, repo, finding.path)}:${finding.line}`;
    const link = changed?.on_flow ? 'This change leads to it.' : 'This is the nearest change to its flow.';
    const sentences = [
      ...(changeBehind(report, finding) ? [`The flaw is at ${sink}. ${link}`] : []),
      finding.message,
      ...changes,
      ...routes.slice(0, 1).map((route) => `Route: ${describeRoute(route)}.`),
    ];
    return { finding, path: pathFromHere(report, repo, path), line, sentences: sentences.map(visible) };
  });
}
