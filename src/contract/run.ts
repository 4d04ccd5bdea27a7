import { z } from 'zod';
import { Count, PageQuery, Timestamp } from './common.ts';
import { Reading } from './coverage.ts';

export const RunKind = z.enum(['Scan', 'Pentest', 'Import']);
export type RunKind = z.infer<typeof RunKind>;

/** What a run of kind `Pentest` was for, when it was no whole pentest. */
export const RunPurpose = z.enum(['Preview', 'Retest', 'Readiness']);
export type RunPurpose = z.infer<typeof RunPurpose>;

export const RunTrigger = z.enum(['Manual', 'Webhook', 'Cron']);
export type RunTrigger = z.infer<typeof RunTrigger>;

export const RunStatus = z.enum(['Running', 'Finished', 'Failed', 'Cancelled']);
export type RunStatus = z.infer<typeof RunStatus>;

export const RepoOutcome = z.enum(['Success', 'Inconclusive', 'Failed']);
export type RepoOutcome = z.infer<typeof RepoOutcome>;

export const RunRepo = z
  .object({
    repo: z.string(),
    /** Such as `refs/heads/main`. Null, like `commit`, until checkout and for a folder outside git. */
    ref: z.string().nullable(),
    commit: z.string().nullable(),
    /** Whether this was the repo's own branch, whose scans open and close the project's findings. */
    own_branch: z.boolean(),
    /** Null until the repo has finished. */
    outcome: RepoOutcome.nullable(),
    /** Why the outcome is not `Success`. */
    message: z.string().nullable(),
    n_diags: Count.nullable(),
    elapsed_ms: Count.nullable(),
    /** Null until its scan is stored, and in an import. */
    reading: Reading.nullable(),
    /** The repo has since been deleted, and its findings with it, so this run no longer lists them. */
    removed: z.boolean(),
  })
  .meta({ id: 'RunRepo' });
export type RunRepo = z.infer<typeof RunRepo>;

export const Run = z
  .object({
    id: z.string(),
    project_id: z.string(),
    kind: RunKind,
    purpose: RunPurpose.nullable(),
    trigger: RunTrigger,
    status: RunStatus,
    started_at: Timestamp,
    finished_at: Timestamp.nullable(),
    wall_clock_ms: Count.nullable(),
    repos: z.array(RunRepo),
    error: z.string().nullable(),
  })
  .meta({ id: 'Run' });
export type Run = z.infer<typeof Run>;

export const RunQuery = PageQuery.extend({
  status: z.enum([...RunStatus.options, 'All']).default('Running'),
  project_id: z.string().optional(),
});
export type RunQuery = z.infer<typeof RunQuery>;

export const ScanQuery = z.object({
  repo: z.string().optional(),
  /** Scan this branch in place of each repo's own. */
  branch: z.string().optional(),
  /** Scan this commit (its full hash) in place of the branch's tip. Needs `repo`. */
  commit: z.string().optional(),
});
export type ScanQuery = z.infer<typeof ScanQuery>;

export const RunAccepted = z.object({ run_id: z.string() });
export type RunAccepted = z.infer<typeof RunAccepted>;
