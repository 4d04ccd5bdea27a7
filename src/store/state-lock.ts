import Database from 'libsql';
import { codeOf } from '../platform/errors.ts';

/**
 * Takes an exclusive lock on the file, and returns the function that frees it; null if another process holds it.
 * SQLite is the portable way to a kernel file lock, which ends with its process and so is never stale.
 */
export function tryLock(path: string): (() => void) | null {
  const lock = new Database(path);
  try {
    lock.exec('begin exclusive');
    return () => lock.close();
  } catch (error) {
    lock.close();
    if (codeOf(error) === 'SQLITE_BUSY') return null;
    throw error;
  }
}
