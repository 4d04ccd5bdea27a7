import { z } from 'zod';
import { Count } from './common.ts';
import { Severity } from './finding.ts';

export const BusinessLogicTemplate = z
  .object({
    id: z.string(),
    version: z.string(),
    title: z.string(),
    category: z.string(),
    mutability: z.enum(['read_only', 'state_changing']),
    required_roles: z.array(z.string()),
    seed_data_description: z.string(),
    supported_route_patterns: z.array(z.string()),
    oracle_description: z.string(),
    default_severity: Severity,
    availability: z.enum(['executable', 'metadata_only']),
  })
  .meta({ id: 'BusinessLogicTemplate' });
export type BusinessLogicTemplate = z.infer<typeof BusinessLogicTemplate>;

export const TemplateTally = z.object({
  template_id: z.string(),
  template_version: z.string(),
  generated_count: Count,
  skipped_count: Count,
  skip_reasons: z.array(z.string()),
  dry_run: z.boolean(),
});
export type TemplateTally = z.infer<typeof TemplateTally>;

export const BusinessLogicSummary = z
  .object({
    run_id: z.string(),
    templates_considered: Count,
    candidates_generated: Count,
    /** Templates that made no candidate. */
    templates_skipped: Count,
    dry_run: z.boolean(),
    templates: z.array(TemplateTally),
  })
  .meta({ id: 'BusinessLogicSummary' });
export type BusinessLogicSummary = z.infer<typeof BusinessLogicSummary>;
