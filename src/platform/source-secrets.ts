// Replaces the secrets in source code, leaving its syntax and line numbers as they were. This is pattern matching:
// a secret with no telling name, call or shape gets through.
import { lintSource } from '@secretlint/core';
import { rules } from '@secretlint/secretlint-rule-preset-recommend';
import { commandShapes, VARIABLE_BEFORE_COMMAND } from './command-secrets.ts';

// secretlint's profiler cannot be switched off. It keeps every timing mark and compares each with all earlier ones, so
// a few thousand texts would take minutes. Nothing of ours sets a mark.
Object.assign(performance, { mark: () => undefined });

/** The check for hard-coded credentials takes this as a secret, so such a finding survives redaction. */
export const SECRET_PLACEHOLDER = 'ASSAYER_REDACTED_SECRET';

type Range = readonly [start: number, end: number];

// These report more than the secret, up to the whole file; the patterns below cover them. `filter-comments`
// would let scanned code switch redaction off.
const UNFIT_RULES = /-(aws|gcp|docker|basicauth|database-connection-string|privatekey|filter-comments)$/;
const VENDOR_RULES = rules.filter(({ meta }) => !UNFIT_RULES.test(meta.id)).map((rule) => ({ id: rule.meta.id, rule }));

const SECRET_NAME = String.raw`(?:pass(?:word|wd|phrase)|pwd|(?<![a-z])pass|secret(?:\w{1,20}key)?|token|credentials?|authorization|(?:api|app|secret|private|access|signing|encryption|auth|jwt|hmac|master|session|license)[_.-]?key)(?:[_-]?(?:base|hash|value|\d))?`;
const LITERAL = String.raw`(?:"(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])*')`;

/** What stands before a string literal that holds a secret. */
const BEFORE_SECRET = new RegExp(
  `(?:${[
    // password = "…", "password": "…", pass === "…", secret: string = "…", var token string = "…"
    String.raw`${SECRET_NAME}["']?\]?(?::? (?:str|string))?\s*(?::=|=>|[!=]={0,2}|:)`,
    // process.env.SECRET || "…"
    String.raw`${SECRET_NAME}["']?[\])]?\s*(?:\|\||\?\?|\?:|or)`,
    // getenv("SECRET", "…"), define("DB_PASSWORD", "…")
    String.raw`\(\s*["'][\w.-]*${SECRET_NAME}["']\s*,(?:\s*default\s*=)?`,
    // setPassword("…"), password.equals("…")
    String.raw`(?:(?:set|with)\w*${SECRET_NAME}|${SECRET_NAME}\.equals|cookieParser|SecretKeySpec|NewCookieStore|HMAC\d+)\(`,
    // The key of a signature, and the password of a connection.
    String.raw`(?:(?:jwt\.(?:sign|verify|encode|decode)|JWT::encode)\((?:\{[^{}]*\}|[^,{}]+)|createHmac\(${LITERAL}),|SignedString\(`,
    String.raw`(?:getConnection|mysqli?_connect|new (?:PDO|mysqli))\((?:(?:${LITERAL}|[^,"'()])+,){2}`,
  ].join('|')})\\s*(?:\\[\\]byte\\(|[bru])?$`,
  'i',
);
const CONTEXT_LENGTH = 200;

/** A flag, a literal that is filled in later, a version, or the code between two halves of a multi-line string. */
const NOT_A_VALUE =
  /^(?:\s*|true|false)$|[$#]\{|\{\w*\}|^\$\w+$|^%(?:\(\w+\))?s$|^(?:bearer|basic|token) $|^[\^~]\d+\.|^["'].*["']$/i;

/** In each, the group that matched is a secret wherever it stands. */
const SECRET_SHAPES = [
  /:\/\/[^\s:/@"'`]{0,200}:([^\s/@"'`{}]{1,200})@/dg,
  /\b(eyJ[\w-]{8,4000}\.eyJ[\w-]{8,8000}\.[\w-]{8,2000})/dg,
  /\b((?:AKIA|ASIA)[A-Z0-9]{16}|AIza[\w-]{35}|[sr]k_live_\w{16,200})/dg,
  /<(?:[\w.-]{0,100}\.)?(?:password|passphrase|secret|token)>([^<$\n]+)<\//dgi,
  ...commandShapes(SECRET_NAME),
];
/** `password=…` in a connection string or a URL, and the user and password of a Go DSN. */
const SHAPES_IN_LITERALS = [
  /(?:password|passwd|pwd|secret|token|api_?key)=([^\s&;"'`$%{}<>?:()\\]{1,500})(?=[\s&;]|$)/dgi,
  /^[\w.-]+:([^\s{}%]{1,200})@(?:tcp|unix)\(/dg,
  VARIABLE_BEFORE_COMMAND,
];
const PRIVATE_KEY = /-----BEGIN [A-Z ]{0,30}PRIVATE KEY[A-Z ]{0,10}-----((?:(?!-----)[\s\S]){1,20000})-----END/dg;

export async function redactSource(text: string): Promise<string> {
  return replaceRanges(text, [
    ...(await vendorTokens(text)),
    ...SECRET_SHAPES.flatMap((shape) => groupRanges(text, shape)),
    ...groupRanges(text, PRIVATE_KEY).flatMap(([start, end]) => keyLines(text.slice(start, end), start)),
    ...secretLiterals(text),
  ]);
}

function replaceRanges(text: string, ranges: Range[]): string {
  let redacted = '';
  let copiedTo = 0;
  for (const [start, end] of ranges.toSorted((a, b) => a[0] - b[0])) {
    if (start >= copiedTo) redacted += text.slice(copiedTo, start) + SECRET_PLACEHOLDER;
    copiedTo = Math.max(copiedTo, end);
  }
  return redacted + text.slice(copiedTo);
}

interface Place {
  line: number;
  column: number;
  end_line: number;
  end_column: number;
}

/** Replaces the secrets that a scan has located. Lines and columns start at 1. */
export function redactRegions(text: string, regions: Place[]): string {
  const lineStarts = [0, ...[...text.matchAll(/\r\n?|\n/g)].map(({ index, 0: end }) => index + end.length)];
  const offset = (line: number, column: number): number => (lineStarts[line - 1] ?? text.length) + column - 1;
  return replaceRanges(
    text,
    regions.map((at) => [offset(at.line, at.column), offset(at.end_line, at.end_column)]),
  );
}

async function vendorTokens(content: string): Promise<Range[]> {
  const { messages } = await lintSource({
    source: { content, filePath: 'source', ext: '', contentType: 'text' },
    options: { config: { rules: VENDOR_RULES }, maskSecrets: true, noPhysicFilePath: true },
  });
  return messages.map(({ range }) => range);
}

/** Each line of a key by itself, since quotes and `+` may stand between them. */
function keyLines(body: string, offset: number): Range[] {
  // Code that builds or strips the armour has no key between its two lines.
  if (!/[A-Za-z0-9+/]{40}/.test(body)) return [];
  return groupRanges(body, /(?:\\[nr])*([A-Za-z0-9+/=]{4,})/dg, offset);
}

function secretLiterals(text: string): Range[] {
  // An unclosed quote takes the rest of its line, so that no text is read twice.
  return [...text.matchAll(/(["'`])((?:\\.|(?!\1)[^\\\n])*)(\1?)/g)].flatMap(({ index, 2: value = '', 3: close }) => {
    const inside = SHAPES_IN_LITERALS.flatMap((shape) => groupRanges(value, shape, index + 1));
    if (!close || NOT_A_VALUE.test(value)) return inside;
    const named = BEFORE_SECRET.test(text.slice(Math.max(0, index - CONTEXT_LENGTH), index));
    return named || looksRandom(value) ? [[index + 1, index + 1 + value.length] as const] : inside;
  });
}

/** Random text keeps changing between upper case, lower case and digits; names and paths seldom do. */
function looksRandom(value: string): boolean {
  const token = value.replace(/^(?:bearer|basic) /i, '');
  if (token.length < 24 || !/^[\w+/=-]+$/.test(token) || !/\d/.test(token)) return false;
  const runs = token.match(/[A-Z]+|[a-z]+|\d+/g)?.length ?? 0;
  return /^[\da-f]{32,}$/i.test(token) || runs / token.length > 0.5;
}

function groupRanges(text: string, pattern: RegExp, offset = 0): Range[] {
  return [...text.matchAll(pattern)].flatMap(({ indices }) => {
    const group = indices?.slice(1).find(Boolean);
    return group ? [[offset + group[0], offset + group[1]] as const] : [];
  });
}
