// Where units are analysed: in this thread, or in others so that this one can keep the parsers fed meanwhile.
import { codeOf } from '../../platform/errors.ts';
import { packageFile } from '../../platform/package-files.ts';
import { Semaphore } from '../../platform/semaphore.ts';
import type { UnitJob, UnitOutcome } from './analyse-unit.ts';
import type { ScanOptions } from './options.ts';

export interface Analysts {
  analyse(job: UnitJob): Promise<UnitOutcome>;
  close(): Promise<void>;
}

export function inThisThread({ onProgress }: ScanOptions): Analysts {
  const turns = new Semaphore(1);
  // It loads while the parsers' threads start.
  const loaded = import('./analyse-unit.ts');
  return {
    analyse: (job) => turns.run(async () => (await loaded).analyseUnit({ ...job, onProgress })),
    close: async () => {},
  };
}

interface ThreadOptions {
  workerFile?: string;
  /** By default, what Node gives the main thread. */
  heapMb?: number;
}

function explained(error: unknown): unknown {
  if (codeOf(error) !== 'ERR_WORKER_OUT_OF_MEMORY') return error;
  const advice = 'List generated or vendored code in .assayerignore, or scan a smaller folder.';
  return new Error(`The analysis ran out of memory. ${advice}`, { cause: error });
}

export async function inOtherThreads(
  threads: number,
  cores: Semaphore,
  { workerFile = packageFile('dist/analysis-worker.js'), heapMb }: ThreadOptions = {},
): Promise<Analysts> {
  const { Piscina } = await import('piscina');
  const turns = new Semaphore(threads);
  const pool = new Piscina<UnitJob, UnitOutcome>({
    filename: workerFile,
    minThreads: threads,
    maxThreads: threads,
    recordTiming: false,
    resourceLimits: { maxYoungGenerationSizeMb: 48, maxOldGenerationSizeMb: heapMb },
  });
  // A worker's failure also rejects its task.
  pool.on('error', () => {});
  return {
    analyse: (job) =>
      turns.run(() => cores.run(() => pool.run(job))).catch((error: unknown) => Promise.reject(explained(error))),
    close: () => pool.destroy(),
  };
}
