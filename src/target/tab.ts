import { setTimeout as sleep } from 'node:timers/promises';
import type { Page, Route } from 'playwright-core';
import { messageOf } from '../platform/errors.ts';
import { Refusal } from './errors.ts';
import type { Intent } from './policy.ts';
import type { Secrets } from './secrets.ts';
import type { Session } from './session.ts';
import { type Reply, redirectOf, type TargetRequest } from './transport.ts';

/** A page is settled once it has made no request for this long. */
const QUIET_MS = 300;
const BUSY_MS = 100;
const LONGEST_SETTLE_MS = 15_000;
const STEP_TIMEOUT_MS = 30_000;
const MAX_TIMELINE_EVENTS = 2000;
/** These prove nothing and would spend the candidate's requests. */
const UNNEEDED = new Set(['image', 'media', 'font', 'stylesheet', 'eventsource']);
/** Long polling stands in for a socket, and would hold the page unsettled. */
const POLLING = /[?&]transport=polling\b/;
const FILE_PATH = /\.m?js$|\/(assets|static|i18n|locales)\/.*\.json$/;
const FORWARDED_HEADER = /^(accept|authorization|content-type|origin|referer|x-.*)$/;
const LOGIN_PATH = /log-?in|sign-?in|auth(?!or(?!i[sz]))|token|session/i;
const DROPPED_HEADER = /^(content-length|transfer-encoding|connection|keep-alive|location)$/;

export interface TimelineEvent {
  at_ms: number;
  kind: 'navigate' | 'response' | 'refused' | 'failed' | 'console' | 'error';
  detail: string;
}

/**
 * One page, and the answering of its requests. Outside a login the browser is never shown a secret: credentials are
 * added past it and replies are masked before it, so screenshots and traces hold none.
 */
export class Tab {
  readonly page: Page;
  readonly timeline: TimelineEvent[] = [];
  /** The Authorization header that the page's own scripts last sent. */
  authorization: string | undefined;
  /** Why the page may not have done all that it would for a user. */
  readonly hindrances = new Set<string>();
  readonly #session: Session;
  readonly #intent: Intent;
  readonly #secrets: Secrets;
  readonly #files: Map<string, Promise<Reply>>;
  /** A page's parts often ask for the same thing. It is fetched once, unless the page writes in between. */
  readonly #reads = new Map<string, Promise<Reply>>();
  readonly #opened = performance.now();
  #entry: { request: TargetRequest; outcome?: Promise<Reply> } | undefined;
  #pending = 0;
  /** The page was told to go on to a redirect's address, and has not asked for it yet. */
  #redirecting = false;
  #lastActive = performance.now();

  constructor(page: Page, session: Session, intent: Intent, secrets: Secrets, files: Map<string, Promise<Reply>>) {
    this.#files = files;
    this.page = page;
    this.#session = session;
    this.#intent = intent;
    this.#secrets = secrets;
    page.setDefaultTimeout(STEP_TIMEOUT_MS);
    page.on('console', (message) => this.#log('console', message.text()));
    page.on('pageerror', (error) => this.#log('error', error.message));
    page.on('framenavigated', (frame) => this.#log('navigate', frame.url()));
  }

  /** Shows the reply to `request`, which may have any method, and waits for the page to settle. */
  async open(request: TargetRequest): Promise<Reply | undefined> {
    const entry: { request: TargetRequest; outcome?: Promise<Reply> } = { request };
    this.#entry = entry;
    // A page that navigates away or is no document fails `goto`. The reply itself says whether the target failed.
    await this.page.goto(request.url, { waitUntil: 'domcontentloaded' }).catch((error: unknown) => {
      if (!entry.outcome) throw error;
    });
    const reply = await entry.outcome;
    await this.settle();
    return reply;
  }

  async settle(): Promise<void> {
    const deadline = performance.now() + LONGEST_SETTLE_MS;
    this.#lastActive = performance.now();
    do {
      await sleep(50);
      await this.page.waitForLoadState('load', { timeout: LONGEST_SETTLE_MS }).catch(() => {});
      // A round trip through the page's own event loop, so that a busy or starved page is not taken for a quiet one.
      const asked = performance.now();
      const turn = this.page.evaluate('new Promise((resolve) => setTimeout(resolve))').catch(() => {});
      await Promise.race([turn, sleep(LONGEST_SETTLE_MS, undefined, { ref: false })]);
      if (performance.now() - asked > BUSY_MS) this.#lastActive = performance.now();
    } while (
      performance.now() < deadline &&
      (this.#pending > 0 || this.#redirecting || performance.now() - this.#lastActive < QUIET_MS)
    );
    if (this.#pending > 0) this.hindrances.add('The page was still loading when its time ran out.');
  }

  /** Clicks the last element whose whole text this is. False when there is none. */
  async clickText(text: string): Promise<boolean> {
    const element = this.page.getByText(text, { exact: true }).last();
    if ((await element.count()) === 0) return false;
    await element.dispatchEvent('click');
    await this.settle();
    return true;
  }

  async answer(route: Route): Promise<void> {
    const asked = route.request();
    this.#pending++;
    if (asked.isNavigationRequest()) this.#redirecting = false;
    try {
      if (UNNEEDED.has(asked.resourceType()) || POLLING.test(asked.url())) return await route.abort();
      const reply = await this.#sendUnlessKept(route);
      this.#log('response', `${reply.status} ${reply.request.method} ${reply.request.url}`);
      this.#redirecting ||= asked.isNavigationRequest() && /^https?:$/.test(redirectOf(reply)?.protocol ?? '');
      await route.fulfill(this.#responseFor(reply));
    } catch (error) {
      this.#log(
        error instanceof Refusal ? 'refused' : 'failed',
        `${asked.method()} ${asked.url()}: ${messageOf(error)}`,
      );
      // What the page sends elsewhere, such as analytics, does not change what it shows.
      const needed = asked.resourceType() === 'script' || !(error instanceof Refusal) || error.gate.endsWith('_cap');
      if (needed)
        this.hindrances.add(`A ${asked.resourceType()} request of the page got no reply. ${messageOf(error)}`);
      await route.abort().catch(() => {});
    } finally {
      this.#pending--;
      this.#lastActive = performance.now();
    }
  }

  async #sendUnlessKept(route: Route): Promise<Reply> {
    const asked = route.request();
    if (asked.method() !== 'GET') this.#reads.clear();
    if (asked.method() !== 'GET' || asked.isNavigationRequest() || this.#intent.purpose === 'login')
      return this.#send(route);
    const key = `${this.#session.name} ${asked.url()}`;
    const reading = this.#files.get(key) ?? this.#reads.get(key) ?? this.#send(route);
    this.#reads.set(key, reading);
    const reply = await reading;
    // A reply that the app computes may hold a stored probe, so only a dated file outlives its tab.
    const isFile = FILE_PATH.test(new URL(asked.url()).pathname) && reply.headers['last-modified'];
    if (reply.status === 200 && isFile) this.#files.set(key, reading);
    return reply;
  }

  #send(route: Route): Promise<Reply> {
    const asked = route.request();
    const entry = this.#entry;
    if (entry && !entry.outcome && asked.isNavigationRequest()) {
      entry.outcome = this.#session.send(entry.request, this.#intent);
      return entry.outcome;
    }
    const headers = Object.fromEntries(Object.entries(asked.headers()).filter(([name]) => FORWARDED_HEADER.test(name)));
    this.authorization = headers.authorization ?? this.authorization;
    const { candidateId } = this.#intent;
    const duringLogin = this.#intent.purpose === 'login';
    const body = asked.postData() ?? '';
    // Only what carries the typed values, or is named so, is the declared login. The page's other traffic just reads.
    const namedSo = /^(GET|POST)$/.test(asked.method()) && LOGIN_PATH.test(new URL(asked.url()).pathname);
    const declared = this.#secrets.replaceKnown(body) !== body || namedSo;
    const purpose = duringLogin && !declared ? 'discovery' : this.#intent.purpose;
    return this.#session.send(
      { method: asked.method(), url: asked.url(), headers, body: asked.postDataBuffer() ?? undefined },
      { purpose, candidateId, duringLogin, byPage: true, follow: !asked.isNavigationRequest(), noRenewal: true },
    );
  }

  #responseFor(reply: Reply): { status: number; headers: Record<string, string>; body: string | Buffer } {
    const headers = Object.fromEntries(Object.entries(reply.headers).filter(([name]) => !DROPPED_HEADER.test(name)));
    const loggingIn = this.#intent.purpose === 'login';
    if (loggingIn && reply.setCookies.length > 0) headers['set-cookie'] = reply.setCookies.join('\n');
    const next = redirectOf(reply);
    if (next) {
      // Chromium would follow a real redirect without asking again. A refresh comes back through the gate.
      const refresh = `0; url=${loggingIn ? next.href : this.#secrets.replaceKnown(next.href)}`;
      return { status: 200, headers: { ...headers, 'content-type': 'text/html', refresh }, body: '' };
    }
    if (loggingIn) return { status: reply.status, headers, body: reply.bytes };
    for (const [name, value] of Object.entries(headers)) headers[name] = this.#secrets.replaceKnown(value);
    const masked = this.#secrets.replaceKnown(reply.text);
    return { status: reply.status, headers, body: masked === reply.text ? reply.bytes : masked };
  }

  #log(kind: TimelineEvent['kind'], detail: string): void {
    if (this.timeline.length >= MAX_TIMELINE_EVENTS) return;
    const at_ms = Math.round(performance.now() - this.#opened);
    this.timeline.push({ at_ms, kind, detail: this.#secrets.redact(detail).slice(0, 2000) });
  }
}
