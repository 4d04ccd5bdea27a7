import type { Finding } from '../../contract/finding.ts';
import type { ReplayAccess } from '../../repro/replay.ts';
import type { TarEntry } from '../../repro/ustar.ts';
import type { App } from '../app.ts';

/** One way to show that a finding is real. */
export interface BundleKind {
  /** Stored with each bundle, so it never changes. */
  name: string;
  appliesTo(app: App, finding: Finding): boolean | Promise<boolean>;
  /** Changes whenever `entries` may, so that a stored bundle is known to be out of date. */
  basis(app: App, finding: Finding): Promise<unknown>;
  /** With `repro.sh`, without secrets, and the same for the same evidence. */
  entries(app: App, finding: Finding): Promise<TarEntry[]>;
  /** The ports and variables that a replay gets. They come from today's settings, never from the bundle. */
  access?(app: App, finding: Finding): Promise<ReplayAccess>;
}
