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

const Name = userText(500).trim().min(1, 'must not be empty');

const Settings = z.object({
  description: userText(100_000).nullish(),
  target_base_url: userText(2048).nullish(),
  env_config: z.unknown().optional(),
});

/** For each field: omitted leaves it, null clears it, a value sets it. */
export const ProjectPatch = Settings.extend({
  name: Name.optional(),
  /** The `updated_at` that the sender last saw. If the project has another, nothing is saved and the reply is 409. */
  if_updated_at: Timestamp.optional(),
});
export type ProjectPatch = z.infer<typeof ProjectPatch>;

export const NewProject = Settings.extend({ name: Name });
export type NewProject = z.infer<typeof NewProject>;
