// The text of lockfiles, workflows and the like.
import { join, sep } from 'node:path';
import { Unreadable } from '../report/part.ts';
import type { Cache } from './cache.ts';
import type { ScanOptions } from './options.ts';
import { hashOf } from './remembered.ts';
import type { ScanInputs } from './scan-inputs.ts';
import { decodeSource, readRegularFile, realPathOf } from './source-tree.ts';

export interface RepoScan {
  root: string;
  /** Those that `isRepoFile` takes, sorted. */
  paths: string[];
  files: RepoFiles;
  inputs: ScanInputs;
  cache: Cache | null;
  options: ScanOptions;
}

const MAX_MIB = 64;

/** Reads each file once, and nothing outside the root. */
export class RepoFiles {
  private readonly root: string;
  private readonly contents = new Map<string, Buffer | string | undefined>();

  constructor(root: string) {
    this.root = root;
  }

  /** A string says why it cannot be read. */
  private load(path: string): Buffer | string | undefined {
    let real: string;
    try {
      real = realPathOf(join(this.root, path));
    } catch {
      return undefined;
    }
    if (!real.startsWith(join(this.root, sep))) return undefined;
    const bytes = readRegularFile(real, MAX_MIB * 1024 * 1024);
    if (Buffer.isBuffer(bytes)) return bytes;
    return bytes.code === 'too_large' ? `it is larger than ${MAX_MIB} MiB` : 'it cannot be opened as a file';
  }

  private content(path: string): Buffer | string | undefined {
    if (!this.contents.has(path)) this.contents.set(path, this.load(path));
    return this.contents.get(path);
  }

  /** Undefined when it is not there. */
  readonly read = (path: string): string | undefined => {
    const content = this.content(path);
    if (typeof content === 'string') throw new Unreadable(content);
    return content && decodeSource(content);
  };

  hash(path: string): string | null {
    const content = this.content(path);
    return typeof content === 'string' ? content : hashOf(content ?? null);
  }

  /** Takes the value from the cache while `paths`, and every other file that `make` read, are as they were. */
  async cached<Value>(
    cache: Cache | null,
    part: string,
    paths: string[],
    make: (read: RepoFiles['read']) => Promise<Value>,
  ): Promise<Value> {
    const key = paths.join('\0');
    const known = cache?.read<{ key: string; hashes: Map<string, string | null>; value: Value }>(part);
    if (known?.key === key && [...known.hashes].every(([path, hash]) => this.hash(path) === hash)) return known.value;
    const hashes = new Map<string, string | null>();
    const value = await make((path) => {
      hashes.set(path, this.hash(path));
      return this.read(path);
    });
    cache?.write(part, { key, hashes, value });
    return value;
  }
}
