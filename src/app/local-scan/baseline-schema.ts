// The parts of Assayer's JSON and SARIF reports that a baseline needs. Reports of the first release have no basis.
import { unescape as unescapePath } from 'node:querystring';
import { z } from 'zod';
import { Basis } from '../../contract/basis.ts';
import { Confidence, FindingRoute, Severity } from '../../contract/finding.ts';
import { groupBy } from '../../platform/batches.ts';
import type { Known, Reference } from './known.ts';

const judged = {
  rename_key: z.string().optional(),
  severity: Severity,
  confidence: Confidence,
  routes: z.array(FindingRoute),
  basis: Basis.optional(),
};
const suppressed_keys = z.array(z.string()).optional();

const JsonReport = z
  .object({
    repos: z.array(z.object({ name: z.string(), suppressed_keys })),
    findings: z.array(
      z.object({
        ...{ id: z.string(), repo: z.string(), path: z.string(), line: z.number(), cap: z.string(), title: z.string() },
        ...judged,
        flow: z.array(z.object({ path: z.string(), code: z.string() })),
      }),
    ),
  })
  .transform(({ repos, findings }): Reference[] => {
    const byRepo = groupBy(findings, ({ repo }) => repo);
    return repos.map(({ name, suppressed_keys }) => ({
      repo: name,
      findings: byRepo.get(name) ?? [],
      suppressedKeys: suppressed_keys,
    }));
  });

const SarifPlace = z
  .object({
    physicalLocation: z.object({
      artifactLocation: z.object({ uri: z.string() }),
      region: z.object({ startLine: z.number() }),
      contextRegion: z.object({ snippet: z.object({ text: z.string() }) }).optional(),
    }),
  })
  .transform(({ physicalLocation: { artifactLocation, region, contextRegion } }) => ({
    path: unescapePath(artifactLocation.uri),
    line: region.startLine,
    code: contextRegion?.snippet.text ?? '',
  }));

const SarifRepo = z.object({ repo: z.string(), suppressed_keys });

const SarifRun = z
  .object({
    tool: z.object({
      driver: z.object({
        rules: z.array(z.object({ id: z.string(), shortDescription: z.object({ text: z.string() }) })),
      }),
    }),
    properties: z.union([SarifRepo.transform((repo) => ({ repos: [repo] })), z.object({ repos: z.array(SarifRepo) })]),
    results: z.array(
      z.object({
        ruleId: z.string(),
        locations: z.tuple([SarifPlace], z.unknown()),
        codeFlows: z
          .array(
            z.object({ threadFlows: z.array(z.object({ locations: z.array(z.object({ location: SarifPlace })) })) }),
          )
          .optional(),
        partialFingerprints: z.object({ 'assayer/v1': z.string() }),
        properties: z.object({ ...judged, repo: z.string().optional(), rule: z.string().optional() }),
      }),
    ),
  })
  .transform(({ tool, properties: { repos }, results }): Reference[] => {
    const titles = new Map(tool.driver.rules.map(({ id, shortDescription }) => [id, shortDescription.text]));
    const toKnown = ({
      ruleId,
      locations: [sink],
      codeFlows,
      partialFingerprints,
      properties,
    }: (typeof results)[number]): Known => {
      const flow = codeFlows?.[0]?.threadFlows[0]?.locations.map(({ location }) => location) ?? [sink];
      const [id, title] = [partialFingerprints['assayer/v1'], titles.get(ruleId) ?? ruleId];
      return { id, path: sink.path, line: sink.line, cap: properties.rule ?? ruleId, title, flow, ...properties };
    };
    const byRepo = groupBy(results, ({ properties }) => properties.repo ?? repos[0]?.repo);
    return repos.map(({ repo, suppressed_keys }) => ({
      repo,
      findings: (byRepo.get(repo) ?? []).map(toKnown),
      suppressedKeys: suppressed_keys,
    }));
  });

export const Baseline = z.union([
  JsonReport,
  z.object({ runs: z.array(SarifRun) }).transform(({ runs }) => runs.flat()),
]);
