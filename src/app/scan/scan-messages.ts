import type { ScanResult } from '../../engine/report/result.ts';
import type { ScanOptions, ScanProgress } from '../../engine/scan/options.ts';
import { batches } from '../../platform/batches.ts';
import type { KeptFile } from '../../store/inventory.ts';

/** The one message that the daemon sends to a scan process. */
export interface ScanJob extends Omit<ScanOptions, 'onProgress'> {
  /** Where the scanned files are kept by content hash. */
  sourcesDir: string;
  hadFindings?: boolean;
  /** Holds the project's accepted model drafts. */
  draftsDir?: string;
}

export interface ResultPart {
  kind: 'part';
  field: string;
  value: unknown;
}

/** A result comes in small parts, so that reading it never holds the daemon's event loop for long. */
export type ScanMessage =
  | { kind: 'progress'; progress: ScanProgress }
  | ResultPart
  | { kind: 'done'; manifests: KeptFile[] }
  | { kind: 'failed'; message: string };

export function* partsOf(result: ScanResult): Generator<ResultPart> {
  for (const [field, whole] of Object.entries(result)) {
    const values = Array.isArray(whole) && whole.length > 0 ? batches(whole, 200) : [whole];
    for (const value of values) yield { kind: 'part', field, value };
  }
}

export function addPart(result: Record<string, unknown>, { field, value }: ResultPart): void {
  const sofar = result[field];
  if (Array.isArray(sofar)) sofar.push(...(value as unknown[]));
  else result[field] = value;
}
