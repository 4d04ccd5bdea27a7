// Says when a scan may be out of date. What has changed is for the scan to find out, so a stray event costs only time.
import { basename, join } from 'node:path';
import { type FSWatcher, watch } from 'chokidar';
import { mayBeRead, VERSION_CONTROL } from '../../engine/scan/discover.ts';
import { isSkippedByName } from '../../engine/scan/file-kinds.ts';
import type { LocalScan } from '../local-scan/build-report.ts';

interface Listener {
  /** Without a path, anything may have changed. */
  onChange(path?: string): void;
  onError(error: unknown): void;
}

export class DiskWatch {
  readonly #roots: string[];
  readonly #listener: Listener;
  #watcher: FSWatcher | undefined;
  #skipped = new Set<string>();

  constructor(roots: string[], listener: Listener) {
    this.#roots = roots;
    this.#listener = listener;
  }

  /** Watches the folders that this scan entered. After one that failed, those that were watched before. */
  follow(scan: LocalScan | undefined): void {
    const folders = scan?.repos.flatMap(({ target, result }) =>
      result.files.flatMap(({ path }) => (path.endsWith('/') ? join(target.root, path.slice(0, -1)) : [])),
    );
    const skipped = folders ? new Set(folders) : this.#skipped;
    const isSame = skipped.size === this.#skipped.size && [...skipped].every((path) => this.#skipped.has(path));
    if (this.#watcher && isSame) return;
    void this.close();
    this.#skipped = skipped;
    this.#watcher = watch(this.#roots, {
      ignoreInitial: true,
      followSymlinks: false,
      ignorePermissionErrors: true,
      ignored: (path, stats) =>
        !this.#roots.includes(path) &&
        (skipped.has(path) ||
          isSkippedByName(basename(path)) ||
          VERSION_CONTROL.has(basename(path)) ||
          (stats?.isFile() === true && !mayBeRead(path))),
    })
      .on('all', (_event, path) => this.#listener.onChange(path))
      // Files may have changed since the scan read them.
      .on('ready', () => this.#listener.onChange())
      .on('error', (error) => this.#listener.onError(error));
  }

  async close(): Promise<void> {
    await this.#watcher?.close();
  }
}
