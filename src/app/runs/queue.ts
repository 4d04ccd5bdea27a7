import { ServiceError } from '../../contract/errors.ts';
import { type ActiveRun, RunStopped } from './active-run.ts';

interface Entry {
  run: ActiveRun;
  started: boolean;
  start: () => void;
  done: Promise<void>;
}

/**
 * Starts runs in order of acceptance. A project's runs never overlap, so its workspaces have one user at a time and
 * its results are applied in order.
 */
export class RunQueue {
  readonly #concurrency: number;
  readonly #capacity: number;
  readonly #entries = new Map<string, Entry>();
  #draining = false;

  constructor(concurrency: number, capacity: number) {
    this.#concurrency = concurrency;
    this.#capacity = capacity;
  }

  requireOpen(): void {
    if (this.#draining) throw new ServiceError('shutting_down', 'The daemon is shutting down.');
  }

  /** Throws `shutting_down` or `scan_backpressure`. `execute` is never called at once, and must not reject. */
  add(run: ActiveRun, execute: () => Promise<void>): void {
    this.requireOpen();
    const waiting = [...this.#entries.values()].filter((entry) => !entry.started).length;
    if (waiting >= this.#capacity && !this.#hasRoomFor(run)) {
      throw new ServiceError('scan_backpressure', `The queue is full, with ${waiting} runs waiting. Try again later.`);
    }
    let start = (): void => {};
    const turn = new Promise<void>((resolve) => {
      start = resolve;
    });
    const done = turn.then(execute).finally(() => {
      this.#entries.delete(run.id);
      this.#startWhatCan();
    });
    this.#entries.set(run.id, { run, started: false, start, done });
    run.signal.addEventListener('abort', () => this.#startWhatCan());
    this.#startWhatCan();
  }

  /** Waiting and running, oldest first. */
  runs(projectId?: string): ActiveRun[] {
    const runs = [...this.#entries.values()].map((entry) => entry.run);
    return runs.filter((run) => projectId === undefined || run.project.id === projectId);
  }

  isWaiting(runId: string): boolean {
    return this.#entries.get(runId)?.started === false;
  }

  /** Resolves once the run has left the queue, at once if it is not there. */
  async settled(runId: string): Promise<void> {
    await this.#entries.get(runId)?.done;
  }

  async stop(runId: string, reason: RunStopped): Promise<void> {
    this.#entries.get(runId)?.run.stop(reason);
    await this.settled(runId);
  }

  async drain(graceMs: number, hurry?: AbortSignal): Promise<void> {
    this.#draining = true;
    const stopAll = (): void => {
      for (const run of this.runs())
        run.stop(new RunStopped('Failed', 'The daemon was shut down before this run ended.'));
    };
    const timer = setTimeout(stopAll, graceMs);
    hurry?.addEventListener('abort', stopAll);
    await Promise.all(this.runs().map((run) => this.settled(run.id)));
    clearTimeout(timer);
  }

  #hasRoomFor(run: ActiveRun): boolean {
    const running = [...this.#entries.values()].filter((entry) => entry.started);
    return running.length < this.#concurrency && running.every((entry) => entry.run.project.id !== run.project.id);
  }

  #startWhatCan(): void {
    for (const entry of this.#entries.values()) {
      // A stopped run needs no turn: it only records its end.
      if (entry.started || !(entry.run.signal.aborted || this.#hasRoomFor(entry.run))) continue;
      entry.started = true;
      entry.start();
    }
  }
}
