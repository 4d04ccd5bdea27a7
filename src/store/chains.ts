import { type SqlBool, sql } from 'kysely';
import type { Chain } from '../contract/chain.ts';
import type { Page, PageQuery } from '../contract/common.ts';
import { batches, groupBy } from '../platform/batches.ts';
import type { Db } from './database.ts';
import { SEVERITY_BY_RANK } from './finding-filter.ts';
import { readPage } from './paging.ts';
import { flag, type Tables } from './tables.ts';

async function withMembers(db: Db, rows: Tables['chains'][]): Promise<Chain[]> {
  const chains: Chain[] = [];
  for (const batch of batches(rows)) {
    const ids = batch.map((chain) => chain.id);
    const all = await db
      .selectFrom('chain_members')
      .selectAll()
      .where('chain_id', 'in', ids)
      .orderBy('position')
      .execute();
    const byChain = groupBy(all, (member) => member.chain_id);
    for (const { is_current: _, ...chain } of batch) {
      const members = byChain.get(chain.id) ?? [];
      chains.push({
        ...chain,
        finding_ids: members.map((one) => one.finding_id),
        repos: members.map((one) => one.repo),
      });
    }
  }
  return chains;
}

/** Holds of a chain whose last finding, `f`, meets the condition. */
const endsIn = (condition: string) => sql<SqlBool>`(
  select case when ${sql.raw(condition)} then 1 else 0 end
  from chain_members as m join findings as f on f.id = m.finding_id
  where m.chain_id = chains.id order by m.position desc limit 1
) = 1`;

const current = (db: Db, projectId: string) =>
  db.selectFrom('chains').selectAll().where('project_id', '=', projectId).where('is_current', '=', 1);

/** As the run saw them, less those whose last finding has been dismissed. */
export async function selectChains(db: Db, runId: string, page: PageQuery): Promise<Page<Chain>> {
  const query = db.selectFrom('chains').selectAll().where('run_id', '=', runId);
  const standing = query.where(endsIn("f.triage_state not in ('FalsePositive', 'AcceptedRisk')"));
  const rows = await readPage(standing, page, { id: 'string' });
  return { ...rows, items: await withMembers(db, rows.items) };
}

export async function selectCurrentChains(db: Db, projectId: string): Promise<Chain[]> {
  return withMembers(db, await current(db, projectId).execute());
}

/** The current chains that end in an open finding. */
export async function selectLiveChains(db: Db, projectId: string, page: PageQuery): Promise<Page<Chain>> {
  const rows = await readPage(current(db, projectId).where(endsIn("f.status <> 'Closed'")), page, { id: 'string' });
  return { ...rows, items: await withMembers(db, rows.items) };
}

/** The projects in which one of these findings is a member of a current chain. */
export async function selectChainedProjects(db: Db, findingIds: string[]): Promise<string[]> {
  const rows = await db
    .selectFrom('chain_members as m')
    .innerJoin('chains as c', 'c.id', 'm.chain_id')
    .select('c.project_id')
    .distinct()
    .where('m.finding_id', 'in', findingIds)
    .where('c.is_current', '=', 1)
    .execute();
  return rows.map((row) => row.project_id);
}

export async function selectChain(db: Db, id: string): Promise<Chain | undefined> {
  return (await withMembers(db, await db.selectFrom('chains').selectAll().where('id', '=', id).execute()))[0];
}

/** A chain that the run has already stays as it is. */
export async function insertChains(db: Db, chains: Chain[], isCurrent: boolean): Promise<void> {
  for (const { finding_ids, repos, ...chain } of chains) {
    const members = finding_ids.map((finding_id, position) => ({
      chain_id: chain.id,
      position,
      finding_id,
      repo: repos[position] ?? '',
    }));
    const row = { ...chain, is_current: flag(isCurrent) };
    await db
      .insertInto('chains')
      .values(row)
      .onConflict((conflict) => conflict.doNothing())
      .execute();
    await db
      .insertInto('chain_members')
      .values(members)
      .onConflict((conflict) => conflict.doNothing())
      .execute();
  }
}

export async function retireChains(db: Db, chains: Chain[]): Promise<void> {
  for (const ids of batches(chains.map(({ id }) => id)))
    await db.updateTable('chains').set({ is_current: 0 }).where('id', 'in', ids).execute();
}

/** Stamps each member with the most severe of its chains, and no other finding of the project. */
export async function stampChains(db: Db, projectId: string, chains: Chain[]): Promise<void> {
  await db
    .updateTable('findings')
    .set({ chain_id: null })
    .where('project_id', '=', projectId)
    .where('chain_id', 'is not', null)
    .execute();
  const rankOf = ({ severity }: Chain): number => SEVERITY_BY_RANK.indexOf(severity);
  for (const { id, finding_ids } of chains.toSorted((a, b) => rankOf(b) - rankOf(a)))
    await db.updateTable('findings').set({ chain_id: id }).where('id', 'in', finding_ids).execute();
}

export async function saveChainInputs(db: Db, row: Tables['chain_inputs']): Promise<void> {
  await db
    .insertInto('chain_inputs')
    .values(row)
    .onConflict((conflict) => conflict.column('repo').doUpdateSet(row))
    .execute();
}

/** None where no repo calls another, unless `isNeeded`. */
export async function selectChainInputs(
  db: Db,
  projectId: string,
  isNeeded: boolean,
): Promise<Tables['chain_inputs'][]> {
  const repos = db.selectFrom('repos').select('name').where('project_id', '=', projectId);
  const inputs = db.selectFrom('chain_inputs').where('repo', 'in', repos);
  const isJoinable = isNeeded || (await inputs.select('repo').where('hop_count', '>', 0).limit(1).executeTakeFirst());
  return isJoinable ? inputs.selectAll().orderBy('repo').execute() : [];
}
