import { readFile } from 'node:fs/promises';
import { legacyHookDecode } from '@exodus/bytes/encoding-lite.js';

/** Bytes to text: UTF-8, or UTF-16 when a byte order mark says so. Bad bytes become U+FFFD. */
export function decodeText(bytes: Uint8Array): string {
  return legacyHookDecode(bytes, 'utf-8');
}

export async function readText(path: string): Promise<string> {
  return decodeText(await readFile(path));
}
