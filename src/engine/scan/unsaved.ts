// An editor's unsaved buffers. Every read that a scan makes looks here first, so it sees the files as if they were saved.
import { AsyncLocalStorage } from 'node:async_hooks';
import { basename, dirname } from 'node:path';

/** By absolute path, without links. */
export type Unsaved = ReadonlyMap<string, Buffer>;

const current = new AsyncLocalStorage<Unsaved>();

export function withUnsaved<Result>(buffers: Unsaved, scan: () => Promise<Result>): Promise<Result> {
  return buffers.size > 0 ? current.run(buffers, scan) : scan();
}

export const hasUnsaved = (): boolean => current.getStore() !== undefined;

export const unsavedAt = (path: string): Buffer | undefined => current.getStore()?.get(path);

export function unsavedNamesIn(folder: string): string[] {
  return [...(current.getStore()?.keys() ?? [])]
    .filter((path) => dirname(path) === folder)
    .map((path) => basename(path));
}
