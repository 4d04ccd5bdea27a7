import { z } from 'zod';
import type { App } from '../app/app.ts';
import { listRunFindings } from '../app/findings/queries.ts';
import { cancelRun } from '../app/runs/dispatch.ts';
import { getRun, listRunRoutes, listRuns, priorRunId, readRunEvents } from '../app/runs/queries.ts';
import { requestScan } from '../app/scan/start-scan.ts';
import { IdParams, PageQuery } from '../contract/common.ts';
import { RunRoute } from '../contract/coverage.ts';
import { FindingQuery, RunFindings } from '../contract/finding.ts';
import { Run, RunAccepted, RunQuery, ScanQuery } from '../contract/run.ts';
import type { Api } from './api.ts';
import { sendList } from './lists.ts';
import { textReply } from './openapi.ts';

const NDJSON = 'application/x-ndjson';

export function runRoutes(api: Api, app: App): void {
  api.post(
    '/api/v1/projects/:id/scan',
    { schema: { summary: 'Start a scan', params: IdParams, querystring: ScanQuery, response: { 200: RunAccepted } } },
    async ({ params, query }) => ({ run_id: await requestScan(app, params.id, query) }),
  );
  api.get(
    '/api/v1/runs',
    { schema: { summary: 'List runs, newest first', querystring: RunQuery, response: { 200: z.array(Run) } } },
    ({ query }, reply) => sendList(reply, query, (page) => listRuns(app, { ...query, ...page })),
  );
  api.get(
    '/api/v1/runs/:id',
    { schema: { summary: 'Get a run', params: IdParams, response: { 200: Run } } },
    ({ params }) => getRun(app, params.id),
  );
  api.post(
    '/api/v1/runs/:id/cancel',
    { schema: { summary: 'Stop a run and its processes', params: IdParams, response: { 200: Run } } },
    ({ params }) => cancelRun(app, params.id),
  );
  api.get(
    '/api/v1/runs/:id/findings',
    {
      schema: {
        summary: 'The findings as this run saw them',
        params: IdParams,
        querystring: FindingQuery.omit({ run_id: true }),
        response: { 200: RunFindings },
      },
    },
    async ({ params, query }, reply) => {
      const run = await getRun(app, params.id);
      const around = { run_id: run.id, prior_run_id: await priorRunId(app, run) };
      return sendList(reply, query, (page) => listRunFindings(app, run, { ...query, ...page }), around);
    },
  );
  api.get(
    '/api/v1/runs/:id/routes',
    {
      schema: {
        summary: 'The routes found in the source',
        params: IdParams,
        querystring: PageQuery,
        response: { 200: z.array(RunRoute) },
      },
    },
    async ({ params, query }, reply) => {
      const run = await getRun(app, params.id);
      return sendList(reply, query, (page) => listRunRoutes(app, run, page));
    },
  );
  api.get(
    '/api/v1/runs/:id/events.jsonl',
    { schema: { summary: "The run's events so far", params: IdParams, response: { 200: textReply(NDJSON) } } },
    async ({ params }, reply) => reply.type(NDJSON).send(await readRunEvents(app, params.id)),
  );
}
