// Which lines differ between two versions of a text.
import { diffArrays } from 'diff';

/** Lines count from 1. One that only removes has no lines `added`, and stands before the line `start`. */
export interface Hunk {
  start: number;
  added: number;
  removed: number;
}

/** Comparing takes the square of this, so texts that differ more are taken to differ in every line. */
const MAX_EDITS = 2000;

export const linesOf = (text: string): string[] => text.split(/\r\n?|\n/);

/** `start` is a line of `after`. */
export function hunksBetween(before: string, after: string): Hunk[] {
  if (before === after) return [];
  const [old, now] = [linesOf(before), linesOf(after)];
  const parts = diffArrays(old, now, { maxEditLength: MAX_EDITS });
  if (!parts) return [{ start: 1, added: now.length, removed: old.length }];
  const hunks: Hunk[] = [];
  let line = 1;
  let open: Hunk | undefined;
  for (const { added, removed, count } of parts) {
    if (!added && !removed) open = undefined;
    else {
      if (!open) hunks.push({ start: line, added: 0, removed: 0 });
      open = hunks.at(-1) as Hunk;
      open[added ? 'added' : 'removed'] += count;
    }
    if (!removed) line += count;
  }
  return hunks;
}

/** Where a line of the earlier text now stands. A line that was replaced goes to what replaced it. */
export function lineAfter(hunks: Hunk[], line: number): number {
  let shift = 0;
  for (const { start, added, removed } of hunks) {
    if (line + shift < start) break;
    if (line + shift < start + removed) return Math.min(line + shift, start + Math.max(added - 1, 0));
    shift += added - removed;
  }
  return line + shift;
}
