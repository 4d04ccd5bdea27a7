import { z } from 'zod';
import { Timestamp, userText } from './common.ts';

export const SourceKind = z.enum(['git', 'local-path', 'local', 'github', 'gitlab']);
export type SourceKind = z.infer<typeof SourceKind>;

export function isLocalKind(kind: SourceKind): boolean {
  return kind === 'local-path' || kind === 'local';
}

export const Repo = z
  .object({
    name: z.string(),
    project_id: z.string(),
    source_kind: SourceKind,
    source_url_or_path: z.string(),
    branch: z.string().nullable(),
    auth_ref: z.string().nullable(),
    i_own_this: z.boolean(),
    enabled: z.boolean(),
    /** Its scans also search past commits for secrets. */
    scan_history: z.boolean(),
    last_scan_run_id: z.string().nullable(),
    last_scan_finished_at: Timestamp.nullable(),
    created_at: Timestamp,
    updated_at: Timestamp,
  })
  .meta({ id: 'Repo' });
export type Repo = z.infer<typeof Repo>;

export const RepoName = z
  .string()
  .regex(
    /^[A-Za-z0-9][A-Za-z0-9._-]{0,99}$/,
    'must be 1 to 100 letters, digits, ".", "_" or "-", starting with a letter or digit',
  );

export const RepoSource = z.object({
  source_kind: SourceKind,
  source_url_or_path: userText(4096).trim().min(1, 'must not be empty'),
  branch: userText(255).trim().nullish(),
  auth_ref: userText(255).trim().nullish(),
});
export type RepoSource = z.infer<typeof RepoSource>;

export const NewRepo = RepoSource.extend({
  name: RepoName,
  i_own_this: z.literal(true, 'must be true: Assayer is for code that you own'),
  enabled: z.boolean().optional(),
  scan_history: z.boolean().optional(),
});
export type NewRepo = z.infer<typeof NewRepo>;

/** Omitted leaves a field, null clears `branch` or `auth_ref`, a value sets it. */
export const RepoPatch = NewRepo.omit({ name: true }).partial();
export type RepoPatch = z.infer<typeof RepoPatch>;

export const RepoProbe = z.object({ ok: z.boolean(), message: z.string(), on_disk_git_remote: z.string().nullable() });
export type RepoProbe = z.infer<typeof RepoProbe>;
