import { gunzipSync } from 'node:zlib';
import { request } from 'undici';
import { beforeAll, describe, expect, test } from 'vitest';
import { type EmbeddedDaemon, startEmbeddedDaemon } from '../support/embedded-daemon.ts';
import { makeFolder, writeFiles } from '../support/folders.ts';
import { serve } from '../support/live.ts';
import { expectRefusal } from '../support/refusals.ts';
import { scriptedRepo } from '../support/scan-results.ts';

const DAY_MS = 86_400_000;
const NONE = { Critical: 0, High: 0, Medium: 0, Low: 0 };

let daemon: EmbeddedDaemon;
beforeAll(async () => {
  daemon = await startEmbeddedDaemon({ config: '' });
});

describe('the files of the UI', () => {
  const open = async (path: string, headers = {}) => {
    const reply = await request(daemon.url + path, { headers, reset: true });
    return { ...reply, bytes: Buffer.from(await reply.body.arrayBuffer()) };
  };

  test.each(['/', '/findings?q=x', '/runs/run-1/audit'])(
    '%s is the page, with a strict policy and no token',
    async (path) => {
      const { statusCode, headers, bytes } = await open(path);
      expect([statusCode, headers['content-type']]).toEqual([200, 'text/html; charset=utf-8']);
      expect(headers['content-security-policy']).toMatch(
        /^default-src 'none'; script-src 'self';.*frame-ancestors 'none'/,
      );
      expect(headers['content-security-policy']).not.toMatch(/unsafe|http|\*/);
      expect(String(bytes)).not.toContain(daemon.token);
    },
  );

  test('the one script is under 250 kB as it is sent', async () => {
    const scripts = [...String((await open('/')).bytes).matchAll(/<script[^>]* src="([^"]+)"/g)];
    expect(scripts).toHaveLength(1);
    const sent = await open(scripts[0][1], { 'accept-encoding': 'gzip, br' });
    expect(sent.headers).toMatchObject({
      'content-encoding': 'gzip',
      'cache-control': expect.stringContaining('immutable'),
    });
    expect(sent.bytes.length).toBeLessThan(250_000);
    expect(gunzipSync(sent.bytes).equals((await open(scripts[0][1])).bytes)).toBe(true);
  });

  test('only the built files are served, and only to a trusted host', async () => {
    expect((await open('/assets/..%2F..%2Fassayer.js')).statusCode).toBe(404);
    expect((await open('/', { host: 'rebound.example' })).statusCode).toBe(403);
    await expectRefusal(daemon.call('GET', '/findings/x/nothing'), 404, 'not_found');
  });
});

test('briefs are the findings list without its long fields', async () => {
  const { project, scan, finding } = await scriptedRepo(daemon);
  const route = { method: 'GET', path: '/a', parameter: 'id', location: 'query' } as const;
  await scan([
    finding('a', { routes: [route] }),
    finding('b', { severity: 'Critical' }),
    finding('c', { confidence: 'Low' }),
  ]);
  const briefs = await daemon.get(`/findings/briefs?project_id=${project.id}`);
  expect(briefs).toMatchObject([
    { title: 'b', route: null },
    { title: 'a', route },
  ]);
  expect(await daemon.get(`/findings?project_id=${project.id}`)).toMatchObject(
    briefs.map(({ route, ...rest }) => rest),
  );
  expect(briefs[0]).not.toHaveProperty('flow');
  const { headers } = await daemon.call('GET', `/findings/briefs?project_id=${project.id}&limit=1`);
  expect(await daemon.get(/<(.*)>/.exec(String(headers.link))?.[1] ?? '')).toEqual([briefs[1]]);
});

describe('the overview', () => {
  test('counts what is open, and tells an unscanned repo from a clean one', async () => {
    const { project, repo, scan, finding } = await scriptedRepo(daemon);
    const unscanned = await daemon.addRepo(project.id, makeFolder());
    const found = [finding('a'), finding('b'), finding('c', { severity: 'Low' }), finding('d', { confidence: 'Low' })];
    await scan(found);
    await daemon.patch(`/findings/${found[0].id}`, { triage_state: 'FalsePositive' });
    const last = await scan([...found, finding('on a branch')], { ownBranch: false });

    const overview = await daemon.get(`/overview?project_id=${project.id}`);
    const standing = { open: { ...NONE, High: 1, Low: 1 }, verified: NONE, quarantined: 1 };
    expect(overview).toMatchObject(standing);
    expect(overview.repos.find((row) => row.repo === repo)).toMatchObject({
      ...standing,
      last_run: { id: last.id, outcome: 'Success' },
    });
    expect(overview.repos.find((row) => row.repo === unscanned.name)).toMatchObject({
      open: NONE,
      last_scan_run_id: null,
      last_run: null,
    });
    await expectRefusal(daemon.call('GET', '/overview?project_id=none'), 404, 'not_found');
  });

  test('has a trend of what was open on each day', async () => {
    const { project, repo, scan, finding } = await scriptedRepo(daemon);
    const { db } = daemon.app;
    const ids = db.selectFrom('findings').select('id').where('repo', '=', repo);
    const passDays = async (days: number) => {
      await db
        .updateTable('finding_history')
        .set((row) => ({ created_at: row('created_at', '-', days * DAY_MS) }))
        .where('finding_id', 'in', ids)
        .execute();
      await db
        .updateTable('findings')
        .set((row) => ({ first_seen: row('first_seen', '-', days * DAY_MS) }))
        .where('repo', '=', repo)
        .execute();
    };
    await scan([finding('a')]);
    await passDays(40);
    await scan([finding('a'), finding('b'), finding('c')]);
    await passDays(2);
    await scan([finding('a')]);
    await passDays(1);
    await scan([finding('a'), finding('b')]);

    // An offset at which it is noon, so that no day ends during the test.
    const offset = 720 - Math.floor((Date.now() % DAY_MS) / 60_000);
    const { trend } = await daemon.get(`/overview?project_id=${project.id}&utc_offset=${offset}`);
    expect(trend.map(({ open }) => open.High)).toEqual([...Array(26).fill(1), 3, 3, 1, 2]);
    expect(Math.round((Date.now() - trend.at(-1).day_starts_at) / 3_600_000)).toBe(12);
  });
});

test("a finding's source is the scanned lines near its flow, with every secret masked", async () => {
  const lines = [
    "const app = require('express')();",
    ...Array(10).fill('// far above'),
    "const password = 'tr0ub4dor-horse-91';",
    "app.get('/run', (req, res) => {",
    '  res.send(eval(req.query.code));',
    '});',
  ];
  const folder = makeFolder({
    'app.js': `${lines.join('\r\n')}\r\n`,
    '.env': 'PORT=80\nDB_PASSWORD=kq8Zr2mvX71p\nAPI_SECRET=w9Lm3Qx7Tb52hh\n',
  });
  const project = await daemon.createProject();
  await daemon.addRepo(project.id, folder);
  await daemon.scan(project.id);
  writeFiles(folder, { 'app.js': 'edited since' });
  const findings = await daemon.get(`/findings?project_id=${project.id}&include_quarantine=true`);
  const sourceOf = (test: (finding) => boolean) => daemon.get(`/findings/${findings.find(test).id}/source`);

  expect((await sourceOf(({ cap }) => cap === 'code_injection')).files).toEqual([
    {
      path: 'app.js',
      lines: {
        10: lines[9],
        11: lines[10],
        12: "const password = '******************';",
        13: lines[12],
        14: lines[13],
        15: '});',
      },
    },
  ]);
  expect((await sourceOf(({ path }) => path === '.env')).files).toEqual([
    { path: '.env', lines: { 1: 'PORT=80', 2: 'DB_PASSWORD=************', 3: 'API_SECRET=**************' } },
  ]);
  await expectRefusal(daemon.call('GET', '/findings/none/source'), 404, 'not_found');
});

test('readiness names what a pentest would be refused for', async () => {
  const { id } = await daemon.createProject();
  const readiness = () => daemon.get(`/projects/${id}/readiness`);
  expect(await readiness()).toEqual({
    ready: false,
    problem: expect.stringContaining('no enabled repo'),
    commands: [],
  });
  await daemon.addRepo(id, makeFolder());
  expect((await readiness()).problem).toContain('target_base_url: is missing');
  const app = await serve((_request, response) => response.end());
  await daemon.patch(`/projects/${id}`, { target_base_url: app.url });
  expect(await readiness()).toEqual({ ready: true, problem: null, commands: [] });
  expect(app.connections).toBe(0);
  await expectRefusal(daemon.call('GET', '/projects/none/readiness'), 404, 'not_found');
});
