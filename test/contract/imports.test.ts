import { once } from 'node:events';
import { request } from 'node:http';
import { beforeAll, expect, test } from 'vitest';
import { MAX_REPORT_BYTES } from '../../src/contract/import.ts';
import { startDaemon, type TestDaemon } from '../support/daemon.ts';
import { makeFolder, writeFiles } from '../support/folders.ts';
import {
  nucleiEvent,
  osvScanner,
  sarif,
  sarifResult,
  semgrep,
  semgrepMatch,
  trivy,
  trivyFlaw,
  zap,
  zapAlert,
} from '../support/tool-reports.ts';

const appWith = (call: string) => `const app = require('express')();
const db = require('mysql').createConnection({});
app.get('/orders/:id', (req, res) => {
  db.query(${call});
});
`;
const FLAWED = appWith(`"select * from orders order by " + req.query.sort`);
const MENDED = appWith(`"select * from orders where kind = ?", [req.query.sort]`);
const ZAP_REPORT = zap([zapAlert('https://staging.example/orders/7?sort=x', 'sort')]);

let daemon: TestDaemon;
beforeAll(async () => {
  daemon = await startDaemon();
});

async function newProject() {
  const folder = makeFolder({ 'app.js': FLAWED, 'package-lock.json': '{}' });
  const { id } = await daemon.createProject();
  const repo = (await daemon.addRepo(id, folder)).name;
  const findings = () => daemon.get(`/findings?project_id=${id}&include_quarantine=true`);
  return {
    ...{ id, folder, repo, findings },
    send: (report: unknown, query = '') => daemon.post(`/projects/${id}/imports${query}`, report),
    /** Such as `Open app.js:4 Assayer -Semgrep`, where the dash marks a tool that no longer reports it. */
    states: async () =>
      (await findings())
        .map(({ status, path, line, sources }) =>
          [status, `${path}:${line}`, ...sources.map(({ tool, active }) => (active ? tool : `-${tool}`))].join(' '),
        )
        .sort(),
  };
}

test('results with one placeholder fingerprint are separate findings, and importing twice changes nothing', async () => {
  const { id, repo, send, findings } = await newProject();
  const report = sarif([4, 9, 20].map((line) => sarifResult('app.js', line, { fingerprints: { id: 'none' } })));
  const first = await send(report);
  expect(first).toMatchObject({ repo, format: 'sarif', tools: ['QueryCheck'], results: 3, new: 3, repeated: false });
  const before = await findings();
  expect(before.map(({ line }) => line)).toEqual([4, 9, 20]);
  expect(before[0]).toMatchObject({ origin: 'Import', status: 'Open', cap: 'sql_injection', run_id: first.run_id });

  expect(await send(report)).toMatchObject({ run_id: first.run_id, repeated: true, new: 0, known: 3, closed: 0 });
  expect(await findings()).toEqual(before);
  expect(await daemon.get(`/runs?status=All&project_id=${id}`)).toMatchObject([{ kind: 'Import', status: 'Finished' }]);
  expect((await daemon.eventsOf(first.run_id)).map(({ kind }) => kind).join(' ')).toBe(
    'RunStarted ProjectStarted RepoStarted RepoStaticDone RepoFinished ProjectFinished RunFinished',
  );
  expect((await daemon.get(`/runs/${first.run_id}/findings.sarif`)).runs[0].results).toHaveLength(3);
  expect(await daemon.get(`/runs/${first.run_id}/summary.md`)).toContain('Imported: 3 findings');
  expect(await daemon.get(`/projects/${id}/repos/${repo}`)).toMatchObject({ last_scan_run_id: null });
});

test('a finding keeps its id and dismissal when lines move, closes when its tool drops it, and reopens', async () => {
  const { send, findings, states } = await newProject();
  const at = (...lines: number[]) => semgrep(lines.map((line) => semgrepMatch('app.js', line)));
  await send(at(10, 11));
  const [first, second] = await findings();
  await daemon.patch(`/findings/${second.id}`, { triage_state: 'FalsePositive' });

  expect(await send(at(11, 12))).toMatchObject({ known: 2, new: 0, closed: 0, suppressed: 1 });
  expect(await findings()).toMatchObject([
    { id: first.id, line: 11, status: 'Open', first_seen: first.first_seen },
    { id: second.id, line: 12, triage_state: 'FalsePositive' },
  ]);

  const closing = await send(at(12));
  expect(closing).toMatchObject({ known: 1, closed: 1 });
  expect((await daemon.get(`/runs/${closing.run_id}/diff`)).fixed).toMatchObject([{ id: first.id }]);
  expect(await send(at(10, 11, 12))).toMatchObject({ new: 1, known: 2, reopened: 1 });
  expect(await states()).toEqual(['Closed app.js:12 Semgrep', 'Open app.js:10 Semgrep', 'Open app.js:11 Semgrep']);
});

test('only a whole, successful report of the same tool and category closes a finding', async () => {
  const { id, send, states } = await newProject();
  await send(semgrep([semgrepMatch('app.js', 1)]));
  await daemon.scan(id);
  await send(sarif([]));
  await send(semgrep([]), '?category=frontend');
  await send(semgrep([]), '?partial=true');
  await send(semgrep([], { errors: [{ level: 'warn', path: 'app.js' }] }));
  await send(semgrep([], { paths: { scanned: ['other.js'] } }));
  const failed = await send(sarif([], 'semgrep', { invocations: [{ executionSuccessful: false }] }));
  expect(failed.warnings).toEqual(['The report of Semgrep closes no finding, since its run did not succeed.']);
  expect(await states()).toContain('Open app.js:1 Semgrep');
  expect(await send(sarif([], 'Semgrep OSS'))).toMatchObject({ closed: 1 });
  expect(await states()).toContain('Closed app.js:1 -Semgrep');
});

test('a scan of changed files closes nothing in the others, of whatever kind, unless they were deleted', async () => {
  const { id, folder, send, states } = await newProject();
  writeFiles(folder, { Dockerfile: 'FROM scratch\n' });
  await daemon.scan(id);
  await send(semgrep(['Dockerfile', 'deleted.tf'].map((path) => semgrepMatch(path, 1))));
  await send(semgrep([], { paths: { scanned: ['app.js'] } }));
  expect(await states()).toEqual(
    ['Closed deleted.tf:1 -Semgrep', 'Open app.js:4 Assayer', 'Open Dockerfile:1 Semgrep'].sort(),
  );
});

test('with no checkout, as with workers, an unread file stays open and a lock file is known from other reports', async () => {
  const { id } = await daemon.createProject();
  await daemon.addRepo(id, makeFolder(), { source_kind: 'git' });
  const send = (report: unknown) => daemon.post(`/projects/${id}/imports`, report);
  await send(semgrep([semgrepMatch('app.js', 4)]));
  expect(await send(semgrep([], { paths: { scanned: ['other.js'] } }))).toMatchObject({ closed: 0 });
  expect(await send(semgrep([], { paths: { scanned: ['app.js'] } }))).toMatchObject({ closed: 1 });
  await send(trivy([trivyFlaw('CVE-2030-0001')]));
  expect(await send(osvScanner('/src/package-lock.json', 'CVE-2030-0001'))).toMatchObject({ merged: 1, warnings: [] });
});

test('a flaw that Assayer and three tools report is one finding, open until all have dropped it', async () => {
  const { id, folder, send, findings, states } = await newProject();
  await daemon.scan(id);
  const [own] = await findings();
  const xss = semgrepMatch('/ci/app.js', 4, { metadata: { cwe: 'CWE-79' } }, 'rules.markup');
  expect(await send(semgrep([semgrepMatch('/ci/app.js', 4), xss]))).toMatchObject({ merged: 1, new: 1 });
  const { run_id, merged } = await send(ZAP_REPORT);
  expect(merged).toBe(1);
  expect((await daemon.get(`/runs/${run_id}/findings`)).items).toMatchObject([{ id: own.id }]);
  await send([nucleiEvent('https://staging.example/orders/8?sort=1')]);
  expect(await states()).toEqual(['Open app.js:4 Assayer Semgrep ZAP Nuclei', 'Open app.js:4 Semgrep']);
  expect(await daemon.get(`/findings/${own.id}`)).toMatchObject({ origin: 'Static', flow: own.flow });

  await send('', '?format=nuclei');
  await send(semgrep([]));
  writeFiles(folder, { 'app.js': MENDED });
  const rescan = await daemon.scan(id);
  expect((await daemon.get(`/runs/${rescan.id}/diff`)).fixed).toEqual([]);
  expect(await states()).toContain('Open app.js:4 -Assayer -Semgrep ZAP -Nuclei');
  expect(await send(zap([]))).toMatchObject({ closed: 1 });
});

test('a scan takes over the findings that other tools reported first', async () => {
  const { id, send, findings, states } = await newProject();
  await send(ZAP_REPORT);
  await send(semgrep([semgrepMatch('app.js', 4)]));
  const [web, code] = await findings();
  await daemon.patch(`/findings/${code.id}`, { triage_state: 'Triaged' });
  await daemon.scan(id);
  await daemon.scan(id);
  expect(await states()).toEqual(['Closed .:1', 'Open app.js:4 Assayer Semgrep ZAP']);
  expect(await daemon.get(`/findings/${code.id}`)).toMatchObject({
    ...{ origin: 'Static', triage_state: 'Triaged', first_seen: code.first_seen },
    routes: [{ path: '/orders/:id' }],
  });
  expect((await daemon.get(`/findings/${web.id}/history`)).at(-1).note).toBe(`Merged into ${code.id}.`);
  expect(await send(ZAP_REPORT)).toMatchObject({ known: 1, new: 0, reopened: 0 });
});

test('Trivy and OSV-Scanner agree on a dependency by any alias, and an image is apart from the source', async () => {
  const { send, states } = await newProject();
  await send(trivy([trivyFlaw('GHSA-aaaa-bbbb-cccc'), trivyFlaw('CVE-2030-0002')]));
  expect(await send(osvScanner('/src/package-lock.json', 'CVE-2030-0001'))).toMatchObject({ merged: 1, new: 0 });
  const image = (tag: string) =>
    trivy(
      [trivyFlaw('CVE-2030-0003', { PkgName: 'zlib', InstalledVersion: tag })],
      { Target: `shop:${tag} (debian 12.${tag})`, Class: 'os-pkgs' },
      { ArtifactType: 'container_image', ArtifactName: `shop:${tag}` },
    );
  expect(await send(image('1'))).toMatchObject({ new: 1, closed: 0 });
  expect(await send(image('2'))).toMatchObject({ new: 0, known: 1 });
  await send(trivy([]));
  expect(await states()).toEqual([
    'Closed package-lock.json:1 -Trivy',
    'Open package-lock.json:1 -Trivy OSV-Scanner',
    'Open shop:1 Trivy',
  ]);
});

test("one tool's ignore comment hides neither another tool's finding nor its doubt a sure one", async () => {
  const { send, states } = await newProject();
  const unsure = { metadata: { cwe: 'CWE-89', confidence: 'LOW' } };
  const report = semgrep([semgrepMatch('app.js', 4, { is_ignored: true }), semgrepMatch('app.js', 30, unsure)]);
  expect(await send(report)).toMatchObject({ new: 2, suppressed: 1, quarantined: 1 });
  await send(sarif([sarifResult('app.js', 4), sarifResult('app.js', 30)]));
  expect(await states()).toEqual([
    'Closed app.js:4 Semgrep',
    'Open app.js:30 Semgrep QueryCheck',
    'Open app.js:4 QueryCheck',
  ]);
});

test('the latest import is undone, whatever it made, joined or closed, and later triage stays', async () => {
  const { id, send, states, findings } = await newProject();
  const scan = await daemon.scan(id);
  const first = await send(sarif([sarifResult('app.js', 40, {}, 'old()')]));
  const before = await states();
  const second = await send(sarif([sarifResult('app.js', 4, {}, 'query()'), sarifResult('package-lock.json', 1)]));
  expect(second).toMatchObject({ new: 1, merged: 1, closed: 1 });
  const own = (await findings()).find(({ origin }) => origin === 'Static');
  await daemon.patch(`/findings/${own.id}`, { triage_state: 'Triaged' });
  expect((await daemon.call('POST', `/runs/${first.run_id}/undo`)).status).toBe(400);
  await daemon.post(`/runs/${second.run_id}/undo`);
  expect(await states()).toEqual(before);
  expect(await daemon.get(`/findings/${own.id}`)).toMatchObject({ triage_state: 'Triaged', run_id: scan.id });
  expect((await daemon.call('GET', `/runs/${second.run_id}`)).status).toBe(404);
});

test('a refused report leaves no finding and no run', async () => {
  const { id, folder, findings } = await newProject();
  const refusal = async (body: unknown, query = '') => {
    const { status, body: reply } = await daemon.call('POST', `/projects/${id}/imports${query}`, { body });
    return `${status} ${reply.error.message}`;
  };
  expect(await refusal(semgrep([semgrepMatch('app.js', 4), { check_id: 'x' }]))).toBe(
    '400 The report was refused, and nothing of it was imported: results[1].path: missing.',
  );
  expect(await refusal(semgrep([]), '?repo=absent')).toMatch(/^404 /);
  await daemon.addRepo(id, folder);
  expect(await refusal(semgrep([]))).toMatch(/^400 repo: the project has several/);

  const headers = { authorization: `Bearer ${daemon.token}`, 'content-length': MAX_REPORT_BYTES + 1 };
  const oversized = request(`${daemon.url}/api/v1/projects/${id}/imports`, {
    method: 'POST',
    headers: { ...headers, 'content-type': 'application/json' },
  });
  oversized.flushHeaders();
  expect((await once(oversized, 'response'))[0].statusCode).toBe(413);
  oversized.destroy();

  expect(await findings()).toEqual([]);
  expect(await daemon.get(`/runs?status=All&project_id=${id}`)).toEqual([]);
});
