// One folder of the editor's workspace: its session, and its latest answer placed on the text as it is now.
import { realpathSync } from 'node:fs';
import { join, relative, sep } from 'node:path';
import { pathToFileURL } from 'node:url';
import {
  type Connection,
  type Diagnostic,
  DiagnosticSeverity,
  MessageType,
  Range,
  ShowMessageNotification,
} from 'vscode-languageserver/node.js';
import { buildReport, type Showing } from '../app/local-scan/build-report.ts';
import { isInside } from '../app/local-scan/targets.ts';
import { Follower } from '../app/session/follower.ts';
import type { Buffers, SessionOptions } from '../app/session/messages.ts';
import { describeLeftOut, headline, type Report } from '../formats/report.ts';
import { groupBy } from '../platform/batches.ts';
import { type Hunk, hunksBetween, lineAfter } from '../platform/line-changes.ts';
import { diagnosticOf, type Locate, type Mark, marksOf, notice } from './diagnostics.ts';
import type { Documents, Open } from './documents.ts';

const HELD =
  'This file has syntax errors. Until they are mended or it is saved, its last version without them is analysed.';
const SETTINGS_FILE = '.assayer.toml';

export interface Surroundings {
  connection: Connection;
  documents: Documents;
  showing: Showing;
  /** Called when `diagnostics` may give another answer. */
  onNews(): void;
}

export class Folder {
  /** Without links. */
  readonly root: string;
  readonly #shownRoot: string;
  readonly #around: Surroundings;
  readonly #follower: Follower;
  #answer: { report: Report; marks: Map<string, Mark[]>; buffers: Buffers } | undefined;
  #failure: string | undefined;
  #summary = '';

  constructor(path: string, options: SessionOptions, around: Surroundings) {
    this.root = realpathSync(path);
    this.#shownRoot = path;
    this.#around = around;
    const { connection, showing } = around;
    const progress = connection.window.createWorkDoneProgress().catch(() => undefined);
    void progress.then((bar) => bar?.begin('Assayer', 0, 'Listing files'));
    let step: string | null = '';
    const settle = (failure: string | undefined): void => {
      if (step !== null) void progress.then((bar) => bar?.done());
      step = null;
      if (failure !== undefined && failure !== this.#failure && !failure.startsWith(SETTINGS_FILE)) this.#tell(failure);
      this.#failure = failure;
      around.onNews();
    };
    this.#follower = new Follower(options, {
      onProgress: ({ phase, done, total }) => {
        const isParsing = phase === 'parse' || phase === 'discover';
        // Parsing is about the first third of the work, and the only part that can be counted.
        const percent = isParsing ? Math.round((33 * done) / Math.max(total, 1)) : phase === 'report' ? 95 : 33;
        if (step === null || step === `${isParsing} ${percent}`) return;
        step = `${isParsing} ${percent}`;
        void progress.then((bar) => bar?.report(percent, isParsing ? 'Parsing' : 'Tracing flows'));
      },
      onScan: (scan, buffers) => {
        const report = buildReport(scan, showing);
        this.#answer = { report, buffers, marks: groupBy(report.findings.flatMap(marksOf), ({ place }) => place.path) };
        const summary = `${headline(report)} ${report.summary.reading.statement} ${describeLeftOut(report.summary)}`;
        if (summary !== this.#summary) connection.console.info(`${path}: ${summary.trim()}`);
        this.#summary = summary;
        settle(undefined);
      },
      onFailure: settle,
      onWarning: (message) => this.#tell(message),
    });
    if (this.#buffers().size > 0) this.rescan();
  }

  rescan(): void {
    this.#follower.edit(this.#buffers());
  }

  close(): Promise<void> {
    return this.#follower.close();
  }

  /** With `/`, from the root. */
  pathOf({ file }: Open): string {
    return relative(this.root, file.path).replaceAll(sep, '/');
  }

  marksIn(open: Open): Mark[] {
    return this.#answer?.marks.get(this.pathOf(open)) ?? [];
  }

  /** Holds until the next edit. */
  locator(): Locate {
    const opened = new Map(this.#opened().map((open) => [this.pathOf(open), open]));
    const shifts = new Map<string, Hunk[]>();
    return ({ path, line, column, end_line, end_column }) => {
      const open = opened.get(path);
      if (open && !shifts.has(path)) {
        const text = open.document.getText();
        shifts.set(path, hunksBetween(this.#answer?.buffers.get(open.file.path) ?? open.file.saved ?? text, text));
      }
      const now = (analysed: number): number => lineAfter(shifts.get(path) ?? [], analysed) - 1;
      return {
        uri: open?.document.uri ?? pathToFileURL(join(this.#shownRoot, path)).href,
        range: Range.create(now(line), column - 1, now(end_line), end_column - 1),
      };
    };
  }

  /** By path from the root. */
  diagnostics(): Map<string, { uri: string; diagnostics: Diagnostic[] }> {
    const locate = this.locator();
    const all = new Map<string, { uri: string; diagnostics: Diagnostic[] }>();
    const add = (path: string, diagnostic: Diagnostic): void => {
      const { uri } = locate({ path, line: 1, column: 1, end_line: 1, end_column: 1 });
      if (!all.get(path)?.diagnostics.push(diagnostic)) all.set(path, { uri, diagnostics: [diagnostic] });
    };
    for (const [path, marks] of this.#answer?.marks ?? [])
      for (const mark of marks) add(path, diagnosticOf(mark, locate));
    if (this.#failure?.startsWith(SETTINGS_FILE))
      add(SETTINGS_FILE, notice('settings', this.#failure, DiagnosticSeverity.Error));
    for (const open of this.#opened()) {
      const gap = this.#gapIn(open);
      if (gap) add(this.pathOf(open), gap);
    }
    return all;
  }

  /** A file without findings must not look safe when it was not analysed. */
  #gapIn(open: Open): Diagnostic | undefined {
    const path = this.pathOf(open);
    if (this.#failure !== undefined)
      return path === SETTINGS_FILE ? undefined : notice('not_analysed', `Not analysed anew. ${this.#failure}`);
    if (open.file.isHeld) return notice('not_analysed', HELD);
    const row = this.#answer?.report.files.find(
      (one) => one.path === path || (one.path.endsWith('/') && path.startsWith(one.path)),
    );
    const extent = row?.status === 'partial' ? 'Only partly analysed' : 'Not analysed';
    return row?.reason ? notice('not_analysed', `${extent}. ${row.reason.message}`) : undefined;
  }

  #opened(): Open[] {
    return this.#around.documents.all.filter(({ file }) => isInside(this.root, file.path));
  }

  #buffers(): Buffers {
    return new Map(
      this.#opened().flatMap(({ file: { path, buffer } }) => (buffer === undefined ? [] : [[path, buffer]])),
    );
  }

  #tell(message: string): void {
    void this.#around.connection.sendNotification(ShowMessageNotification.type, {
      type: MessageType.Warning,
      message: `Assayer: ${message}`,
    });
  }
}
