import type { Endpoint } from '../../contract/surface.ts';
import type { Session } from '../../target/session.ts';
import type { Reply } from '../../target/transport.ts';
import type { Assignment } from './request.ts';

/** A request that was sent, and the means to send others like it. */
export interface Baseline {
  endpoint: Endpoint;
  session(): Session;
  values(): Assignment[];
  reply: Reply;
  sent: Assignment[];
}
