// What a repo's settings do to a scan. A rule that is off still runs: its findings are suppressed, and so are counted
// and never taken for fixed.
import type { ScanFinding, ScanResult, Severity } from '../../report/result.ts';
import { pathMatcher } from '../ignore-rules.ts';
import type { ScanOptions } from '../options.ts';
import { type RepoSettings, SETTINGS_FILE } from './settings.ts';

const SEVERITIES: Record<string, Severity> = { low: 'Low', medium: 'Medium', high: 'High', critical: 'Critical' };

/** The caller's choices add to the repo's. */
export function withSettings(options: ScanOptions, settings: RepoSettings): ScanOptions {
  const files = [...(settings.tests?.files ?? []), ...(options.tests?.files ?? [])];
  const analyse = options.tests?.analyse ?? settings.tests?.analyse;
  return { ...options, settings, tests: { analyse, files: files.length > 0 ? files : undefined } };
}

export function applySettings(result: ScanResult, { rules = [], fail_on, paths = [] }: RepoSettings): ScanResult {
  const choices = rules.map((choice) => ({ ...choice, covers: choice.paths && pathMatcher(choice.paths) }));
  const ranked = (finding: ScanFinding): ScanFinding => {
    const choice = choices.findLast(
      ({ rule, covers }) => (rule?.includes(finding.rule) ?? true) && (covers?.(finding.path) ?? true),
    );
    if (!choice) return finding;
    if (choice.severity !== 'off') return { ...finding, severity: SEVERITIES[choice.severity] ?? finding.severity };
    const reason = `Turned off in ${SETTINGS_FILE}${choice.reason ? `: ${choice.reason}` : '.'}`;
    return { ...finding, suppression: finding.suppression ?? { reason, by_settings: true } };
  };
  return {
    ...result,
    findings: result.findings.map(ranked),
    manifests: [...new Set([...result.manifests, ...paths])],
    ...(fail_on && { fail_on }),
  };
}
