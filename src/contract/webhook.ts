import { z } from 'zod';

export const MAX_WEBHOOK_BYTES = 1024 * 1024;

export const WebhookQuery = z.object({ project: z.string().optional() });

export const WebhookReply = z
  .object({ triggered: z.boolean(), run_id: z.string().nullable(), message: z.string() })
  .meta({ id: 'WebhookReply' });
export type WebhookReply = z.infer<typeof WebhookReply>;
