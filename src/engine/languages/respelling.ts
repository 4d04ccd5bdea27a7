// The grammars lag behind their languages. A respelling rewrites valid code that a grammar refuses into code of the
// same length that it takes, so `export type * from 'a'` is parsed as `export      * from 'a'`. Only the parser sees
// the result: names, literals and positions still come from the file itself.
//
// A pattern may also match in a string or a comment, so it must never take away a quote that it does not also close.

export type Respelling = (text: string) => string;

/** Another way to parse a file in which its grammar found errors. */
export interface Rereading {
  /** In place of the file's own grammar. */
  grammar?: string;
  respellings: Respelling[];
}

/** `as` is padded with spaces to the length of the match. */
export const respell =
  (pattern: RegExp, as: (match: string) => string): Respelling =>
  (text) =>
    text.replace(pattern, (match) => as(match).padEnd(match.length));

/** For what the analysis has no use for, such as a modifier. */
export const drop = (pattern: RegExp): Respelling => respell(pattern, () => '');

/** For a keyword, or anything else, that should be read as a plain name. */
export const asName = (pattern: RegExp): Respelling => respell(pattern, (match) => '_'.repeat(match.length));

/** Keeps the search for a bracket's partner linear. What is longer stays a syntax error, and is reported as one. */
export const MAX_BRACKETED = 8000;

/** Gives the offset of the bracket that closes the one at `open`. That is -1 too once it has read the text several times over. */
export function closersIn(text: string): (open: number) => number {
  const tokens = /[()[\]{}]|"(?:\\.|[^"\\\n])*"?|'(?:\\.|[^'\\\n])*'?|`[^`]*`?|\/\/.*/g;
  let allowance = 4 * text.length;
  return (open) => {
    if (allowance < 0) return -1;
    const stretch = text.slice(open, open + MAX_BRACKETED);
    let depth = 0;
    for (const { 0: token, index } of stretch.matchAll(tokens)) {
      if ('([{'.includes(token)) depth++;
      else if (')]}'.includes(token) && --depth === 0) {
        allowance -= index;
        return open + index;
      }
    }
    allowance -= stretch.length;
    return -1;
  };
}

/** The text with each of these ranges, which are in order, blanked. One that overlaps an earlier one is left. */
export function withBlanks(text: string, ranges: [start: number, end: number][]): string {
  let [result, copied] = ['', 0];
  for (const [start, end] of ranges) {
    if (start < copied) continue;
    result += text.slice(copied, start) + ' '.repeat(end - start);
    copied = end;
  }
  return result + text.slice(copied);
}
