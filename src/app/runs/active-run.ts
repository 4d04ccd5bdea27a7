import { setMaxListeners } from 'node:events';
import type { AgentEvent, RunEvent } from '../../contract/events.ts';
import type { Project } from '../../contract/project.ts';
import type { RepoOutcome, Run, RunStatus } from '../../contract/run.ts';
import type { Revision } from '../../repos/checkout.ts';

/** A repo to scan, at the tip of its own branch unless a branch or commit is named. */
export interface ScanTarget extends Revision {
  repo: string;
}

/** The reason with which a run's signal is aborted. */
export class RunStopped extends Error {
  readonly status: RunStatus;

  constructor(status: 'Cancelled' | 'Failed', message: string) {
    super(message);
    this.status = status;
  }
}

export interface RepoState {
  startedAt?: number;
  staticDone?: boolean;
  failure?: { outcome: RepoOutcome; message: string };
  /** Set once `RepoFinished` is out. */
  outcome?: RepoOutcome;
  /** Stops this repo's scan alone; present while it is being scanned. */
  stop?: (reason: Error) => Promise<void>;
}

/** A run from its acceptance until `RunFinished`. It follows the events it publishes, to know which are still owed. */
export class ActiveRun {
  /** As accepted; the store has the current record. */
  readonly record: Run;
  readonly project: Project;
  /** `<state>/runs/<id>`, for its log and artifacts. */
  readonly folder: string;
  targets: ScanTarget[];
  /** Repos whose target commit came from a push, and so speaks for its branch even if the tip has moved on. */
  readonly pushed = new Set<string>();
  /** Settles when the store has the record as accepted. */
  stored: Promise<unknown> = Promise.resolve();
  readonly published = new Set<RunEvent['kind']>();
  readonly #repos = new Map<string, RepoState>();
  readonly #stopping = new AbortController();
  readonly #deliver: (event: AgentEvent) => void;

  constructor(record: Run, project: Project, folder: string, deliver: (event: AgentEvent) => void) {
    this.record = record;
    this.project = project;
    this.folder = folder;
    this.targets = record.repos.map(({ repo }) => ({ repo }));
    this.#deliver = deliver;
    setMaxListeners(0, this.signal);
  }

  get id(): string {
    return this.record.id;
  }

  /** The fields that every event of this run carries. */
  get ids(): { run_id: string; project_id: string } {
    return { run_id: this.id, project_id: this.project.id };
  }

  /** Aborted on cancel, on shutdown and when the project is deleted. Work must then end soon. */
  get signal(): AbortSignal {
    return this.#stopping.signal;
  }

  stop(reason: RunStopped): void {
    this.#stopping.abort(reason);
  }

  repo(name: string): RepoState {
    const state = this.#repos.get(name) ?? {};
    this.#repos.set(name, state);
    return state;
  }

  /** Milliseconds since the repo started. */
  elapsed(name: string): number {
    return Math.max(0, Date.now() - (this.repo(name).startedAt ?? Date.now()));
  }

  /** To the bus and to this run's events.jsonl. */
  publish(event: RunEvent): void {
    this.follow(event);
    this.#deliver({ kind: 'Run', data: event });
  }

  follow(event: RunEvent): void {
    this.published.add(event.kind);
    if (event.kind === 'RepoStarted') this.repo(event.repo).startedAt = event.started_at_ms;
    if (event.kind === 'RepoStaticDone') this.repo(event.repo).staticDone = true;
    if (event.kind === 'RepoFailed') this.repo(event.repo).failure ??= { outcome: 'Failed', message: event.message };
    if (event.kind === 'RepoFinished') this.repo(event.repo).outcome = event.outcome;
  }
}
