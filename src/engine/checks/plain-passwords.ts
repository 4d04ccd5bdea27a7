// A password from a request that is saved as it came.
import { Op } from '../ir/instructions.ts';
import type { Effect } from '../models/library.ts';
import type { CallSite, Fn, Node } from '../resolve/entities.ts';
import { bindingsOf } from './bindings.ts';
import type { Context, Hit } from './context.ts';
import { argumentsPassed, calleeName, containerOf, inputAt, namesOf, originsOf, stringAt } from './origins.ts';
import { functionsWith, writesItself } from './reach.ts';
import { usesOf } from './uses.ts';
import { low, medium } from './verdict.ts';
import { anyWord, isPasswordName, wordsOf } from './words.ts';

const HASHES = anyWord(
  'bcrypt|argon|scrypt|pbkdf|hash|hashed|hashpw|encoder|make_password|set_password|create_user|create_superuser',
);
/** Where a hook or a setter may hash the field on its way into the database. */
const MODEL_FILE = /model|entit|schema|hook|subscriber|observer|listener/i;
/** The password of another service has to be kept readable. */
const OWN_PASSWORD = /^(?:new_|user_)?(?:password|passwd|pwd|pass)$/;
const SAVES = /^(?:a?create|insert|save|add|a?update|persist|upsert)/i;

const mentionsHashing = (texts: unknown[]): boolean =>
  texts.some((text) => typeof text === 'string' && text.length < 60 && HASHES.test(wordsOf(text)));

function isPasswordInput(context: Context, nodes: Node[]): boolean {
  return originsOf(context, nodes, argumentsPassed).some(
    (origin) =>
      namesOf(context, origin).some(isPasswordName) &&
      originsOf(context, [origin.fn.base + origin.value], (one) => [
        ...containerOf(context, one),
        ...argumentsPassed(one),
      ]).some(inputAt),
  );
}

const saves = (context: Context, site: CallSite | undefined): boolean =>
  site !== undefined && SAVES.test(calleeName(context, site)) && site.effects.some(({ writes }) => writes);

function savedFields(context: Context, fn: Fn): number[] {
  const { body } = fn;
  return bindingsOf(fn)
    .filter(({ at, name }) => body.op(at) !== Op.WriteCell && OWN_PASSWORD.test(wordsOf(name)))
    .filter(({ at, value }) => {
      const isOnRecord = body.op(at) === Op.Store && body.op(body.a(at)) !== Op.Allocate;
      const isHarmless = ({ value: use }: { value: number }): boolean => {
        const site = fn.sites.get(use);
        return !site || site.kind === 'construct' || site.constructs !== undefined || saves(context, site);
      };
      const isSaved =
        isOnRecord ||
        usesOf(context, [fn.base + at], 0, isHarmless).some((use) => saves(context, fn.sites.get(use.value)));
      return isSaved && isPasswordInput(context, [value]);
    })
    .map(({ at }) => at);
}

const runsSql = ({ sink }: Effect): boolean => sink?.some(({ kind }) => kind === 'sql_injection') ?? false;

function savedByStatement(context: Context, fn: Fn): number[] {
  return [...fn.sites].flatMap(([at, { args, effects }]) => {
    if (!effects.some(runsSql)) return [];
    const nodes = args.map(({ node }) => node);
    const statement = originsOf(context, nodes.slice(0, 2))
      .map((origin) => stringAt(origin) ?? '')
      .join(' ');
    const setsPassword = /\binsert\s+into\b[^)]{0,300}\bpass|\bset\b(?:(?!where).){0,300}\bpass/is.test(statement);
    return setsPassword && !/\b(?:crypt|md5|sha\d?|password)\(/i.test(statement) && isPasswordInput(context, nodes)
      ? [at]
      : [];
  });
}

export function findPlainPasswords(context: Context): Hit[] {
  const { functions } = context;
  const hashesInModels = functions.some(
    ({ parent, file }) =>
      !parent &&
      MODEL_FILE.test(file.path) &&
      file.texts.some(isPasswordName) &&
      mentionsHashing([...file.texts, ...file.constants]),
  );
  const storing = functionsWith(context, (effect) => effect.writes || runsSql(effect));
  return functions
    .filter((fn) => storing.has(fn))
    .flatMap((fn) => {
      const fields = writesItself(fn) ? savedFields(context, fn) : [];
      const places = [...fields, ...savedByStatement(context, fn)];
      return places.slice(0, 1).map((at): Hit => {
        const rating = mentionsHashing(fn.sites.values().map((site) => calleeName(context, site)))
          ? low('name', 'Another call in the function is named as if it hashed the password.')
          : hashesInModels && fields.includes(at)
            ? low('name', 'The names in a model suggest that it hashes passwords as it saves them.')
            : medium('name', 'Only its name says that the value is a password.');
        const message = 'A password from the request is saved without being hashed.';
        return {
          kind: 'plain_password',
          message,
          ...rating,
          path: fn.file.path,
          span: fn.body.span(at),
          fn,
          api: 'password',
        };
      });
    });
}
