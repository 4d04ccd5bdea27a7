// Valid TypeScript and JavaScript that the grammars refuse.
import { asName, drop, MAX_BRACKETED, type Respelling, respell, withBlanks } from '../respelling.ts';

const CLOSERS: Record<string, string> = { '(': ')', '[': ']', '{': '}', '<': '>' };
const OUTSIDE_BRACKETS = /[\w$\s.,|&'"?:=-]/;

function commentStart(text: string, end: number): number {
  const from = Math.max(0, end - MAX_BRACKETED);
  return from + text.slice(from, end).lastIndexOf('/*');
}

/** Where the type arguments that end at `close` begin, or -1 if that `>` ends none. */
function typeArgumentsStart(text: string, close: number): number {
  const open: string[] = [];
  for (let at = close; at > Math.max(0, close - MAX_BRACKETED); at--) {
    const character = text.charAt(at);
    if (character === '/' && text[at - 1] === '*') at = commentStart(text, at);
    else if (character === '`' || character === '\\' || (character === '$' && text[at + 1] === '{')) return -1;
    else if (')]}'.includes(character) || (character === '>' && text[at - 1] !== '=')) open.push(character);
    else if (character in CLOSERS) {
      if (open.pop() !== CLOSERS[character]) return -1;
      if (open.length === 0) return /[\w$)]/.test(text.charAt(at - 1)) ? at : -1;
    } else if (open.length === 1 && character !== '>' && !OUTSIDE_BRACKETS.test(character)) return -1;
  }
  return -1;
}

/** TypeScript's grammar takes sql<Row>`…` for two comparisons, and fails on styled.div<{ a: 1 }>`…`. */
export function withoutTagTypes(text: string): string {
  const ranges = [...text.matchAll(/(?<![=/])>`/g)].map(({ index }): [number, number] => [
    typeArgumentsStart(text, index),
    index + 1,
  ]);
  return withBlanks(
    text,
    ranges.filter(([start]) => start !== -1),
  );
}

/** The grammars refuse a bare `&` in JSX, as in `Q&A`. They take a `|` there, and wherever else a `&` may stand. */
export function withoutAmpersands(text: string): string {
  return text.includes('</') || text.includes('/>') ? text.replace(/(?<!&)&(?!&)/g, '|') : text;
}

const MODULES: Respelling[] = [
  drop(/(?<=\bexport )type(?= \*)/g),
  drop(/(?<=\bimport )(?:defer(?= \*)|source(?= [\w$]+ from\b))|(?<=\bimport)\.(?:defer|source)(?=\()/g),
  // Import attributes, which only some forms of import may have.
  drop(/(?<=\bfrom ?['"][^'"\n]{1,300}['"] ?)(?:with|assert) ?\{[^{}]{0,200}\}/g),
];

const DECLARATIONS: Respelling[] = [
  respell(/(?<=\bfor(?: await)? ?\()(?:await )?using(?= [\w$]+ of\b)/g, (match) => 'const'.padStart(match.length)),
  drop(/(?<![\w$.])accessor(?= (?!(?:in|of|as|instanceof|satisfies)\b)[#\w$[])/g),
  drop(/(?<=\babstract )override\b|\bstatic(?= (?:readonly )?\[[\w$]+: )|(?<=^[ \t]{1,40})global(?= \{)/gm),
  // A cast in a pattern: `[, last as Text] = parts`.
  drop(/ as [\w$.]+(?=[\w$, ]{0,80}\] = )/g),
];

const TYPES: Respelling[] = [
  drop(/\b(?<=[<,]\s{0,40})(?:in out|in|out)(?= [\w$]+(?:\s*[,>]| = | extends ))/g),
  // A promise has only these three members, so with any other `import('a').B` is a type.
  asName(
    /\b(?:(?<=\btypeof )import\(\s*['"][^'"\n]+['"]\s*\)|import\(\s*['"][^'"\n]+['"]\s*\)(?=\.(?!then\b|catch\b|finally\b)))/g,
  ),
  // A generic call signature on a line of its own, after a member with no semicolon.
  respell(/[ \t](?=<[A-Z][^\n]{0,200}>\()(?<=[\w)\]}>]\r?\n[ \t]{1,40})/g, () => ';'),
];

const KEYWORDS_AS_NAMES: Respelling[] = [
  asName(/\b(?:abstract|accessor|using|unique)(?= ?[?:=.,;()[\]}])/g),
  asName(/\b(?<=[[(,]\s{0,40})(?:any|string|number|boolean|object|symbol|unknown|never|readonly)(?=\??:|\) =>)/g),
  asName(/\b(?<=\n[ \t]{0,40})in(?:stanceof)?(?=[_\d$]|\??:)/g),
  asName(/\b(?<=[{,]\s{0,40})type(?=\s{0,40}[,}])/g),
];

const LITERALS: Respelling[] = [
  // A tagged template may hold escapes that mean nothing, and any string a NUL.
  asName(/(?<=\\)(?:u(?![\da-f]{4}|\{[\da-f]+\})|x(?![\da-f]{2}))|\0/gi),
  // In the text of JSX.
  asName(/&&(?=[^<>{}'"`]{0,200}<\/)/g),
];

export const TYPESCRIPT_RESPELLINGS = [...MODULES, ...DECLARATIONS, ...TYPES, ...KEYWORDS_AS_NAMES, ...LITERALS];

/** Flow's types, as far as they differ from TypeScript's. */
export const FLOW_RESPELLINGS: Respelling[] = [
  // `?string`. No expression starts with a question mark.
  drop(/\?(?<=(?:[:<,|=(]|=>) ?\?)(?=[\w$({[])/g),
  respell(/\{\|(?!\|)/g, () => '{'),
  respell(/\|\}/g, () => ' }'),
  drop(
    /(?<=\bimport )typeof\b|\b(?:opaque|declare)(?= (?:type|export) )|(?<=^[ \t]{0,40}|\{ {1,2})[+-](?=[\w$]+\??: )/gm,
  ),
  asName(/(?<=[<,] ?)\*(?=[>,])/g),
  // `{ [string]: T }` and `(string, number) => T` name no key and no parameters.
  asName(/\b(?<=[[(] ?|, )(?:any|string|number|boolean)(?=\]: |(?:, [\w$]+){0,8}\) =>)/g),
  drop(/\.\.\.(?=\s{0,40}\})/g),
  // The cast `(value: any)`.
  drop(/: any(?=\)(?! ?(?:=>|[{:])))/g),
];
