import { extname } from 'node:path';
import { z } from 'zod';
import type { App } from '../app/app.ts';
import { getFinding } from '../app/findings/queries.ts';
import { listFindingAttempts, listRunAttempts, listVulnerabilities, readArtifact } from '../app/pentest/queries.ts';
import { lastRetestOf, planRetest, retestFinding } from '../app/pentest/retest.ts';
import { getProject } from '../app/projects.ts';
import { getRun } from '../app/runs/queries.ts';
import { IdParams, PageQuery } from '../contract/common.ts';
import {
  LastRetest,
  RetestPlan,
  RetestReply,
  RetestRequest,
  VerificationAttempt,
  Vulnerability,
} from '../contract/pentest.ts';
import type { Api } from './api.ts';
import { sendList } from './lists.ts';
import { textReply } from './openapi.ts';

/** Anything else is plain text: a captured page holds the target's scripts, which must not run on our origin. */
const ARTIFACT_TYPES: Record<string, string> = { '.png': 'image/png', '.zip': 'application/zip' };

export function proofRoutes(api: Api, app: App): void {
  const attempts = { params: IdParams, querystring: PageQuery, response: { 200: z.array(VerificationAttempt) } };
  const vulnerabilities = { querystring: PageQuery, response: { 200: z.array(Vulnerability) } };

  api.get(
    '/api/v1/runs/:id/verification-attempts',
    { schema: { summary: "List a run's verification attempts", ...attempts } },
    async ({ params, query }, reply) => {
      const run = await getRun(app, params.id);
      return sendList(reply, query, (page) => listRunAttempts(app, run, page));
    },
  );
  api.get(
    '/api/v1/findings/:id/verification-attempts',
    { schema: { summary: "List a finding's verification attempts, the newest first", ...attempts } },
    async ({ params, query }, reply) => {
      const finding = await getFinding(app, params.id);
      return sendList(reply, query, (page) => listFindingAttempts(app, finding, page));
    },
  );
  api.get(
    '/api/v1/verification-attempts/:id/artifacts/:name',
    {
      schema: {
        summary: 'Download a file that a browser attempt left',
        params: IdParams.extend({ name: z.string() }),
        response: { 200: textReply('*/*') },
      },
    },
    async ({ params }, reply) => {
      const bytes = await readArtifact(app, params.id, params.name);
      return reply
        .type(ARTIFACT_TYPES[extname(params.name)] ?? 'text/plain; charset=utf-8')
        .header('x-content-type-options', 'nosniff')
        .send(bytes);
    },
  );
  api.get(
    '/api/v1/runs/:id/vulnerabilities',
    { schema: { summary: 'List what a run proved', params: IdParams, ...vulnerabilities } },
    async ({ params, query }, reply) => {
      const { id } = await getRun(app, params.id);
      return sendList(reply, query, (page) => listVulnerabilities(app, { runId: id }, page));
    },
  );
  api.get(
    '/api/v1/projects/:id/vulnerabilities',
    { schema: { summary: "List a project's proved flaws that are not fixed", params: IdParams, ...vulnerabilities } },
    async ({ params, query }, reply) => {
      const { id } = await getProject(app, params.id);
      return sendList(reply, query, (page) => listVulnerabilities(app, { projectId: id }, page));
    },
  );
  api.get(
    '/api/v1/vulnerabilities',
    { schema: { summary: 'List the proved flaws of all projects that are not fixed', ...vulnerabilities } },
    ({ query }, reply) => sendList(reply, query, (page) => listVulnerabilities(app, {}, page)),
  );
  api.post(
    '/api/v1/findings/:id/retest',
    {
      schema: {
        summary: "Run a finding's proof again, and wait for the verdict",
        params: IdParams,
        body: RetestRequest.nullish(),
        response: { 200: RetestReply },
      },
    },
    ({ params, body }) => retestFinding(app, params.id, body ?? {}),
  );
  api.get(
    '/api/v1/findings/:id/retest-plan',
    {
      schema: {
        summary: 'The writes and commands of a retest; sends nothing',
        params: IdParams,
        response: { 200: RetestPlan },
      },
    },
    ({ params }) => planRetest(app, params.id),
  );
  api.get(
    '/api/v1/findings/:id/retest',
    { schema: { summary: "How the finding's last retest stands", params: IdParams, response: { 200: LastRetest } } },
    ({ params }) => lastRetestOf(app, params.id),
  );
}
