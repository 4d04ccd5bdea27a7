// Results in the cache. One holds while its inputs are the same, and so are the further files that it came to read.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { sha256 } from '../../platform/hash.ts';
import type { FileReport } from '../report/result.ts';
import type { Analysis } from './analyse.ts';
import type { Cache } from './cache.ts';
import { modelFiles } from './model-loader.ts';
import type { ScanOptions } from './options.ts';
import type { HashedSource } from './scan-inputs.ts';
import { readInside } from './source-tree.ts';

export interface Traced<Value> {
  value: Value;
  /** Files that the analysis asked for beyond its inputs, each with its hash or null. */
  alsoRead: Map<string, string | null>;
}

/** The analysis of a unit without its tests. */
export interface KeptProgram {
  key: string;
  analysis: Analysis;
  /** Every file whose text it read, with its hash or null. */
  read: Map<string, string | null>;
}

const BASE = '-base';

export function hashOf(bytes: Uint8Array | null): string | null {
  return bytes && sha256(bytes);
}

function modelHashes(folder: string): string[][] {
  return modelFiles(folder).map((path) => [path, sha256(readFileSync(join(folder, path)))]);
}

export class Remembered {
  private readonly cache: Cache;
  private readonly root: string;
  /** What every result of this scan depends on. */
  private readonly setting: unknown;
  private readonly suffix: string;

  constructor(cache: Cache, root: string, manifests: Map<string, Uint8Array>, options: ScanOptions) {
    this.cache = cache;
    this.root = root;
    this.suffix = options.isBase ? BASE : '';
    this.setting = [
      options.repo,
      [...manifests].map(([path, bytes]) => [path, sha256(bytes)]),
      (options.modelDirs ?? []).map(modelHashes),
      options.outline ?? false,
      options.tests ?? {},
      options.settings ?? {},
    ];
  }

  keyOf(sources: HashedSource[], more: unknown): string {
    return sha256(JSON.stringify([this.setting, sources.map((one) => [one.path, one.sha256, one.forced]), more]));
  }

  recall<Value>(part: string, key: string): Traced<Value> | undefined {
    const known = this.cache.read<Traced<Value> & { key: string }>(part + this.suffix);
    if (known?.key !== key) return undefined;
    return [...known.alsoRead].every(([path, hash]) => hashOf(readInside(this.root, path)) === hash)
      ? known
      : undefined;
  }

  /** A change's and its base's, since each can use the other's where they differ only in tests or other languages. */
  programs(part: string): KeptProgram[] {
    return ['', BASE].flatMap((suffix) => this.cache.read<KeptProgram>(`${part}-program${suffix}`) ?? []);
  }

  keepProgram(part: string, program: KeptProgram): void {
    this.cache.write(`${part}-program${this.suffix}`, program);
  }

  keep(part: string, key: string, { value, alsoRead }: Traced<{ files: FileReport[] }>): void {
    const isRepeatable = value.files.every(
      ({ reason }) => !['parser_died', 'out_of_memory'].includes(reason?.code ?? ''),
    );
    if (isRepeatable) this.cache.write(part + this.suffix, { key, value, alsoRead });
  }
}
