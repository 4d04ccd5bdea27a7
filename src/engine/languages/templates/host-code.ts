// Code in a language that has a grammar, put together from parts of a template, with the way back to their places.
import type { Span } from '../../ir/file.ts';
import { FileLimitError } from '../../ir/file-limit.ts';
import { limits } from '../../ir/limits.ts';
import { RUNTIME } from '../../ir/templates.ts';

interface Piece {
  /** Where it starts in the code, and in the template. */
  at: number;
  origin: number;
  isCopy: boolean;
}

export class HostCode {
  text = '';
  /** The extension that chooses its language and grammar. */
  readonly extension: string;
  private readonly source: string;
  private readonly pieces: Piece[] = [];

  constructor(extension: string, source: string) {
    this.extension = extension;
    this.source = source;
  }

  private push(text: string, origin: number, isCopy: boolean): this {
    if (text !== '') this.pieces.push({ at: this.text.length, origin, isCopy });
    this.text += text;
    // Each include repeats the template's variables.
    if (this.text.length > 2 * limits.fileBytes) throw new FileLimitError();
    return this;
  }

  /** Code that the template does not spell; all of it stands at `origin`. */
  add(text: string, origin: number): this {
    return this.push(text, origin, false);
  }

  /** `from` is the template, or a text with the same offsets. */
  copy(start: number, end: number, from = this.source): this {
    return this.push(from.slice(start, end), start, true);
  }

  /** A statement that calls the template runtime on the code at `inner`, and that stands where the tag does. */
  call(member: string, tag: Span, inner: Span): this {
    const callee = this.extension === '.php' ? `\\${RUNTIME}::${member}` : `${RUNTIME}.${member}`;
    return this.add(`${callee}(`, tag.start).copy(inner.start, inner.end).add('\n);', tag.end);
  }

  /** The template's offset for one in the code. An end belongs to the piece before it. */
  origin(offset: number, isEnd = false): number {
    let [low, high] = [0, this.pieces.length - 1];
    while (low < high) {
      const middle = (low + high + 1) >> 1;
      if ((this.pieces[middle] as Piece).at <= offset - Number(isEnd)) low = middle;
      else high = middle - 1;
    }
    const piece = this.pieces[low];
    return piece ? piece.origin + (piece.isCopy ? offset - piece.at : 0) : 0;
  }
}

const RESERVED = new Set(
  `async await break case catch class const continue debugger default delete do else export extends false finally for
  function if import in instanceof let new null of return static super switch this throw true try typeof undefined var
  void while with yield enum require Array Boolean Date JSON Map Math Number Object RegExp Set String console parseInt
  parseFloat encodeURI encodeURIComponent decodeURI decodeURIComponent location window document`.split(/\s+/),
);

/** The names in JavaScript code that the template's data may supply. */
export function namesIn(code: string): string[] {
  const names = code.match(/(?<![\w$]|[^.]\.)[A-Za-z_$][\w$]*/g) ?? [];
  return [...new Set(names)].filter((name) => !RESERVED.has(name));
}
