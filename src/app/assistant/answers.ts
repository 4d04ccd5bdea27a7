// A scan's report, cut down to what fits an assistant's context.
import { isAbsolute, resolve } from 'node:path';
import type { FindingLine, FlowAnswer, RoutesAnswer, ScanAnswer } from '../../contract/assistant.ts';
import { Severity } from '../../contract/finding.ts';
import { factsOf, readingOf } from '../../contract/reading.ts';
import {
  coverageGaps,
  mostSevereFirst,
  NOTHING_ANALYSED,
  pathFromHere,
  type Report,
  type ReportFinding,
} from '../../formats/report.ts';
import { plural } from '../../formats/words.ts';
import { isInside } from '../local-scan/targets.ts';

const GAP_EXAMPLES = 5;

export interface Window {
  limit: number;
  offset: number;
}

export interface FindingChoice extends Window {
  path?: string | undefined;
  min_severity: Severity;
  include_quarantine: boolean;
}

export function lineOf(report: Report, finding: ReportFinding): FindingLine {
  const { id, title, cwe, severity, confidence, repo, path, line, routes } = finding;
  return {
    id,
    title,
    cwe,
    severity,
    confidence,
    path: pathFromHere(report, repo, path),
    line,
    route: routes[0] ?? null,
  };
}

type PlaceFilter = (repo: string, place: { path: string }) => boolean;

/** An assistant cannot tell where the server was started, so a path may also be from a scanned folder. */
function placeFilter(report: Report, wanted: string | undefined): PlaceFilter {
  if (wanted === undefined) return () => true;
  const fromHere: PlaceFilter = (repo, { path }) =>
    isInside(resolve(wanted), resolve(pathFromHere(report, repo, path)));
  if (isAbsolute(wanted) || report.files.some((file) => fromHere(file.repo, file))) return fromHere;
  return (_repo, { path }) => isInside(wanted, path);
}

export function scanAnswer(report: Report, choice: FindingChoice): ScanAnswer {
  const { path: wanted, limit, offset } = choice;
  const isWanted = placeFilter(report, wanted);
  const files = report.files.filter((file) => isWanted(file.repo, file));
  const analysed = files.filter(({ status }) => status !== 'skipped').length;
  const matching = report.findings.filter(
    (finding) =>
      Severity.options.indexOf(finding.severity) >= Severity.options.indexOf(choice.min_severity) &&
      [finding, ...finding.flow].some((place) => isWanted(finding.repo, place)),
  );
  const standing = matching.filter(({ suppression }) => !suppression);
  const shown = standing.filter(({ confidence }) => choice.include_quarantine || confidence !== 'Low');
  const reading = readingOf(factsOf({ files, unchecked: report.summary.reading.unchecked }));
  const sentences = [
    reading.extent === 'nothing' && shown.length === 0
      ? NOTHING_ANALYSED
      : `${plural(shown.length, 'finding')} in ${plural(analysed, 'file')}.`,
    matching.length > standing.length && `${matching.length - standing.length} more suppressed by comment or settings.`,
    standing.length > shown.length && `${standing.length - shown.length} more of low confidence (include_quarantine).`,
    reading.statement,
  ];
  return {
    summary: sentences.filter(Boolean).join(' '),
    total: shown.length,
    findings: mostSevereFirst(shown)
      .slice(offset, offset + limit)
      .map((finding) => lineOf(report, finding)),
    not_analysed: coverageGaps(files).map((gap) => ({
      what: gap.label,
      reason: gap.sharedReason,
      examples: gap.files.slice(0, GAP_EXAMPLES).map(({ repo, path }) => pathFromHere(report, repo, path)),
    })),
  };
}

export function flowAnswer(report: Report, finding: ReportFinding): FlowAnswer {
  const { route: _first, ...head } = lineOf(report, finding);
  return {
    ...head,
    message: finding.message,
    remediation: finding.remediation,
    suppressed_because: finding.suppression?.reason ?? null,
    routes: finding.routes,
    flow: finding.flow.map(({ kind, path, line, message, code }) => ({
      kind,
      path: pathFromHere(report, finding.repo, path),
      line,
      message,
      code,
    })),
  };
}

export function routesAnswer(report: Report, { limit, offset }: Window): RoutesAnswer {
  return {
    total: report.routes.length,
    routes: report.routes
      .slice(offset, offset + limit)
      .map(({ repo, method, path, handler, parameters, middleware }) => ({
        method,
        route: path,
        path: pathFromHere(report, repo, handler.path),
        line: handler.line,
        parameters: parameters.map(({ name, location }) => ({ name, location })),
        middleware,
      })),
  };
}
