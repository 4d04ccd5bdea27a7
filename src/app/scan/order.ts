// What goes into the analysis of one repo and what comes out, on this machine or a worker's.
import type { StatePaths } from '../../config/paths.ts';
import type { Config } from '../../config/schema.ts';
import type { RepoSource } from '../../contract/repo.ts';
import type { ScanResult } from '../../engine/report/result.ts';
import type { ScanProgress } from '../../engine/scan/options.ts';
import type { Logger } from '../../platform/log.ts';
import type { Checkout, Revision } from '../../repos/checkout.ts';
import type { KeptFile } from '../../store/inventory.ts';

/** Plain JSON without secrets: `auth_ref` is resolved where the repo is fetched. */
export interface ScanOrder {
  repo: string;
  source: RepoSource;
  revision: Revision;
  /** The project's accepted model drafts. */
  drafts: { id: string; yaml: string }[];
  /** Also gather what the AI tasks read. */
  outline: boolean;
  /** Keep the files even of a clean scan: they show that earlier findings were mended. */
  hadFindings?: boolean;
  /** Also search past commits for secrets. */
  history: boolean;
}

export interface Machine {
  paths: StatePaths;
  config: Config;
  log: Logger;
}

export type CheckedOut = Omit<Checkout, 'root'>;

export interface ScanWatcher {
  signal: AbortSignal;
  onStart(): void;
  onCheckout(checkout: CheckedOut): Promise<void>;
  onProgress(progress: ScanProgress): void;
}

export interface Analysis {
  /** The folder that was scanned; null when a worker did it. It may be the operator's own: never write to it. */
  root: string | null;
  result: ScanResult;
  manifests: KeptFile[];
}

export interface Workers {
  /** As `analyseRepo`, but by whichever worker is free. */
  analyse(runId: string, order: ScanOrder, watcher: ScanWatcher): Promise<Analysis>;
  close(): Promise<void>;
}
