// Lowers a repo's files: from the cache where it can, in this thread when little is left, else in workers.
import type { Semaphore } from '../../platform/semaphore.ts';
import type { PackedSource } from './analyse-unit.ts';
import type { Cache } from './cache.ts';
import { bundleKind, mayBeBundle } from './file-kinds.ts';
import type { ScanOptions } from './options.ts';
import { type HashedSource, sizeOf } from './scan-inputs.ts';
import { decodeSource } from './source-tree.ts';
import { tuneRuntime, workloadOf } from './tune-runtime.ts';

/** Below this, starting a worker takes longer than the work. */
const IN_THREAD_BYTES = 400 * 1024;
/** Each thread loads and warms up its own parser, which only this much source repays. */
const BYTES_PER_THREAD = 512 * 1024;

let threadCanParse = true;

/** Against a base nearly every file is forced, which changes its lowered form only if it looks like a bundle. */
function keyOf({ path, bytes, sha256, forced, isConfig }: HashedSource): string {
  const isForcedBundle = forced && mayBeBundle(path) && bundleKind(path, decodeSource(bytes)) !== null;
  return `${sha256} ${isForcedBundle} ${isConfig} ${path}`;
}

/** Files that are needed together, and cached together. */
export class FileGroup {
  private readonly part: string;
  private readonly files: HashedSource[];
  private readonly cache: Cache | null;
  private readonly packed = new Map<HashedSource, Uint8Array | null>();

  constructor(name: string, files: HashedSource[], cache: Cache | null) {
    this.part = `ir-${name}`;
    this.files = files;
    this.cache = cache;
    const cached = files.length > 0 ? cache?.read<Map<string, Uint8Array>>(this.part) : null;
    for (const file of files) {
      const packed = cached?.get(keyOf(file));
      if (packed) this.packed.set(file, packed);
    }
  }

  get isLowered(): boolean {
    return this.packed.size === this.files.length;
  }

  /** Whether lowering it is worth a thread. */
  get isLarge(): boolean {
    return this.missingBytes > IN_THREAD_BYTES;
  }

  get missingBytes(): number {
    return sizeOf(this.missing());
  }

  missing(): HashedSource[] {
    return this.files.filter((file) => !this.packed.has(file));
  }

  set(file: HashedSource, packed: Uint8Array | null): void {
    this.packed.set(file, packed);
    if (!this.isLowered) return;
    const kept = [...this.packed].filter(([, bytes]) => bytes);
    this.cache?.write(this.part, new Map(kept.map(([one, bytes]) => [keyOf(one), bytes])));
  }

  sources(): PackedSource[] {
    return this.files.map((file) => ({ ...file, packed: this.packed.get(file) ?? null }));
  }
}

interface LoweringOptions extends Pick<ScanOptions, 'onProgress'> {
  jobs: number;
  cores: Semaphore;
  /** Called each time that a group has all its files. */
  onGroup: () => void;
}

/** Takes the groups in their order. */
export async function lowerAll(groups: FileGroup[], options: LoweringOptions): Promise<void> {
  const groupOf = new Map(groups.flatMap((group) => group.missing().map((file) => [file, group] as const)));
  const missing = [...groupOf.keys()];
  let done = 0;
  const onLowered = (file: HashedSource, packed: Uint8Array | null): void => {
    const group = groupOf.get(file) as FileGroup;
    group.set(file, packed);
    done++;
    options.onProgress?.({ phase: 'parse', done, total: missing.length });
    if (group.isLowered) options.onGroup();
  };

  const bytes = sizeOf(missing);
  options.onProgress?.({ phase: 'parse', done, total: missing.length });
  if (missing.length > 0 && bytes <= IN_THREAD_BYTES) await lowerInThread(missing, onLowered);
  if (done === missing.length) return;
  const { lowerInWorkers } = await import('./worker-pool.ts');
  const jobs = Math.max(Math.min(options.jobs, Math.ceil(bytes / BYTES_PER_THREAD)), 1);
  await lowerInWorkers(
    groups.map((group) => group.missing()),
    { jobs, cores: options.cores, onLowered, onStarted: () => tuneRuntime(workloadOf(bytes)) },
  );
}

/** Stops at the first failure, leaving that file and the rest to a worker, with its larger stack and fresh parser. */
async function lowerInThread(
  files: HashedSource[],
  onLowered: (file: HashedSource, packed: Uint8Array) => void,
): Promise<void> {
  const { lowerSource } = await import('./lower-source.ts');
  tuneRuntime(workloadOf(sizeOf(files)));
  for (const file of files) {
    const packed = threadCanParse ? await lowerSource(file).catch(() => null) : null;
    threadCanParse = packed !== null;
    if (packed) onLowered(file, packed);
  }
}
