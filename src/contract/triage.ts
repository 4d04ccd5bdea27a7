import { z } from 'zod';
import { Count, Timestamp, userText } from './common.ts';
import { FindingStatus, TriageState } from './finding.ts';

export const MAX_BULK_TRIAGE = 10_000;

export const Triage = z.object({
  triage_state: TriageState.optional(),
  /** Null clears the finding's note; its history keeps the earlier ones. */
  note: userText(100_000).nullish(),
});
export type Triage = z.infer<typeof Triage>;

export const BulkTriage = Triage.extend({ ids: z.array(z.string()).min(1).max(MAX_BULK_TRIAGE) });
export type BulkTriage = z.infer<typeof BulkTriage>;

export const BulkTriageReply = z.object({ ok: z.boolean(), updated: Count });

/** One change to a finding, with the state that it left. */
export const HistoryEntry = z
  .object({
    action: z.enum([
      'Found',
      'Triaged',
      'Promoted',
      'Dismissed',
      'Closed',
      'Reopened',
      'Moved',
      'Verified',
      'Changed',
      'NotSeen',
      'SeenAgain',
    ]),
    status: FindingStatus,
    triage_state: TriageState,
    note: z.string().nullable(),
    /** The run that made the change; null when a person did. */
    run_id: z.string().nullable(),
    created_at: Timestamp,
  })
  .meta({ id: 'HistoryEntry' });
export type HistoryEntry = z.infer<typeof HistoryEntry>;
