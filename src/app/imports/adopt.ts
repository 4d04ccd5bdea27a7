// A flaw that another tool reported first stays one finding when a scan finds it too.
import { setImmediate } from 'node:timers/promises';
import type { ImportedSource } from '../../contract/import.ts';
import type { ScanFinding } from '../../engine/report/result.ts';
import { batches, groupBy } from '../../platform/batches.ts';
import type { Db } from '../../store/database.ts';
import { insertHistory, saveFindingRows } from '../../store/finding-rows.ts';
import { importedSourcesOf } from '../../store/finding-sources.ts';
import { markStatic, selectStandingImports } from '../../store/imports.ts';
import type { FindingRow } from '../../store/tables.ts';
import { historyEntry } from '../findings/history.ts';
import { changed, type Scene } from '../findings/life.ts';
import { hasRoomFor, TwinIndex } from './twins.ts';

function isUntouched(row: FindingRow): boolean {
  return !row.verified && row.triage_state === 'Open' && row.triage_note === null;
}

async function twinsOf(results: ScanFinding[], imports: FindingRow[]): Promise<Map<ScanFinding, FindingRow[]>> {
  const index = new TwinIndex<ScanFinding>();
  for (const batch of batches(results)) {
    for (const result of batch) index.addOwn(result, 'Static', result);
    await setImmediate();
  }
  const taken = new Map<ScanFinding, ImportedSource[]>();
  const pairs: { result: ScanFinding; row: FindingRow }[] = [];
  for (const batch of batches(imports)) {
    for (const row of batch) {
      const sources = importedSourcesOf(row).filter(({ active }) => active);
      const result = sources
        .map((source) => index.find(source, (each) => hasRoomFor(taken.get(each) ?? [], source)))
        .find(Boolean);
      if (!result) continue;
      taken.set(result, [...(taken.get(result) ?? []), ...sources]);
      pairs.push({ result, row });
    }
    await setImmediate();
  }
  const groups = groupBy(pairs, ({ result }) => result);
  return new Map([...groups].map(([result, group]) => [result, group.map(({ row }) => row)]));
}

/**
 * Adds to `matches` the imported finding that each new result of a scan takes over, with its id and triage.
 * Further twins hand over their sources and close, unless someone has proved or triaged them.
 */
export async function adoptImported(
  db: Db,
  scene: Scene,
  results: ScanFinding[],
  matches: Map<ScanFinding, FindingRow>,
): Promise<void> {
  // An older finding was compared at the import, and lines that agree only now agree by chance.
  const newcomers = results.filter((result) => !matches.get(result)?.tracked || matches.get(result)?.gone);
  const imports = scene.ownBranch && newcomers.length > 0 ? await selectStandingImports(db, scene.repo) : [];
  if (imports.length === 0) return;
  const adopted: string[] = [];
  const absorbed: { row: FindingRow; into: string }[] = [];
  for (const [result, all] of await twinsOf(newcomers, imports)) {
    // A decision on one advisory does not cover a package's others.
    const twins = (result.dependency?.advisories.length ?? 1) > 1 ? all.filter(isUntouched) : all;
    if (twins.length === 0) continue;
    const keeper = matches.get(result) ?? twins.find((row) => !isUntouched(row)) ?? (twins[0] as FindingRow);
    const others = twins.filter((row) => row !== keeper && isUntouched(row));
    const sources = [keeper, ...others].flatMap(importedSourcesOf);
    if (keeper.origin === 'Import') adopted.push(keeper.id);
    matches.set(result, { ...keeper, origin: 'Static', sources_json: JSON.stringify(sources) });
    for (const row of others) absorbed.push({ row: changed(row, { gone: 1, sources_json: null }), into: keeper.id });
  }
  await markStatic(db, adopted);
  await saveFindingRows(
    db,
    absorbed.map(({ row }) => row),
  );
  await insertHistory(
    db,
    absorbed.map(({ row, into }) =>
      historyEntry(row, { action: 'Closed', runId: scene.run.id, note: `Merged into ${into}.` }),
    ),
  );
}
