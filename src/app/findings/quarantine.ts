import { AI_EXPLORATION, type Candidate } from '../../contract/candidate.ts';
import type { Page } from '../../contract/common.ts';
import { found, ServiceError } from '../../contract/errors.ts';
import type { Finding, FindingDetail } from '../../contract/finding.ts';
import type { QuarantineItem, QuarantineQuery, QuarantineReply, RestoreQuery } from '../../contract/quarantine.ts';
import { selectCandidate, selectQuarantinedCandidates, updateCandidate } from '../../store/candidates.ts';
import { atomically, type Db } from '../../store/database.ts';
import { selectFinding, selectQuarantinedFindings } from '../../store/finding-queries.ts';
import { selectRun } from '../../store/runs.ts';
import { checkNamed } from '../../verify/registry.ts';
import type { App } from '../app.ts';
import { changeFindings } from './changes.ts';
import { findingId, recordFinding } from './sightings.ts';

/** Marks a cursor as being past the findings. It is no character of a store's cursor. */
const AMONG_CANDIDATES = '~';

function itemOfFinding(finding: Finding): QuarantineItem {
  const { id, project_id, run_id, repo, path, line, cap, cwe, title, message, severity, status, last_seen } = finding;
  return {
    kind: 'finding',
    id,
    project_id,
    run_id,
    repo,
    path,
    line,
    cap,
    cwe,
    title,
    message,
    severity,
    status,
    last_seen,
  };
}

function itemOfCandidate(candidate: Candidate): QuarantineItem {
  const { id, project_id, run_id, cap, cwe, title, severity, status } = candidate;
  const place = candidate.affected_components.find((component) => component.repo);
  const where = { repo: place?.repo ?? null, path: place?.path ?? null, line: place?.line ?? null };
  const message = candidate.reason ?? title;
  return {
    kind: 'candidate',
    id,
    project_id,
    run_id,
    ...where,
    cap,
    cwe,
    title,
    message,
    severity,
    status,
    last_seen: null,
  };
}

/** Findings, most recently seen first, and then candidates. */
export async function listQuarantine(app: App, query: QuarantineQuery): Promise<Page<QuarantineItem>> {
  const pastFindings = query.cursor?.startsWith(AMONG_CANDIDATES);
  const findings = pastFindings ? null : await selectQuarantinedFindings(app.db, query, query.project_id);
  const items = findings?.items.map(itemOfFinding) ?? [];
  if (findings?.nextCursor) return { items, nextCursor: findings.nextCursor };

  const room = query.limit === undefined ? undefined : query.limit - items.length;
  const cursor = (pastFindings && query.cursor?.slice(1)) || undefined;
  const candidates = await selectQuarantinedCandidates(
    app.db,
    { limit: room === 0 ? 1 : room, cursor },
    query.project_id,
  );
  if (room === 0) return { items, nextCursor: candidates.items.length > 0 ? AMONG_CANDIDATES : null };
  return {
    items: [...items, ...candidates.items.map(itemOfCandidate)],
    nextCursor: candidates.nextCursor && AMONG_CANDIDATES + candidates.nextCursor,
  };
}

function notInQuarantine(id: string): ServiceError {
  return new ServiceError('not_found', `Quarantine holds no "${id}".`);
}

async function unconfirmedCandidate(db: Db, id: string): Promise<Candidate> {
  const candidate = await selectCandidate(db, id);
  if (!candidate || ['Confirmed', 'Promoted', 'Dismissed'].includes(candidate.status)) throw notInQuarantine(id);
  return candidate;
}

async function requireQuarantined(db: Db, id: string): Promise<void> {
  if ((await selectFinding(db, id))?.status !== 'Quarantine') throw notInQuarantine(id);
}

function detailOf(candidate: Candidate): FindingDetail {
  const { path, line, message } = itemOfCandidate(candidate);
  const { cap, cwe, title, severity, method, route, parameter, location } = candidate;
  return {
    ...{ path: path ?? '', line: line ?? 1, column: 1, end_line: line ?? 1, end_column: 1 },
    ...{ cap, cwe, rule: cap, title, message, severity },
    remediation: checkNamed(candidate.check ?? '')?.remediation ?? '',
    confidence: 'Low',
    routes: route === null ? [] : [{ method: method ?? 'ANY', path: route, parameter, location }],
    flow: [],
    suppression: null,
  };
}

/** Gives the finding that the candidate came from, if there is one, and otherwise a new one. */
async function promoteCandidate(db: Db, candidate: Candidate): Promise<string> {
  const id = candidate.finding_id ?? findingId(candidate.id);
  if (candidate.finding_id === null) {
    const run = found(await selectRun(db, candidate.run_id), 'run', candidate.run_id);
    const repo = itemOfCandidate(candidate).repo ?? run.repos[0]?.repo ?? '';
    const origin = candidate.source === AI_EXPLORATION ? 'AiExploration' : 'Dynamic';
    await recordFinding(db, { run, repo }, { id, origin, detail: detailOf(candidate) });
  }
  await changeFindings(db, [id], { action: 'Promoted' }, () => ({
    admitted: 1,
    gone: 0,
    triage_state: 'Open',
    attack_provenance: 'ManualPromote',
  }));
  await updateCandidate(db, candidate.id, { status: 'Promoted', finding_id: id });
  return id;
}

export function promote(app: App, itemId: string): Promise<QuarantineReply> {
  return atomically(app.db, async (db) => {
    let id = itemId;
    if (itemId.startsWith('cand-')) id = await promoteCandidate(db, await unconfirmedCandidate(db, itemId));
    else {
      await requireQuarantined(db, id);
      await changeFindings(db, [id], { action: 'Promoted' }, () => ({ admitted: 1 }));
    }
    return { ok: true, id, status: found(await selectFinding(db, id), 'finding', id).status };
  });
}

export function dismiss(app: App, id: string): Promise<QuarantineReply> {
  return atomically(app.db, async (db) => {
    if (id.startsWith('cand-')) {
      await unconfirmedCandidate(db, id);
      await updateCandidate(db, id, { status: 'Dismissed' });
      return { ok: true, id, status: 'Dismissed' };
    }
    await requireQuarantined(db, id);
    await changeFindings(db, [id], { action: 'Dismissed' }, () => ({ triage_state: 'FalsePositive' }));
    return { ok: true, id, status: 'Closed' };
  });
}

/** Takes back a dismissal or a promotion. A promoted candidate returns as the finding that it became. */
export function restore(app: App, id: string, { status }: RestoreQuery): Promise<QuarantineReply> {
  const refusal = new ServiceError(
    'bad_request',
    'It was not dismissed or promoted from quarantine, or has been proved.',
  );
  return atomically(app.db, async (db) => {
    if (id.startsWith('cand-')) {
      if (found(await selectCandidate(db, id), 'candidate', id).status !== 'Dismissed') throw refusal;
      await updateCandidate(db, id, { status });
      return { ok: true, id, status };
    }
    if (found(await selectFinding(db, id), 'finding', id).confidence !== 'Low') throw refusal;
    await changeFindings(db, [id], { action: 'Triaged', note: 'Put back in quarantine.' }, ({ verified }) => {
      if (verified) throw refusal;
      return { admitted: 0, triage_state: 'Open' };
    });
    return { ok: true, id, status: found(await selectFinding(db, id), 'finding', id).status };
  });
}
