import { z } from 'zod';
import { Chain } from './chain.ts';
import { Count } from './common.ts';
import { Reading } from './coverage.ts';
import { RunFinding } from './finding.ts';
import { Reach } from './reach.ts';
import { Run, RunRepo } from './run.ts';

export const SeverityCounts = z.object({ Critical: Count, High: Count, Medium: Count, Low: Count });
export type SeverityCounts = z.infer<typeof SeverityCounts>;

/** `findings`, `new`, `verified` and `by_severity` leave out suppressed and quarantined findings. A pentest's `verified` is what it proved itself. */
export const FindingCounts = z.object({
  findings: Count,
  new: Count,
  verified: Count,
  by_severity: SeverityCounts,
  suppressed: Count,
  quarantined: Count,
});
export type FindingCounts = z.infer<typeof FindingCounts>;

export const SUMMARY_FINDINGS = 50;

/** The run card. */
export const RunSummary = z
  .object({
    run_id: z.string(),
    ...Run.omit({ id: true, repos: true }).shape,
    project_name: z.string(),
    /** Null for a run that is no finished pentest. */
    reach: Reach.nullable(),
    totals: FindingCounts,
    /** The result in a sentence or two. It calls a run clean only when all was read. */
    headline: z.string(),
    /** Of all the repos that were scanned; null when none was. */
    reading: Reading.nullable(),
    repos: z.array(
      z.object({
        ...RunRepo.shape,
        ...FindingCounts.shape,
        files: z.object({ analysed: Count, partial: Count, skipped: Count }),
      }),
    ),
    by_cap: z.array(z.object({ cap: z.string(), findings: Count })),
    /** The most pressing reported findings, at most `SUMMARY_FINDINGS`: verified first, then by severity. */
    top_findings: z.array(RunFinding),
    chains: z.array(Chain),
    /** `spent_usd_micros` is null when a model's price is unknown. */
    ai_cost: z.object({ calls: Count, tokens_in: Count, tokens_out: Count, spent_usd_micros: Count.nullable() }),
    /** What a reader must know to weigh the figures, such as that nothing was tested live. */
    notes: z.array(z.string()),
  })
  .meta({ id: 'RunSummary' });
export type RunSummary = z.infer<typeof RunSummary>;
