// `osv-scanner --format json`. It lists a flaw once for each database that knows it, and groups those entries.
import { z } from 'zod';
import { groupBy } from '../../platform/batches.ts';
import { cwesIn, severityOf } from './kinds.ts';
import { dependencyResult } from './packages.ts';
import type { ToolResult, ToolRun } from './result.ts';
import { Bag, checked, listOf, Name, Text, textsOf } from './shapes.ts';

const Affected = z.object({
  package: z.object({ name: Text }).nullish(),
  ranges: listOf(z.object({ type: Text, events: listOf(z.object({ fixed: Text })) })),
  database_specific: z.object({ cwes: listOf(z.object({ cweId: Text })).catch([]) }).nullish(),
});

const Entry = z.object({
  ...{ id: Name, aliases: listOf(Name), summary: Text, details: Text },
  affected: listOf(Affected),
  database_specific: Bag,
});
type Entry = z.infer<typeof Entry>;

const Analyses = z.record(z.string(), z.object({ called: z.boolean().nullish() })).nullish();

const Group = z.object({
  ids: z.array(Name),
  max_severity: Text,
  experimental_analysis: Analyses,
  /** Version 1's name for it. */
  experimentalAnalysis: Analyses,
});

const Package = z.object({
  package: z.object({ name: Text, version: Text, commit: Text }),
  vulnerabilities: listOf(Entry),
  groups: listOf(Group),
});

const Output = z.object({
  results: z.array(z.object({ source: z.object({ path: Name }), packages: listOf(Package) })).nullable(),
});

function fixesOf(entries: Entry[], name: string): string {
  const fixes = entries
    .flatMap(({ affected }) => affected.filter((each) => each.package?.name === name))
    .flatMap(({ ranges }) => ranges.filter(({ type }) => type !== 'GIT'))
    .flatMap(({ events }) => events.flatMap(({ fixed }) => fixed ?? []));
  return [...new Set(fixes)].join(', ');
}

function cwesOf({ database_specific, affected }: Entry): number[] {
  const listed = affected.flatMap((each) => each.database_specific?.cwes ?? []).map(({ cweId }) => cweId);
  return cwesIn([...textsOf(database_specific?.cwe_ids), ...textsOf(listed)]);
}

function toResults(path: string, found: z.infer<typeof Package>): ToolResult[] {
  const name = found.package.name || 'a git dependency';
  const groups = new Map(found.groups.flatMap((group) => group.ids.map((id) => [id, group])));
  const flaws = groupBy(found.vulnerabilities, ({ id }) => groups.get(id) ?? id);
  return [...flaws.values()].flatMap((entries) => {
    const [first] = entries;
    if (!first) return [];
    const group = groups.get(first.id);
    const malicious = entries.some(({ id }) => id.startsWith('MAL-')) ? 'critical' : undefined;
    const ratings = [malicious, group?.max_severity, ...entries.map((entry) => entry.database_specific?.severity)];
    const analyses = Object.values(group?.experimental_analysis ?? group?.experimentalAnalysis ?? {});
    const { summary, details } = entries.find((entry) => entry.summary) ?? first;
    return dependencyResult({
      ...{ path, name, summary, details, version: found.package.version || found.package.commit || '' },
      ids: [first.id, ...entries.flatMap(({ id, aliases }) => [id, ...aliases])],
      fixedIn: fixesOf(entries, name),
      severity: ratings.map(severityOf).find(Boolean) ?? 'Medium',
      cwes: entries.flatMap(cwesOf),
      unreachable: analyses.length > 0 && analyses.every(({ called }) => called === false),
    });
  });
}

export function readOsvScanner(document: unknown): ToolRun[] {
  const packages = (checked(Output, document).results ?? []).flatMap(({ source, packages }) =>
    packages.map((found) => ({ found, path: source.path })),
  );
  const results = packages.flatMap(({ path, found }) => toResults(path, found));
  const entries = packages.reduce((sum, { found }) => sum + found.vulnerabilities.length, 0);
  return [{ tool: 'OSV-Scanner', category: '', results, skipped: 0, duplicates: entries - results.length }];
}
