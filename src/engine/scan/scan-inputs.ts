// Reads and hashes what discovery found, once, so that a file edited mid-scan cannot be seen in two states.
import { join } from 'node:path';
import { sha256 } from '../../platform/hash.ts';
import { limits } from '../ir/limits.ts';
import { languageOf } from '../languages/registry.ts';
import type { FileReport } from '../report/result.ts';
import { type Discovery, skippedFile } from './discover.ts';
import type { SourceFile } from './lower-source.ts';
import { SharedBytes } from './shared-bytes.ts';
import { type Reason, reason } from './skip-reasons.ts';
import { decodeSource, readRegularFile } from './source-tree.ts';

export interface HashedSource extends SourceFile {
  sha256: string;
}

/** Each is sorted by path. */
export interface ScanInputs {
  sources: HashedSource[];
  manifests: Map<string, Buffer>;
  configs: HashedSource[];
  skipped: FileReport[];
  unlisted: FileReport[];
}

export const sizeOf = (files: SourceFile[]): number => files.reduce((sum, { bytes }) => sum + bytes.length, 0);

export function byPath(a: { path: string }, b: { path: string }): number {
  return a.path < b.path ? -1 : Number(a.path > b.path);
}

export function readInputs(root: string, found: Discovery): ScanInputs {
  const inputs: ScanInputs = {
    sources: [],
    manifests: new Map(),
    configs: [],
    skipped: [...found.skipped],
    unlisted: [],
  };
  const shared = new SharedBytes();
  let room = limits.bytesPerScan;
  const read = (path: string): Buffer | Reason => {
    const bytes = room > 0 ? readRegularFile(join(root, path)) : reason('out_of_memory');
    if (Buffer.isBuffer(bytes)) room -= bytes.length;
    return bytes;
  };
  for (const { path, forced } of found.sources.toSorted(byPath)) {
    const bytes = read(path);
    if (!forced && Buffer.isBuffer(bytes) && languageOf(path)?.templates?.isPlain(path, decodeSource(bytes))) {
      room += bytes.length;
      continue;
    }
    if (Buffer.isBuffer(bytes)) inputs.sources.push({ path, forced, bytes: shared.keep(bytes), sha256: sha256(bytes) });
    else inputs.skipped.push(skippedFile(path, bytes));
  }
  for (const path of found.manifests.toSorted()) {
    const bytes = read(path);
    if (Buffer.isBuffer(bytes)) inputs.manifests.set(path, bytes);
    else if (!inputs.skipped.some((file) => file.path === path)) inputs.skipped.push(skippedFile(path, bytes));
  }
  for (const path of found.configs.toSorted()) {
    const bytes = inputs.manifests.get(path) ?? read(path);
    if (Buffer.isBuffer(bytes))
      inputs.configs.push({ path, forced: false, isConfig: true, bytes: shared.keep(bytes), sha256: sha256(bytes) });
    else if (!found.manifests.includes(path)) inputs.skipped.push(skippedFile(path, bytes));
  }
  // An ignored or huge page is seldom a template, and a row for each would bury the real gaps.
  const isPage = ({ path }: FileReport): boolean => languageOf(path)?.templates?.mayBePlain(path) ?? false;
  inputs.unlisted = inputs.skipped.filter(isPage).sort(byPath);
  inputs.skipped = inputs.skipped.filter((file) => !isPage(file)).sort(byPath);
  return inputs;
}
