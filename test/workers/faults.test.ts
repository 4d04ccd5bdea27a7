// Workers, the daemon or the database go away during a run. A git remote that does not answer holds a job mid-way.
import { afterAll, beforeAll, expect, test } from 'vitest';
import { startDaemon, type TestDaemon } from '../support/daemon.ts';
import { makeFolder, makeGitRepo } from '../support/folders.ts';
import { serveGit } from '../support/git-servers.ts';
import { type PostgresServer, postgresObstacle, startPostgres } from '../support/postgres-server.ts';
import { processesNaming } from '../support/processes.ts';
import { describeUnless } from '../support/programs.ts';
import { waitFor } from '../support/wait.ts';
import { expectContractOrder, flawedApp, startCluster } from './cluster.ts';

const QUICK_RECOVERY = 'worker_timeout_seconds = 3';

/** Starts a scan of a held repo and of `more` local ones, and waits until a worker is fetching the held one. */
async function heldRun(daemon: TestDaemon, more = 0) {
  const remote = await serveGit(makeGitRepo(flawedApp(0)), { held: true });
  const { id } = await daemon.createProject();
  const repos = [(await daemon.addRepo(id, remote.url, { name: 'held', source_kind: 'git' })).name];
  for (let n = 1; n <= more; n++) repos.push((await daemon.addRepo(id, makeFolder(flawedApp(n)))).name);
  const { run_id } = await daemon.post(`/projects/${id}/scan`);
  await waitFor('git to connect', () => remote.open > 0);
  return { remote, repos, runId: run_id };
}

async function expectEveryFindingOnce(daemon: TestDaemon, { runId, repos }: { runId: string; repos: string[] }) {
  expect(await daemon.waitForRun(runId)).toMatchObject({
    status: 'Finished',
    repos: repos.map(() => ({ outcome: 'Success', n_diags: 2 })),
  });
  const expected = repos.flatMap((repo) => [`${repo} command_injection`, `${repo} path_traversal`]).sort();
  const findings = await daemon.get('/findings');
  for (const list of [findings, (await daemon.get(`/runs/${runId}/findings`)).items]) {
    expect(list.map(({ repo, cap }) => `${repo} ${cap}`).sort()).toEqual(expected);
  }
  for (const { id } of findings)
    expect(await daemon.get(`/findings/${id}/history`)).toMatchObject([{ action: 'Found' }]);
  await expectContractOrder(daemon, runId, repos);
}

describeUnless(postgresObstacle, 'a run with workers', () => {
  let server: PostgresServer;
  beforeAll(async () => {
    server = await startPostgres();
  });
  afterAll(() => server.remove());

  test('finishes with every finding once when a worker is killed mid-job', async () => {
    const { daemon, startWorker } = await startCluster(server, QUICK_RECOVERY);
    const doomed = await startWorker();
    const run = await heldRun(daemon, 2);
    const survivor = await startWorker();
    await doomed.stop('SIGKILL');
    run.remote.release();
    await expectEveryFindingOnce(daemon, run);
    expect(survivor.stderr()).toContain('A worker went silent');
  });

  test('takes one result when a worker that was given up for dead comes back', async () => {
    const { daemon, startWorker, query } = await startCluster(server, QUICK_RECOVERY);
    const frozen = await startWorker();
    const run = await heldRun(daemon);
    frozen.signal('SIGSTOP');
    await startWorker();
    await waitFor('a second fetch', () => run.remote.open === 2);
    frozen.signal('SIGCONT');
    run.remote.release();
    await expectEveryFindingOnce(daemon, run);
    expect(await frozen.stop()).toMatchObject({ exitCode: 0 });
    await waitFor('the sweep', async () => (await query('select job_id from handover.parts')).length === 0);
  });

  test.each(['fast', 'crash'] as const)(
    'finishes with every finding once over a database restart (%s)',
    async (how) => {
      const { daemon, startWorker, query } = await startCluster(server, QUICK_RECOVERY);
      const workers = await Promise.all([startWorker(), startWorker()]);
      // Holds the daemon inside the transaction that stores a result, after its findings.
      const blocker = query('lock inventory; select pg_sleep(600)').catch(() => {});
      const lockIs = (granted: boolean) => async () =>
        (await query(`select 1 from pg_locks where relation = 'inventory'::regclass and granted = ${granted}`)).length;
      await waitFor('the lock', lockIs(true));
      const run = await heldRun(daemon, 4);
      await waitFor('a result to be half stored', lockIs(false));

      await server.stop(how);
      await blocker;
      // The held job ends while there is nowhere to put its result.
      run.remote.release();
      const answered = daemon.get(`/runs/${run.runId}`);
      await waitFor('the workers to notice', () => workers.every((one) => one.stderr().includes('had trouble')));
      await waitFor('the held fetch to end', () => processesNaming(run.remote.url).length === 0);
      await server.start();

      expect(await answered).toMatchObject({ id: run.runId });
      await expectEveryFindingOnce(daemon, run);
      for (const one of [...workers, daemon]) expect(await one.stop()).toMatchObject({ exitCode: 0 });
    },
  );

  test('goes to another worker at once when one is told to stop', async () => {
    const { daemon, startWorker } = await startCluster(
      server,
      'shutdown_grace_seconds = 0\nworker_timeout_seconds = 900',
    );
    const leaving = await startWorker();
    const run = await heldRun(daemon);
    expect(await leaving.stop()).toMatchObject({ exitCode: 0 });
    run.remote.release();
    await startWorker();
    await expectEveryFindingOnce(daemon, run);
  });

  test('fails a repo, with the cause, when its job has lost too many workers or meets another release', async () => {
    const { daemon, startWorker, query } = await startCluster(server);
    const { id } = await daemon.createProject();
    for (const name of ['deadly', 'older']) await daemon.addRepo(id, makeFolder(flawedApp(0)), { name });
    const { run_id } = await daemon.post(`/projects/${id}/scan`);
    await waitFor('the jobs', async () => (await query('select id from bullmq.job')).length === 2);
    // The first is left as if its fourth worker had died.
    await query(`update bullmq.job set state = 'active', locked_until_ms = 1, stalled_count = 3, stalled_marked = true
        where id like '%.deadly';
      update bullmq.job set data = data || '{"version": "0.0.1"}' where id like '%.older'`);
    await startWorker();
    expect((await daemon.waitForRun(run_id)).repos).toMatchObject([
      { outcome: 'Failed', message: expect.stringMatching(/^No worker could finish.*stalled/) },
      { outcome: 'Failed', message: expect.stringContaining('and the daemon 0.0.1') },
    ]);
  });

  test("loses the worker's processes when it is cancelled, or when the daemon comes back from a crash", async () => {
    const { daemon, startWorker, query, url } = await startCluster(server);
    await startWorker();
    const { remote, runId } = await heldRun(daemon, 2);
    const cancelled = await daemon.post(`/runs/${runId}/cancel`);
    expect(cancelled.status).toBe('Cancelled');
    expect(processesNaming(remote.url)).toEqual([]);
    await waitFor('git to hang up', () => remote.open === 0);

    const { run_id } = await daemon.post(`/projects/${cancelled.project_id}/scan`);
    await waitFor('git to connect', () => remote.open > 0);
    await daemon.stop('SIGKILL');
    const next = await startDaemon({ stateDir: daemon.stateDir, env: { DATABASE: url } });
    expect(await next.get(`/runs/${run_id}`)).toMatchObject({ status: 'Failed' });
    await waitFor('the jobs to go', async () => (await query('select id from bullmq.job')).length === 0);
    expect(processesNaming(remote.url)).toEqual([]);
  });
});
