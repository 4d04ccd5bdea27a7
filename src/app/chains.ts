import type { Chain } from '../contract/chain.ts';
import type { Page, PageQuery } from '../contract/common.ts';
import { found } from '../contract/errors.ts';
import type { Run } from '../contract/run.ts';
import { selectChain, selectChains } from '../store/chains.ts';
import type { App } from './app.ts';

export function listChains(app: App, run: Run, page: PageQuery): Promise<Page<Chain>> {
  return selectChains(app.db, run.id, page);
}

export async function getChain(app: App, id: string): Promise<Chain> {
  return found(await selectChain(app.db, id), 'chain', id);
}
