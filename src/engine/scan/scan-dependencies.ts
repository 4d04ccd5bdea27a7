// The check of dependencies, in two steps: what is vulnerable is known before the code is analysed, and ranked after.
import { UnreadableDatabase } from '../../advisories/advisory.ts';
import { listsDependencies } from '../dependencies/formats.ts';
import type { Inventory } from '../dependencies/inventory.ts';
import type { Part } from '../report/part.ts';
import type { FileReport, LibraryUse } from '../report/result.ts';
import type { Watched } from '../report/watched.ts';
import type { RepoScan } from './repo-files.ts';

const UPDATE = '`assayer advisories update` gets one.';
const NO_DATABASE = `Dependencies were not checked, as there is no advisory database. ${UPDATE}`;

export interface DependencyCheck {
  /** What the analysis should look out for. */
  watched?: Watched[];
  finish(uses: LibraryUse[], analysed: FileReport[]): Part;
}

function inventoryOf({ paths, files, cache }: RepoScan): Promise<Inventory> {
  const lists = paths.filter(listsDependencies);
  return files.cached(cache, 'result-packages', lists, async (read) =>
    (await import('../dependencies/inventory.ts')).takeInventory(lists, read),
  );
}

export async function checkDependencies(scan: RepoScan): Promise<DependencyCheck> {
  const { advisories, packages: wantsPackages } = scan.options;
  const nothing: Part = { findings: [], files: [] };
  if (!scan.paths.some(listsDependencies)) return { finish: () => nothing };
  const unchecked: Part = { ...nothing, unjudged: [{ cap: 'vulnerable_dependency' }], unchecked: [NO_DATABASE] };
  if (advisories === undefined && !wantsPackages) return { finish: () => unchecked };

  const [inventory, { matchPackages }, { statementsOf, inventoryGaps }, { dependencyFinding }] = await Promise.all([
    inventoryOf(scan),
    import('../dependencies/match-packages.ts'),
    import('../dependencies/statements.ts'),
    import('../dependencies/findings.ts'),
  ]);
  const listed = wantsPackages && { packages: inventory.packages, package_gaps: inventoryGaps(inventory) };
  if (advisories === undefined) return { finish: () => ({ ...unchecked, ...listed }) };
  const matches = await matchPackages(inventory.packages, advisories).catch((error: unknown) => {
    if (!(error instanceof UnreadableDatabase)) throw error;
    return `Dependencies were not checked, as the advisory database cannot be read (${error.message}). ${UPDATE}`;
  });
  if (typeof matches === 'string') return { finish: () => ({ ...unchecked, ...listed, unchecked: [matches] }) };

  const [{ Reaches }, { modulesOf }, { readVendored }] = await Promise.all([
    import('../dependencies/reach.ts'),
    import('../dependencies/modules.ts'),
    import('./scan-vendored.ts'),
  ]);
  const reaches = new Reaches(inventory.packages, matches.vulnerable);
  const inGo = matches.vulnerable.flatMap((one) => (one.package.ecosystem === 'Go' ? modulesOf(one.package) : []));
  const vendored = await readVendored(scan, inGo);
  return {
    watched: reaches.watched(),
    finish(uses, analysed) {
      const evidenceOf = reaches.evidence(uses, analysed, vendored);
      const lines = new Map<string, string[]>();
      const findings = matches.vulnerable.map((one) => {
        const { path, line } = one.package;
        if (!lines.has(path)) lines.set(path, scan.files.read(path)?.split('\n') ?? []);
        return dependencyFinding(one, lines.get(path)?.[line - 1] ?? '', (flaw) => evidenceOf(one.package, flaw));
      });
      return { findings, ...listed, ...statementsOf(inventory, matches) };
    },
  };
}
