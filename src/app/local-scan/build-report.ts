// The one place where a local scan becomes a report: what is shown, what is left out, and the counts of both.
import { sharedBasis } from '../../comparison/finding.ts';
import { factsOf, readingOf } from '../../contract/reading.ts';
import type { Rule } from '../../engine/report/result.ts';
import type { LeftOut, Report, ReportFinding } from '../../formats/report.ts';
import { sha256 } from '../../platform/hash.ts';
import { version } from '../../platform/package-files.ts';
import { withChains } from './chains.ts';
import { holdAgainst, type Reference, type ScannedRepo } from './known.ts';

/** Plain JSON. Unlike a report it holds hashes of secrets, so it is never printed or saved. */
export interface LocalScan {
  repos: ScannedRepo[];
  /** Absent when the scan is held against nothing. */
  references?: Reference[] | undefined;
}

export interface Showing {
  includeQuarantine?: boolean;
  includeSuppressed?: boolean;
}

/** Gives each finding its repo. The same code at the same path in a later repo gets an id of its own. */
export function identify(repos: ScannedRepo[]): ReportFinding[] {
  const taken = new Set<string>();
  return repos.flatMap(({ target, result, changedLines }) =>
    result.findings.map(({ id: ownId, ...finding }) => {
      let id = ownId;
      while (taken.has(id)) id = `find-${sha256(id).slice(0, 16)}`;
      taken.add(id);
      return { id, repo: target.name, ...finding, ...(changedLines?.[ownId] && { changed_line: changedLines[ownId] }) };
    }),
  );
}

function hiddenBecause({ suppression, confidence, status }: ReportFinding, showing: Showing): keyof LeftOut | null {
  if (suppression && !showing.includeSuppressed) return 'suppressed';
  return confidence === 'Low' && status !== 'Verified' && !showing.includeQuarantine ? 'quarantined' : null;
}

function countEach<Key extends string>(keys: Key[], values: (Key | null)[]): Record<Key, number> {
  return Object.fromEntries(keys.map((key) => [key, values.filter((value) => value === key).length])) as Record<
    Key,
    number
  >;
}

/** The scan's findings as a pentest left them, and those that only the running app showed. */
function withTested(scanned: ReportFinding[], tested: ReportFinding[]): ReportFinding[] {
  const all = new Map(scanned.map((finding) => [finding.id, finding]));
  for (const { chain_id: _, ...finding } of tested) {
    const { basis, changed_line } = all.get(finding.id) ?? {};
    all.set(finding.id, { ...finding, basis, changed_line });
  }
  return [...all.values()];
}

function liveRuleOf({ rule, cap, cwe, title, remediation, severity }: ReportFinding): Rule {
  return { id: rule, cap, cwe, title, description: `${title}, proved on the running app.`, remediation, severity };
}

export function buildReport({ repos, references }: LocalScan, showing: Showing, tested: ReportFinding[] = []): Report {
  const all = withTested(identify(repos), tested);
  const verdicts = references && holdAgainst(references, repos, all);
  const causeOf = (finding: ReportFinding): keyof LeftOut | null =>
    hiddenBecause(finding, showing) ?? (verdicts?.known.has(finding) ? 'known' : null);
  const leftOut = (findings: ReportFinding[]): LeftOut =>
    countEach(['suppressed', 'quarantined', 'known'], findings.map(causeOf));
  const findings = all
    .filter((finding) => causeOf(finding) === null)
    .map((finding) => ({
      ...finding,
      basis: finding.basis && sharedBasis(finding.basis),
      changes: verdicts?.changes.get(finding),
    }));
  const files = repos.flatMap(({ target, result }) => result.files.map((file) => ({ repo: target.name, ...file })));
  const rules = [
    ...repos.flatMap(({ result }) => result.rules),
    ...findings.filter(({ origin }) => origin === 'Dynamic').map(liveRuleOf),
  ];
  const severities = findings.map(({ severity }) => severity);
  const statuses = files.map(({ status }) => status);
  const report: Report = {
    format_version: 1,
    tool: { name: 'assayer', version },
    ...(verdicts && {
      new_ignore_comments: verdicts.newlySuppressed.map(({ repo, title, severity, path, line, suppression }) => ({
        ...{ repo, title, severity, path, line },
        reason: suppression?.reason ?? '',
      })),
      not_seen: verdicts.unseen,
    }),
    summary: {
      findings: findings.length,
      by_severity: countEach(['Critical', 'High', 'Medium', 'Low'], severities),
      ...leftOut(all),
      files: countEach(['analysed', 'partial', 'skipped'], statuses),
      lines: files.reduce((sum, { status, lines }) => sum + (status === 'skipped' ? 0 : lines), 0),
      reading: readingOf(...repos.map(({ result }) => factsOf(result))),
    },
    repos: repos.map(({ target: { name, shownRoot }, result }) => ({
      name,
      root: shownRoot,
      reading: readingOf(factsOf(result)),
      left_out: leftOut(all.filter(({ repo }) => repo === name)),
      fail_on: result.fail_on,
      suppressed_keys: result.findings.flatMap(({ suppression, rename_key }) => (suppression ? rename_key : [])),
    })),
    findings,
    rules: [...new Map(rules.map((rule) => [rule.id, rule])).values()],
    routes: repos.flatMap(({ target, result }) => result.routes.map((route) => ({ repo: target.name, ...route }))),
    files,
  };
  return repos.length > 1 ? withChains(report, repos) : report;
}
