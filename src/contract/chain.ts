import { z } from 'zod';
import { Timestamp } from './common.ts';
import { Severity } from './finding.ts';

/** The cap of a finding that passes input to the next repo, and that exists only as a member of a chain. */
export const FORWARDED_INPUT = 'forwarded_input';

/** Two or more findings whose flows connect across repos. */
export const Chain = z
  .object({
    id: z.string(),
    project_id: z.string(),
    run_id: z.string(),
    title: z.string(),
    severity: Severity,
    /** From where input enters to the last sink. */
    finding_ids: z.array(z.string()),
    /** The repo of each member, in the same order. */
    repos: z.array(z.string()),
    created_at: Timestamp,
  })
  .meta({ id: 'Chain' });
export type Chain = z.infer<typeof Chain>;
