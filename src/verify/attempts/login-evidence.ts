// A login holds only when some request is shown to differ for the role and a visitor. A cookie alone shows nothing.

import type { Endpoint } from '../../contract/surface.ts';
import { ANONYMOUS } from '../../target/access-record.ts';
import { Refusal, TargetFault } from '../../target/errors.ts';
import type { Session, Witness } from '../../target/session.ts';
import type { Target } from '../../target/target.ts';
import { isSuccess, type Reply, redirectOf, type TargetRequest } from '../../target/transport.ts';
import { type Gist, gistOf, likenessTo } from '../oracles/likeness.ts';
import { likelyGuarded } from '../requests/guarded-routes.ts';
import { isPlainRead } from '../requests/routes.ts';
import { isDenied } from './health.ts';

const MAX_TRIES_PER_ORIGIN = 10;
const ROUNDS_BY_STATUS = 2;
const ROUNDS_BY_CONTENT = 4;
const SENDING = { purpose: 'control', noRenewal: true } as const;

function ask(session: Session, request: TargetRequest): Promise<Reply> {
  return session.send(request, SENDING);
}

function outcomeOf(reply: Reply): string {
  return `${reply.status} ${redirectOf(reply)?.pathname ?? ''}`;
}

function contentOf(reply: Reply): Gist {
  return gistOf(reply, Object.values(reply.request.headers ?? {}));
}

/** How a visitor's reply is known, if it differs from the role's. */
async function visitorTest(
  target: Target,
  visitor: Session,
  own: Reply,
  request: TargetRequest,
): Promise<Witness['isLoggedOut'] | undefined> {
  const first = await ask(visitor, request);
  if (first.status >= 500) return undefined;
  if (!isSuccess(first)) return (reply) => isDenied(reply) || outcomeOf(reply) === outcomeOf(first);
  if (likenessTo(contentOf(first), contentOf(first))?.(contentOf(own))) return undefined;
  // Two visitors show how much a page differs by session alone, as by its form tokens.
  const isAlike = likenessTo(contentOf(await ask(visitor, request)), contentOf(await ask(target.visitor(), request)));
  return isAlike ? (reply) => isDenied(reply) || isAlike(contentOf(reply)) : undefined;
}

/** It must repeat: a first visit may only hand out a cookie or show a failed login's message, and a page may vary. */
async function compare(
  target: Target,
  session: Session,
  request: TargetRequest,
  own: Reply,
): Promise<Witness | undefined> {
  const visitor = target.visitor();
  const isLoggedOut = await visitorTest(target, visitor, own, request);
  if (!isLoggedOut) return undefined;
  const isServed = (reply: Reply): boolean => isSuccess(reply) && !isLoggedOut(reply);
  for (let round = 1; ; round++) {
    if (!isServed(await ask(session, request)) || !isServed(await ask(session, request))) return undefined;
    const visitors = await ask(visitor, request);
    if (!isLoggedOut(visitors)) return undefined;
    if (round >= (isSuccess(visitors) ? ROUNDS_BY_CONTENT : ROUNDS_BY_STATUS)) return { request, isLoggedOut };
  }
}

/** Tries each reading request until one shows the login. Gives the first that turned the role away, if none does. */
export async function seekWitness(
  target: Target,
  session: Session,
  requests: TargetRequest[],
): Promise<Reply | undefined> {
  let refusal: Reply | undefined;
  for (const request of requests) {
    const sending = { ...SENDING, role: session.name };
    if (target.gate.refusalOf(request, sending) || target.gate.writes(request, sending)) continue;
    try {
      const own = await ask(session, request);
      if (isDenied(own) || redirectOf(own)) refusal ??= own;
      if (isSuccess(own)) session.witness = await compare(target, session, request, own);
      if (session.witness) return undefined;
    } catch (error) {
      if (!(error instanceof Refusal || error instanceof TargetFault)) throw error;
    }
  }
  return refusal;
}

/** Where a login is likeliest to show. The profile's own word comes first, and a role's own objects last. */
export function likelyWitnesses(target: Target, session: Session, endpoints: Endpoint[]): TargetRequest[] {
  const { profile, gate } = target;
  const role = profile.roles.find(({ name }) => name === session.name);
  const inApp = (path: string): string => new URL(path, profile.target_base_url).href;
  const landing = session.loginReply?.request.method === 'GET' ? [session.loginReply.request.url] : [];
  const isOpen = (url: string): boolean => !gate.writes({ method: 'GET', url }, { ...SENDING, role: session.name });
  const ofRoutes = gate.scope.origins.flatMap((origin) => {
    const own = endpoints.filter((each) => each.origin === origin);
    const reads = own.filter(isPlainRead);
    const refused = reads.filter((each) => target.access.of(ANONYMOUS, each) === 'denied');
    const routes = [...refused, ...likelyGuarded(own), ...reads].map(({ path }) => origin + path);
    return [...new Set([...landing, ...routes])].filter(isOpen).slice(0, MAX_TRIES_PER_ORIGIN);
  });
  const owned = role?.owns.map(({ url }) => inApp(url)) ?? [];
  const urls = role?.check ? [inApp(role.check)] : [...ofRoutes, profile.target_base_url, ...owned];
  return [...new Set(urls.map((url) => new URL(url).href))].map((url) => ({ method: 'GET', url }));
}

/** Looks once for a request that shows the role's login, and leaves it, or else the doubt, on the session. */
export async function examineLogin(target: Target, session: Session, endpoints: Endpoint[]): Promise<void> {
  if (session.witness || session.doubt || session.fault) return;
  const refusal = await seekWitness(target, session, likelyWitnesses(target, session, endpoints));
  if (session.witness) return;
  const { name } = session;
  const where = refusal && `${new URL(refusal.request.url).pathname} answered ${refusal.status}`;
  session.doubt = where
    ? `Role "${name}" could not log in: ${where}, and no route served it otherwise than a visitor.`
    : `Nothing shows that role "${name}" could log in: each route that was tried answers it as it does a visitor. Name one that differs as the role's "check" in the profile.`;
}

/** Why the role cannot be taken as logged in; undefined when it can. */
export function loginProblem({ access }: Target, session: Session): string | undefined {
  return session.fault ?? (session.witness || access.tellsFromVisitor(session.name) ? undefined : session.doubt);
}
