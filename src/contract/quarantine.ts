import { z } from 'zod';
import { PageQuery, Timestamp } from './common.ts';
import { Severity } from './finding.ts';

export const QuarantineItem = z
  .object({
    kind: z.enum(['finding', 'candidate']),
    id: z.string(),
    project_id: z.string(),
    run_id: z.string(),
    repo: z.string().nullable(),
    path: z.string().nullable(),
    line: z.number().int().nullable(),
    cap: z.string(),
    cwe: z.number().int(),
    title: z.string(),
    message: z.string(),
    severity: Severity,
    status: z.string(),
    /** Null for a candidate. */
    last_seen: Timestamp.nullable(),
  })
  .meta({ id: 'QuarantineItem' });
export type QuarantineItem = z.infer<typeof QuarantineItem>;

export const QuarantineQuery = PageQuery.extend({ project_id: z.string().optional() });
export type QuarantineQuery = z.infer<typeof QuarantineQuery>;

/** `status` is what a dismissed candidate had before. */
export const RestoreQuery = z.object({
  status: z.enum(['Proposed', 'Inconclusive', 'Skipped', 'Refuted']).default('Proposed'),
});
export type RestoreQuery = z.infer<typeof RestoreQuery>;

/** On promote, `id` is the resulting finding. */
export const QuarantineReply = z.object({ ok: z.boolean(), id: z.string(), status: z.string() });
export type QuarantineReply = z.infer<typeof QuarantineReply>;
