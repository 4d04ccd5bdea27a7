import { beforeAll, expect, test } from 'vitest';
import { Run } from '../../src/contract/run.ts';
import { startDaemon, type TestDaemon } from '../support/daemon.ts';
import { makeFolder, makeGitRepo } from '../support/folders.ts';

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
