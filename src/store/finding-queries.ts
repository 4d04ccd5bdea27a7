import { sql } from 'kysely';
import type { Page, PageQuery } from '../contract/common.ts';
import type { Finding, FindingQuery, FindingStatus } from '../contract/finding.ts';
import type { HistoryEntry } from '../contract/triage.ts';
import { batches } from '../platform/batches.ts';
import type { Db } from './database.ts';
import { matching } from './finding-filter.ts';
import { LIST_ORDER, selectFindingKeys } from './finding-keys.ts';
import { toolsOf } from './finding-sources.ts';
import { mapPage, readPage } from './paging.ts';
import { holderOf } from './sightings.ts';
import type { FindingRow, RunChangeRow } from './tables.ts';

const RECORD_FIELDS = [
  'f.id',
  'f.project_id',
  'f.run_id',
  'f.repo',
  'f.origin',
  'f.triage_state',
  'f.triage_note',
  'f.not_seen',
  'f.chain_id',
  'f.attack_provenance',
  'f.first_seen',
  'f.last_seen',
  'f.sources_json',
  'f.gone',
  'f.verified',
  'd.detail_json',
  sql<
    number | null
  >`(select max(h.created_at) from finding_history as h where h.finding_id = f.id and h.action = 'Reopened')`.as(
    'reopened_at',
  ),
] as const;

const RUN_ORDER = { 'rf.severity_rank': 'number', 'rf.seq': 'number' } as const;

/**
 * A finding's status within one run. What closed it in the project does not lift it out of that run's quarantine,
 * and does not close it on another branch that still has it.
 */
const STATUS_IN_RUN = sql<FindingStatus>`case
  when rf.suppressed = 1 or f.triage_state in ('FalsePositive', 'AcceptedRisk') then 'Closed'
  when f.status = 'Closed' and f.admitted = 0 then 'Quarantine'
  when f.status = 'Closed' and rf.own_branch = 0 then 'Open'
  else f.status end`;

function toFinding(
  row: Pick<FindingRow, 'severity_rank' | 'seq' | 'origin' | 'sources_json' | 'gone' | 'verified'> & {
    detail_json: string;
  },
): Finding {
  const { detail_json, severity_rank, seq, sources_json, gone, verified, ...fields } = row;
  const detail = JSON.parse(detail_json);
  return { ...fields, ...detail, sources: toolsOf(row, detail.rule) };
}

function current(db: Db) {
  return db
    .selectFrom('findings as f')
    .innerJoin('finding_details as d', (join) =>
      join.onRef('d.finding_id', '=', 'f.id').onRef('d.hash', '=', 'f.detail_hash'),
    )
    .select([...RECORD_FIELDS, 'f.status']);
}

function sightings(db: Db, runId: string) {
  return db
    .selectFrom('run_findings as rf')
    .innerJoin('findings as f', 'f.id', 'rf.finding_id')
    .where('rf.run_id', '=', holderOf(runId));
}

function asSeenIn(db: Db, runId: string) {
  return sightings(db, runId)
    .innerJoin('finding_details as d', (join) =>
      join.onRef('d.finding_id', '=', 'rf.finding_id').onRef('d.hash', '=', 'rf.detail_hash'),
    )
    .select([...RECORD_FIELDS, 'rf.severity_rank', 'rf.seq', STATUS_IN_RUN.as('status')]);
}

/** Findings as they stand now, most severe first. One seen only on another branch needs its run or chain named. */
export async function selectFindings(db: Db, filter: FindingQuery): Promise<Page<Finding>> {
  if (filter.run_id === undefined && filter.chain_id === undefined) {
    const { items, nextCursor } = await selectFindingKeys(db, filter);
    const findings = new Map<string, Finding>();
    for (const ids of batches(items.map(({ id }) => id))) {
      const rows = await current(db).select(['f.severity_rank', 'f.seq']).where('f.id', 'in', ids).execute();
      for (const row of rows) findings.set(row.id, toFinding(row));
    }
    return { items: items.flatMap(({ id }) => findings.get(id) ?? []), nextCursor };
  }
  // The sum keeps the planner from walking every finding of that severity.
  const query = current(db).where(matching(filter, { within: true, rank: sql`f.severity_rank + 0` }));
  if (filter.run_id !== undefined) {
    const ofRun = query
      .innerJoin('run_findings as rf', 'rf.finding_id', 'f.id')
      .where('rf.run_id', '=', holderOf(filter.run_id))
      .select(['rf.severity_rank', 'rf.seq']);
    return mapPage(await readPage(ofRun, filter, RUN_ORDER), toFinding);
  }
  return mapPage(await readPage(query.select(['f.severity_rank', 'f.seq']), filter, LIST_ORDER), toFinding);
}

export async function selectFinding(db: Db, id: string): Promise<Finding | undefined> {
  const row = await current(db).select(['f.severity_rank', 'f.seq']).where('f.id', '=', id).executeTakeFirst();
  return row && toFinding(row);
}

/** Findings with the place and flow that they had in that run. */
export async function selectRunFindings(db: Db, runId: string, filter: FindingQuery): Promise<Page<Finding>> {
  const query = asSeenIn(db, runId).where(
    matching(filter, { within: true, status: STATUS_IN_RUN, rank: sql.ref('rf.severity_rank') }),
  );
  return mapPage(await readPage(query, filter, RUN_ORDER), toFinding);
}

/** Only findings that are past quarantine. */
export async function selectChangedFindings(
  db: Db,
  runId: string,
  change: RunChangeRow['change'],
  page: PageQuery,
): Promise<Page<Finding>> {
  const ids = db
    .selectFrom('run_changes')
    .select('finding_id')
    .where('run_id', '=', runId)
    .where('change', '=', change);
  if (change === 'fixed' || change === 'not_seen') {
    const absent = current(db)
      .select(['f.severity_rank', 'f.seq'])
      .where('f.id', 'in', ids)
      .where('f.admitted', '=', 1);
    return mapPage(await readPage(absent, page, LIST_ORDER), toFinding);
  }
  const seen = asSeenIn(db, runId).where('f.id', 'in', ids).where('f.admitted', '=', 1);
  return mapPage(await readPage(seen, page, RUN_ORDER), toFinding);
}

/** Most recently seen first. */
export async function selectQuarantinedFindings(db: Db, page: PageQuery, projectId?: string): Promise<Page<Finding>> {
  let query = current(db)
    .select(['f.severity_rank', 'f.seq'])
    .where('f.status', '=', sql.lit<FindingStatus>('Quarantine'))
    .where('f.tracked', '=', 1);
  if (projectId !== undefined) query = query.where('f.project_id', '=', projectId);
  return mapPage(await readPage(query, page, { 'f.last_seen': 'number', 'f.seq': 'number' }, 'desc'), toFinding);
}

export type FindingTally = Pick<
  FindingRow,
  'repo' | 'cap' | 'status' | 'triage_state' | 'severity_rank' | 'suppressed'
> & {
  count: number;
  /** How many of them were first seen at or after the given time. */
  fresh: number;
  /** Those that this run proved. */
  proved: number;
};

export function tallyRunFindings(db: Db, runId: string, since: number): Promise<FindingTally[]> {
  const groups = ['f.repo', 'f.cap', 'f.triage_state', 'rf.severity_rank', 'rf.suppressed'] as const;
  return sightings(db, runId)
    .select([...groups, STATUS_IN_RUN.as('status'), sql<number>`count(*)`.as('count')])
    .select(sql<number>`count(case when f.first_seen >= ${since} then 1 end)`.as('fresh'))
    .select(
      sql<number>`count(case when f.id in (select finding_id from vulnerabilities where run_id = ${runId}) then 1 end)`.as(
        'proved',
      ),
    )
    .groupBy([...groups, STATUS_IN_RUN])
    .execute();
}

/** Oldest first. */
export async function selectHistory(db: Db, findingId: string, page: PageQuery): Promise<Page<HistoryEntry>> {
  const query = db.selectFrom('finding_history').selectAll().where('finding_id', '=', findingId);
  return mapPage(await readPage(query, page, { seq: 'number' }), ({ finding_id, seq, ...entry }) => entry);
}
