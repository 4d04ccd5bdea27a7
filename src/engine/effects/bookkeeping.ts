// Keeping a session alive or noting a login's time is a write that any visit makes, and it counts as none.
import { Op } from '../ir/instructions.ts';
import type { Fn } from '../resolve/entities.ts';
import type { Cause } from './cause.ts';

const LOGIN_TIME = /last_?(seen|log(ged_?)?in|activ|used|access|visit|sign)|active_?at/i;
const KEEPS_SESSION = /^_?(save|touch|refresh|renew|extend|start)\w*session/i;

export const keepsBooks = ({ body }: Fn): boolean =>
  KEEPS_SESSION.test(body.info.name) || LOGIN_TIME.test(body.info.name);

/** `text` is the cause's own source. A bare `save()` or `commit()` is judged by the fields that were set before it. */
export function isBookkeeping({ fn: { body } }: Cause, text: string): boolean {
  if (!/\b(save|commit|flush)\(\)$/i.test(text)) return LOGIN_TIME.test(text);
  const stored = Array.from({ length: body.size }, (_, value) => value).filter((value) => body.op(value) === Op.Store);
  return stored.some((value) => LOGIN_TIME.test(body.text(value)));
}
