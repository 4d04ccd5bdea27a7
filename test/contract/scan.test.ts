import { existsSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { beforeAll, describe, expect, test } from 'vitest';
import { Run } from '../../src/contract/run.ts';
import { startDaemon, type TestDaemon } from '../support/daemon.ts';
import { commit, git, makeFolder, makeGitRepo, readTree, writeFiles } from '../support/folders.ts';
import { expectRefusal } from '../support/refusals.ts';

let daemon: TestDaemon;
beforeAll(async () => {
  daemon = await startDaemon();
});

test('a scan covers every enabled repo, and its events come in the order of the contract', async () => {
  const project = await daemon.createProject();
  const local = await daemon.addRepo(project.id, makeFolder({ 'a.js': 'f();\n' }));
  const remote = await daemon.addRepo(project.id, makeGitRepo({ 'b.js': 'g();\n' }), { source_kind: 'git' });
  await daemon.addRepo(project.id, makeFolder(), { enabled: false });
  const stream = await daemon.listen();

  const run = Run.strict().parse(await daemon.scan(project.id));
  await stream.until('RunFinished', run.id);

  expect(run).toMatchObject({
    project_id: project.id,
    kind: 'Scan',
    trigger: 'Manual',
    status: 'Finished',
    error: null,
  });
  expect(run.id).toMatch(/^run-/);
  expect(run.repos.map(({ repo, outcome, ref }) => [repo, outcome, ref])).toEqual([
    [local.name, 'Success', null],
    [remote.name, 'Success', 'refs/heads/main'],
  ]);
  const events = await daemon.eventsOf(run.id);
  expect(stream.frames).toEqual(events.map((data) => ({ kind: 'Run', data })));
  const ids = { run_id: run.id, project_id: project.id };
  const time = expect.any(Number);
  for (const repo of [local.name, remote.name]) {
    expect(events.filter((event) => event.kind !== 'RepoProgress' && (event.repo ?? repo) === repo)).toEqual([
      { kind: 'RunStarted', ...ids, repos: [local.name, remote.name], started_at_ms: run.started_at },
      { kind: 'ProjectStarted', ...ids, project_name: project.name, started_at_ms: time },
      { kind: 'RepoStarted', ...ids, repo, started_at_ms: time },
      { kind: 'RepoStaticDone', ...ids, repo, n_diags: 0, elapsed_ms: time },
      { kind: 'RepoFinished', ...ids, repo, outcome: 'Success', elapsed_ms: time },
      { kind: 'ProjectFinished', ...ids, finished_at_ms: time },
      {
        kind: 'RunFinished',
        ...ids,
        ...{
          finished_at_ms: run.finished_at,
          wall_clock_ms: run.wall_clock_ms,
          succeeded: 2,
          inconclusive: 0,
          failed: 0,
        },
      },
    ]);
  }
  expect(await daemon.get(`/projects/${project.id}/repos/${local.name}`)).toMatchObject({
    last_scan_run_id: run.id,
    last_scan_finished_at: time,
  });
});

test('?repo= scans that repo alone, and an unknown one is rejected, on the bus too', async () => {
  const { id } = await daemon.createProject();
  await daemon.addRepo(id, makeFolder());
  const { name } = await daemon.addRepo(id, makeFolder());
  expect((await daemon.scan(id, `?repo=${name}`)).repos).toMatchObject([{ repo: name }]);

  const stream = await daemon.listen();
  for (const query of ['repo=none', 'branch=--force', `repo=${name}&commit=HEAD`, `commit=${'a'.repeat(40)}`]) {
    await expectRefusal(daemon.call('POST', `/projects/${id}/scan?${query}`), 400, 'scan_rejected');
  }
  expect((await stream.until('RepoFailed')).data).toMatchObject({ project_id: id, repo: 'none', elapsed_ms: 0 });
  expect(await daemon.get(`/runs?status=All&project_id=${id}`)).toHaveLength(1);
});

test('a scan may be posted with a content type and no body', async () => {
  const { id } = await daemon.createProject();
  for (const type of ['application/json', 'application/x-www-form-urlencoded']) {
    const reply = await daemon.call('POST', `/projects/${id}/scan`, { body: '', headers: { 'content-type': type } });
    expect(reply.body).toEqual({ run_id: expect.any(String) });
  }
});

test('a repo that cannot be read fails alone, and bad files fail none', async () => {
  const { id } = await daemon.createProject();
  const missing = await daemon.addRepo(id, join(makeFolder(), 'missing'), { name: 'a-missing' });
  const files = {
    'binary.js': Buffer.from([0, 1, 2, 0, 255]),
    'broken.js': 'function ( {',
    'deep.js': `x = ${'[\n'.repeat(20_000)}${']\n'.repeat(20_000)};`,
    'fine.js': 'f();',
  };
  await daemon.addRepo(id, makeFolder(files), { name: 'b-bad-files' });

  const run = await daemon.scan(id);
  expect(run).toMatchObject({
    status: 'Finished',
    repos: [{ outcome: 'Failed', message: expect.stringContaining('does not exist') }, { outcome: 'Success' }],
  });
  const events = await daemon.eventsOf(run.id);
  expect(events.filter(({ repo }) => repo === missing.name).map(({ kind }) => kind)).toEqual([
    'RepoStarted',
    'RepoFailed',
    'RepoFinished',
  ]);
  expect(events.at(-1)).toMatchObject({ succeeded: 1, inconclusive: 0, failed: 1 });
  const coverage = await daemon.get(`/runs/${run.id}/coverage`);
  expect(coverage.unscanned_repos).toEqual([{ repo: missing.name, reason: run.repos[0].message }]);
  expect(coverage.files.map(({ path }) => path)).toEqual(Object.keys(files));
  expect(coverage.files[0]).toMatchObject({ status: 'skipped', reason: { message: expect.any(String) } });
  const sarif = await daemon.get(`/runs/${run.id}/findings.sarif`);
  expect(sarif.runs.map(({ invocations }) => invocations[0].executionSuccessful)).toEqual([false, true]);
});

test("deleting a repo or a project leaves none of its code in the cache, and keeps the others'", async () => {
  const [first, second] = [await daemon.createProject(), await daemon.createProject()];
  const { name } = await daemon.addRepo(first.id, makeFolder({ 'a.js': 'firstSecretName();' }));
  await daemon.addRepo(second.id, makeFolder({ 'a.js': 'secondSecretName();' }));
  for (const { id } of [first, second]) await daemon.scan(id);
  const cached = () =>
    [
      ...new Set(
        Object.values(readTree(join(daemon.stateDir, 'cache')))
          .join()
          .match(/(first|second)SecretName/g),
      ),
    ].sort();
  expect(cached()).toEqual(['firstSecretName', 'secondSecretName']);
  await daemon.ok('DELETE', `/projects/${first.id}/repos/${name}`);
  expect(cached()).toEqual(['secondSecretName']);
  await daemon.ok('DELETE', `/projects/${second.id}`);
  expect(cached()).toEqual([]);
});

describe('what is scanned', () => {
  async function projectOf(folder: string, fields: object) {
    const { id } = await daemon.createProject();
    const { name } = await daemon.addRepo(id, folder, fields);
    const scan = async (query = '') => {
      const run = await daemon.scan(id, `?repo=${name}&${query}`);
      const { files } = await daemon.get(`/runs/${run.id}/coverage`);
      return { ...run.repos[0], files: files.map(({ path }) => path) };
    };
    return { scan, workspace: join(daemon.stateDir, 'repos', name) };
  }

  test('a clone follows its branch, through a rewritten history and a workspace left broken', async () => {
    const origin = makeGitRepo({ 'a.js': '' });
    const { scan, workspace } = await projectOf(origin, { source_kind: 'git' });
    expect(await scan()).toMatchObject({ files: ['a.js'], commit: git(origin, 'rev-parse', 'HEAD'), own_branch: true });

    git(origin, 'mv', 'a.js', 'b.js');
    git(origin, 'commit', '--amend', '--message', 'Rewritten');
    writeFiles(workspace, { 'stray.js': '' });
    expect(await scan()).toMatchObject({ files: ['b.js'], commit: git(origin, 'rev-parse', 'HEAD') });

    rmSync(join(workspace, '.git/assayer-idle'));
    writeFileSync(join(workspace, '.git/index.lock'), '');
    expect(await scan()).toMatchObject({ files: ['b.js'], outcome: 'Success' });
  });

  test.each(['git', 'local-path'])('a branch or commit of a %s repo can be named', async (source_kind) => {
    const origin = makeGitRepo({ 'a.js': '' });
    const first = git(origin, 'rev-parse', 'HEAD');
    git(origin, 'switch', '--create', 'topic/x');
    const topic = commit(origin, { 'topic.js': '' });
    git(origin, 'switch', 'main');
    const tip = commit(origin, { 'b.js': '' });
    const before = readTree(origin);
    const { scan } = await projectOf(origin, { source_kind });

    const onTopic = { files: ['a.js', 'topic.js'], ref: 'refs/heads/topic/x', commit: topic, own_branch: false };
    expect(await scan('branch=topic/x')).toMatchObject(onTopic);
    expect(await scan(`commit=${first}`)).toMatchObject({ files: ['a.js'], commit: first, own_branch: false });
    expect(await scan(`branch=main&commit=${tip}`)).toMatchObject({ files: ['a.js', 'b.js'], own_branch: true });
    expect(await scan('branch=gone')).toMatchObject({
      outcome: 'Failed',
      message: expect.stringMatching(/^The repo has no branch "gone". It has .*main/),
    });
    expect(await scan(`commit=${'a'.repeat(40)}`)).toMatchObject({ message: expect.stringContaining('has no commit') });
    expect(readTree(origin)).toEqual(before);
  });

  test('a local folder is scanned as it stands, left byte for byte as it was, and runs none of its git settings', async () => {
    const folder = makeGitRepo({ 'a.js': '', '.gitignore': 'ignored.js\n' });
    const marker = join(makeFolder(), 'ran');
    git(folder, 'config', 'core.fsmonitor', `touch ${marker}`);
    writeFiles(folder, { 'new.js': '', 'ignored.js': '' });
    const before = readTree(folder);
    const { scan } = await projectOf(folder, { branch: 'main' });
    expect(await scan()).toMatchObject({
      files: ['a.js', 'ignored.js', 'new.js'],
      ref: 'refs/heads/main',
      own_branch: true,
    });
    expect(readTree(folder)).toEqual(before);
    expect(existsSync(marker)).toBe(false);
  });

  test('a local folder that is on another branch than its own has that branch fetched', async () => {
    const folder = makeGitRepo({ 'shop/a.js': '', 'other/b.js': '' });
    git(folder, 'switch', '--create', 'topic');
    commit(folder, { 'shop/topic.js': '' });
    const { scan } = await projectOf(join(folder, 'shop'), { branch: 'main' });
    expect(await scan()).toMatchObject({ files: ['a.js'], ref: 'refs/heads/main', own_branch: true });
  });
});
