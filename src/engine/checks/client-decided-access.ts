// A cookie or header that is compared with a constant to decide whether the caller is privileged.
import { comparisonsOf } from './comparisons.ts';
import type { Context, Hit } from './context.ts';
import { containerOf, inputAt, namesOf, originsOf } from './origins.ts';
import { functionsWith } from './reach.ts';
import { medium } from './verdict.ts';
import { anyWord, wordsOf } from './words.ts';

const PRIVILEGE = anyWord('admin|administrator|superuser|role|privilege|logged_?in|authenticated|staff');

export function findClientDecidedAccess(context: Context): Hit[] {
  const reading = functionsWith(context, ({ source }) => source?.kind === 'remote');
  return context.functions
    .filter((fn) => fn.parameterSources.size > 0 || reading.has(fn))
    .flatMap((fn) => {
      return [...comparisonsOf(context, fn)].flatMap(({ at, literal, other }): Hit[] => {
        const expected = fn.body.constant(literal.value);
        const origins = originsOf(context, [fn.base + other.value], (origin) => containerOf(context, origin));
        const part = origins.map((origin) => inputAt(origin)?.in).find((one) => one === 'cookie' || one === 'header');
        if (!part || !expected) return [];
        const names = [String(expected), ...origins.flatMap((origin) => namesOf(context, origin))];
        if (!names.some((name) => PRIVILEGE.test(wordsOf(name)))) return [];
        const message = `A ${part}, which the caller sets, decides whether the caller is privileged.`;
        const routes = context.routes.filter(({ handler }) => handler === fn);
        return [
          {
            kind: 'client_decided_access',
            message,
            ...medium('name', 'Only the names in the comparison say that it is about privilege.'),
            path: fn.file.path,
            span: fn.body.span(at),
            fn,
            api: part,
            routes,
          },
        ];
      });
    });
}
