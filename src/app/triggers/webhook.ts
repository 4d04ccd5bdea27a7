import type { WebhookReply } from '../../contract/webhook.ts';
import { branchNameOf } from '../../repos/source.ts';
import type { App } from '../app.ts';
import { startScan } from '../scan/start-scan.ts';
import { readPush } from './push-event.ts';
import { routePush } from './route-push.ts';
import { authenticate, type Delivery } from './signature.ts';

export interface WebhookRequest extends Delivery {
  eventName: string | undefined;
  projectId: string | undefined;
}

const notTriggered = (message: string): WebhookReply => ({ triggered: false, run_id: null, message });

export async function receiveWebhook(app: App, request: WebhookRequest): Promise<WebhookReply> {
  const { triggers } = app.config;
  authenticate(request, triggers);
  const push = readPush(request.body, request.eventName);
  if ('ignored' in push) return notTriggered(push.ignored);
  const wanted = branchNameOf(triggers.webhook_branch);
  if (wanted !== null && push.branch !== wanted) {
    return notTriggered(`The push is to ${push.branch}, and [triggers] webhook_branch is ${wanted}.`);
  }

  const scans = await routePush(app, push, request.projectId);
  if ('ignored' in scans) return notTriggered(scans.ignored);
  // A full queue part-way gives 429, and the sender's retry joins the runs that still wait.
  const runIds: string[] = [];
  for (const [projectId, targets] of scans) {
    runIds.push(await startScan(app, { projectId, targets, trigger: 'Webhook', joinWaiting: true }));
  }
  return { triggered: true, run_id: runIds[0] ?? null, message: '' };
}
