// Joins each repo's latest scan into the project's chains. A forwarding hop is a finding only while it is a member of one.
import { type ChainInputs, inputsOf, type JoinedChain, joinChains, type RepoResult } from '../../chains/join.ts';
import { type Chain, FORWARDED_INPUT } from '../../contract/chain.ts';
import type { ForwardingHop, ScanResult } from '../../engine/report/result.ts';
import { batches, groupBy } from '../../platform/batches.ts';
import { sha256 } from '../../platform/hash.ts';
import {
  insertChains,
  retireChains,
  saveChainInputs,
  selectChainInputs,
  selectCurrentChains,
} from '../../store/chains.ts';
import { atomically, type Db } from '../../store/database.ts';
import { selectFindingRows, selectRowsOfCap } from '../../store/finding-rows.ts';
import { selectRepo } from '../../store/repos.ts';
import { selectRun } from '../../store/runs.ts';
import type { FindingRow } from '../../store/tables.ts';
import { followFindings, STEP, storeUnseen } from './follow.ts';
import { isDismissed, type Scene, type Sighting } from './life.ts';
import { settleChains } from './settle-chains.ts';
import { storeSightings } from './sightings.ts';

export interface ScannedScene extends Scene {
  /** Its findings carry the ids under which they are stored. */
  result: ScanResult;
}

/** One repo's part in the joining. Its hops carry the ids under which they are, or would be, stored. */
interface Part extends RepoResult {
  scene: Scene;
  /** By id, for a repo that this run scanned. */
  sightings?: Map<string, { before: FindingRow | undefined; sighting: Sighting }>;
}

async function followHops(db: Db, scene: ScannedScene, vanished: Set<string>): Promise<Part> {
  const { repo, result } = scene;
  const rows = await selectRowsOfCap(db, { repo }, FORWARDED_INPUT);
  const followed = await followFindings(db, scene, rows, { ...result, findings: result.hops ?? [] });
  await storeUnseen(db, scene, followed.unseen);
  if (scene.ownBranch) for (const { id } of followed.gone) vanished.add(id);
  const seen = (result.hops ?? []).map((hop) => ({ hop, ...followed.sightingOf(hop) }));
  const hops = seen.map(({ hop, sighting }) => ({ ...hop, id: sighting.id }));
  const sightings = new Map(seen.map((one) => [one.sighting.id, one]));
  return { repo, scene, sightings, result: inputsOf({ ...result, hops }) };
}

/** Each repo as its own branch was last scanned. */
async function latestParts(db: Db, run: Scene['run'], scanned: Part[]): Promise<Part[]> {
  const own = scanned.filter(({ scene }) => scene.ownBranch);
  for (const { repo, result } of own) {
    await saveChainInputs(db, {
      repo,
      run_id: run.id,
      hop_count: result.hops.length,
      inputs_json: JSON.stringify(result),
    });
  }
  const hasHops = scanned.some(({ result }) => result.hops.length > 0);
  const others: Part[] = [];
  for (const { repo, run_id, inputs_json } of await selectChainInputs(db, run.project_id, hasHops)) {
    if (own.some((part) => part.repo === repo)) continue;
    // A hop belongs to the run that saw it, which has its source.
    const scene = { run: (await selectRun(db, run_id)) ?? run, repo, ownBranch: true };
    others.push({ repo, scene, result: JSON.parse(inputs_json) as ChainInputs });
  }
  return [...own, ...others];
}

async function storeHops(db: Db, parts: Part[], chains: JoinedChain[]): Promise<void> {
  const ends = await selectFindingRows(db, [...new Set(chains.map(({ end }) => end.finding.id))]);
  const dismissed = new Set(ends.filter(isDismissed).map(({ id }) => id));
  const hopsOf = (some: JoinedChain[]): Set<ForwardingHop> =>
    new Set(some.flatMap(({ hops }) => hops.map(({ finding }) => finding)));
  const [members, wanted] = [hopsOf(chains), hopsOf(chains.filter(({ end }) => !dismissed.has(end.finding.id)))];
  for (const { scene, result, sightings } of parts) {
    for (const batch of batches(
      result.hops.filter((hop) => members.has(hop)),
      STEP,
    )) {
      const rows = groupBy(
        await selectFindingRows(
          db,
          batch.map(({ id }) => id),
        ),
        ({ id }) => id,
      );
      const due = batch.flatMap((hop) => {
        const [before] = rows.get(hop.id) ?? [];
        if (before?.tracked && (!wanted.has(hop) || (!sightings && !before.gone))) return [];
        const ids = { id: hop.id, finderId: hop.id, renameKey: hop.rename_key };
        const kept: Sighting = {
          ...ids,
          origin: 'Static',
          detail: hop,
          basisJson: hop.basis && JSON.stringify(hop.basis),
        };
        return { before, sighting: sightings?.get(hop.id)?.sighting ?? kept };
      });
      if (due.length > 0) await storeSightings(db, scene, due);
    }
  }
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

/** Those of the chains that were not joined again, but of which no scan has shown that they are broken. */
async function unjudged(db: Db, chains: Chain[], joinedRepos: Set<string>, vanished: Set<string>): Promise<Set<Chain>> {
  const rows = await selectFindingRows(db, [...new Set(chains.flatMap(({ finding_ids }) => finding_ids))]);
  const isOutOfSight = ({ not_seen, basis_json }: FindingRow): boolean =>
    not_seen !== null || JSON.parse(basis_json ?? '{}').unseen_ways?.length > 0;
  const outOfSight = new Set(rows.filter(isOutOfSight).map(({ id }) => id));
  const gone = new Set([
    ...vanished,
    ...rows.flatMap(({ id, cap, gone }) => (gone && cap !== FORWARDED_INPUT ? id : [])),
  ]);
  return new Set(
    chains.filter(
      ({ finding_ids, repos }) =>
        !finding_ids.some((id) => gone.has(id)) &&
        (finding_ids.some((id) => outOfSight.has(id)) || repos.some((repo) => !joinedRepos.has(repo))),
    ),
  );
}

const touches = ({ hops, end }: JoinedChain, parts: Part[]): boolean =>
  [...hops, end].some(({ repo }) => parts.some((part) => part.repo === repo));

/** The run gets the chains that cross a repo which it scanned. */
export function recordChains(outer: Db, run: Scene['run'], scenes: ScannedScene[]): Promise<void> {
  return atomically(outer, async (db) => {
    const vanished = new Set<string>();
    const scanned: Part[] = [];
    for (const scene of scenes)
      if (await selectRepo(db, run.project_id, scene.repo)) scanned.push(await followHops(db, scene, vanished));
    const latest = await latestParts(db, run, scanned);
    const [own, branches] = [true, false].map((isOwn) => scanned.filter(({ scene }) => scene.ownBranch === isOwn)) as [
      Part[],
      Part[],
    ];

    if (own.length > 0) {
      const keyOf = ({ finding_ids }: Chain): string => finding_ids.join();
      const standing = new Map((await selectCurrentChains(db, run.project_id)).map((chain) => [keyOf(chain), chain]));
      const joined = joinChains(latest).map((chain) => ({ chain, record: chainRecord(chain, run) }));
      const fresh = joined.filter(({ chain, record }) => touches(chain, own) || !standing.has(keyOf(record)));
      const replaced = fresh.flatMap(({ record }) => standing.get(keyOf(record)) ?? []);
      for (const { record } of joined) standing.delete(keyOf(record));
      const kept = await unjudged(db, [...standing.values()], new Set(latest.map(({ repo }) => repo)), vanished);
      await retireChains(db, [...replaced, ...[...standing.values()].filter((chain) => !kept.has(chain))]);
      await storeHops(
        db,
        latest,
        fresh.map(({ chain }) => chain),
      );
      await insertChains(
        db,
        fresh.map(({ record }) => record),
        true,
      );
    }
    if (branches.length > 0) {
      const elsewhere = latest.filter(({ repo }) => !branches.some((part) => part.repo === repo));
      const parts = [
        ...branches,
        ...elsewhere.map(({ repo, result, scene }) => ({ repo, result, scene: { ...scene, ownBranch: false } })),
      ];
      const joined = joinChains(parts).filter((chain) => touches(chain, branches));
      await storeHops(db, parts, joined);
      await insertChains(
        db,
        joined.map((chain) => chainRecord(chain, run)),
        false,
      );
    }
    await settleChains(db, run.project_id, own.length > 0 ? run.id : null);
  });
}
