import { mkdir, writeFile } from 'node:fs/promises';
import { dirname, join, win32 } from 'node:path';
import { extract } from 'tar-stream';
import type { TarEntry } from './ustar.ts';

/** The files of an archive. Throws on any entry that could lead outside the folder it is unpacked in. */
export async function readTar(archive: Buffer): Promise<TarEntry[]> {
  const reader = extract();
  reader.end(archive);
  const entries: TarEntry[] = [];
  for await (const entry of reader) {
    const { name, type, mode } = entry.header;
    const fault = entryFault(name, type);
    if (fault) throw new Error(`The bundle entry ${JSON.stringify(name)} ${fault}`);
    const chunks: Uint8Array[] = [];
    for await (const chunk of entry) chunks.push(chunk as Uint8Array);
    if (type === 'file') entries.push({ path: name, bytes: Buffer.concat(chunks), executable: (mode & 0o100) !== 0 });
  }
  return entries;
}

export async function writeEntries(entries: TarEntry[], folder: string): Promise<void> {
  for (const { path, bytes, executable } of entries) {
    const file = join(folder, path);
    await mkdir(dirname(file), { recursive: true });
    await writeFile(file, bytes, { flag: 'wx', mode: executable ? 0o755 : 0o644 });
  }
}

function entryFault(name: string, type: string): string | undefined {
  // Windows' rules cover POSIX's.
  if (win32.isAbsolute(name)) return 'has an absolute path';
  if (name.split(/[\\/]/).includes('..')) return 'has a ".." component';
  if (type === 'link' || type === 'symlink') return 'is a link';
  if (type !== 'file' && type !== 'directory') return 'is neither a file nor a folder';
  return undefined;
}
