import type { App } from '../app/app.ts';
import { checkReport, importReport } from '../app/imports/import-report.ts';
import { undoImport } from '../app/imports/undo-import.ts';
import { IdParams, StatusReply } from '../contract/common.ts';
import { ImportCheck, ImportQuery, ImportReply, MAX_REPORT_BYTES } from '../contract/import.ts';
import type { Api } from './api.ts';

const bytesOf = (body: unknown): Uint8Array => (body instanceof Uint8Array ? body : new Uint8Array());

export function importRoutes(api: Api, app: App): void {
  // The body is a file as its tool wrote it, and too large to parse here.
  api.removeAllContentTypeParsers();
  api.addContentTypeParser('*', { parseAs: 'buffer' }, (_request, body, done) => done(null, body));

  api.post(
    '/api/v1/projects/:id/imports',
    {
      bodyLimit: MAX_REPORT_BYTES,
      schema: {
        summary: "Import another scanner's report, sent as the body",
        params: IdParams,
        querystring: ImportQuery,
        response: { 200: ImportReply },
      },
    },
    ({ params, query, body }) => importReport(app, params.id, query, bytesOf(body)),
  );
  api.post(
    '/api/v1/projects/:id/imports/check',
    {
      bodyLimit: MAX_REPORT_BYTES,
      config: { changesNothing: true },
      schema: {
        summary: 'What importing a report would warn of',
        params: IdParams,
        querystring: ImportQuery,
        response: { 200: ImportCheck },
      },
    },
    ({ params, query, body }) => checkReport(app, params.id, query, bytesOf(body)),
  );
  api.post(
    '/api/v1/runs/:id/undo',
    { schema: { summary: "Take back a repo's latest import", params: IdParams, response: { 200: StatusReply } } },
    ({ params }) => undoImport(app, params.id),
  );
}
