// What becomes of dismissed findings when the code is edited, through a real daemon.
import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { beforeAll, describe, expect, test } from 'vitest';
import type { Finding, RunDiff } from '../../src/contract/finding.ts';
import { type EmbeddedDaemon, startEmbeddedDaemon } from '../support/embedded-daemon.ts';
import { commit, git, makeFolder, makeGitRepo, writeFiles } from '../support/folders.ts';
import { controller, library, queries, route, server } from './flaws.ts';

let daemon: EmbeddedDaemon;
beforeAll(async () => {
  daemon = await startEmbeddedDaemon();
});

async function scanned(folder) {
  const { id } = await daemon.createProject();
  const { name } = await daemon.addRepo(id, folder);
  const scan = async () => {
    const run = await daemon.scan(id);
    const findings = await daemon.get(`/findings?project_id=${id}&include_quarantine=true`);
    return { findings, diff: await daemon.get(`/runs/${run.id}/diff`) };
  };
  return { first: (await scan()).findings, scan, repoPath: `/projects/${id}/repos/${name}` };
}

const lastEntry = async ({ id }) => (await daemon.get(`/findings/${id}/history`)).at(-1);
const sourceOf = ({ routes }) => routes[0]?.parameter;

describe('a dismissal', () => {
  const password = (value) => `services:\n  db:\n    environment:\n      DB_PASSWORD: ${value}\n`;
  const key = (value) => `const apiSecret = '${value}';\n`;
  const pair = (name, routes = [route(`/${name}`, './lib', 'find')]) => ({
    [`${name}/lib.js`]: library('find', name),
    [`${name}/app.js`]: server(...routes),
  });
  const BEFORE = {
    ...{ 'deleted.js': queries('/deleted', 'a', 'b'), 'added.js': queries('/added', 'a') },
    ...{ ...pair('route'), ...pair('source'), ...pair('function'), ...pair('path'), ...pair('export') },
    ...{ ...pair('fixed'), ...pair('ignored'), 'java/Jobs.java': controller('Jobs') },
    ...{ 'docker-compose.yml': password('changeme'), 'key.js': key('q8Zr2LmX0vB7nT4k') },
    'test/severity.js': key('Hd72kLq09sPzXw3e').replace('api', 'session'),
  };
  const AFTER = {
    ...{ 'deleted.js': queries('/deleted', 'b'), 'added.js': queries('/added', 'b', 'a') },
    ...pair('route', [route('/route', './lib', 'find'), route('/open', './lib', 'find')]),
    ...pair('source', [route('/source', './lib', 'find', 'req.query.id + req.body.more')]),
    ...pair('function', [route('/function', './lib', 'lookUp')]),
    'function/lib.js': library('lookUp', 'function'),
    ...pair('path', [route('/v2/path', './lib', 'find')]),
    'export/lib.js': "module.exports = require('./inner');\n",
    'export/inner.js': library('find', 'export'),
    'fixed/lib.js': BEFORE['fixed/lib.js'].replace("' + id", "?', [id]"),
    'ignored/lib.js': BEFORE['ignored/lib.js'].replace('+ id);', '$& // assayer-ignore: it is a number'),
    'java/Tasks.java': controller('Tasks'),
    ...{ 'docker-compose.yml': password('Vx93kTq7LmZ20pRw'), 'key.js': key('Wn5Yc1JpE9sD3hG6') },
    'severity.js': BEFORE['test/severity.js'],
  };
  let first: Finding[];
  let last: { findings: Finding[]; diff: RunDiff };
  beforeAll(async () => {
    const folder = makeFolder(BEFORE);
    const repo = await scanned(folder);
    first = repo.first;
    const judged = first.filter((one) => sourceOf(one) !== 'b' && !/^(fixed|ignored)/.test(one.path));
    await daemon.post('/findings/triage', { ids: judged.map(({ id }) => id), triage_state: 'FalsePositive' });
    for (const path of ['java/Jobs.java', 'test/severity.js']) rmSync(join(folder, path));
    writeFiles(folder, AFTER);
    last = await repo.scan();
  });
  const wasAt = (path) => last.findings.find(({ id }) => id === first.find((one) => one.path === path).id);
  const statesIn = (path) =>
    last.findings
      .flatMap((one) => (one.path === path ? `${sourceOf(one)} ${one.status} ${one.triage_state}` : []))
      .sort();

  test.each(['deleted.js', 'added.js'])('does not pass to a look-alike: %s', (path) => {
    expect(statesIn(path)).toEqual(['a Closed FalsePositive', 'b Open Open']);
    expect(last.diff.fixed.map(sourceOf)).not.toContain('b');
  });

  test.each([
    ['route/lib.js', 'A new route reaches it: GET /open.'],
    ['source/lib.js', 'A new source reaches it: body more of GET /source.'],
    ['test/severity.js', 'Its severity rose from Low to'],
    ['docker-compose.yml', 'The secret has changed.'],
    ['key.js', 'The secret has changed.'],
  ])('ends when %s goes beyond what was judged', async (path, note) => {
    expect(wasAt(path).triage_state).toBe('Open');
    expect(await lastEntry(wasAt(path))).toMatchObject({ action: 'Reopened', note: expect.stringContaining(note) });
  });

  test.each([
    ['function/lib.js', 'From function/lib.js:3 (find) to function/lib.js:3 (lookUp).'],
    ['java/Jobs.java', 'From java/Jobs.java:6 (Jobs.run) to java/Tasks.java:6 (Tasks.run).'],
    ['path/lib.js', 'GET /path is now GET /v2/path.'],
    ['export/lib.js', 'From export/lib.js:3 (find) to export/inner.js:3 (find).'],
  ])('follows %s, and history gives both places', async (path, note) => {
    expect(wasAt(path).triage_state).toBe('FalsePositive');
    expect(await lastEntry(wasAt(path))).toMatchObject({ action: 'Moved', note: expect.stringContaining(note) });
  });

  test('is not needed for history to tell a fix from an ignore comment', async () => {
    expect((await lastEntry(wasAt('fixed/lib.js'))).note).toMatch(/^Fixed/);
    expect((await lastEntry(wasAt('ignored/lib.js'))).note).toMatch(/^Not fixed.*it is a number/);
  });
});

describe('a finding stays open as not seen', () => {
  // No step of the flow is in the file that registers the route.
  const APP = {
    'api/lib.js': library('find').replace('(id)', '(req)').replace('+ id', '+ req.query.id'),
    'app.js': server("app.get('/a', require('./api/lib').find);\n"),
    'other.js': 'f();',
  };
  const description =
    'openapi: 3.0.0\npaths:\n  /run:\n    get:\n      operationId: jobs.run\n      parameters:\n        - { name: line, in: query }\n';
  const DESCRIBED = {
    'openapi.yaml': description,
    'app.py': "import connexion\napp = connexion.App(__name__)\napp.add_api('openapi.yaml')\n",
    'jobs.py': 'import os\ndef run(line):\n    os.system(line)\n',
  };
  const write = (files) => (folder) => writeFiles(folder, files);

  test.each([
    ["its route's file is ignored", APP, write({ '.assayerignore': 'app.js' }), 'app.js'],
    [
      "its route's file has conflict markers",
      APP,
      write({ 'app.js': `<<<<<<< HEAD\napp.get('/a', (req\n=======\n>>>>>>> b\n` }),
      'app.js',
    ],
    [
      'its OpenAPI file has a stray tab',
      DESCRIBED,
      write({ 'openapi.yaml': description.replace('    get', '\tget') }),
      'openapi.yaml',
    ],
    ['a sparse checkout leaves it out', APP, (folder) => git(folder, 'sparse-checkout', 'set', 'docs'), 'sparse'],
    [
      'the folder is on a work branch',
      APP,
      (folder) => git(folder, 'switch', '--create', 'work') + commit(folder, { 'api/lib.js': '' }),
      'the branch work',
    ],
    [
      'the repo is pointed at a folder with no source',
      APP,
      (_, repoPath) => daemon.patch(repoPath, { source_url_or_path: makeFolder({ 'config.yml': 'port: 1\n' }) }),
      'no source code',
    ],
  ])('when %s', async (_, files, edit, cause) => {
    const folder = makeGitRepo(files);
    const { first, scan, repoPath } = await scanned(folder);
    await edit(folder, repoPath);
    const { findings, diff } = await scan();
    expect(findings).toMatchObject([{ id: first[0].id, status: 'Open' }]);
    expect(diff).toMatchObject({ fixed: [], not_seen: [{ not_seen: expect.stringContaining(cause) }] });
    expect((await lastEntry(first[0])).action).toBe('NotSeen');
  });
});
