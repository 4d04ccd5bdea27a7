import { z } from 'zod';
import type { App } from '../app/app.ts';
import { coverageOf } from '../app/reports/coverage.ts';
import { diffRun } from '../app/reports/diff.ts';
import { sarifOf } from '../app/reports/sarif.ts';
import { summaryHtmlOf, summaryMarkdownOf, summaryOf } from '../app/reports/summary.ts';
import { IdParams } from '../contract/common.ts';
import { Coverage } from '../contract/coverage.ts';
import { RunDiff } from '../contract/finding.ts';
import { RunSummary } from '../contract/summary.ts';
import type { Api } from './api.ts';
import { sendDocument } from './lists.ts';
import { textReply } from './openapi.ts';

const SARIF = 'application/sarif+json';
/** Results lie in `runs[].results`. */
const SARIF_DEPTH = 4;
const PAGE_POLICY = "default-src 'none'; style-src 'unsafe-inline'; img-src data:; frame-ancestors 'none'";

export function reportRoutes(api: Api, app: App): void {
  api.get(
    '/api/v1/runs/:id/summary',
    { schema: { summary: 'The run card', params: IdParams, response: { 200: RunSummary } } },
    ({ params }) => summaryOf(app, params.id),
  );
  api.get(
    '/api/v1/runs/:id/summary.md',
    {
      schema: { summary: 'The run card as Markdown', params: IdParams, response: { 200: textReply('text/markdown') } },
    },
    async ({ params }, reply) =>
      reply.type('text/markdown; charset=utf-8').send(await summaryMarkdownOf(app, params.id)),
  );
  api.get(
    '/api/v1/runs/:id/summary.html',
    { schema: { summary: 'The run card as a page', params: IdParams, response: { 200: textReply('text/html') } } },
    async ({ params }, reply) => {
      const page = await summaryHtmlOf(app, params.id);
      return reply.type('text/html; charset=utf-8').header('content-security-policy', PAGE_POLICY).send(page);
    },
  );
  api.get(
    '/api/v1/runs/:id/diff',
    { schema: { summary: 'New, fixed and regressed findings', params: IdParams, response: { 200: RunDiff } } },
    async ({ params }, reply) => sendDocument(reply, await diffRun(app, params.id)),
  );
  api.get(
    '/api/v1/runs/:id/coverage',
    { schema: { summary: 'What was tested, and why the rest was not', params: IdParams, response: { 200: Coverage } } },
    async ({ params }, reply) => sendDocument(reply, await coverageOf(app, params.id)),
  );
  api.get(
    '/api/v1/runs/:id/findings.sarif',
    {
      schema: {
        summary: "The run's findings as SARIF 2.1.0",
        params: IdParams,
        querystring: z.object({ include_quarantine: z.stringbool().optional(), repo: z.string().optional() }),
        response: { 200: textReply(SARIF) },
      },
    },
    async ({ params, query }, reply) =>
      sendDocument(
        reply,
        await sarifOf(app, params.id, query.include_quarantine ?? false, query.repo),
        SARIF_DEPTH,
        SARIF,
      ),
  );
}
