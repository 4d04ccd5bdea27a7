import { existsSync, realpathSync } from 'node:fs';
import { resolve } from 'node:path';
import { listRuleGuides } from '../app/rule-guides.ts';
import { pathFromHere, type Report, type ReportFinding } from '../formats/report.ts';
import { renderExplanation, renderRules } from '../formats/report-text.ts';
import { nearest } from '../platform/nearest.ts';
import type { EngineFlags } from './flags.ts';
import { textOptions } from './output.ts';
import { runLocalScan } from './run-local-scan.ts';

const FINDING_ID = /^(?:find-([0-9a-f]{4,16})|([0-9a-f]{6,16}))$/i;
const PLACE = /^(.+?):(\d+)(?::\d+)?$/;

export async function explain(what: string | undefined, paths: string[], flags: EngineFlags): Promise<void> {
  const id = FINDING_ID.exec(what ?? '');
  const [, file, line] = PLACE.exec(what ?? '') ?? [];
  if (!id && file === undefined) return explainRules(what, flags);

  const report = await runLocalScan({ paths, includeQuarantine: true, includeSuppressed: true }, flags);
  const findings = id
    ? report.findings.filter((finding) => finding.id.startsWith(`find-${(id[1] ?? id[2])?.toLowerCase()}`))
    : findingsAt(report, file ?? '', Number(line));
  if (findings.length === 0) {
    throw new Error(
      `No finding matches ${what} in ${paths.map((path) => `"${path}"`).join(', ')}. Give the paths and --models that the scan had.`,
    );
  }
  process.stdout.write(renderExplanation(report, findings, textOptions({})));
}

/** The findings whose sink is on the line, or else those whose flow passes through it. */
function findingsAt(report: Report, file: string, line: number): ReportFinding[] {
  const real = (path: string): string => (existsSync(path) ? realpathSync(path) : resolve(path));
  const covers = (repo: string, place: { path: string; line: number; end_line: number }): boolean =>
    place.line <= line &&
    line <= place.end_line &&
    (place.path === file || real(pathFromHere(report, repo, place.path)) === real(file));
  const sinks = report.findings.filter((finding) => covers(finding.repo, finding));
  return sinks.length > 0 ? sinks : report.findings.filter(({ repo, flow }) => flow.some((step) => covers(repo, step)));
}

async function explainRules(what: string | undefined, flags: EngineFlags): Promise<void> {
  const rules = await listRuleGuides(flags.models);
  const plain = (name: string): string => name.toLowerCase().replace(/[^a-z0-9]/g, '');
  const matching = rules.filter(
    ({ id, cap, cwe, title }) => what === undefined || [id, cap, title, `cwe${cwe}`].map(plain).includes(plain(what)),
  );
  if (matching.length === 0) {
    const guess = nearest(
      what ?? '',
      rules.map(({ id }) => id),
    );
    throw new Error(
      `${what} is not a finding id, a FILE:LINE or a rule. The nearest rule is ${guess}; \`assayer explain\` lists them all.`,
    );
  }
  process.stdout.write(renderRules(matching, textOptions({}), what !== undefined));
}
