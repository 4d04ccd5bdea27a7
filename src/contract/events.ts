import type { Halt } from './ai.ts';
import type { CandidateStatus } from './candidate.ts';
import type { PentestPhase } from './pentest.ts';
import type { RepoOutcome } from './run.ts';

interface OfRun {
  run_id: string;
  project_id: string;
}

interface OfRepo extends OfRun {
  repo: string;
}

/** Subscribers ignore variants that they do not know, so new ones may be added. */
export type RunEvent =
  | (OfRun & { kind: 'RunStarted'; repos: string[]; started_at_ms: number })
  | (OfRun & { kind: 'ProjectStarted'; project_name: string; started_at_ms: number })
  | (OfRepo & { kind: 'RepoStarted'; started_at_ms: number })
  | (OfRepo & { kind: 'RepoProgress'; phase: string; done: number; total: number })
  | (OfRepo & { kind: 'RepoStaticDone'; n_diags: number; elapsed_ms: number })
  | (OfRepo & { kind: 'RepoFailed'; message: string; elapsed_ms: number })
  | (OfRepo & { kind: 'RepoDynamicDone'; elapsed_ms: number })
  | (OfRepo & { kind: 'RepoFinished'; outcome: RepoOutcome; elapsed_ms: number })
  | (OfRun & { kind: 'PentestPhase'; phase: PentestPhase; message: string })
  | (OfRun & { kind: 'PentestProgress'; done: number; total: number; confirmed: number; requests: number })
  | (OfRun & { kind: 'CandidateDecided'; candidate_id: string; title: string; status: CandidateStatus })
  | (OfRun & { kind: 'ReviewProgress'; done: number; total: number })
  | (OfRun & { kind: 'ProjectFinished'; finished_at_ms: number })
  | (OfRun & {
      kind: 'RunFinished';
      finished_at_ms: number;
      wall_clock_ms: number;
      succeeded: number;
      inconclusive: number;
      failed: number;
    })
  | { kind: 'Heartbeat'; ts: number };

export type AiEvent = { task_id: string } & (
  | { kind: 'TokenReceived'; token: string }
  | { kind: 'ToolCallStarted'; name: string }
  | { kind: 'ToolCallFinished'; name: string; ok: boolean }
  | { kind: 'CacheHit' | 'CacheMiss'; tokens: number }
  // The run's totals. Without `price_known`, `spent_usd_micros` is not the real cost.
  | { kind: 'BudgetTick'; run_id: string; spent_usd_micros: number; spent_tokens: number; price_known: boolean }
  | { kind: 'TaskFinished'; trace_id: string }
  | ({ kind: 'TaskHalted'; trace_id: string } & Halt)
);

export type AgentEvent = { kind: 'Run'; data: RunEvent } | { kind: 'Ai'; data: AiEvent };

/** A WebSocket frame. After `Lagged`, fetch the run again. `Changed` goes only to those who ask for it. */
export type Frame = AgentEvent | { kind: 'Lagged'; skipped: number } | { kind: 'Changed' };

/** A line of a run's events.jsonl. */
export interface LoggedEvent {
  ts_ms: number;
  event: AgentEvent;
}
