import { z } from 'zod';
import type { App } from '../app/app.ts';
import { listDependencies, listUpgrades, sbomOf } from '../app/dependencies/queries.ts';
import { advisoryStatus, startAdvisoryUpdate } from '../app/dependencies/refresh.ts';
import { IdParams } from '../contract/common.ts';
import { AdvisoryStatus, Dependency, DependencyQuery, DependencyScope, Upgrade } from '../contract/dependency.ts';
import type { Api } from './api.ts';
import { sendDocument, sendList } from './lists.ts';
import { textReply } from './openapi.ts';

const CYCLONEDX = 'application/vnd.cyclonedx+json';

export function dependencyRoutes(api: Api, app: App): void {
  api.get(
    '/api/v1/dependencies',
    {
      schema: { summary: "The repos' packages", querystring: DependencyQuery, response: { 200: z.array(Dependency) } },
    },
    ({ query }, reply) => sendList(reply, query, (page) => listDependencies(app, { ...query, ...page })),
  );
  api.get(
    '/api/v1/dependencies/upgrades',
    { schema: { summary: 'What to upgrade first', querystring: DependencyScope, response: { 200: z.array(Upgrade) } } },
    async ({ query }, reply) => sendDocument(reply, await listUpgrades(app, query), 1),
  );
  api.get(
    '/api/v1/projects/:id/sbom',
    {
      schema: {
        summary: 'The packages of a project, or of one repo, as CycloneDX',
        params: IdParams,
        querystring: DependencyScope.pick({ repo: true }),
        response: { 200: textReply(CYCLONEDX) },
      },
    },
    async ({ params, query }, reply) => sendDocument(reply, await sbomOf(app, params.id, query.repo), 2, CYCLONEDX),
  );
  api.get(
    '/api/v1/advisories',
    { schema: { summary: 'The state of the advisory database', response: { 200: AdvisoryStatus } } },
    () => advisoryStatus(app),
  );
  api.post(
    '/api/v1/advisories/update',
    { schema: { summary: 'Start to download the advisories', response: { 200: AdvisoryStatus } } },
    () => {
      startAdvisoryUpdate(app);
      return advisoryStatus(app);
    },
  );
}
