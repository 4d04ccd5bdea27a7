import { z } from 'zod';
import type { App } from '../app/app.ts';
import { getChain, listChains, listLiveChains } from '../app/chains.ts';
import { getProject } from '../app/projects.ts';
import { getRun } from '../app/runs/queries.ts';
import { Chain } from '../contract/chain.ts';
import { IdParams, PageQuery } from '../contract/common.ts';
import type { Api } from './api.ts';
import { sendList } from './lists.ts';

const ChainQuery = PageQuery.extend({ run_id: z.string('is required').min(1, 'is required') });

export function chainRoutes(api: Api, app: App): void {
  api.get(
    '/api/v1/chains',
    { schema: { summary: "List a run's chains", querystring: ChainQuery, response: { 200: z.array(Chain) } } },
    async ({ query }, reply) => {
      const run = await getRun(app, query.run_id);
      return sendList(reply, query, (page) => listChains(app, run, page));
    },
  );
  api.get(
    '/api/v1/projects/:id/chains',
    {
      schema: {
        summary: "List a project's chains as of each repo's latest scan",
        params: IdParams,
        querystring: PageQuery,
        response: { 200: z.array(Chain) },
      },
    },
    async ({ params, query }, reply) => {
      const project = await getProject(app, params.id);
      return sendList(reply, query, (page) => listLiveChains(app, project, page));
    },
  );
  api.get(
    '/api/v1/chains/:id',
    { schema: { summary: 'Get a chain', params: IdParams, response: { 200: Chain } } },
    ({ params }) => getChain(app, params.id),
  );
}
