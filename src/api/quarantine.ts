import { z } from 'zod';
import type { App } from '../app/app.ts';
import { dismiss, listQuarantine, promote, restore } from '../app/findings/quarantine.ts';
import { IdParams } from '../contract/common.ts';
import { QuarantineItem, QuarantineQuery, QuarantineReply, RestoreQuery } from '../contract/quarantine.ts';
import type { Api } from './api.ts';
import { sendList } from './lists.ts';

export function quarantineRoutes(api: Api, app: App): void {
  api.get(
    '/api/v1/quarantine',
    {
      schema: {
        summary: 'List what waits in quarantine',
        querystring: QuarantineQuery,
        response: { 200: z.array(QuarantineItem) },
      },
    },
    ({ query }, reply) => sendList(reply, query, (page) => listQuarantine(app, { ...query, ...page })),
  );
  api.post(
    '/api/v1/quarantine/:id/promote',
    { schema: { summary: 'Make it an open finding', params: IdParams, response: { 200: QuarantineReply } } },
    ({ params }) => promote(app, params.id),
  );
  api.post(
    '/api/v1/quarantine/:id/dismiss',
    { schema: { summary: 'Dismiss it', params: IdParams, response: { 200: QuarantineReply } } },
    ({ params }) => dismiss(app, params.id),
  );
  api.post(
    '/api/v1/quarantine/:id/restore',
    {
      schema: {
        summary: 'Put it back in quarantine',
        params: IdParams,
        querystring: RestoreQuery,
        response: { 200: QuarantineReply },
      },
    },
    ({ params, query }) => restore(app, params.id, query),
  );
}
