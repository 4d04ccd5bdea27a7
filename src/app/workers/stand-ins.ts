// A job that waits for its remote keeps its place in BullMQ's count. A stand-in takes other jobs meanwhile.
import { randomUUID } from 'node:crypto';
import { setTimeout as sleep } from 'node:timers/promises';
import type { Worker } from 'bullmq';

const POLL_MS = 1000;
/** A host that is down must not make one worker take every job. */
const MAX_STAND_INS = 16;

type JobTaker = Pick<Worker, 'getNextJob' | 'processJob' | 'pause'>;

export class StandIns {
  readonly #worker: JobTaker;
  readonly #onTrouble: (error: unknown) => void;
  readonly #working = new Set<Promise<void>>();
  #closing = false;

  constructor(worker: JobTaker, onTrouble: (error: unknown) => void) {
    this.#worker = worker;
    this.#onTrouble = onTrouble;
  }

  /** Takes one job at a time until `ended` aborts. */
  add(ended: AbortSignal): void {
    if (this.#working.size >= MAX_STAND_INS) return;
    const working = this.#takeJobs(ended).finally(() => this.#working.delete(working));
    this.#working.add(working);
  }

  /** Settles once their jobs have ended, which closing the worker does not wait for. */
  async close(): Promise<void> {
    this.#closing = true;
    if (this.#working.size > 0) await this.#worker.pause(true);
    await Promise.all(this.#working);
  }

  async #takeJobs(ended: AbortSignal): Promise<void> {
    while (!ended.aborted && !this.#closing) {
      const token = randomUUID();
      const job = await this.#worker.getNextJob(token, { block: false }).catch(this.#onTrouble);
      if (job) await this.#worker.processJob(job, token, () => false).catch(this.#onTrouble);
      else await sleep(POLL_MS);
    }
  }
}
