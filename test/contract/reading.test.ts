// No output calls code clean that was not read.
import { beforeAll, expect, test } from 'vitest';
import { factsOf, readingOf } from '../../src/contract/reading.ts';
import { assayer } from '../support/command.ts';
import { type EmbeddedDaemon, startEmbeddedDaemon } from '../support/embedded-daemon.ts';
import { makeFolder } from '../support/folders.ts';
import { scannedFile, scriptedRepo } from '../support/scan-results.ts';

const ruby = Object.fromEntries(Array.from({ length: 30 }, (_, index) => [`app/m${index}.rb`, 'puts 1']));
const MOSTLY_RUBY = { ...ruby, 'Job.cs': 'class Job {}', 'build.js': 'f();', 'broken.py': 'def (:\nx = 1' };
const STATEMENT =
  'Read 2 files (JavaScript or TypeScript: 1; Python: 1), 1 only in part. Did not read 31 files (Ruby: 30; C#: 1).';

let daemon: EmbeddedDaemon;
beforeAll(async () => {
  daemon = await startEmbeddedDaemon();
});

async function scanned(files) {
  const project = await daemon.createProject();
  await daemon.addRepo(project.id, makeFolder(files));
  const run = await daemon.scan(project.id);
  const [standing] = (await daemon.get(`/overview?project_id=${project.id}`)).repos;
  return { run, standing, sarif: (await daemon.get(`/runs/${run.id}/findings.sarif`)).runs[0] };
}

test('the command and the daemon make the same statement in every format', async () => {
  const folder = makeFolder(MOSTLY_RUBY);
  const [text, markdown, json, sarif] = ['text', 'markdown', 'json', 'sarif'].map((format) =>
    assayer(folder, ['scan', '--format', format]),
  );
  expect(JSON.parse(json.stdout).summary.reading).toMatchObject({ extent: 'part', statement: STATEMENT });
  expect(json.stderr).toContain(STATEMENT);

  const served = await scanned(MOSTLY_RUBY);
  expect(served.run.repos[0].reading.statement).toBe(STATEMENT);
  expect(served.standing.reading.statement).toBe(STATEMENT);
  for (const { invocations } of [JSON.parse(sarif.stdout).runs[0], served.sarif]) {
    expect(invocations[0].toolExecutionNotifications[0]).toMatchObject({
      level: 'warning',
      message: { text: STATEMENT },
    });
  }
  const cards = await Promise.all(['md', 'html'].map((type) => daemon.get(`/runs/${served.run.id}/summary.${type}`)));
  for (const page of [text.stdout, markdown.stdout, ...cards]) {
    expect(page).toContain('This is not a clean result.');
    expect(page).toMatch(/Ruby\\?: 30/);
  }
});

test.each([
  ['an empty repo', {}],
  ['a Ruby app with settings', { ...ruby, 'config/database.yml': 'pool: 5' }],
])('%s exports no successful SARIF', async (_, files) => {
  const local = JSON.parse(assayer(makeFolder(files), ['scan', '--format', 'sarif']).stdout).runs[0];
  const { sarif, standing } = await scanned(files);
  for (const { invocations } of [local, sarif]) expect(invocations[0].executionSuccessful).toBe(false);
  expect(standing.reading.extent).toBe('nothing');
});

test('the runs of a deleted repo do not turn clean, even when its name is used again', async () => {
  const { project, repo, scan, finding } = await scriptedRepo(daemon);
  const run = await scan([finding('query')]);
  expect(run.repos[0].removed).toBe(false);
  await daemon.ok('DELETE', `/projects/${project.id}/repos/${repo}`);
  await daemon.addRepo(project.id, makeFolder(), { name: repo });
  expect(await daemon.get(`/runs/${run.id}/summary.md`)).toContain(
    'deleted with the repo. This is not a clean result.',
  );
  expect((await daemon.get(`/runs/${run.id}/findings.sarif`)).runs[0].invocations[0].executionSuccessful).toBe(false);
});

test("another branch's scan says nothing of the repo's own", async () => {
  const { project, scan } = await scriptedRepo(daemon);
  await scan([], { ownBranch: false });
  expect((await daemon.get(`/overview?project_id=${project.id}`)).repos[0].reading).toBeNull();
});

test('expected skips and test files leave a reading whole, and a check that could not run does not', () => {
  const dependency = { ...scannedFile('node_modules/', 'skipped'), reason: { code: 'dependency', message: '' } };
  const files = [scannedFile('a.js'), { ...scannedFile('a.test.js'), role: 'test' }, dependency];
  expect(readingOf(factsOf({ files }))).toMatchObject({
    extent: 'whole',
    statement: expect.stringContaining('Searched 1 test file for secrets only. Left out 1 folder'),
  });
  expect(readingOf(factsOf({ files, unchecked: ['No database.'] }))).toMatchObject({
    extent: 'part',
    statement: expect.stringMatching(/No database\.$/),
  });
});
