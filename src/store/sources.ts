// Source files as they were when scanned, by content hash, in one folder for each repo.
import { mkdir, readFile, rename, stat, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { writeFileAtomic } from '../platform/atomic-file.ts';
import { codeOf } from '../platform/errors.ts';
import { sha256 } from '../platform/hash.ts';

/** Not synced to disk, as a scan keeps thousands of files; `readSource` checks the hash instead. */
export async function keepSource(folder: string, bytes: Uint8Array): Promise<string> {
  const hash = sha256(bytes);
  const path = join(folder, hash);
  if ((await stat(path).catch(() => null))?.size === bytes.length) return hash;
  await mkdir(folder, { recursive: true, mode: 0o700 });
  await writeFile(`${path}.tmp`, bytes, { mode: 0o600 });
  await rename(`${path}.tmp`, path);
  return hash;
}

/** Null when the file was not kept or has been damaged. */
export async function readSource(folder: string, hash: string): Promise<Buffer | null> {
  try {
    const bytes = await readFile(join(folder, hash));
    return sha256(bytes) === hash ? bytes : null;
  } catch (error) {
    if (codeOf(error) === 'ENOENT') return null;
    throw error;
  }
}

export interface SecretPlace {
  line: number;
  column: number;
  end_line: number;
  end_column: number;
}

/** Where a scan found secrets in a kept file, so that whatever shows the file later can mask them. */
export async function keepSecretPlaces(folder: string, hash: string, places: SecretPlace[]): Promise<void> {
  await mkdir(folder, { recursive: true, mode: 0o700 });
  await writeFileAtomic(join(folder, `${hash}.secrets`), JSON.stringify(places));
}

export async function readSecretPlaces(folder: string, hash: string): Promise<SecretPlace[]> {
  try {
    return JSON.parse(await readFile(join(folder, `${hash}.secrets`), 'utf8'));
  } catch (error) {
    if (codeOf(error) === 'ENOENT') return [];
    throw error;
  }
}
