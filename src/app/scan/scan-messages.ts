import type { ScanOptions, ScanProgress } from '../../engine/scan/options.ts';
import type { KeptFile } from '../../store/inventory.ts';

/** The one message that the daemon sends to a scan process. */
export interface ScanJob extends Omit<ScanOptions, 'onProgress'> {
  /** Where the scanned files are kept by content hash. */
  sourcesDir: string;
}

/** A result comes in small parts, so that reading it never holds the daemon's event loop for long. */
export type ScanMessage =
  | { kind: 'progress'; progress: ScanProgress }
  | { kind: 'part'; field: string; value: unknown }
  | { kind: 'done'; manifests: KeptFile[] }
  | { kind: 'failed'; message: string };
