// Secrets that are logged, and internals that are sent to the caller.
import { Op } from '../ir/instructions.ts';
import type { Context } from './context.ts';
import type { Match } from './modelled.ts';
import { isOptIn } from './opt-in.ts';
import { calleeName, type Located, namesOf, originsOf } from './origins.ts';
import { usesOf } from './uses.ts';
import { medium, OPT_IN, type Verdict } from './verdict.ts';
import { secretSortOf, wordsOf } from './words.ts';

/** A bare `token` is as often a parser's, and a bare `pass` a round of a loop. */
const BEARER = /(?:access|refresh|auth|api|bearer|session|jwt|reset|id)_token$/;
const isTelling = (name: string): boolean =>
  secretSortOf(name) === 'token'
    ? BEARER.test(wordsOf(name))
    : secretSortOf(name) !== undefined && !/^(?:pass|pwd)$/i.test(name);

export function judgeLog(
  context: Context,
  { site, spec }: Match,
  stated: Verdict,
  subject: string,
): Verdict | undefined {
  const logged = spec.at ? context.resolution.places.values(site, spec.at) : site.args.map(({ node }) => node);
  const secret = originsOf(context, logged)
    .filter(({ fn, value }) => fn.body.op(value) !== Op.Constant && fn.body.op(value) !== Op.Operator)
    .flatMap((origin) => namesOf(context, origin))
    .find(isTelling);
  return secret
    ? {
        ...stated,
        message: `${subject} logs \`${secret}\`.`,
        ...medium('name', 'Only its name says that the value is a secret.'),
      }
    : undefined;
}

const SENDS_DATA =
  /^(?:json|jsonp|jsonify|json_response|JSON|IndentedJSON|JsonResponse|JSONResponse|Response|HTTPException|sendError|body|entity)$/;

export function isSent(context: Context, { fn, value }: Located): boolean {
  const site = fn.sites.get(value);
  if (site?.effects.some(({ sink }) => sink?.some(({ kind }) => kind === 'xss'))) return true;
  if (site?.states.length && SENDS_DATA.test(calleeName(context, site))) return true;
  return (
    fn.returned.includes(fn.base + value) &&
    (fn.returnSinks.length > 0 || context.routes.some(({ handler }) => handler === fn))
  );
}

export function judgeResponse(context: Context, { site, spec }: Match, stated: Verdict): Verdict | undefined {
  // One variable of the environment is not the whole of it, and what other calls make of it is unknown.
  const keepsAll = ({ fn, value }: Located, from: Located): boolean => {
    const call = fn.sites.get(value);
    if (fn.body.op(value) === Op.Load || fn.body.op(value) === Op.Element) return false;
    if (fn.body.op(value) === Op.Operator) return /^[+%]$/.test(fn.body.text(value));
    if (!call || call.receiver === from.fn.base + from.value)
      return !call || /^(?:copy|toString|items)$/.test(call.name);
    return (
      isSent(context, { fn, value }) ||
      /^(?:str|string|dict|format|sprintf|stringify|dumps|join|toString|json_encode)$/i.test(calleeName(context, call))
    );
  };
  const sent = spec.at
    ? usesOf(context, [site.node], 0, keepsAll)
        .slice(1)
        .find((use) => isSent(context, use))
    : site;
  if (!sent) return undefined;
  return isOptIn(context, { fn: site.fn, value: site.node - site.fn.base }) ? { ...stated, ...OPT_IN } : stated;
}
