// The text of a database's error, sent to the caller.
import { Exit, Op, type Value } from '../ir/instructions.ts';
import type { CallSite, Fn } from '../resolve/entities.ts';
import { blockOf } from './branches.ts';
import { affords, type Context, type Hit, sourceAt } from './context.ts';
import { isSent } from './exposure.ts';
import { isOptIn } from './opt-in.ts';
import { calleeName, containerOf, type Located, originsOf } from './origins.ts';
import { functionsWith, isQuery } from './reach.ts';
import { usesOf } from './uses.ts';
import { medium, OPT_IN } from './verdict.ts';

const ERROR_TEXT = /^(?:message|sqlMessage|detail|args|orig)$/;
const KEEPS_TEXT = /^(?:str|repr|string|format|sprintf|get(?:Localized)?Message|toString|json_encode|dumps|of|dict)$/i;
/** Any other type is caught because its message is meant for the user. */
const HOLDS_DATABASE_ERRORS = /(?:^|[.\\])(?:Exception|Throwable|Error)$|SQL|PDO|Data|Query|Operational|Integrity/i;

const queries = (site: CallSite | undefined): boolean => site?.effects.some(isQuery) ?? false;

/** Whether a query stands in the `try` that this exception is caught from. */
function isCaughtFromQuery({ body, sites }: Fn, caught: Value): boolean {
  const handler = blockOf(body, caught);
  for (let block = 0; block < body.info.blockCount; block++) {
    const isTried = body.exit(block) === Exit.MayThrow && body.other(block) === handler;
    if (isTried && queries(sites.get(body.blockStart(block + 1) - 1))) return true;
  }
  return false;
}

/** A caught exception, or the text of an error that a query returned. */
function isDatabaseError(context: Context, fn: Fn, value: Value): boolean {
  const { body } = fn;
  if (body.op(value) === Op.Caught) return affords(context, fn, body.info.blockCount) && isCaughtFromQuery(fn, value);
  if (body.op(value) !== Op.Invoke || body.text(value) !== 'Error' || body.listLength(value) > 0) return false;
  return originsOf(context, [fn.base + body.a(value)], (origin) => containerOf(context, origin)).some((origin) =>
    queries(origin.fn.sites.get(origin.value)),
  );
}

function keepsText(context: Context, use: Located, from: Located): boolean {
  const { fn, value } = use;
  const { body } = fn;
  if (isSent(context, from)) return false;
  if (body.op(value) === Op.Load) return ERROR_TEXT.test(body.text(value));
  if (body.op(value) === Op.Operator) return /^[+%]$/.test(body.text(value));
  if (body.op(value) === Op.Typed) return HOLDS_DATABASE_ERRORS.test(sourceAt(context, fn, body.span(body.b(value))));
  const site = fn.sites.get(value);
  return !site || isSent(context, use) || KEEPS_TEXT.test(calleeName(context, site));
}

/** One finding for each file, since its handlers nearly always share the habit. */
export function findSentErrors(context: Context): Hit[] {
  const hits = new Map<string, Hit>();
  for (const fn of functionsWith(context, isQuery)) {
    const { body, file } = fn;
    for (let value = 0; value < body.size; value++) {
      if (!isDatabaseError(context, fn, value)) continue;
      const uses = usesOf(context, [fn.base + value], 0, (use, from) => keepsText(context, use, from));
      const sent = uses.find((use) => isSent(context, use));
      const span = sent && body.span(sent.value);
      if (!sent || !span || (hits.get(file.path)?.span.start ?? Number.POSITIVE_INFINITY) < span.start) continue;
      hits.set(file.path, {
        kind: 'error_in_response',
        message:
          'The error that a query may give is sent to the caller. Only the first such place in a file is listed.',
        ...(isOptIn(context, sent) ? OPT_IN : medium('heuristic', 'The route may be for trusted callers only.')),
        path: file.path,
        span,
        fn,
        api: 'error',
        routes: context.routes.filter(({ handler }) => handler === fn),
      });
    }
  }
  return [...hits.values()];
}
