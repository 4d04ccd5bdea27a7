// The rules of a finding's life, as pure functions of its row.
import type { FindingDetail, FindingStatus, Origin } from '../../contract/finding.ts';
import type { Run } from '../../contract/run.ts';
import { SEVERITY_BY_RANK } from '../../store/finding-filter.ts';
import { isStillImported } from '../../store/finding-sources.ts';
import { type FindingRow, type FindingState, flag } from '../../store/tables.ts';
import type { News } from './history.ts';

export function isDismissed({ triage_state }: FindingState): boolean {
  return triage_state === 'FalsePositive' || triage_state === 'AcceptedRisk';
}

export function statusOf(state: FindingState): FindingStatus {
  if (state.suppressed || (state.triage_state !== 'Open' && state.triage_state !== 'Triaged')) return 'Closed';
  // A proof outweighs the scanner's silence.
  if (state.verified) return 'Verified';
  if (state.gone && !isStillImported(state)) return 'Closed';
  return state.admitted ? 'Open' : 'Quarantine';
}

export function changed(row: FindingRow, change: Partial<FindingRow>): FindingRow {
  const next = { ...row, ...change };
  return { ...next, status: statusOf(next) };
}

/** Where and when findings were seen. */
export interface Scene {
  run: Pick<Run, 'id' | 'project_id' | 'started_at'>;
  repo: string;
  /** Only a repo's own branch changes the project's findings. */
  ownBranch: boolean;
  /** Set for a local folder that has no branch of its own and is not on its main one. */
  workRef?: string | undefined;
}

export interface Sighting extends News {
  id: string;
  finderId: string;
  renameKey: string | null;
  origin: Origin;
  detail: FindingDetail;
  basisJson?: string | undefined;
  /** From an import; otherwise the finding keeps the sources that it has. */
  sourcesJson?: string;
}

function searchTextOf(id: string, repo: string, detail: FindingDetail): string {
  const routes = detail.routes.map((route) => `${route.method} ${route.path} ${route.parameter ?? ''}`);
  const { path, rule, cap, cwe, title, message } = detail;
  return [id, repo, path, rule, cap, `cwe-${cwe}`, title, message, ...routes].join(' ').toLowerCase();
}

/** The row once this sighting is its current view. `seq` is used only for a new finding. */
export function sighted(
  before: FindingRow | undefined,
  scene: Scene,
  sighting: Sighting & { detailHash: string; seq: number },
): FindingRow {
  const { id, detail } = sighting;
  // A retest's verdict stands while the scanner merely fails to recognise the fix; any other "fixed" does not.
  const hasChanged = Boolean(sighting.changes?.length);
  const isBack = before?.triage_state === 'Fixed' && (before.gone === 1 || before.verified === 0 || hasChanged);
  const keepsTriage = before && !isBack && !(hasChanged && isDismissed(before));
  const row: FindingRow = {
    id,
    seq: before?.seq ?? sighting.seq,
    project_id: scene.run.project_id,
    repo: scene.repo,
    finder_id: sighting.finderId,
    rename_key: sighting.renameKey,
    basis_json: sighting.basisJson ?? null,
    work_ref:
      scene.workRef !== undefined && before?.tracked && !before.gone ? before.work_ref : (scene.workRef ?? null),
    not_seen: null,
    tracked: flag(scene.ownBranch || before?.tracked),
    run_id: scene.run.id,
    detail_run_id: scene.run.id,
    detail_hash: sighting.detailHash,
    path: detail.path,
    cap: detail.cap,
    severity_rank: SEVERITY_BY_RANK.indexOf(detail.severity),
    origin: before?.origin ?? sighting.origin,
    status: 'Open',
    triage_state: keepsTriage ? before.triage_state : 'Open',
    triage_note: before?.triage_note ?? null,
    gone: 0,
    verified: flag(before?.verified && !isBack),
    admitted: flag(before?.admitted || detail.confidence !== 'Low'),
    suppressed: flag(detail.suppression),
    sources_json: sighting.sourcesJson ?? before?.sources_json ?? null,
    chain_id: before?.chain_id ?? null,
    attack_provenance: before?.attack_provenance ?? null,
    // The run's start and not the clock, or a run queued meanwhile would count it as new too.
    first_seen: before && (before.tracked || !scene.ownBranch) ? before.first_seen : scene.run.started_at,
    last_seen: Math.max(Date.now(), scene.run.started_at),
    search_text: searchTextOf(id, scene.repo, detail),
  };
  return changed(row, {});
}
