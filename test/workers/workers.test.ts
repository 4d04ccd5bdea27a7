// Real worker processes and a real PostgreSQL, when nothing goes wrong with either.
import { existsSync, readdirSync } from 'node:fs';
import { hostname } from 'node:os';
import { join } from 'node:path';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { packageFile } from '../../src/platform/package-files.ts';
import type { Client } from '../support/client.ts';
import { assayer } from '../support/command.ts';
import { startDaemon } from '../support/daemon.ts';
import { makeFolder, makeGitRepo, readTree } from '../support/folders.ts';
import { serveGit } from '../support/git-servers.ts';
import { sendHtml, serve } from '../support/live.ts';
import { isLongRun } from '../support/long-run.ts';
import { startModelServer } from '../support/model-server.ts';
import { type PostgresServer, postgresObstacle, startPostgres } from '../support/postgres-server.ts';
import { describeUnless } from '../support/programs.ts';
import { REVIEWED_APP, SERVER, soundReview } from '../support/reviewed-app.ts';
import { waitFor } from '../support/wait.ts';
import { expectContractOrder, flawedApp, startCluster } from './cluster.ts';

const TOKEN = 'a-token-that-only-workers-have';
const AWS_KEY = ['AKIA', 'QYLPMN5HZ3', 'TKD7VB'].join('');

describeUnless(postgresObstacle, 'workers', () => {
  let server: PostgresServer;
  beforeAll(async () => {
    server = await startPostgres();
  });
  afterAll(() => server.remove());

  const count = isLongRun ? 30 : 8;
  test(`two give ${count} repos the findings, chains, source and bundles that SQLite gives`, async () => {
    const repos = new Map<string, string>();
    for (const name of ['gateway', 'orders', 'files']) repos.set(name, packageFile(`test/fixtures/chains/${name}`));
    repos.set('keys', makeFolder({ 'keys.js': `const awsAccessKeyId = '${AWS_KEY}';\n` }));
    // More than fits one part of a result.
    repos.set('large', makeFolder({ ...flawedApp(0), 'notes.js': `// ${'café '.repeat(14)}\n`.repeat(10_000) }));
    while (repos.size < count) repos.set(`app${repos.size}`, makeGitRepo(flawedApp(repos.size)));
    const scan = async (daemon: Client) => {
      const { id } = await daemon.createProject();
      for (const [name, folder] of repos) {
        await daemon.addRepo(id, folder, { name, source_kind: name.startsWith('app') ? 'git' : 'local-path' });
      }
      const { run_id } = await daemon.post(`/projects/${id}/scan`);
      await waitFor('the run', async () => (await daemon.get('/runs')).length === 0, 500_000);
      const run = await daemon.get(`/runs/${run_id}`);
      const findings = (await daemon.get('/findings?include_quarantine=true'))
        .map(({ project_id, run_id, first_seen, last_seen, chain_id, ...rest }) => ({ ...rest, chained: !!chain_id }))
        .sort((a, b) => a.id.localeCompare(b.id));
      const of = (name: string) => findings.find(({ repo }) => repo === name).id;
      const same = {
        findings,
        repos: run.repos.map(({ elapsed_ms, ...repo }) => repo),
        chains: (await daemon.get(`/chains?run_id=${run.id}`)).map(({ finding_ids }) => finding_ids.join()).sort(),
        routes: await daemon.get(`/runs/${run.id}/routes`),
        source: await daemon.get(`/findings/${of('keys')}/source`),
        bundle: (await daemon.post(`/findings/${of('large')}/repro-bundle`)).files,
      };
      return { run, same };
    };

    const alone = await startDaemon({ config: '[run]\njobs = 1' });
    const onSqlite = await scan(alone);
    const { daemon, startWorker, query } = await startCluster(server);
    const workers = await Promise.all([startWorker(), startWorker()]);
    const stream = await daemon.listen();
    const { run, same } = await scan(daemon);

    expect(same).toEqual(onSqlite.same);
    expect(same.repos.map(({ outcome }) => outcome)).toEqual(Array(count).fill('Success'));
    expect(new Set(same.findings.map(({ repo }) => repo)).size).toBe(count);
    expect(same.chains).toHaveLength(6);
    expect(JSON.stringify(same.source)).toMatch(/awsAccessKeyId = '\S*\*\*\*/);
    expect(readTree(join(daemon.stateDir, 'sources'))).toEqual(readTree(join(alone.stateDir, 'sources')));
    await expectContractOrder(daemon, run.id, [...repos.keys()]);
    await stream.until('RunFinished');
    expect(stream.frames.map(({ data }) => data)).toEqual(await daemon.eventsOf(run.id));

    expect(workers[0].jobsDone() + workers[1].jobsDone()).toBe(count);
    expect(readdirSync(daemon.stateDir)).not.toContain('repos');
    expect(await query('select id from bullmq.job union select job_id from handover.parts')).toEqual([]);
    for (const worker of workers) {
      expect(worker.jobsDone()).toBeGreaterThan(0);
      expect(await worker.stop()).toMatchObject({ exitCode: 0 });
      const folder = join(worker.stateDir, 'worker');
      expect(readdirSync(join(folder, 'sources'))).toEqual([]);
      // A worker that was given only local folders has cloned nothing.
      if (existsSync(join(folder, 'repos'))) expect(readdirSync(join(folder, 'repos'))).toEqual([]);
    }
  }, 900_000);

  test("a token comes from the worker's environment and enters no job; a missing path fails and says where", async () => {
    const { daemon, startWorker, query, url } = await startCluster(server);
    const remote = await serveGit(makeGitRepo(flawedApp(1)), { password: TOKEN, held: true });
    const { id } = await daemon.createProject();
    await daemon.addRepo(id, '/no/such/folder', { name: 'absent' });
    await daemon.addRepo(id, remote.url, { name: 'private', source_kind: 'git', auth_ref: 'env:GIT_TOKEN' });
    const { run_id } = await daemon.post(`/projects/${id}/scan`);
    await waitFor('a warning', () => daemon.stderr().includes('no worker is connected'));

    const worker = await startWorker({ GIT_TOKEN: TOKEN });
    await waitFor('git to connect', () => remote.open > 0);
    const jobs = JSON.stringify(await query('select * from bullmq.job'));
    expect(jobs).toContain('env:GIT_TOKEN');
    remote.release();
    expect((await daemon.waitForRun(run_id)).repos).toMatchObject([
      { outcome: 'Failed', message: `On the worker ${hostname()}: /no/such/folder does not exist.` },
      { outcome: 'Success', n_diags: 2 },
    ]);
    const events = JSON.stringify(await query('select * from bullmq.event'));
    const said = [jobs, events, daemon.stdout(), daemon.stderr(), worker.stdout(), worker.stderr()].join();
    for (const secret of [TOKEN, new URL(url).password]) expect(said).not.toContain(secret);
  });

  test("the daemon's AI tasks read what a worker scanned, with its secrets masked", async () => {
    const model = await startModelServer(soundReview);
    const { daemon, startWorker } = await startCluster(server, model.config);
    await startWorker();
    const { id } = await daemon.createProject();
    const source = SERVER.replace('  res.json(', `  const key = '${AWS_KEY}';\n$&`);
    await daemon.addRepo(id, makeGitRepo({ ...REVIEWED_APP, 'server.js': source }), { source_kind: 'git' });
    const run = await daemon.scan(id);
    expect((await daemon.get(`/runs/${run.id}/summary`)).notes.slice(1)).toEqual([
      'AI exploration of 3 routes: 3 answered.',
      'AI review of 1 finding: 1 answered.',
      'AI modelling of 1 unknown import: 1 answered.',
      'The model put 1 new candidate in quarantine.',
      'The model drafted 1 library model for you to accept or reject.',
    ]);
    expect(await daemon.get('/quarantine')).toMatchObject([{ kind: 'candidate', path: 'server.js' }]);
    const prompts = model.calls.map(({ prompt }) => prompt).join();
    expect([prompts.includes('const key = '), prompts.includes(AWS_KEY)]).toEqual([true, false]);
  });

  test("a worker takes other jobs while its remotes hang, and drops a deleted repo's cache", async () => {
    const { daemon, startWorker } = await startCluster(server);
    const worker = await startWorker();
    const remote = await serveGit(makeGitRepo({}), { held: true });
    const [hung, sound] = [await daemon.createProject(), await daemon.createProject()];
    await daemon.addRepo(hung.id, remote.url, { source_kind: 'git' });
    await daemon.addRepo(sound.id, makeFolder({ 'a.js': 'f();' }));
    await daemon.post(`/projects/${hung.id}/scan`);
    await waitFor('git to connect', () => remote.open > 0);
    expect((await daemon.scan(sound.id)).repos).toMatchObject([{ outcome: 'Success' }]);

    const cached = () => readdirSync(join(worker.stateDir, 'worker/cache/scan'));
    expect(cached()).not.toEqual([]);
    for (const { id } of [hung, sound]) await daemon.ok('DELETE', `/projects/${id}`);
    expect((await worker.stop()).exitCode).toBe(0);
    await startWorker({}, worker.stateDir);
    await waitFor('an empty cache', () => cached().length === 0);
  });

  test('with no worker, scans wait up to the capacity and can be cancelled, and a pentest runs on the daemon', async () => {
    const { daemon, query } = await startCluster(server, 'queue_capacity = 1');
    const target = await serve((_, response) => sendHtml(response, 'Hello'));
    const { id } = await daemon.createProject({ target_base_url: target.url });
    await daemon.addRepo(id, makeFolder({ 'a.js': 'f();' }));
    const scan = () => daemon.call('POST', `/projects/${id}/scan`);
    const accepted = [await scan(), await scan()];
    expect(await scan()).toMatchObject({ status: 429, body: { error: { code: 'scan_backpressure' } } });
    await waitFor('the job', async () => (await query('select id from bullmq.job')).length === 1);
    for (const { body } of accepted) {
      expect(await daemon.post(`/runs/${body.run_id}/cancel`)).toMatchObject({ status: 'Cancelled' });
    }
    expect(await query('select id from bullmq.job')).toEqual([]);

    const pentest = await daemon.waitForRun((await daemon.post(`/projects/${id}/pentest`)).run_id);
    expect(pentest).toMatchObject({ status: 'Finished', repos: [{ outcome: 'Success' }] });
    expect(target.log).not.toEqual([]);
  });

  test('a set-up that cannot work is refused with the cause, and without the password', async () => {
    const { url, daemon, startWorker } = await startCluster(server);
    const worker = (stateDir: string, ...args: string[]) => assayer('/', ['worker', '--state-dir', stateDir, ...args]);
    const refusal = (words: RegExp) => ({ status: 2, stderr: expect.stringMatching(words) });
    expect(worker(makeFolder())).toMatchObject(refusal(/needs PostgreSQL: set \[store\] url/));
    expect(worker(daemon.stateDir)).toMatchObject(refusal(/store\.url: the environment has no DATABASE/));
    expect(worker(makeFolder(), '--store-url', 'mysql://db')).toMatchObject(refusal(/must be a URL such as postgres/));
    const wrong = worker(makeFolder(), '--store-url', url.replace(/:\w+@/, ':not-the-password@'));
    expect(wrong).toMatchObject(refusal(/postgres:\/\/127\.0\.0\.1:\d+\/\w+: password authentication failed/));
    expect(wrong.stderr).not.toContain('not-the-password');
    expect(worker((await startWorker()).stateDir, '--store-url', url)).toMatchObject(refusal(/Another worker/));
    const doctor = (DATABASE: string) => assayer('/', ['doctor', '--state-dir', daemon.stateDir], { DATABASE });
    expect(doctor(url).stdout).toContain('Workers connected: 1.');
    expect(doctor(`${url}_absent`)).toMatchObject({ status: 1, stdout: expect.stringContaining('does not exist') });
    await expect(startDaemon({ config: '[run]\nlocal_workers = 0' })).rejects.toThrow(/need \[store\] url/);
    await expect(startDaemon({ args: ['--store-url', url] })).rejects.toThrow(/another Assayer daemon is using/);
  });
});
