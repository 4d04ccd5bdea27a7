// One role's view of the target: its cookies and headers, and its login, which is renewed when it expires.
import { CookieJar } from 'tough-cookie';
import type { Login } from '../contract/profile.ts';
import type { AccessRecord } from './access-record.ts';
import { Refusal, TargetFault, Throttled } from './errors.ts';
import type { Gate } from './gate.ts';
import type { Intent } from './policy.ts';
import { type Secrets, variableName } from './secrets.ts';
import { isSuccess, type Reply, redirectOf, type TargetRequest, wantsLogin } from './transport.ts';

const MAX_REDIRECTS = 5;
/** Shorter cookie values are settings, such as a language. */
const MIN_SESSION_COOKIE_LENGTH = 12;

/** A reading request that a role is answered otherwise than a visitor. */
export interface Witness {
  request: TargetRequest;
  isLoggedOut(reply: Reply): boolean;
}

export interface SessionOptions {
  name: string;
  gate: Gate;
  secrets: Secrets;
  access: AccessRecord;
  /** With secrets resolved. Absent for a visitor who never logs in. */
  login?: Login;
  witness?: Witness;
  logIn(session: Session, login: Login): Promise<void>;
}

export interface SendOptions extends Intent {
  /** Follow redirects that stay in scope. */
  follow?: boolean;
  reserved?: boolean;
  /** A refusal is what the caller is looking at, so it is no sign of expiry. */
  noRenewal?: boolean;
  /** It carries credentials that are not this session's. */
  borrowed?: boolean;
  /** Made by a page while this session logs in, so it cannot wait for that login. */
  duringLogin?: boolean;
}

export class Session {
  readonly name: string;
  readonly login: Login | undefined;
  /** Sent with every request. Names are in lower case. */
  headers: Record<string, string> = {};
  /** The Set-Cookie lines since the last login began. Cookies that a script sets are not among them. */
  issuedCookies: string[] = [];
  /** The reply to the last login request, accepted or not. */
  loginReply: Reply | undefined;
  /** Why the role could not log in. */
  fault: string | undefined;
  /** What shows that its login holds. */
  witness: Witness | undefined;
  /** Why no witness was found. */
  doubt: string | undefined;
  /** Some login of its own was accepted. */
  hasLoggedIn = false;
  readonly #options: SessionOptions;
  /** Cookies ignore ports, so each origin has a jar of its own. */
  readonly #jars = new Map<string, CookieJar>();
  #loggedIn: Promise<void> | undefined;
  readonly #allowedRoutes = new Set<string>();
  /** Routes that refused even a fresh login. */
  readonly #forbiddenRoutes = new Set<string>();

  constructor(options: SessionOptions) {
    this.#options = options;
    this.name = options.name;
    this.login = options.login;
    this.witness = options.witness;
  }

  /** Logs in unless that was done. A refused login is not tried again, since that could lock the account. */
  ready(): Promise<void> {
    this.#loggedIn ??= this.#logIn();
    return this.#loggedIn;
  }

  /** Throws unless the witness, if there is one, is still answered as for this role. */
  async confirmLogin(): Promise<void> {
    const refusal = await this.#refusalOfWitness();
    if (refusal) throw new TargetFault(`Role "${this.name}" is no longer logged in. ${refusal}`);
  }

  cookiesFor(url: string): string {
    return this.#jar(url).getCookieStringSync(url);
  }

  keepCookie(line: string, url: string): void {
    const cookie = this.#jar(url).setCookieSync(line, url, { ignoreError: true });
    if (cookie && cookie.value.length >= MIN_SESSION_COOKIE_LENGTH && this.login)
      this.#remember(cookie.value, 'cookie');
  }

  keepHeader(name: string, value: string): void {
    this.headers[name.toLowerCase()] = value;
    this.#remember(value, name);
  }

  async send(request: TargetRequest, options: SendOptions): Promise<Reply> {
    if (options.purpose === 'login' || options.duringLogin || !this.login) return this.#sendAndFollow(request, options);
    // No login is spent on a request that would be refused anyway.
    this.#options.gate.admit(request, { ...options, role: this.name });
    await this.ready();
    const route = `${request.method} ${options.route ?? new URL(request.url).pathname}`;
    let reply = await this.#sendAndFollow(request, options);
    if (!options.noRenewal && this.#looksExpired(reply, route, options)) {
      // A route may refuse credentials that hold elsewhere, as another API does.
      const hasExpired = this.witness ? await this.#refusalOfWitness() : this.login.kind !== 'headers';
      if (hasExpired) {
        this.#loggedIn = this.#logIn();
        await this.#loggedIn;
        reply = await this.#sendAndFollow(request, options);
      }
      if (this.#looksExpired(reply, route, options)) this.#forbiddenRoutes.add(route);
    }
    if (isSuccess(reply)) this.#allowedRoutes.add(route);
    return reply;
  }

  #looksExpired(reply: Reply, route: string, { purpose }: Intent): boolean {
    if (this.#forbiddenRoutes.has(route) && !this.#allowedRoutes.has(route)) return false;
    if (wantsLogin(reply)) return true;
    if (redirectOf(reply) && this.witness?.isLoggedOut(reply) && reply.request.method === 'GET') return true;
    // Some frameworks answer an expired session with 403, which otherwise means that a probe was turned away.
    return reply.status === 403 && purpose !== 'probe' && this.login?.kind !== 'headers';
  }

  async #logIn(): Promise<void> {
    if (!this.login) return;
    this.#jars.clear();
    this.headers = {};
    this.issuedCookies = [];
    try {
      await this.#options.logIn(this, this.login);
      const refusal = await this.#refusalOfWitness();
      if (refusal) throw new TargetFault(refusal);
      this.hasLoggedIn = true;
    } catch (error) {
      if (!(error instanceof TargetFault)) throw error;
      this.fault = `Role "${this.name}" could not log in. ${this.#options.secrets.redactProse(error.message)}`;
      throw error instanceof Throttled ? new Throttled(this.fault) : new TargetFault(this.fault);
    }
  }

  async #refusalOfWitness(): Promise<string | undefined> {
    if (!this.witness) return undefined;
    const reply = await this.#sendOnce(this.witness.request, { purpose: 'login' });
    const { pathname } = new URL(reply.request.url);
    return this.witness.isLoggedOut(reply)
      ? `${pathname} answered it as it does a visitor (${reply.status}).`
      : undefined;
  }

  async #sendAndFollow(request: TargetRequest, options: SendOptions): Promise<Reply> {
    let reply = await this.#sendOnce(request, options);
    for (let hops = 0; options.follow && hops < MAX_REDIRECTS; hops++) {
      const next = redirectOf(reply);
      if (!next || !this.#options.gate.scope.origins.includes(next.origin)) break;
      if (this.login && options.purpose !== 'login' && wantsLogin(reply)) break;
      const kept = reply.status === 307 || reply.status === 308;
      // Only the login request itself is declared. Where it leads is judged like any page.
      const purpose = options.purpose === 'login' && !kept ? 'discovery' : options.purpose;
      try {
        const hop = kept ? { ...request, url: next.href } : { method: 'GET', url: next.href };
        reply = await this.#sendOnce(hop, { purpose, candidateId: options.candidateId });
      } catch (error) {
        if (error instanceof Refusal) break;
        throw error;
      }
    }
    return reply;
  }

  async #sendOnce(request: TargetRequest, options: SendOptions): Promise<Reply> {
    const cookie = [request.headers?.cookie, this.headers.cookie, this.cookiesFor(request.url)]
      .filter(Boolean)
      .join('; ');
    const headers = { ...this.headers, ...request.headers, ...(cookie ? { cookie } : {}) };
    const reply = await this.#options.gate.send({ ...request, headers }, { ...options, role: this.name });
    if (!options.borrowed && options.purpose !== 'login') this.#options.access.note(this.name, reply, options.route);
    for (const line of reply.setCookies) this.keepCookie(line, request.url);
    this.issuedCookies.push(...reply.setCookies);
    return reply;
  }

  #remember(secret: string, part: string): void {
    this.#options.secrets.remember(secret, variableName(this.name, part));
  }

  #jar(url: string): CookieJar {
    const { origin } = new URL(url);
    const jar = this.#jars.get(origin) ?? new CookieJar();
    this.#jars.set(origin, jar);
    return jar;
  }
}
