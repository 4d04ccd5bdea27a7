import type { App } from '../app/app.ts';
import { receiveWebhook } from '../app/triggers/webhook.ts';
import { MAX_WEBHOOK_BYTES, WebhookQuery, WebhookReply } from '../contract/webhook.ts';
import type { Api } from './api.ts';

export function webhookRoutes(api: Api, app: App): void {
  // The signature is over the very bytes, so nothing may parse them first.
  api.removeAllContentTypeParsers();
  api.addContentTypeParser('*', { parseAs: 'buffer' }, (_request, body, done) => done(null, body));

  api.post(
    '/webhook/git',
    {
      config: { access: 'signed', ignoresUnknown: true },
      bodyLimit: MAX_WEBHOOK_BYTES,
      schema: {
        summary: 'Scan a push, signed with X-Hub-Signature-256 or webhook-signature',
        querystring: WebhookQuery,
        response: { 200: WebhookReply, 202: WebhookReply },
      },
    },
    async ({ body, headers, query }, reply) => {
      const header = (name: string): string | undefined => headers[name]?.toString();
      const answer = await receiveWebhook(app, {
        body: body instanceof Uint8Array ? body : new Uint8Array(),
        signature: header('x-hub-signature-256'),
        gitlabToken: header('x-gitlab-token'),
        standard: {
          id: header('webhook-id'),
          timestamp: header('webhook-timestamp'),
          signatures: header('webhook-signature'),
        },
        eventName: header('x-github-event') ?? header('x-gitea-event') ?? header('x-gitlab-event'),
        projectId: query.project,
      });
      return reply.code(answer.triggered ? 202 : 200).send(answer);
    },
  );
}
