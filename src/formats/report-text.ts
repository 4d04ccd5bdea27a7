// A scan's report, one finding, a rule and the routes, as text for a terminal.

import { describeCause } from '../contract/coverage.ts';
import type { FlowStep, Rule } from '../contract/finding.ts';
import { accessLines, accessTotal } from './access-text.ts';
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
  type ReportChain,
  type ReportFinding,
} from './report.ts';
import { describeGuide, type RuleGuide } from './rule-text.ts';
import { codeFrame, paint, SEVERITY_STYLES, type Terminal, wrap } from './terminal.ts';
import { describeConfidence, describeRoute, plural, visible } from './words.ts';

/** A brief report cuts each list to this many items; a verbose one cuts none. */
const BRIEF_ITEMS = 3;
const BRIEF_STEPS = 6;

export interface TextOptions extends Terminal {
  verbose: boolean;
}

function page(blocks: string[][]): string {
  const filled = blocks.filter((lines) => lines.length > 0);
  return `${filled.map((lines) => lines.join('\n')).join('\n\n')}\n`;
}

export function renderReportText(report: Report, options: TextOptions): string {
  const [reached, ...missed] = describeReach(report.pentest?.reach, options.verbose ? Infinity : BRIEF_ITEMS);
  const reach = reached ? [paint(options, 'bold', reached)] : [];
  return page([
    describeNamed(report, IGNORE_COMMENTS_HEADING, report.new_ignore_comments, { ...options, verbose: true }),
    [...reach, ...missed.flatMap((line) => wrap(options, '  ', line))],
    ...mostSevereFirst(report.findings).map((finding) => describeFinding(report, finding, options)),
    ...(report.chains ?? []).map((chain) => describeChain(report, chain, options)),
    describeNamed(report, NOT_SEEN_HEADING, report.not_seen, options),
    describeGaps(report, options),
    [
      paint(options, 'bold', headline(report)),
      ...describeReading(report, options),
      describeLeftOut(report.summary),
      ...reach,
    ].filter(Boolean),
    (report.pentest?.notes ?? []).flatMap((note) => wrap(options, '', note)),
  ]);
}

/** Every step of each finding, and what its rule means. */
export function renderExplanation(report: Report, findings: ReportFinding[], terminal: Terminal): string {
  return page(
    findings.map((finding) => [
      ...describeFinding(report, finding, { ...terminal, verbose: true }),
      ...wrap(terminal, '  Why: ', report.rules.find(({ id }) => id === finding.rule)?.description ?? ''),
      ...wrap(terminal, '  Suppressed: ', finding.suppression?.reason ?? ''),
    ]),
  );
}

/** With `inFull`, each rule also has why it matters and its example. */
export function renderRules(rules: RuleGuide[], terminal: Terminal, inFull = false): string {
  return page(
    rules.map((rule) => [
      `${titleLine(rule, terminal)}  ${paint(terminal, 'dim', `${visible(rule.id)}, CWE-${rule.cwe}`)}`,
      ...wrap(terminal, '  ', rule.description),
      ...wrap(terminal, '  Fix: ', rule.remediation),
      ...(inFull ? describeGuide(rule, terminal) : []),
    ]),
  );
}

export function renderRoutesText(report: Report, options: TextOptions): string {
  const pathWidth = report.routes.reduce((widest, { path }) => Math.max(widest, Math.min(path.length, 48)), 0);
  const lines = report.routes.flatMap(({ repo, method, path, handler, parameters, middleware, effect }) => {
    const place = `${pathFromHere(report, repo, handler.path)}:${handler.line}`;
    const details = [
      ...wrap(options, '          takes ', parameters.map(({ name, location }) => `${location} ${name}`).join(', ')),
      ...wrap(options, '          after ', middleware.join(', ')),
      ...wrap(
        options,
        effect.kind === 'writes' ? '          writes by ' : '          may write by ',
        effect.cause ? describeCause(effect.cause) : '',
      ),
    ];
    return [
      `${paint(options, 'bold', visible(method).padEnd(7))} ${visible(path).padEnd(pathWidth)}  ${paint(options, 'cyan', visible(place))}`,
      ...details.map((line) => paint(options, 'dim', line)),
    ];
  });
  const files = report.summary.files.analysed + report.summary.files.partial;
  const total = `${plural(report.routes.length, 'route')} in ${plural(files, 'file')}.`;
  return page([
    lines,
    describeGaps(report, options),
    [paint(options, 'bold', total), ...describeReading(report, options)],
  ]);
}

export function renderAccessText(report: Report, options: TextOptions): string {
  return page([
    accessLines(report, options),
    describeGaps(report, options),
    [paint(options, 'bold', accessTotal(report)), ...describeReading(report, options)],
  ]);
}

function titleLine({ severity, title }: Pick<Rule, 'severity' | 'title'>, terminal: Terminal): string {
  return `${paint(terminal, SEVERITY_STYLES[severity], severity.toUpperCase())}  ${paint(terminal, 'bold', visible(title))}`;
}

function describeFinding(report: Report, finding: ReportFinding, options: TextOptions): string[] {
  const place = ({ path, line, column }: ReportFinding | FlowStep): string =>
    paint(options, 'cyan', visible(`${pathFromHere(report, finding.repo, path)}:${line}:${column}`));
  const describeStep = (step: FlowStep): string[] => {
    const lines = codeFrame(options, step, step.kind === 'sink' ? SEVERITY_STYLES[finding.severity] : 'cyan');
    const isEnd = step.kind === 'source' || step.kind === 'sink';
    return [
      `  ${step.kind.padEnd(6)} ${place(step)}  ${visible(step.message)}`,
      ...lines.slice(0, isEnd || options.verbose ? 2 : 1),
    ];
  };
  const repeatsLine = (step: FlowStep, before: FlowStep | undefined): boolean =>
    step.kind === 'step' && step.path === before?.path && step.line === before.line;
  const steps = finding.flow
    .filter((step, index, flow) => options.verbose || !repeatsLine(step, flow[index - 1]))
    .map(describeStep);
  const hidden = options.verbose ? 0 : steps.length - BRIEF_STEPS;
  if (hidden > 1) {
    steps.splice(BRIEF_STEPS / 2, hidden, [
      paint(options, 'dim', `  … ${hidden} more steps: assayer explain ${finding.id}`),
    ]);
  }
  const change = changeBehind(report, finding);
  const facts = `${finding.id}, ${finding.rule}, CWE-${finding.cwe}, ${finding.confidence.toLowerCase()} confidence`;
  return [
    `${titleLine(finding, options)}  ${place(finding)}${finding.status === 'Verified' ? paint(options, 'bold', '  VERIFIED') : ''}`,
    paint(options, 'dim', `  ${visible(facts)}`),
    ...wrap(options, '  ', finding.message),
    ...wrap(options, `  ${change?.heading}: `, change?.place ?? ''),
    ...wrap(options, '  Changed: ', finding.changes?.join(' ') ?? ''),
    ...wrap(options, `  ${finding.confidence} confidence: `, describeConfidence(finding)),
    ...cutList(finding.routes, options, '  Route: ', describeRoute),
    '',
    ...steps.flat(),
    ...wrap(options, '  Fix: ', finding.remediation),
  ];
}

function describeNamed(
  report: Report,
  heading: string,
  findings: NamedFinding[] | undefined,
  options: TextOptions,
): string[] {
  if (!findings?.length) return [];
  return [
    paint(options, 'yellow', `${heading}:`),
    ...cutList(
      findings,
      options,
      '  ',
      ({ repo, severity, title, path, line, reason }) =>
        `${severity.toUpperCase()}  ${title}  ${pathFromHere(report, repo, path)}:${line}  ${reason}`,
    ),
  ];
}

function describeChain(report: Report, chain: ReportChain, options: TextOptions): string[] {
  return [
    `${titleLine({ ...chain, title: `Chain: ${chain.title}` }, options)}  ${paint(options, 'dim', chain.id)}`,
    ...membersOf(report, chain).flatMap(({ repo, path, line, message }, index) => [
      `  ${index + 1}. ${paint(options, 'cyan', visible(`${pathFromHere(report, repo, path)}:${line}`))}`,
      ...wrap(options, '     ', message),
    ]),
  ];
}

function describeReading({ summary: { reading } }: Report, terminal: Terminal): string[] {
  return wrap(terminal, '', reading.statement).map((line) =>
    paint(terminal, reading.extent === 'whole' ? 'dim' : 'yellow', line),
  );
}

function describeGaps(report: Report, options: TextOptions): string[] {
  return coverageGaps(report.files).flatMap(({ label, routine, files, sharedReason }) => [
    paint(options, routine ? 'dim' : 'yellow', visible(`${label}: ${sharedReason ?? ''}`.trim())),
    ...cutList(files, options, '  ', ({ repo, path, reason }) =>
      [pathFromHere(report, repo, path), ...(sharedReason === null ? [reason?.message] : [])].join(': '),
    ),
  ]);
}

function cutList<Item>(items: Item[], options: TextOptions, lead: string, describe: (item: Item) => string): string[] {
  const shown = options.verbose || items.length === BRIEF_ITEMS + 1 ? items : items.slice(0, BRIEF_ITEMS);
  const lines = shown.map((item) => lead + visible(describe(item)));
  const rest = paint(options, 'dim', `${lead}and ${items.length - shown.length} more (see --verbose)`);
  return shown.length < items.length ? [...lines, rest] : lines;
}
