// Pieces of terminal output. Whatever came from scanned code passes through `visible` first.
import { styleText } from 'node:util';
import type { FlowStep, Severity } from '../contract/finding.ts';
import { shorten, visible } from './words.ts';

export interface Terminal {
  color: boolean;
  width: number;
}

type Style = Parameters<typeof styleText>[0];

export const SEVERITY_STYLES: Record<Severity, Style> = {
  Critical: ['bold', 'magenta'],
  High: ['bold', 'red'],
  Medium: ['bold', 'yellow'],
  Low: ['bold', 'blue'],
};

export function paint(terminal: Terminal, style: Style, text: string): string {
  return terminal.color ? styleText(style, text, { validateStream: false }) : text;
}

/** A paragraph that starts with `lead`, and whose later lines are indented as far. */
export function wrap(terminal: Terminal, lead: string, text: string): string[] {
  const lines: string[] = [];
  for (const word of visible(text).split(' ').filter(Boolean)) {
    const last = lines.at(-1);
    if (last === undefined) lines.push(lead + word);
    else if (last.length + word.length < terminal.width) lines[lines.length - 1] = `${last} ${word}`;
    else lines.push(' '.repeat(lead.length) + word);
  }
  return lines;
}

/** The step's line, with its span underlined. A long line is cut around the span. */
export function codeFrame(terminal: Terminal, step: FlowStep, underline: Style): string[] {
  const gutter = `${String(step.line).padStart(7)} | `;
  const room = Math.max(terminal.width - gutter.length, 40);
  const start = Math.max(step.column - 1, 0);
  const end = step.end_line === step.line ? Math.max(step.end_column - 1, start) : step.code.length;
  let before = visible(step.code.slice(0, start)).trimStart();
  const span = visible(step.code.slice(start, end));
  if (span !== '' && before.length > room / 2 && before.length + span.length > room) {
    before = `…${before.slice(-Math.floor(room / 3))}`;
  }
  const text = shorten((before + span + visible(step.code.slice(end))).trimEnd(), room);
  const carets = '^'.repeat(Math.max(Math.min(span.length, text.length - before.length), 0));
  const lines = [paint(terminal, 'dim', gutter) + text];
  if (carets !== '') {
    lines.push(
      paint(terminal, 'dim', '| '.padStart(gutter.length)) +
        ' '.repeat(before.length) +
        paint(terminal, underline, carets),
    );
  }
  return lines;
}
