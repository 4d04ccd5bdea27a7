import { findingOf, inputsOf, joinChains } from '../../chains/join.ts';
import type { ScanResult } from '../../engine/report/result.ts';
import type { Report, ReportChain } from '../../formats/report.ts';
import { sha256 } from '../../platform/hash.ts';
import type { Target } from './targets.ts';

const digest = (...parts: string[]): string => sha256(JSON.stringify(parts)).slice(0, 16);

/** Adds the chains that end at the findings which the report shows. */
export function withChains(report: Report, repos: { target: Target; result: ScanResult }[]): Report {
  const shown = repos.map(({ target: { name }, result }) => ({
    repo: name,
    result: inputsOf({ ...result, findings: report.findings.filter(({ repo }) => repo === name) }),
  }));
  const chains = joinChains(shown).map(({ title, severity, hops, end }): ReportChain => {
    // Ids here leave out the repo's name, so two repos may give one hop the same.
    const own = hops.map(({ repo, finding }, index) => ({
      ...findingOf(finding),
      id:
        hops.findIndex((hop) => hop.finding.id === finding.id) === index
          ? finding.id
          : `find-${digest(repo, finding.id)}`,
      repo,
    }));
    const finding_ids = [...own, end.finding].map(({ id }) => id);
    const names = [...hops, end].map(({ repo }) => repo);
    return { id: `chain-${digest(...finding_ids, ...names)}`, title, severity, finding_ids, repos: names, hops: own };
  });
  const stamps = new Map(chains.toReversed().map(({ id, finding_ids }) => [finding_ids.at(-1), id]));
  const findings = report.findings.map((finding) =>
    stamps.has(finding.id) ? { ...finding, chain_id: stamps.get(finding.id) } : finding,
  );
  return { ...report, findings, chains };
}
