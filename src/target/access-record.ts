// What each route has answered each role, for the run's coverage and as evidence of a login.
import type { RouteCoverage } from '../contract/coverage.ts';
import type { Endpoint } from '../contract/surface.ts';
import { isSuccess, type Reply, redirectOf, wantsLogin } from './transport.ts';

type Route = Pick<Endpoint, 'method' | 'origin' | 'path'>;
export type Access = RouteCoverage['access'];

/** What a reply's content showed of one role on one route. */
export interface Cell {
  access: Access;
  evidence: string;
}

export const ANONYMOUS = 'anonymous';

export class AccessRecord {
  /** By role, then by route. */
  readonly #answers = new Map<string, Map<string, Access>>();
  /** By role and destination, the routes whose GET led there. */
  readonly #redirected = new Map<string, Set<string>>();

  /** By route, then by role. */
  readonly #cells = new Map<string, Map<string, Cell>>();

  /** One served request outweighs any refusal, which may have been of a probe or of another's object. */
  note(role: string, reply: Reply, template: string | undefined): void {
    const { method, url } = reply.request;
    const { origin, pathname } = new URL(url);
    const key = keyOf({ method, origin, path: template ?? pathname });
    // Any other redirect may be an answer as well as a refusal.
    const seen = reply.status === 403 || wantsLogin(reply) ? 'denied' : isSuccess(reply) ? 'allowed' : null;
    const answers = this.#answers.get(role) ?? new Map<string, Access>();
    const known = answers.get(key) ?? null;
    this.#answers.set(role, answers.set(key, known === 'allowed' ? known : (seen ?? known)));
    const next = method === 'GET' && template !== undefined && redirectOf(reply);
    if (next) this.#redirected.set(placeOf(role, next), new Set([...this.readsSentTo(role, next), template]));
  }

  judge(role: string, route: Route, cell: Cell): void {
    this.#cells.set(keyOf(route), (this.#cells.get(keyOf(route)) ?? new Map<string, Cell>()).set(role, cell));
  }

  isJudged(route: Route): boolean {
    return this.#cells.has(keyOf(route));
  }

  /** Content outweighs the status of replies. */
  cellOf(role: string, route: Route): Pick<RouteCoverage, 'access' | 'access_evidence'> {
    const cell = this.#cells.get(keyOf(route))?.get(role);
    return { access: cell ? cell.access : (this.of(role, route) ?? null), access_evidence: cell?.evidence ?? null };
  }

  hasServed(route: Route): boolean {
    return [...this.#answers.keys()].some((role) => this.of(role, route) === 'allowed');
  }

  /** Undefined when the role never called the route; null when no answer said either. */
  of(role: string, route: Route): Access | undefined {
    return this.#answers.get(role)?.get(keyOf(route));
  }

  /** Some route served the role and only ever turned a visitor away. */
  tellsFromVisitor(role: string): boolean {
    const visitors = this.#answers.get(ANONYMOUS);
    return [...(this.#answers.get(role) ?? [])].some(
      ([key, access]) => access === 'allowed' && visitors?.get(key) === 'denied',
    );
  }

  readsSentTo(role: string, destination: URL): string[] {
    return [...(this.#redirected.get(placeOf(role, destination)) ?? [])];
  }
}

function keyOf({ method, origin, path }: Route): string {
  return `${method} ${origin}${path}`;
}

function placeOf(role: string, { origin, pathname }: URL): string {
  return `${role} ${origin}${pathname}`;
}
