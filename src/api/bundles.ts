import { PassThrough } from 'node:stream';
import type { App } from '../app/app.ts';
import { getBundle, prepareReplay, rebuildBundle } from '../app/bundles/bundles.ts';
import { BUNDLE_HASH_HEADER, BundleManifest, type ReplayEvent } from '../contract/bundle.ts';
import { IdParams } from '../contract/common.ts';
import type { Api } from './api.ts';
import { textReply } from './openapi.ts';

function serverSentEvent({ event, data }: ReplayEvent): string {
  const lines = typeof data === 'string' ? data.split(/\r\n|[\r\n]/) : [JSON.stringify(data)];
  return `event: ${event}\n${lines.map((line) => `data: ${line}\n`).join('')}\n`;
}

export function bundleRoutes(api: Api, app: App): void {
  api.post(
    '/api/v1/findings/:id/repro-bundle',
    {
      schema: { summary: "Build or rebuild the finding's bundle", params: IdParams, response: { 200: BundleManifest } },
    },
    async ({ params }) => (await rebuildBundle(app, params.id)).manifest,
  );

  api.get(
    '/api/v1/findings/:id/repro-bundle.tar',
    { schema: { summary: 'Download the bundle', params: IdParams, response: { 200: textReply('application/x-tar') } } },
    async ({ params }, reply) => {
      const { manifest, archive } = await getBundle(app, params.id, { orOlder: true });
      return reply
        .type('application/x-tar')
        .header('content-disposition', `attachment; filename="${encodeURIComponent(manifest.finding_id)}.tar"`)
        .header(BUNDLE_HASH_HEADER, manifest.sha256)
        .send(archive);
    },
  );

  // A replay is stopped, and its sandbox gone, before the daemon exits.
  const running = new Set<Promise<unknown>>();
  api.addHook('preClose', async () => {
    await Promise.all(running);
  });

  api.post(
    '/api/v1/findings/:id/replay',
    {
      schema: {
        summary: "Run the bundle's script in a sandbox",
        params: IdParams,
        response: { 200: textReply('text/event-stream') },
      },
    },
    async ({ params }, reply) => {
      const clientLeft = new AbortController();
      reply.raw.once('close', () => clientLeft.abort());
      const startReplay = await prepareReplay(app, params.id);

      const stream = new PassThrough();
      const replay = startReplay(
        (event) => stream.write(serverSentEvent(event)),
        AbortSignal.any([clientLeft.signal, app.closing]),
      ).finally(() => {
        stream.end();
        running.delete(replay);
      });
      running.add(replay);
      return reply.type('text/event-stream; charset=utf-8').header('x-accel-buffering', 'no').send(stream);
    },
  );
}
