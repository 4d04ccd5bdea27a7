import { z } from 'zod';
import { Timestamp } from './common.ts';
import { ParameterLocation, Severity } from './finding.ts';

export const CandidateStatus = z.enum([
  'Proposed',
  'Confirmed',
  'Refuted',
  'Inconclusive',
  'Skipped',
  'Promoted',
  'Dismissed',
]);
export type CandidateStatus = z.infer<typeof CandidateStatus>;

export const AffectedComponent = z.looseObject({
  repo: z.string().nullish(),
  path: z.string().nullish(),
  line: z.number().int().nullish(),
  template_provenance: z.object({ template_id: z.string(), template_version: z.string() }).nullish(),
});
export type AffectedComponent = z.infer<typeof AffectedComponent>;

/** An unconfirmed candidate from this source waits in quarantine. */
export const AI_EXPLORATION = 'AiExploration';

/** A hypothesis, until a live attempt confirms it. */
export const Candidate = z
  .object({
    /** Starts with `cand-`. */
    id: z.string(),
    project_id: z.string(),
    run_id: z.string(),
    /** The finding that it came from or became. */
    finding_id: z.string().nullable(),
    source: z.string(),
    source_ids: z.array(z.string()),
    /** The id of the live check or business-logic template that decides it. */
    check: z.string().nullish(),
    cap: z.string(),
    cwe: z.number().int(),
    title: z.string(),
    severity: Severity,
    method: z.string().nullable(),
    route: z.string().nullable(),
    parameter: z.string().nullable(),
    location: ParameterLocation.nullable(),
    status: CandidateStatus,
    /** The gate that skipped it, or the cause of its verdict. */
    reason: z.string().nullable(),
    affected_components: z.array(AffectedComponent),
    created_at: Timestamp,
  })
  .meta({ id: 'Candidate' });
export type Candidate = z.infer<typeof Candidate>;
