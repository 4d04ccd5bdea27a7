// Reads files under the scanned root, and nothing outside it.
import { closeSync, constants, fstatSync, openSync, readFileSync, readSync, realpathSync } from 'node:fs';
import { join, sep } from 'node:path';
import { codeOf } from '../../platform/errors.ts';
import { decodeText } from '../../platform/text.ts';
import { limits } from '../ir/limits.ts';
import { type Reason, reason, unreadable } from './skip-reasons.ts';
import { unsavedAt } from './unsaved.ts';

/** Line ends become `\n`, so that lines, columns and ids do not depend on how a file was saved. */
export function decodeSource(bytes: Uint8Array): string {
  const text = decodeText(bytes);
  return text.includes('\r') ? text.replace(/\r\n?/g, '\n') : text;
}

/** Enough for a `#!` line. */
const HEAD_BYTES = 512;

export function decodeHead(bytes: Uint8Array): string {
  return decodeSource(bytes.subarray(0, HEAD_BYTES));
}

/** For a path whose folders are known not to be links. */
export function readRegularFile(path: string, maxBytes: number = limits.fileBytes): Buffer | Reason {
  const unsaved = unsavedAt(path);
  if (unsaved) return unsaved.length > maxBytes ? reason('too_large') : unsaved;
  return withRegularFile(path, (descriptor, size) =>
    size > maxBytes ? reason('too_large') : readFileSync(descriptor),
  );
}

/** The start of a file of any size; '' when it cannot be read. */
export function readHead(path: string): string {
  const head =
    unsavedAt(path)?.subarray(0, HEAD_BYTES) ??
    withRegularFile(path, (descriptor) => {
      const bytes = Buffer.alloc(HEAD_BYTES);
      return bytes.subarray(0, readSync(descriptor, bytes));
    });
  return Buffer.isBuffer(head) ? decodeSource(head) : '';
}

function withRegularFile(path: string, read: (descriptor: number, size: number) => Buffer | Reason): Buffer | Reason {
  let descriptor: number | undefined;
  try {
    // Opening a named pipe would otherwise wait for a writer.
    descriptor = openSync(path, constants.O_RDONLY | constants.O_NOFOLLOW | constants.O_NONBLOCK);
    const stats = fstatSync(descriptor);
    return stats.isFile() ? read(descriptor, stats.size) : reason('special_file');
  } catch (error) {
    return codeOf(error) === 'ELOOP' ? reason('symlink') : unreadable(codeOf(error));
  } finally {
    if (descriptor !== undefined) closeSync(descriptor);
  }
}

/** Throws when there is no such file. */
export const realPathOf = (path: string): string => (unsavedAt(path) ? path : realpathSync.native(path));

/** For a path that scanned content names. Null when it is missing, unreadable or leads out of `realRoot`. */
export function readInside(realRoot: string, path: string): Buffer | null {
  try {
    const real = realPathOf(join(realRoot, path));
    const bytes = real.startsWith(join(realRoot, sep)) ? readRegularFile(real) : null;
    return Buffer.isBuffer(bytes) ? bytes : null;
  } catch {
    return null;
  }
}

export function lineAt(text: string, offset: number): number {
  let line = 1;
  for (let at = text.indexOf('\n'); at >= 0 && at < offset; at = text.indexOf('\n', at + 1)) line++;
  return line;
}
