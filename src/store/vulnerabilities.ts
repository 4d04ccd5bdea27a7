// Each run keeps its own rows. Of the rows for one proof of one finding, the newest is marked `latest`.
import type { Page, PageQuery } from '../contract/common.ts';
import type { Vulnerability } from '../contract/pentest.ts';
import type { Hypothesis } from '../contract/surface.ts';
import type { Db } from './database.ts';
import { mapPage, readPage } from './paging.ts';

const BY_TIME = { verified_at: 'number', id: 'string' } as const;

/** What it takes to run a proof again. */
export interface Proof {
  vulnerability: Vulnerability;
  hypothesis: Hypothesis;
  candidateId: string;
}

export async function insertProof(
  db: Db,
  proof_key: string,
  { vulnerability, hypothesis, candidateId }: Proof,
): Promise<void> {
  const { id, project_id, run_id, finding_id, verified_at } = vulnerability;
  await db
    .updateTable('vulnerabilities')
    .set({ latest: 0 })
    .where('finding_id', '=', finding_id)
    .where('proof_key', '=', proof_key)
    .execute();
  const json = { hypothesis_json: JSON.stringify(hypothesis), detail_json: JSON.stringify(vulnerability) };
  await db
    .insertInto('vulnerabilities')
    .values({
      id,
      project_id,
      run_id,
      finding_id,
      verified_at,
      proof_key,
      candidate_id: candidateId,
      latest: 1,
      ...json,
    })
    .execute();
}

/** The finding's latest proofs, the newest first. */
export async function selectProofs(db: Db, findingId: string): Promise<Proof[]> {
  const rows = await db
    .selectFrom('vulnerabilities')
    .selectAll()
    .where('finding_id', '=', findingId)
    .where('latest', '=', 1)
    .orderBy('verified_at', 'desc')
    .orderBy('id')
    .execute();
  return rows.map((row) => ({
    vulnerability: JSON.parse(row.detail_json),
    hypothesis: JSON.parse(row.hypothesis_json),
    candidateId: row.candidate_id,
  }));
}

/** With a run, what it proved. Otherwise each proof once, leaving out those of findings that were fixed. */
export async function selectVulnerabilities(
  db: Db,
  { runId, projectId }: { runId?: string; projectId?: string },
  page: PageQuery,
): Promise<Page<Vulnerability>> {
  let query = db.selectFrom('vulnerabilities').select(['id', 'verified_at', 'detail_json']);
  if (runId !== undefined) query = query.where('run_id', '=', runId);
  else {
    const fixed = db.selectFrom('findings').select('id').where('triage_state', '=', 'Fixed');
    query = query.where('latest', '=', 1).where('finding_id', 'not in', fixed);
  }
  if (projectId !== undefined) query = query.where('project_id', '=', projectId);
  return mapPage(await readPage(query, page, BY_TIME), (row) => JSON.parse(row.detail_json));
}
