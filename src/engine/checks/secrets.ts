// Hard-coded secrets. Each hit lies on the secret's own text, so that the text can be masked wherever it is shown.
import type { Span } from '../ir/file.ts';
import { NONE, Op } from '../ir/instructions.ts';
import type { CallSite, Fn, Node } from '../resolve/entities.ts';
import { type Binding, bindingsOf } from './bindings.ts';
import { type Comparison, comparisonsOf } from './comparisons.ts';
import type { Context, Hit } from './context.ts';
import type { Match } from './modelled.ts';
import {
  argumentsPassed,
  calleeName,
  keyLookedUp,
  LOOK_BACK,
  type Located,
  locate,
  namesOf,
  stringAt,
  variableOf,
  walk,
} from './origins.ts';
import { isLeftInPlace, isLiteralValue, isStandIn, LIKE_A_LABEL, looksRandom, rateNamed } from './secret-text.ts';
import { usersOf } from './uses.ts';
import { CERTAIN, DEVELOPMENT_FILE, low, medium, type Verdict } from './verdict.ts';
import { isForDevelopment, mentionsSecret, secretSortOf, wordsOf } from './words.ts';

export interface Secret extends Hit {
  /** More of the same secret. */
  rest?: Span[] | undefined;
  /** Far from where it is used. Its own name, if that tells, is then the one that its id hashes. */
  isDistant?: boolean;
}

const LEFT_IN_PLACE = medium(
  'heuristic',
  'The key looks like a placeholder, which may be replaced before the app runs.',
);
const SIGNING_KEY = /(?:^|_)(?:(?:jwt|session|cookie|signing|token)_(?:secret|key)|secret_key(?:_base)?)$/;
const NEARBY_VALUES = 40;
const KEEPS_TEXT = /^(?:getBytes|toCharArray|encode|from|bytes|decode|b64decode|parse|utf8|trim|String)$/i;
/** `text.encode(charset)` converts its receiver, where `encoder.encode(text)` converts its argument. */
const CHARSET =
  /^(?:(?:utf|ucs|latin|iso|cp|windows|koi|euc|gbk?|big|mac)[\d_-][\w-]{0,12}|(?:us-)?ascii|latin|gbk|shift.?jis|idna|punycode|\w*_escape|hex|base64|)$/i;
const TRANSLATIONS = /(^|\/)(?:locales?|i18n|l10n|lang|languages|translations?)\//i;
/** Passwords here are for throwaway services and documentation. */
const NOT_DEPLOYED =
  /(^|\/)(?:\.github\/|\.circleci\/|\.devcontainer\/|\.gitlab-ci|\.travis|(?:docker-)?compose|[^/]*(?:openapi|swagger))/i;

/** The default that a lookup such as `getenv("KEY", "default")` falls back on. */
const defaultOf = (context: Context, site: CallSite): Node[] =>
  keyLookedUp(context, site) === undefined ? [] : site.args.slice(1, 2).map(({ node }) => node);

/** What a value is as a whole. `isFar` also follows variables, fields and calls. */
function wholesOf(context: Context, origin: Located, isFar: boolean): Node[] {
  const { fn, value } = origin;
  const op = fn.body.op(value);
  const site = fn.sites.get(value);
  if (op === Op.Constant) return [];
  if (op === Op.Phi || op === Op.Either) return fn.body.list(value).map((one) => fn.base + one);
  if (op === Op.Typed || op === Op.Copy || op === Op.Result) return [fn.base + fn.body.a(value)];
  if (site?.targets.length) return isFar ? site.targets.flatMap(({ returned }) => returned) : [];
  if (site && KEEPS_TEXT.test(calleeName(context, site))) {
    const isOnText =
      /^(?:getBytes|toCharArray|trim)$/.test(site.name) ||
      (/^(?:en|de)code$/.test(site.name) && CHARSET.test(firstText(context, site)));
    return [isOnText ? site.receiver : (site.args[0]?.node ?? NONE)];
  }
  if (site && site.kind !== 'read') return defaultOf(context, site);
  if (!isFar) return [];
  if (op === Op.Parameter) return argumentsPassed(origin);
  return context.resolution.constants.slotsRead(fn, value).flatMap(({ stores }) => stores);
}

const literalsOf = (context: Context, nodes: Node[]): Located[] =>
  walk(context, nodes, (origin) => wholesOf(context, origin, false)).filter((one) => stringAt(one) !== undefined);

function firstText(context: Context, { args: [first] }: CallSite): string {
  return first ? (stringAt(locate(context, first.node)) ?? '?') : '';
}

function hitAt(context: Context, { fn, value }: Located, api: string, verdict: Omit<Verdict, 'kind'>): Secret {
  const { start, end } = fn.body.span(value);
  const written = context.textOf(fn.file.path).slice(start, end);
  const [opening = '', quotes = ''] = /^[a-z]{0,2}("""|'''|["'`])/i.exec(written) ?? [];
  const span = { start: start + opening.length, end: end - quotes.length };
  return { ...verdict, kind: 'hardcoded_secret', path: fn.file.path, span, fn, api };
}

/** Literals that are known to serve as a secret, whatever they look like. */
function used(context: Context, nodes: Node[], api: string, message: string): Secret[] {
  const isKey = !message.includes('password');
  const met = new Set(nodes);
  const found: Secret[] = [];
  walk(context, nodes, (origin) => {
    const text = stringAt(origin) ?? '';
    const shipped = isLiteralValue(text) ? CERTAIN : isKey && isLeftInPlace(text) && LEFT_IN_PLACE;
    if (shipped) {
      const rating = isForDevelopment(origin.fn.file.path) ? DEVELOPMENT_FILE : shipped;
      found.push({ ...hitAt(context, origin, api, { message, ...rating }), isDistant: met.size > NEARBY_VALUES });
    }
    const next = wholesOf(context, origin, true);
    for (const node of next) met.add(node);
    return next;
  });
  return found;
}

function named(context: Context, name: string, nodes: Node[]): Secret[] {
  const sort = secretSortOf(name);
  if (!sort) return [];
  return literalsOf(context, nodes).flatMap((literal) => {
    const rating = rateNamed(sort, stringAt(literal) ?? '');
    return rating ? [hitAt(context, literal, name, { ...rating, message: `\`${name}\` is given a fixed value.` })] : [];
  });
}

function compared(context: Context, { literal, other }: Comparison): Secret[] {
  const text = stringAt(literal);
  if (text === undefined || !isLiteralValue(text)) return [];
  const inner = other.fn.body.op(other.value) === Op.Typed ? [{ ...other, value: other.fn.body.a(other.value) }] : [];
  const name = [other, ...inner].flatMap((one) => namesOf(context, one)).find(secretSortOf);
  const sort = name && secretSortOf(name);
  if (!sort || (sort !== 'password' && !rateNamed(sort, text))) return [];
  return [
    hitAt(context, literal, name, {
      message: `\`${name}\` is compared with a fixed value.`,
      ...medium('name', 'Only its name says that the value is a secret.'),
    }),
  ];
}

const isText = (context: Context, node: Node): boolean =>
  node !== NONE && stringAt(locate(context, node)) !== undefined;

function inCall(context: Context, site: CallSite): Secret[] {
  const nodes = site.args.map(({ node }) => node);
  const parameters = site.dispatch === 'guessed' ? [] : (site.targets[0]?.body.info.parameters ?? []);
  const isEntry = /^(?:put|set|setProperty|setdefault|Set|Setenv|putenv)$/.test(site.name) && nodes.length === 2;
  const key = isEntry ? stringAt(locate(context, nodes[0] as Node)) : keyLookedUp(context, site);
  return [
    ...site.args.flatMap(({ node, keyword }, index) =>
      keyword ? [] : named(context, parameters[index]?.name ?? '', [node]),
    ),
    ...(key === undefined ? [] : named(context, key, nodes.slice(1, 2))),
    ...(nodes.length === 1 && /^(?:set|with)/i.test(site.name) ? named(context, site.name, nodes) : []),
  ];
}

function hasText(fn: Fn): boolean {
  for (let value = 0; value < fn.body.size; value++) {
    if (fn.body.op(value) === Op.Constant && (stringAt({ fn, value })?.length ?? 0) >= 3) return true;
  }
  return false;
}

function inFunction(context: Context, fn: Fn): Secret[] {
  const { body } = fn;
  const text = context.textOf(fn.file.path);
  const found: Secret[] = [];
  for (const { name, value } of bindingsOf(fn, mentionsSecret)) found.push(...named(context, name, [value]));
  for (const comparison of comparisonsOf(context, fn)) found.push(...compared(context, comparison));
  for (const site of fn.sites.values())
    if (site.args.some(({ node }) => isText(context, node))) found.push(...inCall(context, site));
  for (let value = 0; value < body.size; value++) {
    const op = body.op(value);
    if (op === Op.Constant && /^\S{3}/.test(stringAt({ fn, value }) ?? '')) {
      const { start } = body.span(value);
      if (!mentionsSecret(text.slice(Math.max(0, start - LOOK_BACK), start))) continue;
      // The start of a longer text is not the variable's value.
      if (usersOf({ fn, value }).some((user) => body.op(user) === Op.Concat)) continue;
      found.push(...named(context, variableOf(context, { fn, value }) ?? '', [fn.base + value]));
    } else if (op === Op.Phi && body.list(value).length === 2) {
      // `env.PASSWORD || "default"`
      const [first = 0, second = 0] = body.list(value);
      if (stringAt({ fn, value: second }) === undefined || body.op(first) === Op.Constant) continue;
      found.push(...namesOf(context, { fn, value: first }).flatMap((name) => named(context, name, [fn.base + second])));
    }
  }
  return found;
}

/** A table of translations gives the word "password" a value in every language, so only random text is suspect there. */
function inTranslation(context: Context, fn: Fn): Secret[] {
  return bindingsOf(fn, mentionsSecret)
    .filter(({ value }) => looksRandom(stringAt(locate(context, value)) ?? ''))
    .flatMap(({ name, value }) => named(context, name, [value]))
    .map((secret) => ({ ...secret, ...low('name', 'Its folder is named like one of translations.') }));
}

function byShape(context: Context, path: string, fn: Fn | undefined): Secret[] {
  return (context.shaped.get(path) ?? []).map(({ what, ...shaped }) => {
    return { ...shaped, kind: 'hardcoded_secret', path, fn, api: what, message: `The file holds ${what}.` };
  });
}

function inConfigs(context: Context): Secret[] {
  return context.configs.flatMap(({ path, secretEntries }) => {
    const isDoubted = isForDevelopment(path) || NOT_DEPLOYED.test(path);
    const keyed = secretEntries.flatMap(({ key, value, span }): Secret[] => {
      const name = key.split('.').slice(-2).join('.');
      const sort = secretSortOf(name);
      // Spring's `${NAME:default}`
      const [, before = '', fallback] = /^(\$\{[\w.-]+:-?)([^}]+)\}$/.exec(value) ?? [];
      const isFlat = !/\.(?:json|xml)$/.test(path) && /^(?:password|secret)$/.test(fallback ?? value);
      const signs = SIGNING_KEY.test(wordsOf(name)) && (isFlat || isStandIn(fallback ?? value)) && !looksRandom(value);
      const rating = sort && (signs ? LEFT_IN_PLACE : isFlat ? LIKE_A_LABEL : rateNamed(sort, fallback ?? value));
      if (!rating) return [];
      const at = fallback ? { start: span.start + before.length, end: span.end - 1 } : span;
      const message = `\`${name}\` is given a fixed value.`;
      return [
        {
          ...rating,
          ...(isDoubted && DEVELOPMENT_FILE),
          kind: 'hardcoded_secret',
          path,
          span: at,
          fn: undefined,
          api: key,
          message,
        },
      ];
    });
    return [...byShape(context, path, undefined), ...keyed];
  });
}

/** The surest reason for each secret comes first. */
export function findSecrets(context: Context, matches: Match[], settings: Binding[]): Secret[] {
  const { places } = context.resolution;
  const own = context.functions.filter(hasText);
  return [
    ...context.functions.flatMap((fn) => (fn.parent ? [] : byShape(context, fn.file.path, fn))),
    ...matches.flatMap(({ site, spec }) => {
      if (spec.kind !== 'hardcoded_secret' || !spec.at) return [];
      const api = calleeName(context, site);
      return used(
        context,
        [...places.values(site, spec.at), ...places.items(site, spec.at)],
        api,
        `\`${api}\` ${spec.says}.`,
      );
    }),
    ...settings.flatMap(({ name, value }) => used(context, [value], name, `\`${name}\` is given a fixed value.`)),
    ...own.flatMap((fn) => (!fn.parent && TRANSLATIONS.test(fn.file.path) ? inTranslation : inFunction)(context, fn)),
    ...inConfigs(context),
  ];
}
