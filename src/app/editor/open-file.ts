// A file that is open in an editor, and which version of it is analysed.
//
// Half-typed code loses findings that return a few keys later. So while a file has syntax errors that it did not have
// before, its last version without them stays the one that is analysed.
import { hasSyntaxErrors } from '../../engine/scan/one-buffer.ts';
import { decodeSource, readRegularFile } from '../../engine/scan/source-tree.ts';
import { linesOf } from '../../platform/line-changes.ts';

export { mayBeRead } from '../../engine/scan/discover.ts';
export { ignoreCommentAbove } from '../../engine/scan/one-buffer.ts';

export class OpenFile {
  /** Absolute, without links. */
  readonly path: string;
  /** As it was on disk when it was opened. */
  readonly saved: string | undefined;
  #accepted: string | undefined;
  #isHeld = false;

  constructor(path: string) {
    this.path = path;
    const bytes = readRegularFile(path);
    this.saved = Buffer.isBuffer(bytes) ? decodeSource(bytes) : undefined;
  }

  /** The text to analyse. Undefined until it is edited, when the disk has the say. */
  get buffer(): string | undefined {
    return this.#accepted;
  }

  /** An earlier version stands in for the present one. */
  get isHeld(): boolean {
    return this.#isHeld;
  }

  /** Says whether `buffer` has changed. With `evenIfBroken`, as when the user saves it, nothing is held back. */
  async offer(typed: string, evenIfBroken = false): Promise<boolean> {
    const [text, before] = [linesOf(typed).join('\n'), this.#accepted ?? this.saved];
    const mayHold = !evenIfBroken && before !== undefined && before !== text;
    this.#isHeld = mayHold && (await hasSyntaxErrors(this.path, text)) && !(await hasSyntaxErrors(this.path, before));
    // An editor may save a broken version by itself, so the disk cannot stand in for the earlier one.
    const accepted = this.#isHeld ? before : text === before ? this.#accepted : text;
    const hasChanged = accepted !== this.#accepted;
    this.#accepted = accepted;
    return hasChanged;
  }
}
