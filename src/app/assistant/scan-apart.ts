import { startChild } from '../../platform/child.ts';
import { packageFile } from '../../platform/package-files.ts';
import type { LocalScan } from '../local-scan/build-report.ts';
import type { LocalScanOptions } from '../local-scan/local-scan.ts';

export type ScanSettings = Pick<LocalScanOptions, 'paths' | 'modelDirs' | 'tests' | 'jobs' | 'cacheDir'>;

/** A process of its own can be cancelled, and gives its memory back. */
export async function scanApart(settings: ScanSettings, signal: AbortSignal): Promise<LocalScan> {
  const child = startChild(process.execPath, [packageFile('dist/local-scan-process.js')], {
    stdio: ['ignore', 'ignore', 'inherit', 'ipc'],
    signal,
  });
  let answer: { scan?: LocalScan; failure?: string } = {};
  child.process.once('message', (message: typeof answer) => {
    answer = message;
    child.kill();
  });
  if (child.process.connected) child.process.send(settings, () => {});
  const exit = await child.exited;
  signal.throwIfAborted();
  if (answer.scan) return answer.scan;
  throw new Error(answer.failure ?? `The scan process died (${exit.signal ?? `exit status ${exit.exitCode}`}).`);
}
