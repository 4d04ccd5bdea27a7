// The one way to the operator's app. Every request is judged here, and every decision becomes an audit row.
import type { LookupAddress } from 'node:dns';
import { lookup } from 'node:dns/promises';
import { setMaxListeners } from 'node:events';
import { setTimeout as sleep } from 'node:timers/promises';
import type { AuditRow, GateName } from '../contract/pentest.ts';
import type { Limits } from '../contract/profile.ts';
import { codeOf } from '../platform/errors.ts';
import { Refusal, TargetFault, Throttled } from './errors.ts';
import { type Intent, type Policy, policyRefusal, writeEvidence } from './policy.ts';
import { bodyActions, fillsPassword } from './request-fields.ts';
import { addressRefusal, originRefusal, type Scope } from './scope.ts';
import type { Secrets } from './secrets.ts';
import { exchange, OversizedReply, type Reply, redirectOf, type TargetRequest } from './transport.ts';

const BACK_OFF_MS = [250, 1000, 3000];
const LONGEST_BACK_OFF_MS = 15_000;
/** Failures in a row after which a route is given up, or an origin is asked whether it is still there. */
const FAULTS_BEFORE_GIVING_UP = 3;

export interface GateOptions {
  scope: Scope;
  policy: Policy;
  limits: Limits;
  /** Added to every request. They are no part of a reply's `request`, so no check takes them for a login. */
  headers?: Record<string, string>;
  secrets: Secrets;
  signal: AbortSignal;
}

export interface Sending extends Intent {
  role: string;
  /** Its turn under the rate limit was taken by `reserve`. */
  reserved?: boolean;
}

export async function resolveHost(url: URL): Promise<LookupAddress[]> {
  try {
    return await lookup(url.hostname.replace(/^\[|\]$/g, ''), { all: true });
  } catch (error) {
    throw new TargetFault(`The name ${url.hostname} does not resolve (${codeOf(error)}).`);
  }
}

export class Gate {
  readonly audit: AuditRow[] = [];
  readonly policy: Policy;
  readonly scope: Scope;
  /** Requests sent, health checks apart. */
  sent = 0;
  /** State-changing requests sent. */
  written = 0;
  readonly #options: GateOptions;
  readonly #sentFor = new Map<string, number>();
  readonly #faultsInARow = new Map<string, number>();
  /** The origins and routes that were given up, with the cause. */
  readonly #givenUp = new Map<string, string>();
  #nextTurn = 0;

  constructor(options: GateOptions) {
    this.#options = options;
    this.policy = options.policy;
    this.scope = options.scope;
    // Each waiting request listens for a cancel, and a page asks for dozens at once.
    setMaxListeners(0, options.signal);
  }

  /** Why an origin stopped answering; undefined while all are up. */
  get outage(): string | undefined {
    return this.scope.origins.map((origin) => this.#givenUp.get(origin)).find(Boolean);
  }

  /** From now on every request to the origin fails at once, with this cause. */
  giveUp(origin: string, cause: string): void {
    this.#givenUp.set(origin, cause);
  }

  note(gate: GateName, reason: string, decision: AuditRow['decision'] = 'noted'): void {
    this.#record(decision, gate, reason);
  }

  /** The refusal that the request would meet. It is neither sent nor audited. */
  refusalOf(request: TargetRequest, sending: Sending): Refusal | null {
    const url = new URL(request.url);
    const outside = originRefusal(this.scope, url);
    if (outside) return new Refusal('scope', outside);
    return (
      policyRefusal(this.policy, request.method, url, this.#intentOf(request, sending)) ?? this.#capRefusal(sending)
    );
  }

  /** Throws, and audits, the refusal that the request would meet. Sends nothing. */
  admit(request: TargetRequest, sending: Sending): void {
    const refusal = this.refusalOf(request, sending);
    if (refusal) throw this.#refuse(refusal, request, sending);
  }

  /** Whether the request changes state, or may. */
  writes(request: TargetRequest, sending: Sending): boolean {
    return writeEvidence(this.policy, request.method, new URL(request.url), this.#intentOf(request, sending)) !== null;
  }

  #intentOf(request: TargetRequest, sending: Sending): Intent {
    if (sending.purpose === 'login') return sending;
    const risksPassword = this.policy.keptRoles.includes(sending.role) && fillsPassword(request);
    return { ...sending, bodyActions: bodyActions(request), risksPassword };
  }

  /** Waits until `count` requests may leave together. */
  async reserve(count: number): Promise<void> {
    const interval = 1000 / this.#options.limits.requests_per_second;
    const turn = Math.max(performance.now(), this.#nextTurn) + interval * (count - 1);
    this.#nextTurn = turn + interval;
    await this.#waitUntil(turn);
  }

  /** Sends one request. Redirects are not followed here: each hop is a request of its own. */
  async send(request: TargetRequest, sending: Sending): Promise<Reply> {
    if (sending.purpose === 'health') return this.#sendOnce(request, sending);
    const { origin, pathname } = new URL(request.url);
    const route = `${request.method} ${origin}${sending.route ?? pathname}`;
    this.admit(request, sending);
    const cause = this.#givenUp.get(origin) ?? this.#givenUp.get(route);
    if (cause) throw new TargetFault(cause);
    try {
      const reply = await this.#sendPatiently(request, sending);
      this.#faultsInARow.delete(origin);
      this.#faultsInARow.delete(route);
      return reply;
    } catch (error) {
      if (error instanceof TargetFault) await this.#countFault(origin, route, error);
      throw error;
    }
  }

  async #sendPatiently(request: TargetRequest, sending: Sending): Promise<Reply> {
    for (let retries = 0; ; retries++) {
      const reply = await this.#sendOnce(request, sending);
      if (reply.status !== 429 && reply.status !== 503) return reply;
      const step = BACK_OFF_MS[retries];
      if (step === undefined) throw new Throttled(`The target kept answering ${reply.status} after backing off.`);
      const asked = Number(reply.headers['retry-after']) * 1000 || 0;
      const pause = Math.min(Math.max(asked, step), LONGEST_BACK_OFF_MS);
      this.#record('noted', 'back_off', `The target answered ${reply.status}. Waiting ${pause} ms.`, request, sending);
      this.#nextTurn = Math.max(this.#nextTurn, performance.now() + pause);
      await this.#waitUntil(this.#nextTurn);
    }
  }

  async #sendOnce(request: TargetRequest, sending: Sending): Promise<Reply> {
    const { limits, signal } = this.#options;
    const url = new URL(request.url);
    if (!sending.reserved) await this.reserve(1);
    signal.throwIfAborted();
    this.admit(request, sending);
    const addresses = await resolveHost(url);
    for (const { address } of addresses) {
      const reason = addressRefusal(this.scope, url, address);
      if (reason) throw this.#refuse(new Refusal('scope', reason), request, sending);
    }
    // Others may have used up a cap while the name resolved.
    const capped = this.#capRefusal(sending);
    if (capped) throw this.#refuse(capped, request, sending);
    const writes = this.writes(request, sending);
    if (writes) this.written++;
    if (sending.purpose !== 'health') this.sent++;
    if (sending.candidateId) this.#sentFor.set(sending.candidateId, this.sentFor(sending.candidateId) + 1);
    this.#record('allowed', null, writes ? 'In scope, and state changes are on.' : 'In scope.', request, sending);
    try {
      const headers = { ...this.#options.headers, ...request.headers };
      const reply = { ...(await exchange({ ...request, headers }, addresses, limits, signal)), request };
      if (sending.purpose === 'discovery') this.policy.links.addPage(reply);
      if (sending.purpose !== 'probe') this.policy.links.addRedirect(reply);
      const next = redirectOf(reply);
      const outside = next && originRefusal(this.scope, next);
      if (next && outside) {
        this.#record(
          'refused',
          'scope',
          `Redirect not followed: ${outside}`,
          { method: 'GET', url: next.href },
          sending,
        );
      }
      return reply;
    } catch (error) {
      if (error instanceof OversizedReply) this.#record('noted', 'response_size', error.message, request, sending);
      throw error;
    }
  }

  sentFor(candidateId: string): number {
    return this.#sentFor.get(candidateId) ?? 0;
  }

  async #countFault(origin: string, route: string, fault: TargetFault): Promise<void> {
    for (const key of [origin, route]) this.#faultsInARow.set(key, (this.#faultsInARow.get(key) ?? 0) + 1);
    if ((this.#faultsInARow.get(route) ?? 0) >= FAULTS_BEFORE_GIVING_UP) this.#givenUp.set(route, fault.message);
    if ((this.#faultsInARow.get(origin) ?? 0) >= FAULTS_BEFORE_GIVING_UP) await this.#askIfUp(origin, fault.message);
  }

  /** For the end of a run: an origin whose last request failed may have died too late to be given up. */
  async noticeOutage(): Promise<void> {
    for (const origin of this.scope.origins) {
      if (this.#faultsInARow.has(origin) && !this.#givenUp.has(origin))
        await this.#askIfUp(origin, 'Its last request failed.');
    }
  }

  async #askIfUp(origin: string, cause: string): Promise<void> {
    this.#faultsInARow.delete(origin);
    const answers = await this.#sendOnce({ method: 'GET', url: `${origin}/` }, { purpose: 'health', role: 'anonymous' })
      .then((reply) => reply.status !== 429 && reply.status !== 503)
      .catch((error) => error instanceof Refusal);
    if (!answers) this.giveUp(origin, `The target stopped answering. ${cause}`);
  }

  #capRefusal({ purpose, candidateId }: Sending): Refusal | null {
    const { max_requests, max_requests_per_candidate } = this.#options.limits;
    if (purpose === 'health') return null;
    if (this.sent >= max_requests)
      return new Refusal('run_cap', `The run reached its cap of ${max_requests} requests.`);
    if (candidateId === undefined || this.sentFor(candidateId) < max_requests_per_candidate) return null;
    return new Refusal('candidate_cap', `The candidate reached its cap of ${max_requests_per_candidate} requests.`);
  }

  async #waitUntil(time: number): Promise<void> {
    const delay = time - performance.now();
    if (delay >= 1) await sleep(delay, undefined, { signal: this.#options.signal });
  }

  #refuse(refusal: Refusal, request: TargetRequest, sending: Sending): Refusal {
    this.#record('refused', refusal.gate, refusal.message, request, sending);
    return refusal;
  }

  #record(
    decision: AuditRow['decision'],
    gate: GateName | null,
    reason: string,
    request?: TargetRequest,
    sending?: Sending,
  ): void {
    const { secrets } = this.#options;
    const writes = request && sending && (sending.stateChanging || this.writes(request, sending));
    this.audit.push({
      sequence: this.audit.length,
      decided_at: Date.now(),
      decision,
      gate,
      reason: secrets.redactProse(reason),
      method: request?.method ?? null,
      url: request ? secrets.redact(request.url).slice(0, 2000) : null,
      purpose: sending?.purpose ?? null,
      role: sending?.role ?? null,
      candidate_id: sending?.candidateId || null,
      ...(writes && { writes }),
    });
  }
}
