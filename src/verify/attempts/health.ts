// Whether a reply came from the route's handler.
import { type Reply, wantsLogin } from '../../target/transport.ts';

export function isDenied(reply: Reply): boolean {
  return reply.status === 403 || wantsLogin(reply);
}

export function isHealthy(reply: Reply): boolean {
  return reply.status < 400 && !wantsLogin(reply);
}
