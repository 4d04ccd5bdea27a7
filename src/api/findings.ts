import { z } from 'zod';
import type { App } from '../app/app.ts';
import { getFinding, listBriefs, listFindings, listHistory } from '../app/findings/queries.ts';
import { sourceOf } from '../app/findings/source.ts';
import { triageFindings } from '../app/findings/triage.ts';
import { IdParams, PageQuery } from '../contract/common.ts';
import { Finding, FindingBrief, FindingQuery, FindingSource } from '../contract/finding.ts';
import { BulkTriage, BulkTriageReply, HistoryEntry, Triage } from '../contract/triage.ts';
import type { Api } from './api.ts';
import { sendList } from './lists.ts';

export function findingRoutes(api: Api, app: App): void {
  api.get(
    '/api/v1/findings',
    {
      schema: {
        summary: 'List findings, most severe first',
        querystring: FindingQuery,
        response: { 200: z.array(Finding) },
      },
    },
    ({ query }, reply) => sendList(reply, query, (page) => listFindings(app, { ...query, ...page })),
  );
  api.get(
    '/api/v1/findings/:id',
    { schema: { summary: 'Get a finding', params: IdParams, response: { 200: Finding } } },
    ({ params }) => getFinding(app, params.id),
  );
  api.get(
    '/api/v1/findings/briefs',
    {
      schema: {
        summary: 'List findings without their flow and advice',
        querystring: FindingQuery,
        response: { 200: z.array(FindingBrief) },
      },
    },
    ({ query }, reply) => sendList(reply, query, (page) => listBriefs(app, { ...query, ...page })),
  );
  api.get(
    '/api/v1/findings/:id/source',
    {
      schema: {
        summary: "The code around a finding's flow, with secrets masked",
        params: IdParams,
        response: { 200: FindingSource },
      },
    },
    ({ params }, reply) => {
      const clientLeft = new AbortController();
      reply.raw.once('close', () => clientLeft.abort());
      return sourceOf(app, params.id, clientLeft.signal);
    },
  );
  api.patch(
    '/api/v1/findings/:id',
    { schema: { summary: 'Triage a finding', params: IdParams, body: Triage, response: { 200: Finding } } },
    async ({ params, body }) => {
      await triageFindings(app, [params.id], body);
      return getFinding(app, params.id);
    },
  );
  api.post(
    '/api/v1/findings/triage',
    { schema: { summary: 'Triage many findings, all or none', body: BulkTriage, response: { 200: BulkTriageReply } } },
    async ({ body }) => ({ ok: true, updated: await triageFindings(app, body.ids, body) }),
  );
  api.get(
    '/api/v1/findings/:id/history',
    {
      schema: {
        summary: "A finding's changes, oldest first",
        params: IdParams,
        querystring: PageQuery,
        response: { 200: z.array(HistoryEntry) },
      },
    },
    async ({ params, query }, reply) => {
      const finding = await getFinding(app, params.id);
      return sendList(reply, query, (page) => listHistory(app, finding, page));
    },
  );
}
