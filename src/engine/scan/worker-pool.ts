// Lowers files in worker threads. A worker that dies or hangs loses the one file that caused it.
import { Piscina } from 'piscina';
import { packageFile } from '../../platform/package-files.ts';
import type { SourceFile } from './lower-source.ts';

/** Large enough that messages cost little, small enough that threads finish together. */
const BATCH_BYTES = 128 * 1024;

export interface PoolOptions {
  jobs: number;
  /** `packed` is null for a file that killed its worker. */
  onLowered: (file: SourceFile, packed: Uint8Array | null) => void;
  workerFile?: string;
  /** A backstop for what the parser's step budget cannot see. No real batch comes near it. */
  stuckAfterMs?: number;
}

function inBatches(files: SourceFile[]): SourceFile[][] {
  const batches: SourceFile[][] = [];
  let size = Number.POSITIVE_INFINITY;
  for (const file of files) {
    size += file.bytes.length;
    if (size > BATCH_BYTES) {
      batches.push([]);
      size = file.bytes.length;
    }
    batches.at(-1)?.push(file);
  }
  const bytesOf = (batch: SourceFile[]): number => Math.max(batch[0]?.bytes.length ?? 0, BATCH_BYTES);
  // Taken from the end, so that a huge file starts first rather than last.
  return batches.sort((a, b) => bytesOf(a) - bytesOf(b));
}

export async function lowerInWorkers(files: SourceFile[], options: PoolOptions): Promise<void> {
  const queue = inBatches(files);
  const threads = Math.min(options.jobs, queue.length);
  const pool = new Piscina<SourceFile[], Uint8Array[]>({
    filename: options.workerFile ?? packageFile('dist/lower-worker.js'),
    minThreads: threads,
    maxThreads: threads,
    recordTiming: false,
    resourceLimits: { stackSizeMb: 64, maxOldGenerationSizeMb: 2048, maxYoungGenerationSizeMb: 48 },
  });
  // A worker's failure also rejects its task, where it is handled.
  pool.on('error', () => {});

  const work = async (): Promise<void> => {
    // An empty batch tells a worker that cannot start, which fails the scan, from a file that kills one.
    await pool.run([]);
    for (let batch = queue.pop(); batch; batch = queue.pop()) {
      const signal = AbortSignal.timeout(options.stuckAfterMs ?? 90_000);
      const packed = await pool.run(batch, { signal }).catch(() => null);
      if (packed === null && batch.length > 1) queue.push(...batch.map((file) => [file]));
      else for (const [index, file] of batch.entries()) options.onLowered(file, packed?.[index] ?? null);
    }
  };
  try {
    await Promise.all(Array.from({ length: threads }, work));
  } finally {
    await pool.destroy();
  }
}
