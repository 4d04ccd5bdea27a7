import { z } from 'zod';
import type { App } from '../app/app.ts';
import { createProject, deleteProject, getProject, listProjects, patchProject } from '../app/projects.ts';
import { IdParams, PageQuery, StatusReply } from '../contract/common.ts';
import { NewProject, Project, ProjectPatch } from '../contract/project.ts';
import { memberText } from '../platform/json-text.ts';
import type { Api } from './api.ts';
import { sendList } from './lists.ts';

export function projectRoutes(api: Api, app: App): void {
  api.get(
    '/api/v1/projects',
    { schema: { summary: 'List projects', querystring: PageQuery, response: { 200: z.array(Project) } } },
    ({ query }, reply) => sendList(reply, query, (page) => listProjects(app, page)),
  );
  api.post(
    '/api/v1/projects',
    { schema: { summary: 'Create a project', body: NewProject, response: { 200: Project } } },
    ({ body, bodyText }) => createProject(app, body, memberText(bodyText, 'env_config')),
  );
  api.get(
    '/api/v1/projects/:id',
    { schema: { summary: 'Get a project', params: IdParams, response: { 200: Project } } },
    ({ params }) => getProject(app, params.id),
  );
  api.patch(
    '/api/v1/projects/:id',
    { schema: { summary: 'Change a project', params: IdParams, body: ProjectPatch, response: { 200: Project } } },
    ({ params, body, bodyText }) => patchProject(app, params.id, body, memberText(bodyText, 'env_config')),
  );
  api.delete(
    '/api/v1/projects/:id',
    { schema: { summary: 'Delete a project and all that it owns', params: IdParams, response: { 200: StatusReply } } },
    ({ params }) => deleteProject(app, params.id),
  );
}
