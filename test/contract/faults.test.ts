// Runs that are queued, stopped or cut off. A git remote that does not answer holds a run for as long as needed.
import { execFileSync } from 'node:child_process';
import { appendFileSync, existsSync, readdirSync, readFileSync, truncateSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { startDaemon, type TestDaemon } from '../support/daemon.ts';
import { makeFolder, makeGitRepo } from '../support/folders.ts';
import { serveGit } from '../support/git-servers.ts';
import { processesNaming } from '../support/processes.ts';
import { expectRefusal } from '../support/refusals.ts';
import { waitFor } from '../support/wait.ts';

const CUT_SHORT = [
  'RunStarted',
  'ProjectStarted',
  'RepoStarted',
  'RepoFailed',
  'RepoFinished',
  'ProjectFinished',
  'RunFinished',
];

async function heldRun(daemon: TestDaemon) {
  const remote = await serveGit(makeGitRepo({ 'a.js': 'f();' }), { held: true });
  const { id } = await daemon.createProject();
  const { name } = await daemon.addRepo(id, remote.url, { source_kind: 'git' });
  const enqueue = async (): Promise<string> => (await daemon.post(`/projects/${id}/scan`)).run_id;
  const runId = await enqueue();
  await waitFor('git to connect', () => remote.open > 0);
  return { remote, projectId: id, repo: name, runId, enqueue };
}

/** Starts a scan and freezes its process, which is found among this daemon's own children. */
async function frozenScan(daemon: TestDaemon, projectId: string) {
  const root = makeFolder(Object.fromEntries([...Array(300).keys()].map((n) => [`${n}.js`, `f(${n});\n`.repeat(300)])));
  const { name } = await daemon.addRepo(projectId, root, { name: `a-frozen-${daemon.pid}` });
  const { run_id } = await daemon.post(`/projects/${projectId}/scan`);
  const pid = await waitFor('the scan process', () => {
    const rows = execFileSync('ps', ['-A', '-ww', '-o', 'pid=,ppid=,args='], { encoding: 'utf8' }).split('\n');
    const own = rows.map((row) => row.trim().split(/\s+/)).filter(([, parent]) => Number(parent) === daemon.pid);
    return Number(own.find((row) => row.at(-1) === root && row.at(-2)?.endsWith('scan-process.js'))?.[0]);
  });
  process.kill(pid, 'SIGSTOP');
  return { root, repo: name, runId: run_id, pid };
}

async function kindsOf(daemon: TestDaemon, runId: string) {
  return (await daemon.eventsOf(runId)).map(({ kind }) => kind).filter((kind) => kind !== 'RepoProgress');
}

describe('the queue', () => {
  test('holds 64 waiting runs by default, then answers 429 until there is room', async () => {
    const daemon = await startDaemon();
    const { projectId, runId, enqueue } = await heldRun(daemon);
    const burst = await Promise.all([...Array(66)].map(() => daemon.call('POST', `/projects/${projectId}/scan`)));
    const accepted = burst.filter(({ status }) => status === 200);
    expect(accepted).toHaveLength(64);
    await expectRefusal(daemon.call('POST', `/projects/${projectId}/scan`), 429, 'scan_backpressure');
    expect(await daemon.get('/runs')).toHaveLength(65);

    const other = await heldRun(daemon);
    expect(await other.enqueue()).toMatch(/^run-/);
    await daemon.ok('DELETE', `/projects/${other.projectId}`);

    const waiting = accepted[0].body.run_id;
    expect(await daemon.post(`/runs/${waiting}/cancel`)).toMatchObject({ status: 'Cancelled' });
    expect(await kindsOf(daemon, waiting)).toEqual(CUT_SHORT);
    expect(await enqueue()).toMatch(/^run-/);
    expect(await daemon.get(`/runs/${runId}`)).toMatchObject({ status: 'Running', finished_at: null });
  });

  test('scans a project while as many remotes hang as it has workers', async () => {
    const daemon = await startDaemon({ config: '[run]\nlocal_workers = 1\n' });
    const { remote, runId } = await heldRun(daemon);
    const { id } = await daemon.createProject();
    await daemon.addRepo(id, makeFolder({ 'a.js': 'f();' }));
    expect((await daemon.scan(id)).repos).toMatchObject([{ outcome: 'Success' }]);
    remote.release();
    expect((await daemon.waitForRun(runId)).repos).toMatchObject([{ outcome: 'Success' }]);
  });

  test("lets another project pass a held one, and runs a project's own runs in order", async () => {
    const daemon = await startDaemon();
    const { remote, runId, enqueue } = await heldRun(daemon);
    const second = await enqueue();
    expect(await daemon.scan((await daemon.createProject()).id)).toMatchObject({ status: 'Finished' });
    expect(await daemon.eventsOf(second)).toEqual([]);
    remote.release();
    expect(await daemon.waitForRun(second)).toMatchObject({ status: 'Finished' });
    expect(await daemon.get(`/runs/${runId}`)).toMatchObject({ status: 'Finished' });
  });
});

describe('a run that is stopped', () => {
  test('by cancel loses its processes, and stays as it is when cancelled again', async () => {
    const daemon = await startDaemon();
    const { root, runId } = await frozenScan(daemon, (await daemon.createProject()).id);
    const run = await daemon.post(`/runs/${runId}/cancel`);
    expect(run).toMatchObject({ status: 'Cancelled', repos: [{ outcome: 'Inconclusive' }] });
    expect(processesNaming(root)).toEqual([]);
    expect(await kindsOf(daemon, runId)).toEqual(CUT_SHORT);
    expect(await daemon.post(`/runs/${runId}/cancel`)).toEqual(run);
    await expectRefusal(daemon.call('POST', '/runs/run-none/cancel'), 404, 'not_found');
  });

  test('by the death of a scan process loses that repo alone', async () => {
    const daemon = await startDaemon();
    const { id } = await daemon.createProject();
    await daemon.addRepo(id, makeFolder({ 'a.js': 'f();' }));
    const { pid, runId } = await frozenScan(daemon, id);
    process.kill(pid, 'SIGKILL');
    expect(await daemon.waitForRun(runId)).toMatchObject({
      status: 'Finished',
      repos: [{ outcome: 'Failed', message: 'The scan process died (SIGKILL).' }, { outcome: 'Success' }],
    });
  });

  test('by the scan timeout is inconclusive, and by the git timeout has failed', async () => {
    const daemon = await startDaemon({ config: '[run]\nscan_timeout_seconds = 0.001\ngit_timeout_seconds = 0.5\n' });
    const { id } = await daemon.createProject();
    await daemon.addRepo(id, makeFolder({ 'a.js': 'f();' }));
    const run = await daemon.scan(id);
    expect(run.repos).toMatchObject([
      { outcome: 'Inconclusive', message: expect.stringContaining('scan_timeout_seconds') },
    ]);
    expect(await kindsOf(daemon, run.id)).toEqual(CUT_SHORT);

    const remote = await serveGit(makeGitRepo({}), { held: true });
    const { name } = await daemon.addRepo(id, remote.url, { source_kind: 'git' });
    expect(await daemon.scan(id, `?repo=${name}`)).toMatchObject({
      status: 'Failed',
      error: expect.stringContaining('timed out'),
    });
  });

  test('by the deletion of its repo or project leaves nothing behind', async () => {
    const daemon = await startDaemon();
    const first = await heldRun(daemon);
    const waiting = await first.enqueue();
    await daemon.ok('DELETE', `/projects/${first.projectId}/repos/${first.repo}`);
    for (const id of [first.runId, waiting]) {
      expect((await daemon.waitForRun(id)).repos).toMatchObject([
        { outcome: 'Failed', message: 'The repo was deleted.' },
      ]);
    }

    const second = await heldRun(daemon);
    await second.enqueue();
    await daemon.ok('DELETE', `/projects/${second.projectId}`);
    expect(await daemon.get('/runs')).toEqual([]);
    expect(existsSync(join(daemon.stateDir, 'runs', second.runId))).toBe(false);
    await waitFor('git to hang up', () => first.remote.open + second.remote.open === 0);
  });
});

describe('SIGTERM', () => {
  const untilRefusing = (daemon: TestDaemon) =>
    waitFor('the shutdown', () => daemon.stderr().includes('Shutting down'));

  test('refuses new scans with 503, lets the accepted one finish, and closes the sockets', async () => {
    const daemon = await startDaemon({ config: '[run]\nshutdown_grace_seconds = 600\n' });
    const { remote, projectId, runId } = await heldRun(daemon);
    const stream = await daemon.listen();
    const exit = daemon.stop();
    await untilRefusing(daemon);
    await expectRefusal(daemon.call('POST', `/projects/${projectId}/scan`), 503, 'shutting_down');
    remote.release();
    expect(await exit).toMatchObject({ exitCode: 0 });
    expect(await stream.closed).toBe(1001);
    expect(stream.frames.at(-1).data).toMatchObject({ kind: 'RunFinished', run_id: runId, succeeded: 1 });
  });

  test.each([0, 600])('stops runs after a grace of %d s or a second signal, with the reason', async (grace) => {
    const daemon = await startDaemon({ config: `[run]\nshutdown_grace_seconds = ${grace}\n` });
    const { runId, enqueue } = await heldRun(daemon);
    const waiting = await enqueue();
    const exit = daemon.stop();
    if (grace > 0) await untilRefusing(daemon).then(() => daemon.stop());
    expect(await exit).toMatchObject({ exitCode: 0 });
    const next = await startDaemon({ stateDir: daemon.stateDir });
    for (const id of [runId, waiting]) {
      expect(await next.get(`/runs/${id}`)).toMatchObject({
        status: 'Failed',
        error: expect.stringContaining('shut down'),
      });
    }
  });
});

test('after kill -9 no child lives, all that was acknowledged is there, and no run is still Running', async () => {
  const daemon = await startDaemon();
  const held = await heldRun(daemon);
  const frozen = await frozenScan(daemon, (await daemon.createProject()).id);
  const waiting = await held.enqueue();
  const acknowledged = await Promise.all([...Array(20)].map(() => daemon.createProject()));
  await daemon.stop('SIGKILL');
  await waitFor('the children to die', () => held.remote.open === 0 && processesNaming(frozen.root).length === 0);
  appendFileSync(join(daemon.stateDir, 'runs', held.runId, 'events.jsonl'), '{"ts_ms":17');

  const next = await startDaemon({ stateDir: daemon.stateDir });
  expect(next.token).toBe(daemon.token);
  expect(await next.get('/projects')).toEqual(expect.arrayContaining(acknowledged));
  expect(await next.get('/runs')).toEqual([]);
  for (const id of [held.runId, frozen.runId, waiting]) {
    expect(await next.get(`/runs/${id}`)).toMatchObject({
      status: 'Failed',
      error: expect.stringContaining('unexpectedly'),
    });
    expect(await kindsOf(next, id)).toEqual(CUT_SHORT);
  }
  held.remote.release();
  expect(await next.scan(held.projectId)).toMatchObject({ status: 'Finished' });
});

test("a crash between storing a run's end and logging it leaves a whole log", async () => {
  const daemon = await startDaemon();
  const { id } = await daemon.scan((await daemon.createProject()).id);
  const events = await daemon.eventsOf(id);
  await daemon.stop('SIGKILL');
  const log = join(daemon.stateDir, 'runs', id, 'events.jsonl');
  truncateSync(log, readFileSync(log).indexOf('ProjectFinished'));
  expect(await (await startDaemon({ stateDir: daemon.stateDir })).eventsOf(id)).toEqual(events);
});

test('a daemon that cannot start says why and exits with 2', async () => {
  const first = await startDaemon();
  const { port } = new URL(first.url);
  await expect(startDaemon({ stateDir: first.stateDir })).rejects.toThrow(/with 2: .*Another Assayer daemon/);
  await expect(startDaemon({ args: ['--port', port] })).rejects.toThrow(/with 2: .*is in use/);
  await expect(startDaemon({ args: ['--port', 'http'] })).rejects.toThrow(/with 2: .*0 to 65535/);
  await expect(startDaemon({ config: '[run]\nqueue_capcity = 1' })).rejects.toThrow(/with 2: .*run\.queue_capacity/);
  const damaged = makeFolder({ 'assayer.db': 'not a database, but long enough to be read as one'.repeat(50) });
  await expect(startDaemon({ stateDir: damaged, ownStore: true })).rejects.toThrow(
    /with 2: .*assayer\.db: .*not a database/,
  );
  expect(await first.get('/projects')).toEqual([]);
});

test("a folder that holds the operator's own repos/ is not taken as a state directory", async () => {
  const home = makeFolder({ 'repos/shop/app.js': 'mine' });
  await expect(startDaemon({ stateDir: home })).rejects.toThrow(
    /with 2: .*repos holds files that Assayer did not make/,
  );
  expect(readdirSync(home)).toEqual(['repos']);
});
