// Looks the inventory up in the advisories.
import type { AdvisoryFacts } from '../../advisories/advisory.ts';
import { packageKey } from '../../advisories/ecosystems.ts';
import { lookUp } from '../../advisories/look-up.ts';
import { type Match, matchVersion } from '../../advisories/match.ts';
import { versionOrders } from '../../advisories/versions/order.ts';
import type { ScanPackage } from '../report/result.ts';

export interface Vulnerable extends Match {
  package: ScanPackage;
}

export interface Matches {
  facts: AdvisoryFacts;
  vulnerable: Vulnerable[];
  /** Packages that have advisories, and a version such as a branch that cannot be held against them. */
  unordered: ScanPackage[];
}

export async function matchPackages(packages: ScanPackage[], source: string): Promise<Matches> {
  const { advisories, ...facts } = await lookUp(source, new Set(packages.map(packageKey)));
  const matches: Matches = { facts, vulnerable: [], unordered: [] };
  for (const one of packages) {
    const own = advisories.get(packageKey(one));
    if (!own) continue;
    const match = matchVersion(one.ecosystem, one.version, own);
    if (match.flaws.length > 0) matches.vulnerable.push({ ...match, package: one });
    else if (!versionOrders[one.ecosystem].has(one.version)) matches.unordered.push(one);
  }
  return matches;
}
