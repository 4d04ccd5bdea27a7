// Decides whether a place that a model points at is a finding, and how sure that is.

import { Exit } from '../ir/instructions.ts';
import type { Fn } from '../resolve/entities.ts';
import { affords, type Context, type Hit, wholeSource } from './context.ts';
import { judgeLog, judgeResponse } from './exposure.ts';
import type { Match } from './modelled.ts';
import { isOptIn } from './opt-in.ts';
import { calleeName, namesOf, originsOf, stringAt } from './origins.ts';
import { prescribed } from './protocols.ts';
import { judgeHash, judgeRandom } from './purpose.ts';
import { writesData } from './reach.ts';
import { asModelled, low, medium, OPT_IN, type Verdict } from './verdict.ts';
import { anyWord, wordsOf } from './words.ts';

const SESSION_COOKIE = anyWord('session|sessionid|sess|sid|auth|token|jwt|remember|login|jsessionid');
const READ_BY_SCRIPTS = anyWord('csrf|xsrf');

/** With `at`, the flag is merely left out, which matters for a cookie that signs someone in. */
function judgeCookie(context: Context, { site, spec }: Match, stated: Verdict): Verdict | undefined {
  if (!spec.at) return stated;
  const { places, constants } = context.resolution;
  const spelt = originsOf(context, places.values(site, spec.at)).flatMap(
    (origin) => stringAt(origin) ?? namesOf(context, origin),
  );
  const names = spelt.map(wordsOf);
  const clears =
    site.args[1] !== undefined && constants.of(site.args[1].node).every((known) => known === '' || known === null);
  const isOpen = site.args.some(({ spread }) => spread);
  if (clears || isOpen || !names.some((name) => SESSION_COOKIE.test(name))) return undefined;
  return names.some((name) => READ_BY_SCRIPTS.test(name))
    ? { ...stated, ...low('name', 'The cookie is named like a CSRF token, which scripts must read.') }
    : { ...stated, ...medium('name', 'Only its name says that the cookie signs someone in.') };
}

const USES_COOKIES = /\b(?:request\.user|current_user|session|COOKIES|cookies|login_required)\b/;

/** An exempt view matters when it changes data for whoever a cookie says the caller is. */
function judgeCsrf(context: Context, { site }: Match, stated: Verdict): Verdict | undefined {
  const view = site.target?.of;
  if (view?.kind !== 'function') {
    const around = wholeSource(context, site.fn, site.fn.body.info);
    return /STATELESS|oauth2ResourceServer|jwt|bearer/i.test(around)
      ? { ...stated, ...low('name', 'The code around it mentions tokens, which a browser does not send by itself.') }
      : stated;
  }
  const code = [...view.annotations.map(({ span }) => span), view.body.info].map((span) =>
    wholeSource(context, view, span),
  );
  if (/hook|callback/i.test(view.body.info.name))
    return { ...stated, ...low('name', 'The view is named like one that another server calls.') };
  return USES_COOKIES.test(code.join()) && writesData(context, view)
    ? {
        ...stated,
        ...medium('heuristic', 'The view changes data for a signed-in user, but may check the sender in another way.'),
      }
    : { ...stated, ...low('heuristic', 'The view is not seen to change data for a signed-in user.') };
}

function doesNothing({ sites, body }: Fn): boolean {
  const exits = Array.from({ length: body.info.blockCount }, (_, block) => body.exit(block));
  return sites.values().length === 0 && !exits.includes(Exit.Throw);
}

/** Reading a token's header to choose the key, and verifying it afterwards, is the usual way. */
function judgeToken(context: Context, { site }: Match, stated: Verdict): Verdict {
  if (!affords(context, site.fn, site.fn.body.size)) return stated;
  const others = site.fn.sites
    .values()
    .filter((other) => other !== site)
    .map((other) => calleeName(context, other));
  const verifies = others.some(
    (name) => /verify|parseClaimsJws|ParseWithClaims/i.test(name) || name === calleeName(context, site),
  );
  return verifies
    ? { ...stated, ...low('name', 'Another call in the function is named as if it verified the token.') }
    : stated;
}

function verdictOf(context: Context, match: Match, stated: Verdict, subject: string): Verdict | undefined {
  const { site } = match;
  switch (stated.kind) {
    case 'hardcoded_secret':
    case 'session_fixation':
    case 'missing_csrf_defence':
      return undefined;
    case 'weak_hash':
    case 'weak_password_hash': {
      const verdict = judgeHash(context, match, stated, subject);
      return verdict && { ...verdict, ...prescribed(context, site) };
    }
    case 'weak_random':
      return judgeRandom(context, match, stated);
    case 'secret_in_log':
      return judgeLog(context, match, stated, subject);
    case 'secret_in_response':
    case 'stack_trace_in_response':
      return judgeResponse(context, match, stated);
    case 'insecure_cookie':
    case 'script_readable_cookie':
      return judgeCookie(context, match, stated);
    case 'csrf_off':
      return judgeCsrf(context, match, stated);
    case 'token_verification_off':
      return judgeToken(context, match, stated);
    case 'weak_cipher':
      return stated;
    default: {
      const method = site.kind === 'entry' && site.target?.of.kind === 'function' ? site.target.of : undefined;
      if (method) return doesNothing(method) ? stated : undefined;
      return isOptIn(context, { fn: site.fn, value: site.node - site.fn.base }) ? { ...stated, ...OPT_IN } : stated;
    }
  }
}

export function judge(context: Context, match: Match): Hit[] {
  const { site, spec, effect } = match;
  const { kind, says, severity } = spec;
  const api = calleeName(context, site);
  const subject = `\`${api}\``;
  const verdict = verdictOf(
    context,
    match,
    { kind, message: `${subject} ${says}.`, severity, ...asModelled(spec) },
    subject,
  );
  if (!verdict) return [];
  const { fn, span } = site;
  return [{ ...verdict, path: fn.file.path, span, fn, api, remediation: effect.model.advice[verdict.kind] }];
}
