// SQLite for Kysely, off the event loop. One thread writes, a transaction at a time; the others read beside it.
import { setImmediate } from 'node:timers/promises';
import { Worker } from 'node:worker_threads';
import {
  CompiledQuery,
  type DatabaseConnection,
  type Dialect,
  type Driver,
  type QueryResult,
  SqliteAdapter,
  SqliteIntrospector,
  SqliteQueryCompiler,
} from 'kysely';
import { ServiceError } from '../../contract/errors.ts';
import { packageFile } from '../../platform/package-files.ts';
import { Semaphore } from '../../platform/semaphore.ts';
import type { QueryReply } from './protocol.ts';

const MAX_READERS = 3;

class SqliteThread {
  readonly #worker: Worker;
  readonly #pending: ((reply: QueryReply) => void)[] = [];
  readonly #exited: Promise<void>;
  #failure: string | null = null;

  constructor(path: string) {
    this.#worker = new Worker(packageFile('dist/sqlite-thread.js'), {
      workerData: path,
      execArgv: [],
      // Rows only pass through. By default each thread would let 48 MB of them pile up.
      resourceLimits: { maxYoungGenerationSizeMb: 4 },
    });
    this.#worker.on('message', (reply: QueryReply) => this.#pending.shift()?.(reply));
    this.#worker.on('error', (error) => {
      this.#failure = error.message;
    });
    this.#exited = new Promise((resolve) =>
      this.#worker.once('exit', () => {
        this.#failure ??= 'it is closed';
        for (const settle of this.#pending.splice(0)) settle({ error: this.#failure });
        resolve();
      }),
    );
  }

  get load(): number {
    return this.#pending.length;
  }

  async execute<Row>({ sql, parameters }: CompiledQuery): Promise<QueryResult<Row>> {
    const reply = await new Promise<QueryReply>((resolve) => {
      if (this.#failure !== null) return resolve({ error: this.#failure });
      this.#worker.postMessage({ sql, parameters });
      this.#pending.push(resolve);
    });
    if ('error' in reply) throw new ServiceError('store_error', `The database failed: ${reply.error}`);
    return { rows: reply.rows as Row[], numAffectedRows: BigInt(reply.changes ?? reply.rows.length) };
  }

  close(): Promise<void> {
    this.#worker.postMessage(null);
    return this.#exited;
  }
}

class Threads {
  readonly writeLock = new Semaphore(1);
  readonly writer: SqliteThread;
  readonly #readers: SqliteThread[] = [];
  readonly #path: string;

  constructor(path: string) {
    this.#path = path;
    this.writer = new SqliteThread(path);
  }

  reader(): SqliteThread {
    const [leastBusy] = this.#readers.toSorted((a, b) => a.load - b.load);
    if (leastBusy && (leastBusy.load === 0 || this.#readers.length === MAX_READERS)) return leastBusy;
    const reader = new SqliteThread(this.#path);
    this.#readers.push(reader);
    return reader;
  }

  async close(): Promise<void> {
    await Promise.all(this.#readers.map((reader) => reader.close()));
    // Moves the log into the main file, so that a copy of that file alone is a whole backup.
    await this.writer.execute(CompiledQuery.raw('pragma wal_checkpoint(truncate)')).catch(() => {});
    await this.writer.close();
  }
}

class Connection implements DatabaseConnection {
  readonly #threads: Threads;
  #releaseWriter: (() => void) | null = null;

  constructor(threads: Threads) {
    this.#threads = threads;
  }

  executeQuery<Row>(query: CompiledQuery): Promise<QueryResult<Row>> {
    const { writer, writeLock } = this.#threads;
    // A port takes up to a thousand messages in a row, so on a busy machine a transaction could keep requests waiting.
    if (this.#releaseWriter) return writer.execute<Row>(query).then((result) => setImmediate(result));
    if (query.query.kind === 'SelectQueryNode') return this.#threads.reader().execute(query);
    return writeLock.run(() => writer.execute(query));
  }

  streamQuery(): never {
    throw new Error('Read long results page by page.');
  }

  async begin(): Promise<void> {
    this.#releaseWriter = await this.#threads.writeLock.acquire();
    await this.executeQuery(CompiledQuery.raw('begin immediate'));
  }

  release(): void {
    this.#releaseWriter?.();
    this.#releaseWriter = null;
  }
}

class AtomicMigrationAdapter extends SqliteAdapter {
  // SQLite does roll back DDL, so a crash never leaves half of a migration.
  override get supportsTransactionalDdl(): boolean {
    return true;
  }
}

function createDriver(path: string): Driver {
  const threads = new Threads(path);
  return {
    init: async () => void (await threads.writer.execute(CompiledQuery.raw('pragma journal_mode = wal'))),
    acquireConnection: async () => new Connection(threads),
    beginTransaction: (connection: Connection) => connection.begin(),
    commitTransaction: async (connection) => void (await connection.executeQuery(CompiledQuery.raw('commit'))),
    rollbackTransaction: async (connection) => void (await connection.executeQuery(CompiledQuery.raw('rollback'))),
    releaseConnection: async (connection: Connection) => connection.release(),
    destroy: () => threads.close(),
  };
}

export function sqliteDialect(path: string): Dialect {
  return {
    createDriver: () => createDriver(path),
    createQueryCompiler: () => new SqliteQueryCompiler(),
    createAdapter: () => new AtomicMigrationAdapter(),
    createIntrospector: (db) => new SqliteIntrospector(db),
  };
}
