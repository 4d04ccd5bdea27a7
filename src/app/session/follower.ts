// Keeps a session's answer current, as files are saved and buffers are edited.
import { setTimeout as delay } from 'node:timers/promises';
import { messageOf } from '../../platform/errors.ts';
import type { LocalScan } from '../local-scan/build-report.ts';
import type { LocalProgress } from '../local-scan/local-scan.ts';
import { resolveTargets } from '../local-scan/targets.ts';
import { DiskWatch } from './disk-watch.ts';
import type { Buffers, SessionOptions } from './messages.ts';
import { Session } from './session.ts';

/** A checkout or a formatter writes many files in a row. */
const DISK_PAUSE_MS = 100;

export interface Audience {
  /** `buffers` are those that the scan saw. */
  onScan(scan: LocalScan, buffers: Buffers): void | Promise<void>;
  /** The scan could not be done, as with a mistake in the settings. The next change is tried anew. */
  onFailure(message: string): void;
  onWarning(message: string): void;
  onProgress?(progress: LocalProgress): void;
}

export class Follower {
  readonly #session: Session;
  readonly #disk: DiskWatch;
  readonly #audience: Audience;
  #buffers: Buffers = new Map();
  #inHand: AbortController | undefined;
  #hasScanned = false;
  #isStale = false;
  #isRunning = false;
  #isClosed = false;
  #hasWarned = false;

  constructor(options: SessionOptions, audience: Audience) {
    const roots = resolveTargets(options.paths).map(({ root }) => root);
    this.#session = new Session(options);
    this.#audience = audience;
    this.#disk = new DiskWatch(roots, {
      // It lets the scan in hand finish, or a program that keeps writing would starve them all.
      onChange: (path) => {
        if (path === undefined || !this.#buffers.has(path)) this.#refresh(DISK_PAUSE_MS);
      },
      onError: (error) => {
        if (!this.#hasWarned) audience.onWarning(`Changes on disk may be missed: ${messageOf(error)}`);
        this.#hasWarned = true;
      },
    });
    this.#refresh(0);
  }

  /** Stops the work on older buffers. The first scan is let finish, since later ones build on it. */
  edit(buffers: Buffers): void {
    this.#buffers = buffers;
    this.#inHand?.abort();
    this.#refresh(0);
  }

  async close(): Promise<void> {
    this.#isClosed = true;
    await Promise.all([this.#disk.close(), this.#session.close()]);
  }

  #refresh(pauseMs: number): void {
    this.#isStale = true;
    if (!this.#isRunning) void this.#run(pauseMs);
  }

  async #run(pauseMs: number): Promise<void> {
    this.#isRunning = true;
    if (pauseMs > 0) await delay(pauseMs);
    while (this.#isStale && !this.#isClosed) {
      this.#isStale = false;
      await this.#scanOnce();
      this.#hasScanned = true;
    }
    this.#isRunning = false;
  }

  async #scanOnce(): Promise<void> {
    if (this.#hasScanned) this.#inHand = new AbortController();
    const [buffers, signal] = [this.#buffers, this.#inHand?.signal];
    let scan: LocalScan | undefined;
    try {
      scan = await this.#session.scan({ buffers, signal, onProgress: (one) => this.#audience.onProgress?.(one) });
      await this.#audience.onScan(scan, buffers);
    } catch (error) {
      if (!signal?.aborted && !this.#isClosed) this.#audience.onFailure(messageOf(error));
    }
    if (!this.#isClosed) this.#disk.follow(scan);
  }
}
