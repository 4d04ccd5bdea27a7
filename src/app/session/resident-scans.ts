// Scans that reuse each other's work, in the thread that calls them.
import { Resident } from '../../engine/scan/resident.ts';
import { withUnsaved } from '../../engine/scan/unsaved.ts';
import type { LocalScan } from '../local-scan/build-report.ts';
import { type LocalScanOptions, localScan } from '../local-scan/local-scan.ts';
import type { Buffers } from './messages.ts';

/** Each call reads the folders anew, and gives what a cold scan would if the buffers were saved. */
export function residentScans(options: LocalScanOptions): (buffers: Buffers) => Promise<LocalScan> {
  const resident = new Resident();
  return (buffers) =>
    withUnsaved(new Map([...buffers].map(([path, text]) => [path, Buffer.from(text)])), () =>
      localScan({ ...options, resident }),
    );
}
