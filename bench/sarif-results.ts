// Reads any tool's SARIF into the few facts that scoring needs.
import { posix } from 'node:path';

/** One result, at its first location. */
export interface Flag {
  path: string;
  line: number;
  cwes: number[];
  /** The places of its flow, where the tool gives one. */
  steps?: { path: string; line: number }[];
}

interface SarifRule {
  id?: string;
  properties?: { tags?: string[]; cwe?: unknown };
  relationships?: { target?: { id?: string; toolComponent?: { name?: string } } }[];
}

interface SarifLocation {
  physicalLocation?: { artifactLocation?: { uri?: string }; region?: { startLine?: number } };
}

interface SarifResult {
  ruleId?: string;
  ruleIndex?: number;
  suppressions?: unknown[];
  properties?: SarifRule['properties'];
  locations?: SarifLocation[];
  codeFlows?: { threadFlows: { locations: { location?: SarifLocation }[] }[] }[];
}

export interface SarifLog {
  runs: {
    tool: { driver: { rules?: SarifRule[] }; extensions?: { rules?: SarifRule[] }[] };
    results?: SarifResult[];
  }[];
}

export function readFlags(log: SarifLog): Flag[] {
  return log.runs.flatMap(({ tool, results = [] }) => {
    const rules = [tool.driver, ...(tool.extensions ?? [])].flatMap((component) => component.rules ?? []);
    const rulesById = new Map(rules.map((rule) => [rule.id, rule]));
    return results.flatMap((result) => {
      const uri = result.locations?.[0]?.physicalLocation?.artifactLocation?.uri;
      if (uri === undefined || result.suppressions?.length) return [];
      const rule = rulesById.get(result.ruleId) ?? rules[result.ruleIndex ?? -1];
      const cwes = new Set([...cwesOf(rule ?? {}), ...cwesOf({ properties: result.properties })]);
      const steps = result.codeFlows?.[0]?.threadFlows[0]?.locations.map((step) => placeOf(step.location));
      return [{ ...placeOf(result.locations?.[0]), cwes: [...cwes], ...(steps && { steps }) }];
    });
  });
}

function placeOf({ physicalLocation }: SarifLocation = {}): Pick<Flag, 'path' | 'line'> {
  return {
    path: pathOf(physicalLocation?.artifactLocation?.uri ?? ''),
    line: physicalLocation?.region?.startLine ?? 0,
  };
}

function cwesOf({ properties, relationships = [] }: SarifRule): number[] {
  const taxa = relationships.map(({ target }) => `${target?.toolComponent?.name}-${target?.id}`);
  const text = JSON.stringify([properties?.tags, properties?.cwe, taxa]);
  return [...text.matchAll(/cwe-(\d+)/gi)].map((match) => Number(match[1]));
}

function pathOf(uri: string): string {
  const path = uri.replace(/^file:\/*/, '/').replaceAll('\\', '/');
  try {
    return posix.normalize(decodeURIComponent(path));
  } catch {
    // Some tools write a bare `%` in a file name.
    return posix.normalize(path);
  }
}

/**
 * Respells each flag's path as one of `files`, whichever folder the tool was run from: one path must
 * end with the other, and the longest overlap wins. Flags in other files keep their paths.
 */
export function alignPaths(flags: Flag[], files: string[]): Flag[] {
  const byName = new Map<string, string[]>();
  for (const file of files) byName.set(posix.basename(file), [...(byName.get(posix.basename(file)) ?? []), file]);
  return flags.map((flag) => {
    const sameName = byName.get(posix.basename(flag.path)) ?? [];
    const [within] = sameName
      .filter((file) => `/${flag.path}`.endsWith(`/${file}`))
      .sort((a, b) => b.length - a.length);
    return { ...flag, path: within ?? sameName.find((file) => file.endsWith(`/${flag.path}`)) ?? flag.path };
  });
}
