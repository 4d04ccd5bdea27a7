// A resident session, which the language server, the MCP server and `scan --watch` share. It analyses in a thread of
// its own, so that its owner keeps answering, and can be told to stop without losing what it has kept.
import { on } from 'node:events';
import { Worker } from 'node:worker_threads';
import { codeOf } from '../../platform/errors.ts';
import { packageFile } from '../../platform/package-files.ts';
import { Semaphore } from '../../platform/semaphore.ts';
import type { LocalScan } from '../local-scan/build-report.ts';
import type { LocalProgress } from '../local-scan/local-scan.ts';
import type { Buffers, SessionData, SessionOptions, SessionReply } from './messages.ts';

export interface ScanRequest {
  buffers?: Buffers;
  signal?: AbortSignal;
  onProgress?: ((progress: LocalProgress) => void) | undefined;
}

const OUT_OF_MEMORY =
  'The analysis ran out of memory. List generated or vendored code in .assayerignore, or scan a smaller folder.';

export class Session {
  readonly #data: SessionData;
  readonly #turn = new Semaphore(1);
  #worker: Worker | undefined;
  #isClosed = false;

  constructor(options: SessionOptions) {
    this.#data = { options, unwanted: new Int32Array(new SharedArrayBuffer(4)) };
  }

  /** Gives what a cold scan would, were the buffers saved. Rejects once `signal` has stopped it. */
  scan({ buffers = new Map(), signal, onProgress }: ScanRequest = {}): Promise<LocalScan> {
    const { unwanted } = this.#data;
    const stop = (): void => void Atomics.store(unwanted, 0, 1);
    return this.#turn.run(async () => {
      signal?.throwIfAborted();
      Atomics.store(unwanted, 0, 0);
      signal?.addEventListener('abort', stop);
      try {
        return await this.#ask(buffers, onProgress);
      } finally {
        signal?.removeEventListener('abort', stop);
        signal?.throwIfAborted();
      }
    }, signal);
  }

  async close(): Promise<void> {
    this.#isClosed = true;
    await this.#worker?.terminate();
  }

  /** A thread that has died is replaced by the next scan. */
  #start(): Worker {
    if (this.#isClosed) throw new Error('The session is closed.');
    const worker = new Worker(packageFile('dist/session-worker.js'), {
      workerData: this.#data,
      resourceLimits: { maxYoungGenerationSizeMb: 48 },
    });
    const forget = (): void => {
      if (this.#worker === worker) this.#worker = undefined;
    };
    return worker.on('error', forget).on('exit', forget);
  }

  async #ask(buffers: Buffers, onProgress: ScanRequest['onProgress']): Promise<LocalScan> {
    this.#worker ??= this.#start();
    this.#worker.postMessage(buffers);
    const replies = on(this.#worker, 'message', { close: ['exit'] }) as AsyncIterable<[SessionReply]>;
    try {
      for await (const [reply] of replies) {
        if (reply.kind === 'done') return reply.scan;
        if (reply.kind === 'failed') throw new Error(reply.message);
        onProgress?.(reply.progress);
      }
    } catch (error) {
      throw codeOf(error) === 'ERR_WORKER_OUT_OF_MEMORY' ? new Error(OUT_OF_MEMORY) : error;
    }
    throw new Error('The analysis ended without an answer.');
  }
}
