// Stores a run's chains. A forwarding hop is a finding only while it is a member of one.
import { findingOf, type JoinedChain, joinChains, type RepoResult } from '../../chains/join.ts';
import type { Chain } from '../../contract/chain.ts';
import { FORWARDED_INPUT } from '../../contract/chain.ts';
import { batches } from '../../platform/batches.ts';
import { sha256 } from '../../platform/hash.ts';
import { saveChains, selectChain } from '../../store/chains.ts';
import { atomically, type Db } from '../../store/database.ts';
import {
  insertChanges,
  insertHistory,
  saveFindingRows,
  selectFindingRows,
  selectRowsOfCap,
} from '../../store/finding-rows.ts';
import { selectRepo } from '../../store/repos.ts';
import type { FindingRow } from '../../store/tables.ts';
import { historyEntry } from './changes.ts';
import { changed, type Scene } from './life.ts';
import { storeSightings } from './sightings.ts';

export type ScannedScene = RepoResult & Scene;

async function storeHops(db: Db, scene: Scene, chains: JoinedChain[]): Promise<void> {
  const hops = new Set(
    chains.flatMap((chain) => chain.hops.flatMap(({ repo, finding }) => (repo === scene.repo ? finding : []))),
  );
  for (const batch of batches([...hops], 200)) {
    const rows = await selectFindingRows(
      db,
      batch.map(({ id }) => id),
    );
    const sightings = batch.map((hop) => ({
      before: rows.find(({ id }) => id === hop.id),
      sighting: { id: hop.id, finderId: hop.id, renameKey: null, origin: 'Static' as const, detail: findingOf(hop) },
    }));
    await storeSightings(db, scene, sightings);
  }
}

/** A hop's chain is known to be broken only if its own call is gone, or if this run read every repo of the chain. */
async function closeLooseHops(db: Db, scene: ScannedScene, members: Set<string>, scanned: Set<string>): Promise<void> {
  const calls = new Set(scene.result.hops?.map(({ id }) => id));
  const loose: FindingRow[] = [];
  for (const row of await selectRowsOfCap(db, scene.repo, FORWARDED_INPUT)) {
    if (!row.tracked || row.gone || members.has(row.id)) continue;
    const chain = row.chain_id === null ? undefined : await selectChain(db, row.chain_id);
    if (!calls.has(row.id) || (chain?.repos ?? []).every((repo) => scanned.has(repo))) loose.push(row);
  }
  const runId = scene.run.id;
  const closed = loose.map((row) => changed(row, { gone: 1 }));
  await saveFindingRows(db, closed);
  await insertChanges(
    db,
    closed.map(({ id }) => ({ run_id: runId, finding_id: id, change: 'fixed' })),
  );
  await insertHistory(
    db,
    closed.map((row) => historyEntry(row, { action: 'Closed', runId })),
  );
}

function chainRecord({ title, severity, hops, end }: JoinedChain, run: Scene['run']): Chain {
  const members = [...hops, end];
  const finding_ids = members.map(({ finding }) => finding.id);
  return {
    id: `chain-${sha256(JSON.stringify([run.id, finding_ids])).slice(0, 16)}`,
    project_id: run.project_id,
    run_id: run.id,
    title,
    severity,
    finding_ids,
    repos: members.map(({ repo }) => repo),
    created_at: Date.now(),
  };
}

/** The findings in `all` carry the ids under which they are stored. */
export function recordChains(outer: Db, run: Scene['run'], all: ScannedScene[]): Promise<void> {
  return atomically(outer, async (db) => {
    const scenes: ScannedScene[] = [];
    for (const scene of all) if (await selectRepo(db, run.project_id, scene.repo)) scenes.push(scene);
    const joined = joinChains(scenes);
    const chains = joined.map((chain) => chainRecord(chain, run));
    const members = new Set(chains.flatMap(({ finding_ids }) => finding_ids));
    const scanned = new Set(scenes.flatMap(({ repo, ownBranch }) => (ownBranch ? repo : [])));
    for (const scene of scenes) {
      await storeHops(db, scene, joined);
      if (scene.ownBranch) await closeLooseHops(db, scene, members, scanned);
    }
    // A finding in several chains is stamped with the last, so the most severe goes last.
    await saveChains(db, run.id, chains.toReversed(), [...scanned]);
  });
}
