// Where a worker leaves a scan's result for the daemon. BullMQ copies a job's return value into its event log, so
// nothing large may travel that way.
import pg from 'pg';
import { Patience, poolConfig } from './server.ts';

const CREATE = `
  select pg_advisory_xact_lock(hashtext('assayer handover'));
  create schema if not exists handover;
  create table if not exists handover.parts (
    job_id text, attempt text, position integer, body bytea not null,
    primary key (job_id, attempt, position)
  )`;

/** A job may be tried twice at once, so each attempt has parts of its own. */
export interface Parcel {
  jobId: string;
  attempt: string;
}

export class Handover {
  readonly #pool: pg.Pool;
  readonly #patience = new Patience();

  constructor(url: string) {
    this.#pool = new pg.Pool(poolConfig(url, 2)).on('error', () => {});
  }

  async prepare(): Promise<void> {
    await this.#pool.query(CREATE);
  }

  async put({ jobId, attempt }: Parcel, position: number, body: Buffer): Promise<void> {
    await this.#pool.query('insert into handover.parts values ($1, $2, $3, $4)', [jobId, attempt, position, body]);
  }

  async get({ jobId, attempt }: Parcel, position: number, signal: AbortSignal): Promise<Buffer> {
    const text = 'select body from handover.parts where job_id = $1 and attempt = $2 and position = $3';
    const { rows } = await this.#patience.run(() => this.#pool.query(text, [jobId, attempt, position]), signal);
    if (rows.length === 0) throw new Error("A part of the worker's result is missing from the database.");
    return rows[0].body;
  }

  async jobIds(): Promise<string[]> {
    return (await this.#pool.query('select distinct job_id from handover.parts')).rows.map((row) => row.job_id);
  }

  /** The daemon's repos. It has none before it has made its tables. */
  async repoNames(): Promise<string[]> {
    const { rows: tables } = await this.#pool.query("select to_regclass('repos') as repos");
    return tables[0].repos ? (await this.#pool.query('select name from repos')).rows.map((row) => row.name) : [];
  }

  async remove(jobId: string): Promise<void> {
    await this.#pool.query('delete from handover.parts where job_id = $1', [jobId]);
  }

  close(): Promise<void> {
    return this.#pool.end();
  }
}
