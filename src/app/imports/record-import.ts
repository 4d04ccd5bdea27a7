import { type FindingDetail, standingOf } from '../../contract/finding.ts';
import type { ImportReply } from '../../contract/import.ts';
import { batches } from '../../platform/batches.ts';
import { atomically, type Db } from '../../store/database.ts';
import { insertChanges, insertHistory, saveFindingRows } from '../../store/finding-rows.ts';
import { beginUndoable, insertImportChanges } from '../../store/import-undo.ts';
import { saveLastImport } from '../../store/imports.ts';
import { selectRepo } from '../../store/repos.ts';
import { updateRunRepo } from '../../store/runs.ts';
import { saveSightings } from '../../store/sightings.ts';
import { type FindingRow, flag, type RunChangeRow } from '../../store/tables.ts';
import { causesOf, historyEntry } from '../findings/history.ts';
import { changed, type Scene } from '../findings/life.ts';
import { storeSightings } from '../findings/sightings.ts';
import { assignResults, type Draft } from './assign.ts';
import type { PreparedReport } from './prepared.ts';
import { importChange } from './undo-import.ts';

/** A finding is worded by Assayer if that found it, and otherwise by the first tool that still reports it. */
function wordingOf({ row, sources, details }: Draft): FindingDetail | undefined {
  const first = sources.find(({ active }) => active);
  return first && (row?.origin ?? 'Import') === 'Import' ? details.get(first) : undefined;
}

function withSources(row: FindingRow, { sources, details }: Draft, scene: Scene): FindingRow {
  const reports = [...details].filter(([source]) => source.active).map(([, detail]) => detail);
  return changed(row, {
    sources_json: JSON.stringify(sources),
    gone: row.origin === 'Import' ? flag(!sources.some(({ active }) => active)) : row.gone,
    ...(reports.length > 0 && {
      run_id: scene.run.id,
      last_seen: Math.max(Date.now(), scene.run.started_at),
      admitted: flag(row.admitted || reports.some(({ confidence }) => confidence !== 'Low')),
      triage_state: row.triage_state === 'Fixed' && !row.verified ? 'Open' : row.triage_state,
    }),
  });
}

function changeOf(before: FindingRow, after: FindingRow): RunChangeRow['change'] | null {
  if (before.status === after.status) return null;
  if (after.status === 'Closed') return 'fixed';
  return before.status === 'Closed' ? 'regressed' : 'new';
}

/** Stores the findings whose sources change while their wording stays. */
async function storeSources(db: Db, scene: Scene, drafts: Draft[]): Promise<FindingRow[]> {
  const run_id = scene.run.id;
  const updates = drafts.flatMap((draft) =>
    draft.row ? { before: draft.row, after: withSources(draft.row, draft, scene) } : [],
  );
  const rows = updates.map(({ after }) => after);
  await saveFindingRows(db, rows);
  await saveSightings(
    db,
    run_id,
    rows
      .filter((row) => row.run_id === run_id)
      .map(({ id, detail_hash, severity_rank, seq, suppressed }) => ({
        ...{ finding_id: id, detail_hash, severity_rank, seq, suppressed },
        own_branch: 1,
      })),
  );
  await insertHistory(
    db,
    updates.flatMap(({ before, after }) =>
      causesOf(before, after).map((cause) => historyEntry(after, { ...cause, runId: run_id })),
    ),
  );
  await insertChanges(
    db,
    updates.flatMap(({ before, after }) => {
      const change = changeOf(before, after);
      return change ? { run_id, finding_id: after.id, change } : [];
    }),
  );
  return rows;
}

async function storeDrafts(db: Db, scene: Scene, drafts: Draft[]): Promise<FindingRow[]> {
  const sightings = drafts.flatMap((draft) => {
    const { id, row, sources } = draft;
    const detail = wordingOf(draft);
    if (!detail) return [];
    const imported = { origin: 'Import' as const, sourcesJson: JSON.stringify(sources) };
    return { before: row, sighting: { id, finderId: id, renameKey: null, detail, ...imported } };
  });
  const others = drafts.filter((draft) => !wordingOf(draft));
  return [...(await storeSightings(db, scene, sightings)), ...(await storeSources(db, scene, others))];
}

export function replyFor(report: PreparedReport, run_id: string, repo: string): ImportReply {
  const { format, scopes, items, skipped, duplicates, warnings } = report;
  return {
    ...{ run_id, repo, format, tools: [...new Set(scopes.map(({ tool }) => tool))], repeated: false },
    ...{ results: items.length + skipped + duplicates, skipped, duplicates, new: 0, merged: 0, known: items.length },
    ...{ reopened: 0, closed: 0, suppressed: 0, quarantined: 0, warnings },
  };
}

/** Stores a report's findings, and closes those that its tool no longer reports: all of it, or none. */
export function recordImport(
  outer: Db,
  scene: Scene,
  report: PreparedReport,
  signal: AbortSignal,
): Promise<{ reply: ImportReply; reported: number }> {
  return atomically(outer, async (db) => {
    if (!(await selectRepo(db, scene.run.project_id, scene.repo))) throw new Error('The repo was deleted.');
    const { drafts, counts } = await assignResults(db, scene, report);
    const reply = { ...replyFor(report, scene.run.id, scene.repo), ...counts };
    let reported = 0;
    await beginUndoable(db, scene.run.id, scene.repo);
    for (const batch of batches(drafts, 200)) {
      signal.throwIfAborted();
      const before = new Map(batch.map(({ id, row }) => [id, row]));
      const rows = await storeDrafts(db, scene, batch);
      await insertImportChanges(
        db,
        rows.map((row) => importChange(scene.run.id, before.get(row.id), row)),
      );
      for (const row of rows) {
        const was = before.get(row.id)?.status;
        if (was === 'Closed' && row.status !== 'Closed') reply.reopened++;
        if (was && was !== 'Closed' && row.status === 'Closed') reply.closed++;
        if (row.run_id !== scene.run.id) continue;
        const standing = standingOf({ ...row, suppression: row.suppressed ? { reason: '' } : null });
        if (standing === 'reported') reported++;
        else reply[standing]++;
      }
    }
    await saveLastImport(db, report.scopes, report.digest, reply);
    await updateRunRepo(db, scene.run.id, scene.repo, { n_diags: reported });
    return { reply, reported };
  });
}
