import { mkdir } from 'node:fs/promises';
import { join } from 'node:path';
import { loadConfig } from '../../config/load.ts';
import { statePaths } from '../../config/paths.ts';
import { createLogger } from '../../platform/log.ts';
import { addressOf } from '../../store/postgres/server.ts';
import { tryLock } from '../../store/state-lock.ts';
import { scheduleAdvisoryUpdates } from '../dependencies/refresh.ts';
import { removeFolders } from '../repos.ts';
import { refuseForeignFolders } from '../state-dir.ts';
import { postgresUrlOf, type StoreOptions } from '../store-location.ts';
import { openJobs } from './jobs.ts';
import { startScanWorker } from './scan-worker.ts';

export interface WorkerOptions extends StoreOptions {
  concurrency?: number;
}

export interface OpenWorker {
  /** The database, without its password. */
  address: string;
  concurrency: number;
  /** Lets its jobs go on for the grace period or until `hurry`, then hands them back. */
  close(hurry: AbortSignal): Promise<void>;
}

/** A worker outside the daemon. Its files are in `worker/`, so it may share a state directory with the daemon. */
export async function openWorker(options: WorkerOptions): Promise<OpenWorker> {
  const { stateDir, configFile, advisories } = statePaths(options);
  const config = await loadConfig(configFile);
  const url = postgresUrlOf(config, options.storeUrl);
  if (!url) throw new Error(`A worker needs PostgreSQL: set [store] url in ${configFile}, as the daemon has it.`);
  const paths = { ...statePaths({ stateDir: join(stateDir, 'worker'), config: configFile }), advisories };
  refuseForeignFolders(paths);
  await mkdir(paths.stateDir, { recursive: true, mode: 0o700 });
  const unlock = tryLock(paths.lockFile);
  if (!unlock) throw new Error(`Another worker is using ${stateDir}. Give each its own --state-dir.`);
  // What a worker that was killed left behind.
  await removeFolders([paths.repos, paths.sources]);

  const log = createLogger(config.server.log_level);
  const concurrency = options.concurrency ?? Math.max(1, config.run.local_workers);
  const jobs = await openJobs(url, log);
  const worker = await startScanWorker({ machine: { paths, config, log }, jobs, concurrency, inDaemon: false }).catch(
    async (error: unknown) => {
      await jobs.close();
      throw error;
    },
  );
  const closing = new AbortController();
  scheduleAdvisoryUpdates({ paths, config, log, closing: closing.signal });
  return {
    address: addressOf(url),
    concurrency,
    async close(hurry) {
      log.info('Shutting down');
      closing.abort();
      const graceOver = new AbortController();
      const timer = setTimeout(() => graceOver.abort(), config.run.shutdown_grace_seconds * 1000);
      await worker.close(AbortSignal.any([hurry, graceOver.signal]));
      clearTimeout(timer);
      await jobs.close();
      unlock();
    },
  };
}
