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

/** Secrets read as `*`, so they reach no message, quoted line or id. */
export class SourceText {
  private readonly readText: (path: string) => string;
  private readonly secrets: ReadonlyMap<string, Span[]>;
  private readonly files = new Map<string, { text: string; lineStarts: number[] }>();

  constructor(readText: (path: string) => string, secrets: ReadonlyMap<string, Span[]>) {
    this.readText = readText;
    this.secrets = secrets;
  }

  private file(path: string): { text: string; lineStarts: number[] } {
    let file = this.files.get(path);
    if (!file) {
      const text = masked(this.readText(path), this.secrets.get(path) ?? []);
      const lineStarts = [0];
      for (let at = text.indexOf('\n'); at !== -1; at = text.indexOf('\n', at + 1)) lineStarts.push(at + 1);
      file = { text, lineStarts };
      this.files.set(path, file);
    }
    return file;
  }

  slice(path: string, { start, end }: Span): string {
    return this.file(path).text.slice(start, end);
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
    const isInside = ({ start, end }: Span): boolean => start > span.start && end <= span.end;
    const gaps = [...file.comments.filter(isInside), ...file.functions.filter(isInside)].sort(
      (a, b) => a.start - b.start,
    );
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
