import { z } from 'zod';
import type { App } from '../app/app.ts';
import { deleteRepo, getRepo, listRepos, patchRepo, probeRepo, registerRepo } from '../app/repos.ts';
import { IdParams, PageQuery, StatusReply } from '../contract/common.ts';
import { NewRepo, Repo, RepoPatch, RepoProbe, RepoSource } from '../contract/repo.ts';
import type { Api } from './api.ts';
import { sendList } from './lists.ts';

const RepoParams = IdParams.extend({ name: z.string() });

export function repoRoutes(api: Api, app: App): void {
  api.get(
    '/api/v1/projects/:id/repos',
    { schema: { summary: 'List repos', params: IdParams, querystring: PageQuery, response: { 200: z.array(Repo) } } },
    ({ params, query }, reply) => sendList(reply, query, (page) => listRepos(app, params.id, page)),
  );
  api.post(
    '/api/v1/projects/:id/repos',
    { schema: { summary: 'Add or update a repo', params: IdParams, body: NewRepo, response: { 200: Repo } } },
    ({ params, body }) => registerRepo(app, params.id, body),
  );
  api.post(
    '/api/v1/projects/:id/repos/test',
    {
      config: { ignoresUnknown: true, changesNothing: true },
      schema: { summary: 'Probe a source', params: IdParams, body: RepoSource, response: { 200: RepoProbe } },
    },
    ({ params, body }) => probeRepo(app, params.id, body),
  );
  api.get(
    '/api/v1/projects/:id/repos/:name',
    { schema: { summary: 'Get a repo', params: RepoParams, response: { 200: Repo } } },
    ({ params }) => getRepo(app, params.id, params.name),
  );
  api.patch(
    '/api/v1/projects/:id/repos/:name',
    { schema: { summary: 'Change a repo', params: RepoParams, body: RepoPatch, response: { 200: Repo } } },
    ({ params, body }) => patchRepo(app, params.id, params.name, body),
  );
  api.delete(
    '/api/v1/projects/:id/repos/:name',
    { schema: { summary: 'Delete a repo and its findings', params: RepoParams, response: { 200: StatusReply } } },
    ({ params }) => deleteRepo(app, params.id, params.name),
  );
}
