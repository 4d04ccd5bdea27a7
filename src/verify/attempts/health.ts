// Whether a reply can have come from the route's handler, as far as it shows by itself.
import { graphqlFailure } from '../../platform/graphql-http.ts';
import { loginFormIn } from '../../platform/html.ts';
import { isHtml, type Reply, wantsLogin } from '../../target/transport.ts';

const MAX_NOTICE_CHARS = 400;
const MAX_PAGE_CHARS = 100_000;
const REFUSES = /unauth|not (authori[sz]ed|authenticated|logged in)|forbidden|access denied|permission/i;
const CLOSED =
  /\b(down for|under(going)?|scheduled|in) maintenance|\bmaintenance mode|\bbe (right )?back (soon|shortly)|temporarily unavailable|\b(please|must|need to) (log|sign) ?in\b|\b(log ?in|authentication) (first|required)|\bnot (logged in|authenticated)|\baccess denied/i;

export function isDenied(reply: Reply): boolean {
  return reply.status === 403 || wantsLogin(reply) || REFUSES.test(graphqlFailure(reply) ?? '');
}

export function isHealthy(reply: Reply): boolean {
  return reply.status < 400 && !wantsLogin(reply) && graphqlFailure(reply) === undefined;
}

export function showsLoginForm(reply: Reply): boolean {
  return isHtml(reply) && /password/i.test(reply.text) && loginFormIn(reply.text) !== undefined;
}

/** It says little more than that the app is closed, for now or to this caller. */
export function isNotice(reply: Reply): boolean {
  if (reply.text.length > MAX_PAGE_CHARS || !CLOSED.test(reply.text)) return false;
  const visible = reply.text.replace(/<(style|script)\b[^<]*<\/\1>|<[^<>]*>|\s+/gi, ' ').replace(/ +/g, ' ');
  return visible.length < MAX_NOTICE_CHARS && CLOSED.test(visible);
}
