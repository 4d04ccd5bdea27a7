import type { Chain } from '../contract/chain.ts';
import type { Page, PageQuery } from '../contract/common.ts';
import { batches, groupBy } from '../platform/batches.ts';
import { atomically, type Db } from './database.ts';
import { readPage } from './paging.ts';
import type { Tables } from './tables.ts';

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
    for (const chain of batch) {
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

export async function selectChains(db: Db, runId: string, page: PageQuery): Promise<Page<Chain>> {
  const rows = await readPage(db.selectFrom('chains').selectAll().where('run_id', '=', runId), page, { id: 'string' });
  return { ...rows, items: await withMembers(db, rows.items) };
}

export async function selectChain(db: Db, id: string): Promise<Chain | undefined> {
  return (await withMembers(db, await db.selectFrom('chains').selectAll().where('id', '=', id).execute()))[0];
}

/**
 * Stores a run's chains, whose ids are the run's own, and stamps their members. `ownBranches` are the repos that the run
 * read on their own branch: an earlier chain loses its stamps only if all of its repos are among them.
 */
export function saveChains(outer: Db, runId: string, chains: Chain[], ownBranches?: string[]): Promise<void> {
  return atomically(outer, async (db) => {
    const seen = db
      .selectFrom('run_findings')
      .select('finding_id')
      .where('run_id', '=', runId)
      .where('own_branch', '=', 1);
    const stamped = db.updateTable('findings').set({ chain_id: null }).where('chain_id', 'is not', null);
    if (!ownBranches) await stamped.where('id', 'in', seen).execute();
    else if (ownBranches.length > 0) {
      const elsewhere = db.selectFrom('chain_members').select('chain_id').where('repo', 'not in', ownBranches);
      await stamped.where('repo', 'in', ownBranches).where('chain_id', 'not in', elsewhere).execute();
    }
    for (const { finding_ids, repos, ...chain } of chains) {
      const members = finding_ids.map((finding_id, position) => ({
        chain_id: chain.id,
        position,
        finding_id,
        repo: repos[position] ?? '',
      }));
      await db.insertInto('chains').values(chain).execute();
      await db.insertInto('chain_members').values(members).execute();
      if (ownBranches && !repos.every((repo) => ownBranches.includes(repo))) continue;
      await db.updateTable('findings').set({ chain_id: chain.id }).where('id', 'in', finding_ids).execute();
    }
  });
}
