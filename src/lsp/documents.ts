// The editor's open documents, by their real paths, and the pause after typing at which each is looked at.
import { realpathSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { type Connection, TextDocumentSaveReason, TextDocuments } from 'vscode-languageserver/node.js';
import { TextDocument } from 'vscode-languageserver-textdocument';
import { mayBeRead, OpenFile } from '../app/editor/open-file.ts';
import { Semaphore } from '../platform/semaphore.ts';

const TYPING_PAUSE_MS = 120;

export interface Open {
  file: OpenFile;
  document: TextDocument;
}

interface Tracked extends Open {
  timer?: NodeJS.Timeout;
  isAutoSave?: boolean;
}

/** The file need not exist. */
function withoutLinks(path: string): string {
  try {
    return realpathSync(path);
  } catch {
    return dirname(path) === path ? path : join(withoutLinks(dirname(path)), basename(path));
  }
}

/** Undefined for what is no local file, such as an untitled buffer or a version from git. */
export function pathOf(uri: string): string | undefined {
  try {
    return fileURLToPath(uri);
  } catch {
    return undefined;
  }
}

export class Documents {
  readonly #byUri = new Map<string, Tracked>();
  readonly #turn = new Semaphore(1);
  readonly #onChange: (path: string, needsScan: boolean) => void;

  constructor(connection: Connection, onChange: (path: string, needsScan: boolean) => void) {
    this.#onChange = onChange;
    const documents = new TextDocuments(TextDocument);
    documents.onDidOpen(({ document }) => {
      const path = pathOf(document.uri);
      if (path !== undefined && mayBeRead(path))
        this.#byUri.set(document.uri, { document, file: new OpenFile(withoutLinks(path)) });
    });
    documents.onDidChangeContent(({ document }) => this.#lookAt(document.uri, TYPING_PAUSE_MS, false));
    documents.onWillSave(({ document, reason }) => {
      const open = this.#byUri.get(document.uri);
      if (open) open.isAutoSave = reason !== TextDocumentSaveReason.Manual;
    });
    documents.onDidSave(({ document: { uri } }) => this.#lookAt(uri, 0, !this.#byUri.get(uri)?.isAutoSave));
    documents.onDidClose(({ document }) => {
      const open = this.#byUri.get(document.uri);
      if (!open) return;
      clearTimeout(open.timer);
      this.#byUri.delete(document.uri);
      onChange(open.file.path, open.file.buffer !== undefined);
    });
    documents.listen(connection);
  }

  get all(): Open[] {
    return [...this.#byUri.values()];
  }

  at(uri: string): Open | undefined {
    return this.#byUri.get(uri);
  }

  #lookAt(uri: string, pauseMs: number, evenIfBroken: boolean): void {
    const open = this.#byUri.get(uri);
    if (!open) return;
    const look = async (): Promise<void> =>
      this.#onChange(open.file.path, await open.file.offer(open.document.getText(), evenIfBroken));
    clearTimeout(open.timer);
    open.timer = setTimeout(() => void this.#turn.run(look), pauseMs);
  }
}
