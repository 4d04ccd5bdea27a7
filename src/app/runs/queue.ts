import { ServiceError } from '../../contract/errors.ts';
import { type ActiveRun, RunStopped } from './active-run.ts';

interface Entry {
  run: ActiveRun;
  started: boolean;
  /** Whether it counts towards the runs in progress at once. */
  hasTurn: boolean;
  /** Set while it wants a turn. */
  start: (() => void) | null;
  /** Turns go to the lowest first. */
  ticket: number;
  done: Promise<void>;
}

/**
 * Gives the projects turns. A project's runs start in order of acceptance and never overlap, so its workspaces have
 * one user at a time and its results are applied in order.
 */
export class RunQueue {
  readonly #concurrency: number;
  readonly #capacity: number;
  readonly #entries = new Map<string, Entry>();
  #draining = false;
  #tickets = 0;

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
    this.#requireRoomToWait(run);
    let start = (): void => {};
    const turn = new Promise<void>((resolve) => {
      start = resolve;
    });
    const done = turn.then(execute).finally(() => {
      this.#entries.delete(run.id);
      // Its project has had a turn, so goes behind the others.
      for (const entry of this.#entries.values())
        if (entry.run.project.id === run.project.id) entry.ticket = this.#tickets++;
      this.#startWhatCan();
    });
    this.#entries.set(run.id, { run, started: false, hasTurn: false, start, ticket: this.#tickets++, done });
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

  /** Lets another project's run start while this one waits for a remote. */
  yieldTurn(runId: string): void {
    const entry = this.#entries.get(runId);
    if (entry) entry.hasTurn = false;
    this.#startWhatCan();
  }

  /** Resolves once a run that may have yielded its turn has one, or is stopped. */
  regainTurn(runId: string): Promise<void> {
    const entry = this.#entries.get(runId);
    if (!entry || entry.hasTurn) return Promise.resolve();
    return new Promise((resolve) => {
      entry.start = resolve;
      this.#startWhatCan();
    });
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

  /** A queue that one project has filled still takes another's runs, up to an equal share. */
  #requireRoomToWait(run: ActiveRun): void {
    const waiting = [...this.#entries.values()].filter(({ started }) => !started).map((entry) => entry.run.project.id);
    if (waiting.length < this.#capacity || this.#hasRoomFor(run)) return;
    const share = Math.floor(this.#capacity / new Set([...waiting, run.project.id]).size);
    if (waiting.filter((id) => id === run.project.id).length < share) return;
    throw new ServiceError(
      'scan_backpressure',
      `The queue is full, with ${waiting.length} runs waiting. Try again later.`,
    );
  }

  #hasRoomFor(run: ActiveRun): boolean {
    const others = [...this.#entries.values()].filter((entry) => entry.started && entry.run !== run);
    const inProgress = others.filter(({ hasTurn }) => hasTurn).length;
    return inProgress < this.#concurrency && others.every((entry) => entry.run.project.id !== run.project.id);
  }

  #startWhatCan(): void {
    for (const entry of [...this.#entries.values()].sort((a, b) => a.ticket - b.ticket)) {
      // A stopped run needs no turn: it only records its end.
      if (!entry.start || !(entry.run.signal.aborted || this.#hasRoomFor(entry.run))) continue;
      entry.start();
      Object.assign(entry, { started: true, hasTurn: true, start: null });
    }
  }
}
