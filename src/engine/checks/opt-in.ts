// An unsafe choice that only a development set-up, or an operator's own switch, turns on.
import { Op } from '../ir/instructions.ts';
import { isTestCode } from '../resolve/test-paths.ts';
import { conditionsOver } from './branches.ts';
import { affords, type Context, sourceAt } from './context.ts';
import { type Located, locate } from './origins.ts';
import { closureOf } from './uses.ts';
import { anyWord, isForDevelopment, wordsOf } from './words.ts';

const SWITCH = anyWord(
  'dev|development|debug|test|testing|local|prod|production|env|environ|insecure|unsafe|skip|ignore|disabled?|verify|' +
    'verification|validate|trust|self_?signed|ssl|tls|https|secure|allow|enabled?|legacy',
);

function isUnderSwitch(context: Context, { fn, value }: Located): boolean {
  const { body, file } = fn;
  const { start } = body.span(value);
  const owners = file.classes.filter((cls) => cls.start <= start && start < cls.end);
  if (
    isForDevelopment(file.path) ||
    owners.some(({ name }) => /(?:Config|Settings)$/.test(name) && isForDevelopment(name))
  )
    return true;
  const [closure] = closureOf(fn);
  if (closure !== undefined && isUnderSwitch(context, locate(context, closure))) return true;
  if (!affords(context, fn, body.info.blockCount * 10)) return false;
  return conditionsOver(body, value)
    .flatMap((condition) => (body.op(condition) === Op.Phi ? body.list(condition) : [condition]))
    .some((condition) => SWITCH.test(wordsOf(sourceAt(context, fn, body.span(condition)))));
}

/** The switch may also stand before every call of its function. */
export function isOptIn(context: Context, place: Located): boolean {
  const callers = place.fn.callers.filter(({ fn }) => !isTestCode(fn));
  return (
    isUnderSwitch(context, place) ||
    (callers.length > 0 && callers.every(({ node }) => isUnderSwitch(context, locate(context, node))))
  );
}
