import { z } from 'zod';

export const BUNDLE_HASH_HEADER = 'X-Service-Bundle-Sha256';

export const BundleManifest = z
  .object({ finding_id: z.string(), bundle_path: z.string(), sha256: z.string(), files: z.array(z.string()) })
  .meta({ id: 'BundleManifest' });
export type BundleManifest = z.infer<typeof BundleManifest>;

/** `Pass`: it reproduced. `Fail`: it was checked and is gone. The other two say nothing about the flaw. */
export type ReplayStatus = 'Pass' | 'Fail' | 'Inconclusive' | 'Timeout';

/** The server-sent events of a replay. Objects go as JSON, lines as they are. `end` is always the last. */
export type ReplayEvent =
  | {
      event: 'start';
      /** `sandbox` is the backend in use, or null when none works. */
      data: { finding_id: string; bundle_path: string; started_at_ms: number; sandbox: string | null };
    }
  | { event: 'stdout' | 'stderr' | 'error'; data: string }
  | { event: 'end'; data: { exit_code: number | null; status: ReplayStatus } };
