// The parser needs some 200 bytes for each token, so a few megabytes of numbers would cost it a gigabyte.

const SMALL_TEXT = 64 * 1024;
/** More than the analysis tells apart in one list. */
const KEPT_ENTRIES = 256;
const NUMBER = String.raw`-?\d[\w.]{0,40}`;
/** A number or a short row of them, and its comma. */
const ENTRY = new RegExp(String.raw`(?:${NUMBER}|[[({] ?${NUMBER}(?:, ?${NUMBER}){0,15} ?[\])}]),\s*`, 'g');

/** Turns all but the start and the last entry of each long list of numbers into spaces. Offsets and lines stay. */
export function blankNumberTables(text: string): string {
  if (text.length < SMALL_TEXT) return text;
  let result = '';
  let run = { entries: 0, keptEnd: 0, end: 0 };
  const closeRun = (): void => {
    if (run.entries <= KEPT_ENTRIES) return;
    const blanks = text.slice(run.keptEnd, run.end).replace(/\S.*/g, (rest) => ' '.repeat(rest.length));
    result += text.slice(result.length, run.keptEnd) + blanks;
  };
  for (const { index, 0: entry } of text.matchAll(ENTRY)) {
    if (index !== run.end) {
      closeRun();
      run = { entries: 0, keptEnd: 0, end: 0 };
    }
    run.end = index + entry.length;
    if (++run.entries === KEPT_ENTRIES) run.keptEnd = run.end;
  }
  closeRun();
  return result + text.slice(result.length);
}
