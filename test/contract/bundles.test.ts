// Bundles of real static findings.
import { execFileSync, spawnSync } from 'node:child_process';
import { readFileSync, renameSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { beforeAll, describe, expect, test } from 'vitest';
import { sha256 } from '../../src/platform/hash.ts';
import { packageFile } from '../../src/platform/package-files.ts';
import { startDaemon, type TestDaemon } from '../support/daemon.ts';
import { makeFolder, writeFiles } from '../support/folders.ts';
import { describeWithPrograms } from '../support/programs.ts';
import { replay } from '../support/replay.ts';

const SINK = "exports.report = (name) => exec('report ' + name);";
// The flow enters two files. Two more lead to them: one mounts the route, the other re-exports the helper.
const SHOP = {
  'package.json': '{ "name": "shop", "dependencies": { "express": "^5.0.0" } }',
  'server.js': `const express = require('express');
const app = express();
const settings = { password: 'secret-in-the-mount' };
app.use('/api/reports', require('./routes/reports'));
app.use('/api/about', require('./routes/about'));
app.listen(3000);`,
  'routes/reports.js': `const router = require('express').Router();
const { report } = require('../lib');
router.get('/:name', (req, res) => {
  report(req.params.name);
  res.end();
});
module.exports = router;`,
  'routes/about.js': "module.exports = require('express').Router().get('/', (req, res) => res.end());",
  'lib/index.js': "module.exports = require('./shell');",
  'lib/shell.js': `const { exec } = require('child_process');\n${SINK}`,
  'lib/unused.js': 'exports.add = (a, b) => a + b;',
  '.env': 'KEY=secret-in-dotenv',
};
const oneFile = (command = "'report '") => `const app = require('express')();
app.get('/report', (req, res) => require('child_process').exec(${command} + req.query.name));`;

let daemon: TestDaemon;
beforeAll(async () => {
  daemon = await startDaemon({ config: 'sandbox.backend = "process"' });
});

async function scanned(root: string) {
  const project = await daemon.createProject();
  await daemon.addRepo(project.id, root);
  await daemon.scan(project.id);
  const findings = await daemon.get(`/findings?project_id=${project.id}&cap=command_injection`);
  expect(findings).toHaveLength(1);
  return findings[0];
}

/** Downloads and unpacks a bundle, as its reader would. */
async function unpack(findingId: string) {
  const { bytes, headers } = await daemon.call('GET', `/findings/${findingId}/repro-bundle.tar`);
  expect(headers['x-service-bundle-sha256']).toBe(sha256(bytes));
  const folder = makeFolder();
  execFileSync('tar', ['-xf', '-', '-C', folder], { input: bytes });
  const run = (ASSAYER = packageFile('dist/assayer.js')) =>
    spawnSync(join(folder, 'repro.sh'), { env: { PATH: process.env.PATH, ASSAYER }, encoding: 'utf8' });
  return { folder, bytes, run, read: (path: string) => readFileSync(join(folder, path)) };
}

describe('a flow across files, on a route mounted from another', () => {
  let finding: { id: string; routes: object[] };
  beforeAll(async () => {
    const root = makeFolder(SHOP);
    finding = await scanned(root);
    // The bundle holds the files as they were scanned.
    rmSync(join(root, 'routes'), { recursive: true });
    writeFiles(root, { 'lib/shell.js': '' });
  });

  test('is bundled with just the files that it needs, the same each time, and without secrets', async () => {
    expect(finding.routes).toMatchObject([{ path: '/api/reports/:name' }]);
    const { bytes, read } = await unpack(finding.id);
    const manifest = await daemon.post(`/findings/${finding.id}/repro-bundle`);
    const sources = ['lib/index.js', 'lib/shell.js', 'package.json', 'routes/reports.js', 'server.js'];
    expect(manifest).toEqual({
      finding_id: finding.id,
      bundle_path: expect.stringContaining(join(daemon.stateDir, 'bundles')),
      sha256: sha256(bytes),
      files: ['finding.json', 'flow.txt', 'repro.sh', ...sources.map((path) => `source/${path}`)],
    });
    expect(sha256(readFileSync(manifest.bundle_path))).toBe(manifest.sha256);
    expect(bytes.includes('secret-in-')).toBe(false);
    expect(read('source/server.js').toString()).toBe(
      SHOP['server.js'].replace('secret-in-the-mount', 'ASSAYER_REDACTED_SECRET'),
    );
    expect(JSON.parse(read('finding.json').toString())).toMatchObject({ scan_id: finding.id, redacted: ['server.js'] });
  });

  test('its script exits 0 as it is, 1 once mended, and 2 when it cannot tell', async () => {
    const { folder, run } = await unpack(finding.id);
    const withSink = (sink: string) => {
      writeFileSync(join(folder, 'source/lib/shell.js'), SHOP['lib/shell.js'].replace(SINK, sink));
      return run().status;
    };
    expect(run()).toMatchObject({ status: 0, stdout: expect.stringContaining(`Reproduced ${finding.id}`) });
    expect(run().stdout).toMatch(
      /source at routes\/reports.js:4\n +report\(req.params.name\);.*sink at lib\/shell.js:2/s,
    );
    expect(run('false').status).toBe(2);
    expect(withSink("exports.report = (name) => exec('report ' + Number(name));")).toBe(1);
    expect(withSink("exports.report = (name) => exec('other ' + name);")).toBe(2);
    expect(withSink('exports.report = (name) => ) ] exec(;')).toBe(2);
    rmSync(join(folder, 'source/lib/shell.js'));
    expect(run().status).toBe(2);
  });

  for (const [sandbox_backend, program] of [
    ['bubblewrap', 'bwrap'],
    ['gvisor', 'runsc'],
    ['podman', 'podman'],
    ['process', 'bash'],
  ]) {
    describeWithPrograms([program], `under ${sandbox_backend}`, () => {
      test('its replay finds the same finding', async () => {
        await daemon.post('/setup', { ai_runtime: 'none', sandbox_backend, i_own_this: true });
        expect(await replay(daemon, finding.id)).toMatchObject({
          sandbox: sandbox_backend,
          output: expect.stringContaining(`Reproduced ${finding.id} at lib/shell.js:2`),
          status: 'Pass',
        });
      });
    });
  }
});

test('a secret in the sink itself is replaced, and the finding still reproduces', async () => {
  const finding = await scanned(makeFolder({ 'app.js': oneFile("'report --password=secret-in-the-sink '") }));
  const { bytes, run } = await unpack(finding.id);
  expect([bytes.includes('secret-in-'), run().status]).toEqual([false, 0]);
});

test('hard-coded secrets in source and in a config file are bundled without their text, and reproduce', async () => {
  await daemon.post('/setup', { ai_runtime: 'none', sandbox_backend: 'process', i_own_this: true });
  const project = await daemon.createProject();
  const code = "const signer = 'plum-in-code';\nrequire('jsonwebtoken').sign({}, signer);";
  await daemon.addRepo(project.id, makeFolder({ '.env': 'DB_PASSWORD=plum-in-env\n', 'app.js': code }));
  await daemon.scan(project.id);
  const findings = await daemon.get(`/findings?project_id=${project.id}&cap=hardcoded_secret`);
  expect(findings).toHaveLength(2);
  expect(JSON.stringify(findings)).not.toContain('plum-in');
  for (const { id } of findings) {
    const { bytes, run } = await unpack(id);
    expect(Buffer.from(bytes).includes('plum-in')).toBe(false);
    expect(run().status).toBe(0);
    expect(await replay(daemon, id)).toMatchObject({ status: 'Pass' });
  }
});

test('a finding whose file was renamed reproduces under its old id', async () => {
  const root = makeFolder({ 'old.js': oneFile() });
  const finding = await scanned(root);
  renameSync(join(root, 'old.js'), join(root, 'new.js'));
  await daemon.scan(finding.project_id);
  expect((await unpack(finding.id)).run().stdout).toContain(`Reproduced ${finding.id} at new.js:2`);
});

test('a bundle follows later scans, so the replay of a mended or deleted flaw fails', async () => {
  const root = makeFolder({ 'app.js': oneFile(), 'other.js': 'f();' });
  const finding = await scanned(root);
  await unpack(finding.id);
  writeFiles(root, {
    'app.js': oneFile().replace('req.query.name', "require('./digits')(req.query.name)"),
    'digits.js': 'module.exports = (text) => Number(text);',
  });
  await daemon.scan(finding.project_id);
  expect(await replay(daemon, finding.id)).toMatchObject({ status: 'Fail' });
  expect((await unpack(finding.id)).read('as-found/app.js').toString()).toBe(oneFile());
  rmSync(join(root, 'app.js'));
  await daemon.scan(finding.project_id);
  expect(await replay(daemon, finding.id)).toMatchObject({ status: 'Fail' });
});

test('a forwarding hop reproduces', async () => {
  const { id } = await daemon.createProject();
  for (const name of ['gateway', 'orders'])
    await daemon.addRepo(id, packageFile('test/fixtures/chains', name), { name });
  await daemon.scan(id);
  const [hop] = await daemon.get(`/findings?project_id=${id}&cap=forwarded_input`);
  expect(await replay(daemon, hop.id)).toMatchObject({ status: 'Pass' });
});

test('a UTF-16 file with CRLF, at a path too long for USTAR and awkward for a shell, keeps its bytes', async () => {
  const path = `${"l'été $(exit 3) `x`/".repeat(14)}app.js`;
  const content = Buffer.from(`\uFEFF${oneFile().replaceAll('\n', '\r\n')}`, 'utf16le');
  const { run, read } = await unpack((await scanned(makeFolder({ [path]: content }))).id);
  expect(run()).toMatchObject({ status: 0, stderr: '' });
  expect(read(`source/${path}`)).toEqual(content);
});

test('nothing is bundled through a link that leads out of the repo', async () => {
  const outside = makeFolder({ 'package.json': '{"name":"outside-marker"}', 'helper.js': '// outside-marker' });
  const root = makeFolder({ 'app.js': `require('./helper');\n${oneFile()}` });
  for (const name of ['package.json', 'helper.js']) symlinkSync(join(outside, name), join(root, name));
  const { bytes, run } = await unpack((await scanned(root)).id);
  expect([bytes.includes('outside-marker'), run().status]).toEqual([false, 0]);
});

test('lost evidence is a 500 that says how to mend it', async () => {
  const finding = await scanned(makeFolder({ 'app.js': oneFile() }));
  rmSync(join(daemon.stateDir, 'sources', finding.repo), { recursive: true });
  const { status, body } = await daemon.call('POST', `/findings/${finding.id}/repro-bundle`);
  expect([status, body.error.message]).toEqual([500, expect.stringContaining('Scan the repo again')]);
  await daemon.scan(finding.project_id);
  expect(await replay(daemon, finding.id)).toMatchObject({ status: 'Pass' });
});

test("the daemon reads a repo's settings, and a bundle carries the models that they name", async () => {
  const finding = await scanned(
    makeFolder({
      '.assayer.toml': 'models = "security"\n[[rules]]\nrule = "command_injection"\nseverity = "medium"',
      'security/acme.yaml':
        'library: Acme\nlanguage: javascript\ntypes: { acme: { methods: { perform: { sink: { kind: command_injection, at: arg0 } } } } }',
      'app.js': oneFile().replace("'child_process').exec", "'acme').perform"),
    }),
  );
  expect(finding.severity).toBe('Medium');
  expect((await unpack(finding.id)).run().status).toBe(0);
});
