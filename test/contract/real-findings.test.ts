// From source code to the API, with the real engine.
import { renameSync } from 'node:fs';
import { join } from 'node:path';
import { beforeAll, expect, test } from 'vitest';
import { getFinding } from '../../src/app/findings/queries.ts';
import { scannedFilesOf } from '../../src/app/findings/scanned-files.ts';
import { Finding } from '../../src/contract/finding.ts';
import { type EmbeddedDaemon, startEmbeddedDaemon } from '../support/embedded-daemon.ts';
import { commit, git, makeFolder, makeGitRepo, writeFiles } from '../support/folders.ts';

const FLAWED = "pool.query('select * from orders where id = ' + req.query.id)";
const MENDED = "pool.query('select * from orders where id = $1', [req.query.id])";
const MANIFEST = '{"dependencies": {"express": "4", "pg": "8"}}';

const shop = (query: string, comment = '') => `const express = require('express');
const { Pool } = require('pg');
const app = express();
const pool = new Pool();
app.get('/orders', async (req, res) => {
  await ${query};${comment}
  res.end();
});
`;

let daemon: EmbeddedDaemon;
beforeAll(async () => {
  daemon = await startEmbeddedDaemon();
});

async function projectOf(source: string, source_kind: string) {
  const { id } = await daemon.createProject();
  await daemon.addRepo(id, source, { source_kind });
  return { scan: (query?: string) => daemon.scan(id, query), findings: () => daemon.get(`/findings?project_id=${id}`) };
}

test('an injection is found with its flow and route, closes when mended and reopens when it returns', async () => {
  const origin = makeGitRepo({ 'app.js': shop(FLAWED) });
  const { scan, findings } = await projectOf(origin, 'git');
  const run = await scan();
  const [finding, ...others] = await findings();
  expect(others).toEqual([]);
  expect(Finding.strict().parse(finding)).toMatchObject({
    ...{ run_id: run.id, path: 'app.js', line: 6, cap: 'sql_injection', cwe: 89, origin: 'Static', status: 'Open' },
    routes: [{ method: 'GET', path: '/orders', parameter: 'id', location: 'query' }],
  });
  expect([finding.flow[0].kind, finding.flow.at(-1).kind]).toEqual(['source', 'sink']);
  expect(run.repos[0].n_diags).toBe(1);
  expect(await daemon.get(`/runs/${run.id}/routes`)).toMatchObject([{ method: 'GET', path: '/orders' }]);

  git(origin, 'switch', '--create', 'mend');
  commit(origin, { 'app.js': shop(MENDED) });
  git(origin, 'switch', 'main');
  expect((await daemon.get(`/runs/${(await scan('?branch=mend')).id}/diff`)).fixed).toMatchObject([{ id: finding.id }]);
  expect(await findings()).toMatchObject([{ status: 'Open' }]);

  git(origin, 'merge', 'mend');
  await scan();
  expect(await findings()).toMatchObject([{ id: finding.id, status: 'Closed' }]);
  commit(origin, { 'app.js': shop(FLAWED) });
  await scan();
  expect(await findings()).toMatchObject([{ id: finding.id, status: 'Open' }]);
});

test('a dismissed finding keeps its id, first_seen and triage when lines are added and its file is renamed', async () => {
  const origin = makeGitRepo({ 'app.js': shop(FLAWED) });
  const { scan, findings } = await projectOf(origin, 'git');
  await scan();
  const [{ id, first_seen }] = await findings();
  await daemon.patch(`/findings/${id}`, { triage_state: 'FalsePositive' });
  git(origin, 'rm', 'app.js');
  commit(origin, { 'src/café orders.js': `// Orders\n\n${shop(FLAWED)}`.replaceAll('\n', '\r\n') });
  const run = await scan();
  expect(await findings()).toMatchObject([
    { id, first_seen, triage_state: 'FalsePositive', path: 'src/café orders.js', line: 8 },
  ]);
  expect((await daemon.get(`/runs/${run.id}/findings.sarif`)).runs[0].results).toEqual([]);
});

test('a finding stays open when its file passes the size limit, and an ignore comment closes it', async () => {
  const folder = makeFolder({ 'app.js': shop(FLAWED) });
  const { scan, findings } = await projectOf(folder, 'local-path');
  await scan();
  writeFiles(folder, { 'app.js': shop(MENDED) + '// padding\n'.repeat(2_000_000) });
  const { files } = await daemon.get(`/runs/${(await scan()).id}/coverage`);
  expect(files).toMatchObject([{ path: 'app.js', status: 'skipped', reason: { code: 'too_large' } }]);
  expect(await findings()).toMatchObject([{ status: 'Open' }]);

  writeFiles(folder, { 'app.js': shop(FLAWED, ' // assayer-ignore: the gateway checks it') });
  expect((await scan()).repos[0].n_diags).toBe(0);
  expect(await findings()).toMatchObject([{ status: 'Closed', suppression: { reason: 'the gateway checks it' } }]);
});

test("a finding's files and manifests are kept as they were scanned", async () => {
  const scanned = { 'app.js': shop(FLAWED), 'package.json': MANIFEST };
  const folder = makeFolder(scanned);
  const { scan, findings } = await projectOf(folder, 'local-path');
  await scan();
  writeFiles(folder, { 'app.js': '', 'package.json': '{}' });
  const { sources, manifests, read } = await scannedFilesOf(
    daemon.app,
    await getFinding(daemon.app, (await findings())[0].id),
  );
  const kept = await Promise.all([...sources, ...manifests].map(async (file) => [file.path, String(await read(file))]));
  expect(Object.fromEntries(kept)).toEqual(scanned);
});

test('a folder that is empty for a while is inconclusive, and closes no finding', async () => {
  const [folder, away] = [makeFolder({ 'app.js': shop(FLAWED) }), makeFolder()];
  const { scan, findings } = await projectOf(folder, 'local-path');
  await scan();
  const before = await findings();
  expect(before).toMatchObject([{ status: 'Open' }]);

  renameSync(join(folder, 'app.js'), join(away, 'app.js'));
  const run = await scan();
  expect(run.repos).toMatchObject([{ outcome: 'Inconclusive', message: expect.stringContaining('folder is empty') }]);
  expect((await daemon.eventsOf(run.id)).at(-1)).toMatchObject({ succeeded: 0, inconclusive: 1 });
  expect(await findings()).toEqual(before.map((one) => ({ ...one, not_seen: expect.stringContaining('no source') })));
  expect((await daemon.get(`/runs/${run.id}/diff`)).fixed).toEqual([]);

  writeFiles(folder, { 'other.js': 'f();' });
  expect((await scan()).repos).toMatchObject([{ outcome: 'Success' }]);
  expect(await findings()).toMatchObject([{ status: 'Closed' }]);
});

test.each([
  [{ 'app.rb': 'puts 1' }, /^No source code was analysed. Did not read 1 file \(Ruby: 1\)/],
  [{ 'app.rb': 'puts 1', '.env': 'PORT=1' }, /^No source code was analysed.*configuration: 1.*Ruby: 1/],
])('a repo of %j is inconclusive, and says why', async (files, words) => {
  const run = await (await projectOf(makeFolder(files), 'local-path')).scan();
  expect(run.repos).toMatchObject([{ outcome: 'Inconclusive', message: expect.stringMatching(words) }]);
});
