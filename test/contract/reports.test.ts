import { beforeAll, expect, test } from 'vitest';
import { markVerified } from '../../src/app/findings/changes.ts';
import { Coverage, RunRoute } from '../../src/contract/coverage.ts';
import { RunSummary } from '../../src/contract/summary.ts';
import { insertRouteCoverage } from '../../src/store/inventory.ts';
import { type EmbeddedDaemon, startEmbeddedDaemon } from '../support/embedded-daemon.ts';
import { scannedFile, scriptedRepo } from '../support/scan-results.ts';

const MARKUP = '<script>alert(1)</script>';
const route = (path: string) => ({
  ...{ method: 'GET', path, framework: 'express', middleware: ['auth'], writes: false },
  handler: { path: 'app.js', line: 1, symbol: 'handler' },
  parameters: [{ name: 'id', location: 'query' as const }],
});

let daemon: EmbeddedDaemon;
let runPath: string;
let repo: string;
let run: { id: string; repos: { n_diags: number }[] };

beforeAll(async () => {
  daemon = await startEmbeddedDaemon();
  const shop = await scriptedRepo(daemon, await daemon.createProject({ name: MARKUP }));
  const { finding } = shop;
  await shop.scan([finding('known', { severity: 'Critical' }), finding('dismissed')]);
  await daemon.patch(`/findings/${finding('dismissed').id}`, { triage_state: 'FalsePositive' });
  run = await shop.scan(
    [
      finding('known', { severity: 'Critical' }),
      finding('proved', { cap: 'xss', severity: 'Medium' }),
      finding('dismissed'),
      finding('commented', { suppression: { reason: 'A constant' } }),
      finding('doubtful', { confidence: 'Low' }),
    ],
    { files: [scannedFile('app.js'), scannedFile('big.js', 'skipped')], routes: [route('/a'), route('/b')] },
  );
  await markVerified(daemon.app.db, finding('proved').id, run.id);
  repo = shop.repo;
  runPath = `/runs/${run.id}`;
});

test('the card counts by repo and severity, verified findings first', async () => {
  const card = RunSummary.strict().parse(await daemon.get(`${runPath}/summary`));
  const by_severity = { Critical: 1, High: 0, Medium: 1, Low: 0 };
  const counts = { findings: 2, new: 1, verified: 1, by_severity, suppressed: 2, quarantined: 1 };
  expect(card).toMatchObject({
    totals: counts,
    repos: [{ repo, outcome: 'Success', ...counts, files: { analysed: 1, partial: 0, skipped: 1 } }],
    by_cap: [
      { cap: 'sql_injection', findings: 1 },
      { cap: 'xss', findings: 1 },
    ],
    top_findings: [{ title: 'proved' }, { title: 'known' }],
    ai_cost: { calls: 0 },
  });
});

test('the Markdown and HTML cards have their content types, and keep text as text', async () => {
  for (const [extension, type] of [
    ['md', 'text/markdown'],
    ['html', 'text/html'],
  ]) {
    const { headers, text } = await daemon.call('GET', `${runPath}/summary.${extension}`);
    expect(headers['content-type']).toBe(`${type}; charset=utf-8`);
    expect(headers['content-security-policy']).toContain("default-src 'none'");
    expect(text).toContain('2 findings');
    expect(text).toContain('alert');
    expect(text).not.toContain(MARKUP);
    expect(text).not.toMatch(/dismissed|commented|doubtful/);
  }
});

test('every output agrees on what a comment or triage suppressed', async () => {
  const { items } = await daemon.get(`${runPath}/findings`);
  const listed = await daemon.get(`/findings?run_id=${run.id}`);
  for (const findings of [items, listed]) {
    const states = findings.map(({ title, status }) => `${title} ${status}`);
    expect(states).toEqual(['known Open', 'dismissed Closed', 'commented Closed', 'proved Verified']);
  }
  expect(run.repos[0].n_diags).toBe(2);
  expect((await daemon.get(`${runPath}/diff`)).new).toMatchObject([{ title: 'proved' }]);

  const sarif = await daemon.call('GET', `${runPath}/findings.sarif`);
  expect(sarif.headers['content-type']).toContain('application/sarif+json');
  const [{ results, properties }] = sarif.body.runs;
  expect(results.map((result) => result.partialFingerprints['assayer/v1'])).toEqual([items[0].id, items[3].id]);
  expect(properties).toMatchObject({ suppressed: 2, quarantined: 1 });
  expect((await daemon.get(`${runPath}/findings.sarif?include_quarantine=true`)).runs[0].results).toHaveLength(3);
});

test('routes are listed, and coverage never shows an untested one as tested', async () => {
  const routes = (await daemon.get(`${runPath}/routes`)).map((row) => RunRoute.strict().parse(row));
  expect(routes).toEqual([
    { repo, ...route('/a') },
    { repo, ...route('/b') },
  ]);

  const tested = {
    repo,
    method: 'GET',
    path: '/a',
    role: 'alice',
    status: 'tested',
    reason: null,
    access: 'allowed',
    access_evidence: null,
  } as const;
  await insertRouteCoverage(daemon.app.db, run.id, [tested]);
  expect(Coverage.strict().parse(await daemon.get(`${runPath}/coverage`))).toEqual({
    run_id: run.id,
    unscanned_repos: [],
    files: [
      { repo, ...scannedFile('app.js') },
      { repo, ...scannedFile('big.js', 'skipped') },
    ],
    routes: [
      tested,
      { ...tested, path: '/b', role: null, status: 'skipped', reason: 'A scan sends no live requests.', access: null },
    ],
  });
});
