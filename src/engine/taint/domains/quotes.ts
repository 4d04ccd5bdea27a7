// Which quotes of a command, a piece of code or a query are open where a part is put.
import { HOLE } from '../../ir/fold.ts';
import type { Placement } from './domain.ts';

const CLOSED_STRINGS = /\\.|'[^']*'|"(?:\\.|[^"\\])*"|(['"]).*/gs;
/** The quoted text is itself run, as with `sh -c '…'`. */
const RUNS_ITS_ARGUMENT = /\s-[a-z]*[cer]\s*$|\b(?:ssh|eval|exec|system)\b/;

export function openQuote({ before, own = HOLE }: Placement): 'single' | 'double' | undefined {
  // A part with quotes of its own was judged as it was built.
  if (!own.startsWith(HOLE) && /['"]/.test(own)) return undefined;
  for (const { 1: open, index } of before.matchAll(CLOSED_STRINGS)) {
    if (open && !RUNS_ITS_ARGUMENT.test(before.slice(0, index))) return open === "'" ? 'single' : 'double';
  }
  return undefined;
}
