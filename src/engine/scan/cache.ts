// The scan cache. Each repo has a slot of a few files: its last result, and each language's lowered files and result.
// A file that is damaged, or from another build, reads as absent; a failure to write costs only time.
import { randomBytes } from 'node:crypto';
import {
  existsSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  renameSync,
  rmSync,
  statSync,
  utimesSync,
  writeFileSync,
} from 'node:fs';
import { join } from 'node:path';
import { deserialize, serialize } from 'node:v8';
import { crc32 } from 'node:zlib';
import { sha256 } from '../../platform/hash.ts';
import { packageFile } from '../../platform/package-files.ts';
import { limits } from '../ir/limits.ts';

/** Pruning touches only these, so a cache folder that holds other files loses none. */
const OWN_FILE = /^scan-[0-9a-f]{32}\.(ir|result|revised)(-[a-z]+)*(\.[0-9a-f]{12}\.tmp)?$/;
const HEADER_BYTES = 64;

/** `files` are those of a scan that names them one by one. */
export function slotOf(name: string, files?: string[]): string {
  return JSON.stringify([name, files]);
}

function stemOf(slot: string): string {
  return `scan-${sha256(slot).slice(0, 32)}`;
}

/** The paths of the cache's files that belong to none of these slots. */
export function filesOutsideSlots(folder: string, slots: string[]): string[] {
  const kept = new Set(slots.map(stemOf));
  return (existsSync(folder) ? readdirSync(folder) : [])
    .filter((name) => OWN_FILE.test(name) && !kept.has(name.slice(0, name.indexOf('.'))))
    .map((name) => join(folder, name));
}

export interface Cache {
  read<Value>(part: string): Value | null;
  write(part: string, value: unknown): void;
}

export class CacheSlot implements Cache {
  private readonly folder: string;
  private readonly name: string;
  private readonly maxBytes: number;
  private readonly build = `${readFileSync(packageFile('dist/build-id'), 'utf8')} ${process.versions.v8}`;

  constructor(folder: string, slot: string, maxBytes: number = limits.cacheBytes) {
    this.folder = folder;
    this.name = stemOf(slot);
    this.maxBytes = maxBytes;
  }

  read<Value>(part: string): Value | null {
    const path = join(this.folder, `${this.name}.${part}`);
    try {
      const bytes = readFileSync(path);
      const body = bytes.subarray(HEADER_BYTES);
      if (bytes.toString('latin1', 0, HEADER_BYTES) !== this.headerFor(body)) return null;
      attempt(() => utimesSync(path, new Date(), new Date()));
      return deserialize(body) as Value;
    } catch {
      return null;
    }
  }

  write(part: string, value: unknown): void {
    const path = join(this.folder, `${this.name}.${part}`);
    const temporary = `${path}.${randomBytes(6).toString('hex')}.tmp`;
    // No fsync: the header catches what a crash leaves half written.
    attempt(() => {
      const body = serialize(value);
      if (body.length + HEADER_BYTES > this.maxBytes) return;
      mkdirSync(this.folder, { recursive: true, mode: 0o700 });
      writeFileSync(temporary, this.headerFor(body), { mode: 0o600, flag: 'wx' });
      writeFileSync(temporary, body, { flag: 'a' });
      renameSync(temporary, path);
    });
    attempt(() => rmSync(temporary, { force: true }));
    attempt(() => this.prune());
  }

  private headerFor(body: Uint8Array): string {
    return sha256(`${this.build} ${body.length} ${crc32(body)}`);
  }

  /** Drops the least recently used files past the bounds. */
  private prune(): void {
    const files = readdirSync(this.folder)
      .filter((name) => OWN_FILE.test(name))
      .flatMap((name) => {
        const stats = statSync(join(this.folder, name), { throwIfNoEntry: false });
        return stats?.isFile() ? [{ name, size: stats.size, used: stats.mtimeMs }] : [];
      })
      .sort((a, b) => b.used - a.used);
    let total = 0;
    for (const [index, { name, size }] of files.entries()) {
      total += size;
      if (total > this.maxBytes || index >= limits.cacheFiles) rmSync(join(this.folder, name), { force: true });
    }
  }
}

function attempt(action: () => void): void {
  try {
    action();
  } catch {
    // A full or read-only disk must not fail a scan.
  }
}
