// A response that allows whichever origin the request names.
import { NONE } from '../ir/instructions.ts';
import type { Fn, Node } from '../resolve/entities.ts';
import { bindingsOf } from './bindings.ts';
import { conditionsOver } from './branches.ts';
import { affords, type Context, type Hit, sourceAt } from './context.ts';
import { containerOf, inputAt, originsOf, stringAt } from './origins.ts';
import { medium } from './verdict.ts';

const ALLOW_ORIGIN = /^access-control-allow-origin/i;
const ALLOW_CREDENTIALS = /access-control-allow-credentials/i;
/** Asking whether there is an origin at all is no check of it. */
const ONLY_PRESENCE =
  /^(?:isset\(.*\)|[\w$.]+|.*[!=]==? ?(?:null|nil|None|undefined|""|'')|.*\bget(?:Header)?\(.*\))$/i;

function headersSet(context: Context, fn: Fn): { at: number; value: Node }[] {
  const byCall = [...fn.sites].flatMap(([at, { args }]) => {
    const [first, last] = [args[0]?.node ?? NONE, args.at(-1)?.node ?? NONE];
    const [name] = first === NONE ? [] : originsOf(context, [first]).flatMap((origin) => stringAt(origin) ?? []);
    return ALLOW_ORIGIN.test(name ?? '') ? [{ at, value: last }] : [];
  });
  return [...byCall, ...bindingsOf(fn, (name) => ALLOW_ORIGIN.test(name))];
}

export function findEchoedOrigins(context: Context): Hit[] {
  const paths = new Set(
    context.functions.flatMap(({ parent, file }) =>
      !parent && ALLOW_CREDENTIALS.test(context.textOf(file.path)) ? [file.path] : [],
    ),
  );
  return context.functions
    .filter(({ file }) => paths.has(file.path))
    .flatMap((fn) =>
      headersSet(context, fn).flatMap(({ at, value }): Hit[] => {
        const { body, file } = fn;
        if (!affords(context, fn, body.info.blockCount * 10)) return [];
        const isEchoed = originsOf(context, [value], (origin) => containerOf(context, origin)).some(inputAt);
        const isChecked = conditionsOver(body, at).some(
          (test) => !ONLY_PRESENCE.test(sourceAt(context, fn, body.span(test))),
        );
        if (!isEchoed || isChecked) return [];
        const message = "The request's own origin is allowed, with credentials.";
        return [
          {
            kind: 'permissive_cors',
            message,
            ...medium('heuristic', 'The origin may be checked before this function runs.'),
            path: file.path,
            span: body.span(at),
            fn,
            api: 'origin',
          },
        ];
      }),
    );
}
