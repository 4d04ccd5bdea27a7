import { z } from 'zod';
import { Count, Timestamp } from './common.ts';
import { Reading } from './coverage.ts';
import { Run, RunRepo } from './run.ts';
import { SeverityCounts } from './summary.ts';

export const TREND_DAYS = 30;

export const OverviewQuery = z.object({
  project_id: z.string().optional(),
  /** Where the trend's days end: minutes east of UTC. */
  utc_offset: z.coerce.number().int().min(-1440).max(1440).default(0),
});
export type OverviewQuery = z.infer<typeof OverviewQuery>;

/** `open` counts findings that are `Open` or `Verified`; `verified` is part of it. `quarantined` counts a model's candidates too. */
const Standing = z.object({ open: SeverityCounts, verified: SeverityCounts, quarantined: Count });
export type Standing = z.infer<typeof Standing>;

export const RepoOverview = Standing.extend({
  repo: z.string(),
  project_id: z.string(),
  /** Findings that are still there, and closed as an accepted risk, a false positive or by an ignore comment. */
  set_aside: Count,
  /** Null until a scan of it has ended well; its zeros then say nothing. */
  last_scan_run_id: z.string().nullable(),
  /** Of the newest scan of its own branch, which its figures follow; null when there is none. */
  reading: Reading.nullable(),
  /** The newest run that names it, however that ended. */
  last_run: Run.pick({ id: true, kind: true, purpose: true, status: true, started_at: true })
    .extend(RunRepo.pick({ outcome: true, message: true }).shape)
    .nullable(),
}).meta({ id: 'RepoOverview' });
export type RepoOverview = z.infer<typeof RepoOverview>;

export const Overview = Standing.extend({
  repos: z.array(RepoOverview),
  /** What was open at the end of each day, the last being today. */
  trend: z.array(z.object({ day_starts_at: Timestamp, open: SeverityCounts })),
}).meta({ id: 'Overview' });
export type Overview = z.infer<typeof Overview>;
