import type { Chain } from '../contract/chain.ts';
import type { Page, PageQuery } from '../contract/common.ts';
import { found } from '../contract/errors.ts';
import type { Project } from '../contract/project.ts';
import type { Run } from '../contract/run.ts';
import { selectChain, selectChains, selectLiveChains } from '../store/chains.ts';
import type { App } from './app.ts';

export function listChains(app: App, run: Run, page: PageQuery): Promise<Page<Chain>> {
  return selectChains(app.db, run.id, page);
}

export function listLiveChains(app: App, project: Project, page: PageQuery): Promise<Page<Chain>> {
  return selectLiveChains(app.db, project.id, page);
}

export async function getChain(app: App, id: string): Promise<Chain> {
  return found(await selectChain(app.db, id), 'chain', id);
}
