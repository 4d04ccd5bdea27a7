import { setMaxListeners } from 'node:events';
import { chmod, mkdir } from 'node:fs/promises';
import { loadConfig } from '../config/load.ts';
import { statePaths } from '../config/paths.ts';
import { ServiceError } from '../contract/errors.ts';
import { createLogger } from '../platform/log.ts';
import { Semaphore } from '../platform/semaphore.ts';
import { openDatabase } from '../store/database.ts';
import { tryLock } from '../store/state-lock.ts';
import { loadAccess } from './access.ts';
import type { App } from './app.ts';
import { EventBus } from './events/bus.ts';
import { orphanedCacheFiles, removeFolders } from './repos.ts';
import { RunQueue } from './runs/queue.ts';
import { failInterruptedRuns } from './runs/recovery.ts';
import { refuseForeignFolders } from './state-dir.ts';
import { postgresUrlOf, type StoreOptions, sqlitePathOf } from './store-location.ts';

export interface AppOptions extends StoreOptions {
  host?: string;
  port?: number;
  /** Headless wizard mode. */
  setupOnly?: boolean;
}

const RUNS_WITH_WORKERS = 16;

export interface OpenApp {
  app: App;
  /** Refuses new runs, and stops those that outlast the grace period or `hurry`. */
  drain(hurry?: AbortSignal): Promise<void>;
  /** Closes the database and gives up the state directory. */
  release(): Promise<void>;
}

/** Takes the state directory, and settles what an earlier daemon left unfinished. */
export async function openApp(options: AppOptions): Promise<OpenApp> {
  const paths = statePaths(options);
  const config = await loadConfig(paths.configFile);
  const postgresUrl = postgresUrlOf(config, options.storeUrl);
  if (!postgresUrl && config.run.local_workers === 0) {
    throw new Error(`${paths.configFile}: run.local_workers: 0 leaves the scans to workers, which need [store] url.`);
  }
  refuseForeignFolders(paths);
  await mkdir(paths.stateDir, { recursive: true, mode: 0o700 });
  await chmod(paths.stateDir, 0o700);
  const unlock = tryLock(paths.lockFile);
  if (!unlock)
    throw new Error(`Another Assayer daemon is using ${paths.stateDir}. Stop it, or give another --state-dir.`);

  let release = async (): Promise<void> => unlock();
  try {
    const access = await loadAccess(paths.tokenFile);
    const db = await openDatabase(postgresUrl ?? sqlitePathOf(paths, config));
    const closeStore = (): Promise<void> => db.destroy().finally(unlock);
    release = closeStore;
    const concurrentRuns = config.run.concurrent_runs ?? (postgresUrl ? RUNS_WITH_WORKERS : config.run.local_workers);
    const closing = new AbortController();
    setMaxListeners(0, closing.signal);
    const app: App = {
      paths,
      config,
      address: { host: options.host ?? config.server.host, port: options.port ?? config.server.port },
      log: createLogger(config.server.log_level),
      db,
      access,
      bus: new EventBus(options.setupOnly ? 16 : 256),
      queue: new RunQueue(concurrentRuns, config.run.queue_capacity),
      workers: null,
      scanSlots: new Semaphore(Math.max(1, config.run.local_workers)),
      closing: closing.signal,
    };
    if (postgresUrl) {
      const workers = await (await import('./workers/coordinator.ts')).openWorkers(app, postgresUrl);
      app.workers = workers;
      release = () => workers.close().finally(closeStore);
    }
    await failInterruptedRuns(app);
    await removeFolders(await orphanedCacheFiles(app));
    const drain = (hurry?: AbortSignal): Promise<void> => {
      closing.abort(new ServiceError('shutting_down', 'The daemon is shutting down.'));
      return app.queue.drain(app.config.run.shutdown_grace_seconds * 1000, hurry);
    };
    return { app, drain, release };
  } catch (error) {
    await release();
    throw error;
  }
}

/** Reads the config file again. The address, the store, the queue's size and the log level need a restart. */
export async function reloadConfig(app: App): Promise<void> {
  app.config = await loadConfig(app.paths.configFile);
}
