// Findings in the protocol's terms.
import { type Diagnostic, DiagnosticSeverity, type Location, Range } from 'vscode-languageserver/node.js';
import type { FlowStep, Severity } from '../contract/finding.ts';
import type { ReportFinding } from '../formats/report.ts';
import { describeConfidence, describeRoute, visible } from '../formats/words.ts';

export type Place = Pick<FlowStep, 'path' | 'line' | 'column' | 'end_line' | 'end_column'>;

/** Gives where a place of the analysed text stands in the editor now. */
export type Locate = (place: Place) => Location;

/** One place at which a finding is shown. */
export interface Mark {
  finding: ReportFinding;
  place: Place;
  isSink: boolean;
}

const SOURCE = 'Assayer';
const SHOWN_ROUTES = 3;
const SEVERITIES: Record<Severity, DiagnosticSeverity> = {
  Critical: DiagnosticSeverity.Error,
  High: DiagnosticSeverity.Error,
  Medium: DiagnosticSeverity.Warning,
  Low: DiagnosticSeverity.Information,
};

/** At the sink, and where the input leaves its own file: whoever types that call may never open the other. */
export function marksOf(finding: ReportFinding): Mark[] {
  const { flow, path } = finding;
  const origin = flow[0]?.path ?? path;
  const leaves = origin === path ? undefined : flow.findLast((step) => step.path === origin);
  return [{ finding, place: finding, isSink: true }, ...(leaves ? [{ finding, place: leaves, isSink: false }] : [])];
}

export function diagnosticOf({ finding, place, isSink }: Mark, locate: Locate): Diagnostic {
  const { title, message, rule, severity, flow, path } = finding;
  const sink = `${path}:${locate(finding).range.start.line + 1}`;
  return {
    range: locate(place).range,
    source: SOURCE,
    code: rule,
    severity: isSink ? SEVERITIES[severity] : DiagnosticSeverity.Information,
    message: visible(isSink ? `${title}. ${message}` : `${title} at ${sink}, by input that passes here.`),
    relatedInformation: (flow.length > 1 ? flow : []).map((step, index) => ({
      location: locate(step),
      message: visible(`${index + 1}. ${step.message}`),
    })),
  };
}

/** About a whole file, or the line that `message` names after the file. */
export function notice(
  code: string,
  message: string,
  severity: DiagnosticSeverity = DiagnosticSeverity.Information,
): Diagnostic {
  const line = Number(/^[^\s:]+:(\d+):/.exec(message)?.[1] ?? 1) - 1;
  return { range: Range.create(line, 0, line, 0), source: SOURCE, code, severity, message };
}

/** Plain text, so that no scanned code becomes a link or an image. */
export function adviceOn(finding: ReportFinding): string {
  const { title, severity, confidence, rule, cwe, message, routes, remediation } = finding;
  const paragraphs = [
    `${title} (${severity.toLowerCase()} severity, ${confidence.toLowerCase()} confidence; ${rule}, CWE-${cwe})`,
    `${message} ${describeConfidence(finding)}`.trim(),
    ...routes.slice(0, SHOWN_ROUTES).map((route) => `Route: ${describeRoute(route)}`),
    `Fix: ${remediation}`,
  ];
  return paragraphs.map(visible).join('\n\n');
}
