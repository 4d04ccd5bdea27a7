import { createHmac } from 'node:crypto';
import type { Config } from '../../config/schema.ts';
import { ServiceError } from '../../contract/errors.ts';
import { sameSecret } from '../../platform/hash.ts';
import { resolveSecret } from '../../platform/secret-ref.ts';

export interface Delivery {
  body: Uint8Array;
  /** `X-Hub-Signature-256` */
  signature: string | undefined;
  /** `X-Gitlab-Token` */
  gitlabToken: string | undefined;
  /** `webhook-id`, `webhook-timestamp` and `webhook-signature` of Standard Webhooks, by which GitLab signs. */
  standard: Record<'id' | 'timestamp' | 'signatures', string | undefined>;
}

/** An older delivery may be a replay. */
const MAX_AGE_SECONDS = 300;

/** The messages go to whoever asks, so they do not name the variable. */
export function webhookSecretOf({ webhook_secret_ref: reference }: Config['triggers']): string {
  const secret = reference === undefined ? undefined : resolveSecret(reference);
  if (secret !== undefined) return secret;
  const message =
    reference === undefined
      ? 'The webhook is off. Set [triggers] webhook_secret_ref in the config file.'
      : "The variable that [triggers] webhook_secret_ref names is unset or empty. Set it in the daemon's environment.";
  throw new ServiceError('internal', message, 503);
}

export function signatureOf(body: string | Uint8Array, secret: string): string {
  return `sha256=${createHmac('sha256', secret).update(body).digest('hex')}`;
}

function hasStandardSignature({ body, standard }: Delivery, secret: string): boolean {
  const { id, timestamp, signatures = '' } = standard;
  // Base64 decoding passes over what it does not know, so any other secret could shrink to a guessable key.
  const [, key] = /^whsec_([A-Za-z\d+/]{32,}={0,2})$/.exec(secret) ?? [];
  if (!key || !(Math.abs(Date.now() / 1000 - Number(timestamp)) <= MAX_AGE_SECONDS)) return false;
  const hmac = createHmac('sha256', Buffer.from(key, 'base64')).update(`${id}.${timestamp}.`).update(body);
  const expected = `v1,${hmac.digest('base64')}`;
  return signatures.split(' ').some((signature) => sameSecret(signature, expected));
}

export function authenticate(delivery: Delivery, triggers: Config['triggers']): void {
  const { body, signature, gitlabToken } = delivery;
  const secret = webhookSecretOf(triggers);
  const genuine =
    signature === undefined
      ? hasStandardSignature(delivery, secret) ||
        (triggers.accept_gitlab_token && gitlabToken !== undefined && sameSecret(gitlabToken, secret))
      : sameSecret(signature, signatureOf(body, secret));
  if (!genuine) throw new ServiceError('unauthorized', 'Unauthorized.');
}
