import type { App } from '../app/app.ts';
import { checkSetup, commitSetup, isNewInstall, namesVariable, setupStatus } from '../app/setup/setup.ts';
import { DoctorReport, DoctorRequest, SetupReply, SetupRequest, SetupStatus } from '../contract/setup.ts';
import type { Api } from './api.ts';
import { isLoopback, requireToken } from './guards.ts';

export function setupRoutes(api: Api, app: App): void {
  const config = { access: 'public' } as const;
  // Again once the body is in, so that a request held open cannot outlast the pending state.
  for (const hook of ['onRequest', 'preHandler'] as const) {
    api.addHook(hook, async (request) => {
      if (!isLoopback(app.address.host) || !(await isNewInstall(app))) requireToken(app, request);
    });
  }

  api.get(
    '/api/v1/setup/status',
    { config, schema: { summary: 'Whether setup is complete, and its settings', response: { 200: SetupStatus } } },
    async () => setupStatus(app),
  );

  api.post(
    '/api/v1/setup/doctor',
    {
      config: { ...config, ignoresUnknown: true, changesNothing: true },
      schema: { summary: 'Check settings before setup', body: DoctorRequest, response: { 200: DoctorReport } },
    },
    async (request) => {
      if (namesVariable(request.body)) requireToken(app, request);
      return checkSetup(app, request.body);
    },
  );

  api.post(
    '/api/v1/setup',
    { config, schema: { summary: 'Write the config file', body: SetupRequest, response: { 200: SetupReply } } },
    async (request) => {
      if (namesVariable(request.body)) requireToken(app, request);
      return commitSetup(app, request.body);
    },
  );
}
