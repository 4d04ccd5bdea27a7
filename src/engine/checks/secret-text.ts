// Tells a secret from the labels, references and placeholders that stand under the same names.
import type { Span } from '../ir/file.ts';
import { CERTAIN, low, medium, type Rating, type Verdict } from './verdict.ts';
import { anyWord, type SecretSort, wordsOf } from './words.ts';

/** What a bundle has in place of each secret. It counts as one, so that the finding reproduces. */
export const PLACEHOLDER = ['ASSAYER', 'REDACTED', 'SECRET'].join('_');

/** Filled in later, masked, encrypted or hashed. */
const REFERENCE =
  /[$#%]\{|\{\{|\{\w*\}|^\$\(?[A-Za-z_]\w*\)?$|^[%@].*[%@]$|%\(?\w*\)?s|^<.*>$|^\[.*\]$|^(.)\1*$|\*\*\*|xxxx|\.\.\.|^ENC[([]|^\{\w+\}|^\$(?:2[aby]|argon2\w*|\d|apr1)\$|^pbkdf2|^(?:env|vault|file|classpath|arn|op):/i;
const NO_VALUE =
  /^(?:true|false|null|none|nil|undefined|yes|no|on|off|string|str|text|number|required|optional|hidden|unset|n\/a|unknown|empty|include|omit|same-origin|hashed|encrypted|inherit|read|write|bearer|basic|redacted)$/i;
const PATH_OR_RULE =
  /^(?:\.{0,2}\/|~\/|\w+:\/\/|[#.][a-z-]+$|-)|\.(?:pem|key|json|txt|p12|jks|html?|php|js|ya?ml)$|^(?:required|nullable|sometimes|min:)|^[\^~>=]*\d+\.\d+/;
const TEMPLATE_NAME = /^[a-z_-]+(?:\/[a-z_-]+)+$|\.(?:twig|ftlh?|hbs|ejs|pug|j2|njk|tmpl|tpl|mjml)$/;
const NAMES_A_SECRET = /pass|pwd|secret|token|key|credential|auth/i;
const STAND_IN = anyWord('your|my|example|sample|dummy|fake|placeholder|change_?me|replace|todo|here|test|foo|bar');

export const isLiteralValue = (value: string): boolean =>
  value.length >= 3 && !REFERENCE.test(value) && !NO_VALUE.test(value);

export const isStandIn = (value: string): boolean => isLiteralValue(value) && STAND_IN.test(wordsOf(value));

/** `xxxx` or `<your key>` is no secret in itself, but what it signs can be forged by anyone who reads it. */
export const isLeftInPlace = (value: string): boolean =>
  value.length >= 3 && /^(\S)\1+$|xxxx|^<[\w -]+>$/i.test(value) && !/[$#%]\{|\{\{/.test(value);

/** Random text keeps changing between upper case, lower case and digits; names seldom do. */
export function looksRandom(value: string): boolean {
  const runs = value.match(/[A-Z]+|[a-z]+|\d+/g)?.length ?? 0;
  return value.length >= 16 && /\d/.test(value) && /[a-z]/i.test(value) && runs / value.length > 0.3;
}

const BY_NAME = medium('name', 'Only its name says that the value is a secret.');
export const LIKE_A_LABEL = low('name', 'The value reads like a label or a placeholder.');
const UUID = /^[\da-f]{8}(?:-[\da-f]{4}){3}-[\da-f]{12}$/i;

/** How sure it is that a value is a secret, when only its name suggests so. */
export function rateNamed(sort: SecretSort, written: string): (Rating & Pick<Verdict, 'severity'>) | undefined {
  const value = written.replace(/^(?:bearer|basic|token) /i, '');
  if (!isLiteralValue(value) || /[^!-~]/.test(value) || PATH_OR_RULE.test(value)) return undefined;
  if (sort === 'password' && /^(?:[\da-f]{32}|[\da-f]{40}|[\da-f]{64}|[\da-f]{128})$/i.test(value)) return undefined;
  if (sort === 'password' && UUID.test(value))
    return { ...low('heuristic', 'The value has the form of an id.'), severity: 'Medium' };
  if (looksRandom(value))
    return { ...(isStandIn(value) ? LIKE_A_LABEL : BY_NAME), severity: sort === 'password' ? 'Medium' : 'High' };
  if (sort === 'token' || /^[A-Z]+(?:_[A-Z\d]+)+$|^\w+(?:[.:\\]+\w+){2,}$/.test(value)) return undefined;
  if (/^[a-z_.:/[\]-]+$/i.test(value) && NAMES_A_SECRET.test(value)) return undefined;
  const isSlug = (sort === 'key' && /^[a-z]+(?:[-.:][a-z]+){2,}$/.test(value)) || TEMPLATE_NAME.test(value);
  return {
    ...(isSlug || isStandIn(value) || /^[A-Z][a-z]+[:.]?$/.test(value) ? LIKE_A_LABEL : BY_NAME),
    severity: 'Medium',
  };
}

export interface Shaped extends Rating {
  span: Span;
  what: string;
  /** The later lines of a key. */
  rest?: Span[];
}

const VENDORS: [what: string, shape: string][] = [
  ['an AWS access key', '(?:AKIA|ASIA)[A-Z2-7]{16}\\b'],
  ['a GitHub token', 'gh[pousr]_[A-Za-z\\d]{36,255}|github_pat_\\w{60,255}'],
  ['a GitLab token', 'glpat-[\\w-]{20,100}'],
  ['a Slack token', 'xox[abprs]-\\d{8,14}-[\\w-]{10,200}'],
  ['a Slack webhook', 'T[A-Z\\d]{8,12}/B[A-Z\\d]{8,12}/[A-Za-z\\d]{24}'],
  ['a Stripe key', '[sr]k_live_[A-Za-z\\d]{20,200}'],
  ['a Google client secret', 'GOCSPX-[\\w-]{28}'],
  ['a SendGrid key', 'SG\\.[\\w-]{22}\\.[\\w-]{43}'],
  ['an npm token', 'npm_[A-Za-z\\d]{36}'],
  ['a PyPI token', 'pypi-AgE[\\w-]{50,500}'],
  ['a model provider key', 'sk-(?:ant|proj)-[\\w-]{40,300}'],
  ['a redacted secret', PLACEHOLDER],
];
const VENDOR_TOKEN = new RegExp(`\\b(?:${VENDORS.map(([, shape]) => `(${shape})`).join('|')})`, 'g');
const URL_PASSWORD = /:\/\/[^\s:/@"'`]{0,100}:([^\s/@"'`]{3,200})@([\w.-]{0,100})/dg;
const PRIVATE_KEY =
  /-----BEGIN (?:RSA |EC |DSA |OPENSSH |PGP )?PRIVATE KEY(?: BLOCK)?-----((?:(?!-----)[\s\S]){40,20000})-----END/dg;
const NOT_A_SERVER = /^(?:localhost|127\.|host|server|[\w.-]*(?:example|\.test$|\.invalid$)|[\w-]*$)/;

/** Secrets that their shape gives away, wherever they stand. */
export function shapedSecrets(text: string): Shaped[] {
  const found: Shaped[] = [];
  for (const match of text.matchAll(VENDOR_TOKEN)) {
    const what = VENDORS.find((_, index) => match[index + 1])?.[0] ?? '';
    const span = { start: match.index, end: match.index + match[0].length };
    if (!/example|xxxx|0{8}/i.test(match[0])) found.push({ span, what, ...CERTAIN });
  }
  for (const { 1: password = '', 2: host = '', indices } of text.matchAll(URL_PASSWORD)) {
    const [start = 0, end = 0] = indices?.[1] ?? [];
    if (
      !isLiteralValue(password) ||
      /[${}()[\]\\]/.test(password) ||
      /^\w*(?:pass|password|pwd|secret|token)$/i.test(password)
    )
      continue;
    found.push({
      span: { start, end },
      what: 'a password in a URL',
      ...(NOT_A_SERVER.test(host)
        ? low('name', 'The host is named like a local or made-up one.')
        : medium('heuristic', 'The URL may be an example.')),
    });
  }
  for (const { 1: body = '', indices } of text.matchAll(PRIVATE_KEY)) {
    const offset = indices?.[1]?.[0] ?? 0;
    const [span, ...rest] = [...body.matchAll(/(?:\\[nr])*([A-Za-z\d+/=]{4,})/dg)].map(({ indices: line }) => {
      const [start = 0, end = 0] = line?.[1] ?? [];
      return { start: offset + start, end: offset + end };
    });
    if (span && /[A-Za-z\d+/]{40}/.test(body)) found.push({ span, rest, what: 'a private key', ...CERTAIN });
  }
  return found;
}
