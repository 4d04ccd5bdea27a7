// SARIF 2.1.0 as GitHub code scanning takes it: one run for each repo, paths relative to that repo.
import type { Reading, RunFile } from '../contract/coverage.ts';
import type { FindingDetail, FlowStep, Rule, Severity } from '../contract/finding.ts';
import { isRoutineSkip } from '../contract/reading.ts';
import { version } from '../platform/package-files.ts';
import type { NamedFinding, Report, ReportFinding } from './report.ts';
import { describeRoute } from './words.ts';

export interface SarifFinding extends FindingDetail, Pick<ReportFinding, 'basis' | 'changes'> {
  id: string;
  rename_key?: string;
}

export interface SarifRepo {
  repo: string;
  /** Only the findings to show. */
  findings: SarifFinding[];
  rules: Rule[];
  files: Omit<RunFile, 'repo'>[];
  /** Null when Assayer did not scan the repo in this run. */
  reading: Reading | null;
  /** How many findings are not shown, by cause. */
  left_out: { suppressed: number; quarantined: number };
  /** What comparing needs, and what it showed. */
  compared?: { suppressed_keys?: string[]; new_ignore_comments?: NamedFinding[]; not_seen?: NamedFinding[] };
  /** Why the repo was not scanned, so that its empty run cannot pass for a clean one. */
  failure?: string;
}

/** GitHub refuses a file with more. */
const MAX_RUNS = 20;
const LEVELS: Record<Severity, string> = { Critical: 'error', High: 'error', Medium: 'warning', Low: 'note' };
/** Inside the band that GitHub shows under the same name. */
const SECURITY_SEVERITIES: Record<Severity, string> = { Critical: '9.5', High: '8.0', Medium: '5.5', Low: '2.0' };

export function toSarif(repos: SarifRepo[]): object {
  return {
    $schema: 'https://docs.oasis-open.org/sarif/sarif/v2.1.0/errata01/os/schemas/sarif-schema-2.1.0.json',
    version: '2.1.0',
    runs:
      repos.length > MAX_RUNS
        ? [toRun(repos)]
        : // GitHub refuses several runs of one tool unless their categories differ.
          repos.map((repo) => ({
            ...toRun([repo]),
            ...(repos.length > 1 && { automationDetails: { id: `assayer/${repo.repo}/` } }),
          })),
  };
}

export function reportToSarif(report: Report): object {
  return toSarif(
    report.repos.map(({ name, left_out, reading, suppressed_keys }) => ({
      repo: name,
      findings: report.findings.filter(({ repo }) => repo === name),
      rules: report.rules,
      files: report.files.filter(({ repo }) => repo === name),
      reading,
      left_out,
      compared: {
        suppressed_keys,
        new_ignore_comments: report.new_ignore_comments?.filter(({ repo }) => repo === name),
        not_seen: report.not_seen?.filter(({ repo }) => repo === name),
      },
      failure: report.pentest?.obstacle ?? undefined,
    })),
  );
}

/**
 * GitHub takes an alert's severity from its rule. So a finding whose severity is not its rule's gets a rule of its own,
 * such as `sql_injection/low`.
 */
function rulesOf(repos: SarifRepo[]): { rules: Rule[]; idOf(finding: SarifFinding): string } {
  const rules = new Map(repos.flatMap((repo) => repo.rules).map((rule) => [rule.id, rule]));
  const idOf = ({ rule, severity }: SarifFinding): string =>
    rules.get(rule)?.severity === severity ? rule : `${rule}/${severity.toLowerCase()}`;
  for (const finding of repos.flatMap(({ findings }) => findings)) {
    const rule = rules.get(finding.rule) ?? { ...finding, id: finding.rule, description: finding.title };
    rules.set(rule.id, rule);
    if (!rules.has(idOf(finding))) rules.set(idOf(finding), { ...rule, id: idOf(finding), severity: finding.severity });
  }
  return { rules: [...rules.values()], idOf };
}

function toInvocation({ findings, files, reading, failure }: SarifRepo): object {
  const notifications = files.filter(({ status }) => status !== 'analysed').map(toNotification);
  const saysNothing = reading?.extent === 'nothing' && findings.length === 0;
  if (reading && reading.extent !== 'whole') {
    const level = saysNothing ? 'error' : 'warning';
    notifications.unshift({ descriptor: { id: 'reading' }, level, message: toMessage(reading.statement) });
  }
  if (failure !== undefined) notifications.unshift({ level: 'error', message: toMessage(failure) });
  return { executionSuccessful: failure === undefined && !saysNothing, toolExecutionNotifications: notifications };
}

function toRun(repos: SarifRepo[]): object {
  const { rules, idOf } = rulesOf(repos);
  const ruleIndexes = new Map(rules.map(({ id }, index) => [id, index]));
  const properties = repos.map(({ repo, left_out, reading, compared }) => ({
    repo,
    ...left_out,
    reading,
    ...compared,
  }));
  return {
    tool: { driver: { name: 'Assayer', semanticVersion: version, rules: rules.map(toRule) } },
    columnKind: 'utf16CodeUnits',
    invocations: repos.map(toInvocation),
    results: repos.flatMap(({ repo, findings }) =>
      findings.map((finding) => ({
        ruleId: idOf(finding),
        ruleIndex: ruleIndexes.get(idOf(finding)),
        ...toResult(finding, repo),
      })),
    ),
    properties: repos.length === 1 ? properties[0] : { repos: properties },
  };
}

function toRule(rule: Rule): object {
  return {
    id: rule.id,
    shortDescription: { text: rule.title },
    fullDescription: { text: rule.description },
    help: { text: rule.remediation || rule.description },
    defaultConfiguration: { level: LEVELS[rule.severity] },
    properties: {
      tags: rule.cwe > 0 ? ['security', `external/cwe/cwe-${rule.cwe}`] : ['security'],
      'security-severity': SECURITY_SEVERITIES[rule.severity],
    },
  };
}

function toResult(finding: SarifFinding, repo: string): object {
  const { id, rename_key, severity, confidence, confidence_reasons, remediation, routes, flow, basis, changes } =
    finding;
  const reachedBy =
    routes[0] && !finding.message.includes(routes[0].path) ? ` Route: ${describeRoute(routes[0])}.` : '';
  const steps = flow.map((step) => ({ location: { ...toLocation(step), message: toMessage(step.message) } }));
  return {
    level: LEVELS[severity],
    message: toMessage([finding.message + reachedBy, ...(changes ?? [])].join(' ')),
    locations: [toLocation({ ...finding, code: flow.at(-1)?.code })],
    ...(steps.length > 1 && { codeFlows: [{ threadFlows: [{ locations: steps }] }] }),
    // GitHub's upload action adds `primaryLocationLineHash`, and warns of any value but its own.
    partialFingerprints: { 'assayer/v1': id },
    properties: {
      repo,
      rule: finding.rule,
      severity,
      confidence,
      confidence_reasons,
      remediation,
      routes,
      rename_key,
      basis,
      changes,
    },
  };
}

function toNotification(file: Omit<RunFile, 'repo'>): object {
  const verdict = file.status === 'partial' ? 'Partly analysed' : 'Not analysed';
  return {
    descriptor: { id: file.reason?.code ?? file.status },
    level: isRoutineSkip(file.reason?.code) ? 'note' : 'warning',
    message: toMessage(`${verdict}: ${file.path}. ${file.reason?.message ?? ''}`.trim()),
    locations: [{ physicalLocation: { artifactLocation: { uri: toUri(file.path) } } }],
  };
}

type Place = Pick<FlowStep, 'path' | 'line' | 'column' | 'end_line' | 'end_column'> & { code?: string };

function toLocation({ path, line, column, end_line, end_column, code }: Place): object {
  // An imported or live finding may know no more than its file.
  const startLine = Math.max(line, 1);
  const columns = column > 0 && end_column > 0 && end_line >= line;
  return {
    physicalLocation: {
      artifactLocation: { uri: toUri(path) },
      region: { startLine, ...(columns && { startColumn: column, endLine: end_line, endColumn: end_column }) },
      ...(code && end_line === line && { contextRegion: { startLine, snippet: { text: code } } }),
    },
  };
}

function toUri(path: string): string {
  return path
    .replace(/\p{Cs}/gu, '\ufffd')
    .split('/')
    .map(encodeURIComponent)
    .join('/');
}

/** In a SARIF message `[a](b)` is a link, which quoted code must not become. */
function toMessage(text: string): { text: string } {
  return { text: text.includes('](') ? text.replace(/[\\[\]]/g, '\\$&') : text };
}
