import type { LocalScan } from '../local-scan/build-report.ts';
import type { LocalProgress, LocalScanOptions } from '../local-scan/local-scan.ts';

export type SessionOptions = Omit<LocalScanOptions, 'onProgress' | 'resident'>;

/** The text of an editor's buffers, by absolute path without links. */
export type Buffers = ReadonlyMap<string, string>;

export interface SessionData {
  options: SessionOptions;
  /** Shared between the threads. Its one number is 1 while the scan in hand is unwanted. */
  unwanted: Int32Array;
}

export type SessionReply =
  | { kind: 'progress'; progress: LocalProgress }
  | { kind: 'done'; scan: LocalScan }
  | { kind: 'failed'; message: string };
