import { z } from 'zod';
import { Timestamp, userText } from './common.ts';

export const Project = z
  .object({
    id: z.string(),
    name: z.string(),
    description: z.string().nullable(),
    target_base_url: z.string().nullable(),
    env_config_json: z.string().nullable(),
    created_at: Timestamp,
    updated_at: Timestamp,
  })
  .meta({ id: 'Project' });
export type Project = z.infer<typeof Project>;

/** For each field: omitted leaves it, null clears it, a value sets it. */
export const ProjectPatch = z.object({
  description: userText(100_000).nullish(),
  target_base_url: userText(2048).nullish(),
  env_config: z.unknown().optional(),
});
export type ProjectPatch = z.infer<typeof ProjectPatch>;

export const NewProject = ProjectPatch.extend({ name: userText(500).trim().min(1, 'must not be empty') });
export type NewProject = z.infer<typeof NewProject>;
