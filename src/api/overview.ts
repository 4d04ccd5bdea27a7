import type { App } from '../app/app.ts';
import { overviewOf } from '../app/reports/overview.ts';
import { Overview, OverviewQuery } from '../contract/overview.ts';
import type { Api } from './api.ts';

export function overviewRoutes(api: Api, app: App): void {
  api.get(
    '/api/v1/overview',
    {
      schema: {
        summary: 'Open findings by severity, repo and day',
        querystring: OverviewQuery,
        response: { 200: Overview },
      },
    },
    ({ query }) => overviewOf(app, query),
  );
}
