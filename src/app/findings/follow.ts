// Holds a repo's stored findings against a scan of it, and stores what became of those that the scan does not report.
import { renamedRoutes } from '../../comparison/changes.ts';
import { compareScans, type Pair } from '../../comparison/compare.ts';
import type { Earlier } from '../../comparison/finding.ts';
import type { ScanFiles } from '../../comparison/sight.ts';
import type { FindingDetail } from '../../contract/finding.ts';
import type { ScanFinding } from '../../engine/report/result.ts';
import { batches } from '../../platform/batches.ts';
import type { Db } from '../../store/database.ts';
import { SEVERITY_BY_RANK } from '../../store/finding-filter.ts';
import { insertChanges, insertHistory, saveFindingRows, selectCurrentDetails } from '../../store/finding-rows.ts';
import { isStillImported } from '../../store/finding-sources.ts';
import { selectFiles } from '../../store/inventory.ts';
import { readAll } from '../../store/paging.ts';
import type { FindingRow } from '../../store/tables.ts';
import { FIXED_NOTE, historyEntry, type News } from './history.ts';
import { changed, isDismissed, type Scene, type Sighting } from './life.ts';
import { findingId } from './sightings.ts';

/** Rows that are prepared in one turn of the event loop, which takes a few milliseconds. */
export const STEP = 50;
const UNSURE = 'It is one of several alike, and the scan cannot tell which of them was judged.';

interface Stored extends Earlier {
  row: FindingRow;
}

export interface Followed<Finding extends ScanFinding> {
  matches: Map<Finding, FindingRow>;
  /** Call it once `matches` is final. */
  sightingOf(finding: Finding): { before: FindingRow | undefined; sighting: Sighting };
  /** Of the findings that stood on the repo's own branch. */
  gone: FindingRow[];
  unseen: { row: FindingRow; why: string }[];
}

const isStanding = (row: FindingRow): boolean => row.tracked === 1 && !row.gone;

async function storedOf(db: Db, repo: string, rows: FindingRow[], findings: ScanFinding[]): Promise<Stored[]> {
  const details = await selectCurrentDetails(
    db,
    rows.flatMap(({ id, basis_json }) => (basis_json === null ? id : [])),
  );
  // Earlier files matter only to findings that may have gone.
  const present = new Set(findings.map(({ id }) => id));
  const runIds = new Set(
    rows.flatMap((row) => (isStanding(row) && !present.has(row.finder_id) ? row.detail_run_id : [])),
  );
  const scanned = new Map<string, Earlier['scanned']>();
  for (const runId of runIds) scanned.set(runId, await readAll((page) => selectFiles(db, runId, page, repo)));
  return rows.map((row) => ({
    row,
    ...{ id: row.finder_id, rename_key: row.rename_key ?? undefined, path: row.path, cap: row.cap },
    severity: SEVERITY_BY_RANK[row.severity_rank] ?? 'Low',
    basis: row.basis_json === null ? undefined : JSON.parse(row.basis_json),
    ...{ routes: details.get(row.id)?.routes, flow: details.get(row.id)?.flow },
    isDormant: !isStanding(row),
    decision: isDismissed(row) ? row.triage_state : '',
    scanned: scanned.get(row.detail_run_id),
  }));
}

/** The routes whose paths changed, as they were and as they are. */
function routesMoved({ before, now }: Pair<Stored, ScanFinding>): [now: string, before: string][] {
  return before.basis && now.basis ? [...renamedRoutes(before.basis.ways, now.basis.ways)] : [];
}

function hasMoved(pair: Pair<Stored, ScanFinding>): boolean {
  const { before, now } = pair;
  const isRenamed = before.basis && now.basis && before.basis.symbol !== now.basis.symbol;
  return before.path !== now.path || isRenamed || routesMoved(pair).length > 0;
}

function describeMove(pair: Pair<Stored, ScanFinding>, old: FindingDetail): string {
  const place = ({ path, line }: FindingDetail, symbol: string | undefined): string =>
    `${path}:${line}${symbol ? ` (${symbol})` : ''}`;
  const routes = routesMoved(pair)
    .slice(0, 5)
    .map(([now, before]) => ` ${before} is now ${now}.`);
  return `From ${place(old, pair.before.basis?.symbol)} to ${place(pair.now, pair.now.basis?.symbol)}.${routes.join('')}`;
}

/** A folder that is on a work branch says nothing of what was seen on another. */
function whyElsewhere({ workRef }: Scene, row: FindingRow): string | null {
  if (workRef === undefined || workRef === row.work_ref) return null;
  const where = workRef === 'HEAD' ? 'no branch' : `the branch ${workRef.replace('refs/heads/', '')}`;
  return `The folder is on ${where}, and this was found on another. Scan that one, or set the repo's branch.`;
}

export async function followFindings<Finding extends ScanFinding>(
  db: Db,
  scene: Scene,
  rows: FindingRow[],
  result: ScanFiles & { findings: Finding[] },
): Promise<Followed<Finding>> {
  const { same, changed, gone, unseen } = compareScans(await storedOf(db, scene.repo, rows, result.findings), result);
  const pairs = new Map([...same, ...changed].map((pair) => [pair.now, pair]));
  const matches = new Map([...pairs].map(([finding, { before }]) => [finding, before.row]));
  const moved = [...pairs.values()].filter(hasMoved).map(({ before }) => before.row.id);
  const oldDetails = await selectCurrentDetails(db, moved);
  const byId = new Map(rows.map((row) => [row.id, row]));

  const newsOf = (pair: Pair<Stored, Finding>): News => {
    const old = oldDetails.get(pair.before.row.id);
    const isDoubted = pair.isUnsure && isDismissed(pair.before.row);
    return {
      changes: isDoubted ? [...pair.changes, UNSURE] : pair.changes,
      ...(old && { move: describeMove(pair, old) }),
    };
  };
  const sightingOf: Followed<Finding>['sightingOf'] = (detail) => {
    const pair = pairs.get(detail);
    const news = pair ? newsOf(pair) : {};
    let before = matches.get(detail);
    // A finding that moved keeps its first id, which new code at the old place would be given again.
    let id = before?.id ?? (byId.has(detail.id) ? findingId(detail.id, scene.run.id) : detail.id);
    // Another branch cannot reopen the project's finding, so what it adds to a dismissed one is a finding of its own.
    if (before?.tracked && !scene.ownBranch && isDismissed(before) && news.changes?.length) {
      id = findingId(id, 'on another branch');
      before = byId.get(id);
    }
    const basis = pair ? pair.basis : detail.basis;
    const ids = { id, finderId: detail.id, renameKey: detail.rename_key };
    const sighting = { ...ids, origin: 'Static' as const, detail, basisJson: basis && JSON.stringify(basis), ...news };
    return { before, sighting };
  };

  const absent = [
    ...gone.map(({ row }) => ({ row, why: scene.ownBranch ? whyElsewhere(scene, row) : null })),
    ...unseen.map(({ before, why }) => ({ row: before.row, why })),
  ].filter(({ row }) => isStanding(row));
  return {
    matches,
    sightingOf,
    gone: absent.flatMap(({ row, why }) => (why === null ? row : [])),
    unseen: absent.flatMap(({ row, why }) => (why === null ? [] : { row, why })),
  };
}

export async function storeGone(db: Db, scene: Scene, gone: FindingRow[]): Promise<void> {
  const runId = scene.run.id;
  for (const batch of batches(gone, STEP)) {
    const fixed = batch.filter((row) => !row.verified && !isStillImported(row));
    await insertChanges(
      db,
      fixed.map((row) => ({ run_id: runId, finding_id: row.id, change: 'fixed' })),
    );
    if (!scene.ownBranch) continue;
    const after = (row: FindingRow): FindingRow => changed(row, { gone: 1, not_seen: null });
    await saveFindingRows(db, batch.map(after));
    await insertHistory(
      db,
      fixed.map((row) => historyEntry(after(row), { action: 'Closed', runId, note: FIXED_NOTE })),
    );
  }
}

export async function storeUnseen(db: Db, scene: Scene, unseen: Followed<ScanFinding>['unseen']): Promise<void> {
  const runId = scene.run.id;
  for (const batch of batches(unseen, STEP)) {
    await insertChanges(
      db,
      batch.map(({ row }) => ({ run_id: runId, finding_id: row.id, change: 'not_seen' })),
    );
    if (!scene.ownBranch) continue;
    const fresh = batch.filter(({ row, why }) => row.not_seen !== why);
    await saveFindingRows(
      db,
      fresh.map(({ row, why }) => changed(row, { not_seen: why })),
    );
    await insertHistory(
      db,
      fresh.flatMap(({ row, why }) => (row.not_seen ? [] : historyEntry(row, { action: 'NotSeen', runId, note: why }))),
    );
  }
}
