// What each route has answered each role, for the run's coverage.
import type { RouteCoverage } from '../contract/coverage.ts';
import type { Endpoint } from '../contract/surface.ts';
import { type Reply, wantsLogin } from './transport.ts';

type Route = Pick<Endpoint, 'method' | 'origin' | 'path'>;
export type Access = RouteCoverage['access'];

export class AccessRecord {
  readonly #answers = new Map<string, Access>();

  /** One served request outweighs any refusal, which may have been of a probe or of another's object. */
  note(role: string, reply: Reply, template: string | undefined): void {
    const { origin, pathname } = new URL(reply.request.url);
    const key = keyOf(role, { method: reply.request.method, origin, path: template ?? pathname });
    const seen = reply.status === 403 || wantsLogin(reply) ? 'denied' : reply.status < 400 ? 'allowed' : null;
    const known = this.#answers.get(key) ?? null;
    this.#answers.set(key, known === 'allowed' ? known : (seen ?? known));
  }

  hasServed(route: Route): boolean {
    return [...this.#answers].some(([key, access]) => access === 'allowed' && key.endsWith(keyOf('', route)));
  }

  /** Undefined when the role never called the route; null when no answer said either. */
  of(role: string, route: Route): Access | undefined {
    return this.#answers.get(keyOf(role, route));
  }
}

function keyOf(role: string, { method, origin, path }: Route): string {
  return `${role} ${method} ${origin}${path}`;
}
