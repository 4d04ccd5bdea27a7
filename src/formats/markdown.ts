// Markdown pieces in which scanned code and typed text stay text: no markup, links or mentions.
import { shorten, visible } from './words.ts';

/** GitHub refuses a comment over 65,536 characters. */
export const COMMENT_BUDGET = 60_000;
const MAX_PROSE_LENGTH = 1000;
const MAX_CODE_LENGTH = 300;

export function prose(text: string): string {
  return (
    visible(shorten(text, MAX_PROSE_LENGTH))
      .trim()
      .replace(/[&<>]/g, (character) => ({ '&': '&amp;', '<': '&lt;' })[character] ?? '&gt;')
      .replace(/[\\`*_[\]|~$#!]|^[-+=/]|(?<=^\d+)[.)]/g, '\\$&')
      // A backslash stops neither a mention nor an automatic link; a zero-width space stops both.
      .replace(/@|#(?=\d)|:(?=\/\/)|www(?=\.)/gi, '$&&#8203;')
  );
}

export function code(text: string): string {
  const shown = visible(shorten(text, MAX_CODE_LENGTH)).trim();
  // Renderers disagree about a pipe inside a code span inside a table.
  if (shown === '' || shown.includes('|')) return prose(shown);
  const fence = '`'.repeat(longestBacktickRun(shown) + 1);
  return fence.length === 1 ? `\`${shown}\`` : `${fence} ${shown} ${fence}`;
}

export function codeBlock(lines: string[]): string {
  const shown = lines.map((line) => visible(shorten(line, MAX_CODE_LENGTH))).join('\n');
  const fence = '`'.repeat(Math.max(longestBacktickRun(shown) + 1, 3));
  return `${fence}text\n${shown}\n${fence}`;
}

function longestBacktickRun(text: string): number {
  return (text.match(/`+/g) ?? []).reduce((longest, run) => Math.max(longest, run.length), 0);
}

/** Cells are Markdown already. Rows past the budget are counted below the table. */
export function table(header: string[], rows: string[][], budget: number): string {
  const line = (cells: string[]): string => `| ${cells.join(' | ')} |`;
  const shown = takeWithin(rows.map(line), budget);
  const rest = rows.length > shown.length ? ['', `And ${rows.length - shown.length} more.`] : [];
  return [line(header), line(header.map(() => '---')), ...shown, ...rest].join('\n');
}

export function list(items: string[], budget: number): string {
  const shown = takeWithin(
    items.map((item) => `- ${item}`),
    budget,
  );
  return [...shown, ...(items.length > shown.length ? [`- And ${items.length - shown.length} more.`] : [])].join('\n');
}

/** The first blocks whose lengths fit the budget. */
export function takeWithin(blocks: string[], budget: number): string[] {
  let left = budget;
  const firstOver = blocks.findIndex((block) => {
    left -= block.length + 2;
    return left < 0;
  });
  return firstOver < 0 ? blocks : blocks.slice(0, firstOver);
}

/** Joins blocks, leaving out the empty ones. */
export function document(blocks: (string | false)[]): string {
  return `${blocks.filter(Boolean).join('\n\n')}\n`;
}
