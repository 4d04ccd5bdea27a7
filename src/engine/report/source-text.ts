// Turns offsets into lines, columns and text, reading each file at most once.
import type { FileIR, Span } from '../ir/file.ts';
import type { Region } from './result.ts';

const MAX_LINE_LENGTH = 300;

export type FileOutline = Pick<FileIR, 'path' | 'comments' | 'functions'>;

function masked(text: string, secrets: Span[]): string {
  let shown = '';
  for (const { start, end } of secrets.toSorted((a, b) => a.start - b.start)) {
    shown += text.slice(shown.length, start);
    shown += text.slice(shown.length, end).replace(/[^\n]/g, '*');
  }
  return shown + text.slice(shown.length);
}

/** The index of the first span that starts at or after `offset`, among spans in order of their starts. */
export function firstFrom(spans: Span[], offset: number): number {
  let [low, high] = [0, spans.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    if ((spans[middle] as Span).start < offset) low = middle + 1;
    else high = middle;
  }
  return low;
}

interface FileText {
  original: string;
  text: string;
  lineStarts: number[];
}

/** Secrets read as `*`, so they reach no message, quoted line or id. */
export class SourceText {
  private readonly readText: (path: string) => string;
  private readonly secrets: ReadonlyMap<string, Span[]>;
  private readonly files = new Map<string, FileText>();
  private readonly gaps = new WeakMap<FileOutline, Span[]>();

  constructor(readText: (path: string) => string, secrets: ReadonlyMap<string, Span[]>) {
    this.readText = readText;
    this.secrets = secrets;
  }

  private file(path: string): FileText {
    let file = this.files.get(path);
    if (!file) {
      const original = this.readText(path);
      const text = masked(original, this.secrets.get(path) ?? []);
      const lineStarts = [0];
      for (let at = text.indexOf('\n'); at !== -1; at = text.indexOf('\n', at + 1)) lineStarts.push(at + 1);
      file = { original, text, lineStarts };
      this.files.set(path, file);
    }
    return file;
  }

  slice(path: string, { start, end }: Span): string {
    return this.file(path).text.slice(start, end);
  }

  /** Only to be hashed. */
  unmasked(path: string, { start, end }: Span): string {
    return this.file(path).original.slice(start, end);
  }

  holdsSecret(path: string, span: Span): boolean {
    return this.secrets.has(path) && this.slice(path, span) !== this.unmasked(path, span);
  }

  private position(path: string, offset: number): [line: number, column: number] {
    const { lineStarts } = this.file(path);
    let [low, high] = [0, lineStarts.length - 1];
    while (low < high) {
      const middle = (low + high + 1) >> 1;
      if ((lineStarts[middle] as number) <= offset) low = middle;
      else high = middle - 1;
    }
    return [low + 1, offset - (lineStarts[low] as number) + 1];
  }

  region(path: string, { start, end }: Span): Region {
    const [line, column] = this.position(path, start);
    const [end_line, end_column] = this.position(path, end);
    return { path, line, column, end_line, end_column };
  }

  line(path: string, line: number): string {
    const { text, lineStarts } = this.file(path);
    const start = lineStarts[line - 1] ?? 0;
    return text.slice(start, Math.min((lineStarts[line] ?? text.length + 1) - 1, start + MAX_LINE_LENGTH));
  }

  /** A span's text without what a formatter may change, and without the functions written inside it. */
  normalised(file: FileOutline, span: Span): string {
    const all = this.gaps.get(file) ?? [...file.comments, ...file.functions].sort((a, b) => a.start - b.start);
    this.gaps.set(file, all);
    const gaps = all
      .slice(firstFrom(all, span.start + 1), firstFrom(all, span.end + 1))
      .filter(({ end }) => end <= span.end);
    let [text, position] = ['', span.start];
    for (const { start, end } of gaps) {
      if (start > position) text += this.slice(file.path, { start: position, end: start });
      position = Math.max(position, end);
    }
    text += this.slice(file.path, { start: position, end: span.end });
    return text
      .replace(/[\s();]/g, '')
      .replace(/\*{3,}/g, '***')
      .replace(/["`]/g, "'")
      .replace(/,+(?=[\]}]|$)/g, '');
  }
}
