// The secrets that a hunk adds, judged as the check of the files judges them, though without the code's meaning.
import { sha256 } from '../../platform/hash.ts';
import { looksRandom, rateNamed, shapedSecrets } from '../checks/secret-text.ts';
import { isForDevelopment, secretSortOf, wordsOf } from '../checks/words.ts';
import type { Span } from '../ir/file.ts';
import type { Confidence, Severity } from '../report/result.ts';
import type { Commit, Hunk } from './hunks.ts';

export interface Sighting {
  /** Of the secret. It tells sightings of one secret, and enters no report. */
  digest: string;
  commit: Commit;
  path: string;
  line: number;
  column: number;
  length: number;
  what: string;
  /** Its line, with nothing left of it or of what follows it. */
  code: string;
  confidence: Confidence;
  severity: Severity;
}

/** Only `code` needs quotes. In `prose` a value must look random, and in `other` files only its shape counts. */
export type FileSort = 'settings' | 'code' | 'prose' | 'other';

interface Found extends Pick<Sighting, 'what' | 'confidence' | 'severity'> {
  /** A key has one for each line. */
  spans: Span[];
}

const MAX_CODE_LENGTH = 200;
const SECRET_WORD =
  /(?:pass|pw|secret|key|token|credential|authorization)[\w-]{0,24}["']?\]?[ \t]{0,40}(?::=|=>|[=:>])[ \t]*/gi;
const QUOTED = /(["'`])([^"'`\n]{3,4096})\1(?![ \t]*[+.%])/y;
const BARE = /([^\s"'`<]{3,4096})(?=[ \t]*(?:\\?$|#|<\/))/my;
const NOT_SETTINGS = /(?:^|\/)(?:locales?|i18n|l10n|lang|languages|translations?)\//i;
const NOT_DEPLOYED =
  /(?:^|\/)(?:\.github\/|\.circleci\/|\.devcontainer\/|\.gitlab-ci|\.travis|(?:docker-)?compose|[^/]*(?:openapi|swagger))/i;

function valueAt(text: string, start: number, sort: FileSort): Span | undefined {
  QUOTED.lastIndex = BARE.lastIndex = start;
  const quoted = QUOTED.exec(text)?.[2];
  if (quoted) return { start: start + 1, end: start + 1 + quoted.length };
  const bare = sort === 'code' ? undefined : BARE.exec(text)?.[1];
  return bare ? { start, end: start + bare.length } : undefined;
}

function namedSecrets(text: string, path: string, sort: FileSort): Found[] {
  if (sort === 'other' || NOT_SETTINGS.test(path)) return [];
  const found: Found[] = [];
  for (const { index, 0: match } of text.matchAll(SECRET_WORD)) {
    const span = valueAt(text, index + match.length, sort);
    if (!span) continue;
    const name = `${/[\w.-]*$/.exec(text.slice(Math.max(0, index - 60), index))?.[0]}${/^[\w-]*/.exec(match)?.[0]}`;
    const secretSort = secretSortOf(name);
    const value = text.slice(span.start, span.end);
    const rating = secretSort && rateNamed(secretSort, value);
    if (!rating || wordsOf(value) === wordsOf(name) || (sort === 'prose' && !looksRandom(value))) continue;
    // As in `ok ? "pass" : "fail"`.
    if (/\?\s*["'][\w.-]*$/.test(text.slice(Math.max(0, index - 60), index)) && /["']\s*:/.test(match)) continue;
    const isDoubted = isForDevelopment(path) || NOT_DEPLOYED.test(path);
    const confidence = isDoubted ? 'Low' : rating.confidence;
    found.push({ spans: [span], what: `a value for \`${name}\``, confidence, severity: rating.severity ?? 'High' });
  }
  return found;
}

function secretsIn(text: string, path: string, sort: FileSort): Found[] {
  const shaped = shapedSecrets(text).map(
    ({ span, rest = [], what, confidence }): Found => ({ spans: [span, ...rest], what, confidence, severity: 'High' }),
  );
  const starts = new Set(shaped.map(({ spans }) => spans[0]?.end));
  return [...shaped, ...namedSecrets(text, path, sort).filter(({ spans }) => !starts.has(spans[0]?.end))];
}

export const digestOf = (text: string, spans: Span[]): string =>
  sha256(spans.map(({ start, end }) => text.slice(start, end)).join(''));

/** The digests of the secrets that start at these offsets of a file. */
export function digestsAt(text: string, spans: Span[]): string[] {
  const keys = new Map(shapedSecrets(text).map(({ span, rest = [] }) => [span.start, [span, ...rest]]));
  return spans.map((span) => digestOf(text, keys.get(span.start) ?? [span]));
}

export function sightingsIn({ commit, path, line, lines, added }: Hunk, sort: FileSort): Sighting[] {
  const whole = lines.join('\n');
  // git shows UTF-16 as bytes, of which every other is zero.
  const text = sort !== 'other' && whole.includes('\0') ? whole.replace(/\0|^\xff\xfe/g, '') : whole;
  const found = secretsIn(text, path, sort).sort((a, b) => (a.spans[0]?.start ?? 0) - (b.spans[0]?.start ?? 0));
  let [index, lineStart, firstInLine] = [0, 0, -1];
  return found.flatMap(({ spans, ...verdict }) => {
    const [{ start, end }] = spans as [Span];
    for (let next = text.indexOf('\n', lineStart); next >= 0 && next < start; next = text.indexOf('\n', lineStart)) {
      [index, lineStart, firstInLine] = [index + 1, next + 1, -1];
    }
    if (firstInLine < 0) firstInLine = start;
    if (!added.slice(index, index + spans.length).includes(true)) return [];
    const before = Buffer.from(
      text.slice(lineStart, Math.min(firstInLine, lineStart + MAX_CODE_LENGTH)),
      'latin1',
    ).toString();
    const code = before.replace(/^\ufeff/, '');
    const place = { commit, path, line: line + index, column: code.length + 1, length: Math.min(end - start, 40) };
    return { ...verdict, ...place, digest: digestOf(text, spans), code: code + '*'.repeat(place.length) };
  });
}
