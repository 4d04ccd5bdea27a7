// A daemon that only coordinates, and its workers, each with a state directory of its own.
import { expect } from 'vitest';
import { afterEachFile } from '../support/after-file.ts';
import type { Client } from '../support/client.ts';
import { startDaemon } from '../support/daemon.ts';
import { makeFolder } from '../support/folders.ts';
import { createDatabase, type PostgresServer, queryOnce } from '../support/postgres-server.ts';
import { startWorkerProcess, type WorkerProcess } from '../support/worker-process.ts';

const workers: WorkerProcess[] = [];
afterEachFile(() => Promise.all(workers.splice(0).map((worker) => worker.stop('SIGKILL'))));

/** `run` is more lines of the `[run]` section, which other sections may follow. */
export async function startCluster(server: PostgresServer, run = '') {
  const url = await createDatabase(server.url);
  const config = `[store]\nurl = "env:DATABASE"\n[run]\nlocal_workers = 0\njobs = 1\n${run}`;
  const daemon = await startDaemon({ config, env: { DATABASE: url } });
  return {
    url,
    daemon,
    query: (text: string) => queryOnce(url, text),
    async startWorker(env: NodeJS.ProcessEnv = {}, stateDir = makeFolder({ 'assayer.toml': config })) {
      const worker = await startWorkerProcess(['--state-dir', stateDir], { DATABASE: url, ...env });
      workers.push(worker);
      return Object.assign(worker, { stateDir });
    },
  };
}

/** An app with two flaws. */
export function flawedApp(n: number) {
  const source = [
    "const app = require('express')();",
    `app.get('/ping${n}', (req, res) => require('child_process').exec('ping ' + req.query.host));`,
    `app.get('/file${n}', (req, res) => require('fs').readFileSync('/srv/' + req.query.name));`,
  ];
  return { 'app.js': `${source.join('\n')}\n` };
}

export async function expectContractOrder(daemon: Client, runId: string, repos: string[]) {
  const events = (await daemon.eventsOf(runId)).filter(({ kind }) => kind !== 'RepoProgress');
  const kinds = (some) => some.map(({ kind }) => kind);
  expect(kinds([...events.slice(0, 2), ...events.slice(-2)])).toEqual([
    ...['RunStarted', 'ProjectStarted'],
    ...['ProjectFinished', 'RunFinished'],
  ]);
  for (const name of repos) {
    expect(kinds(events.filter(({ repo }) => repo === name))).toEqual([
      'RepoStarted',
      'RepoStaticDone',
      'RepoFinished',
    ]);
  }
  expect(events).toHaveLength(4 + 3 * repos.length);
}
