import { createHmac } from 'node:crypto';
import { cpSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { beforeAll, beforeEach, describe, expect, test } from 'vitest';
import { dispatchRun } from '../../src/app/runs/dispatch.ts';
import { packageFile } from '../../src/platform/package-files.ts';
import type { Client } from '../support/client.ts';
import { startDaemon, type TestDaemon } from '../support/daemon.ts';
import { startEmbeddedDaemon } from '../support/embedded-daemon.ts';
import { commit, git, makeFolder, makeGitRepo } from '../support/folders.ts';
import { describeWithPrograms } from '../support/programs.ts';
import { waitFor } from '../support/wait.ts';

const SECRET = 'sécret for the test';
const literalSecret = `[triggers]\nwebhook_secret_ref = "${SECRET}"\n`;
const main = { ref: 'refs/heads/main' };
const hash = (digit: string) => digit.repeat(40);
const sign = (body: string, secret = SECRET) => `sha256=${createHmac('sha256', secret).update(body).digest('hex')}`;

function deliver(daemon: Client, payload: object | string, { query = '', headers = {} } = {}) {
  const body = typeof payload === 'string' ? payload : JSON.stringify(payload);
  const signed = { 'x-hub-signature-256': sign(body), ...headers };
  return daemon.call('POST', `/webhook/git${query}`, { body, token: null, headers: signed });
}

async function scannedBy(daemon: Client, reply: { status: number; body: { run_id: string } }) {
  expect([reply.status, reply.body]).toEqual([202, { triggered: true, run_id: expect.any(String), message: '' }]);
  const run = await daemon.waitForRun(reply.body.run_id);
  expect(run).toMatchObject({ kind: 'Scan', trigger: 'Webhook', status: 'Finished' });
  return run.repos.map(({ repo, ref, commit, outcome }) => [repo, ref, commit, outcome]);
}

describe('the webhook', () => {
  let daemon: TestDaemon;
  beforeAll(async () => {
    const config = '[server]\nlog_level = "debug"\n[triggers]\nwebhook_secret_ref = "env:HOOK"';
    daemon = await startDaemon({ config, env: { HOOK: SECRET } });
  });
  beforeEach(async () => {
    for (const { id } of await daemon.get('/projects')) await daemon.ok('DELETE', `/projects/${id}`);
  });
  const allRuns = () => daemon.get('/runs?status=All');

  test('checks the signature over the raw bytes, whatever the Host, and logs neither secret nor body', async () => {
    const project = await daemon.createProject();
    const repo = await daemon.addRepo(project.id, makeFolder({ 'a.js': 'f();' }));
    const body = '{ "ref" : "refs/heads/main",\r\n "repository": 7, "after": null, "note": "é body-marker" }\n';
    const reply = await deliver(daemon, body, { headers: { host: 'hooks.example.invalid' } });
    expect(await scannedBy(daemon, reply)).toEqual([[repo.name, null, null, 'Success']]);
    expect(daemon.stderr()).toContain('/webhook/git');
    expect(daemon.stderr()).not.toMatch(/for the test|body-marker/);
  });

  const good = sign(JSON.stringify(main));
  test.each([
    {},
    { 'x-hub-signature-256': '' },
    { 'x-hub-signature-256': good.slice(7) },
    { 'x-hub-signature-256': good.slice(0, -2) },
    { 'x-hub-signature-256': `sha256=${good.slice(7).toUpperCase()}` },
    { 'x-hub-signature-256': sign(JSON.stringify(main), 'another') },
    { 'x-hub-signature-256': sign('{}') },
  ])('gives the same bare 401 for %j, even with the API token', async (headers) => {
    await daemon.createProject();
    const reply = await daemon.call('POST', '/webhook/git', { body: main, headers });
    expect([reply.status, reply.body]).toEqual([401, { error: { code: 'unauthorized', message: 'Unauthorized.' } }]);
    expect(await allRuns()).toEqual([]);
  });

  test.each(['', '{"ref":', '[]', '{}', '{"ref":7}', '{"ref":"main"}', '{"ref":"refs/heads/--force"}'])(
    'gives 400 for the signed body %j',
    async (body) => {
      const reply = await deliver(daemon, body);
      expect([reply.status, reply.body.error.code]).toEqual([400, 'bad_request']);
    },
  );

  test('takes 1 MiB and refuses one byte more', async () => {
    await daemon.createProject();
    expect((await deliver(daemon, JSON.stringify(main).padEnd(2 ** 20))).status).toBe(202);
    const reply = await deliver(daemon, JSON.stringify(main).padEnd(2 ** 20 + 1));
    expect([reply.status, reply.body.error.code]).toEqual([413, 'bad_request']);
  });

  test.each([
    ['ping', { zen: 'Keep it simple.', hook_id: 1 }, {}],
    ['ping', { hook_id: 1 }, { 'x-github-event': 'ping' }],
    ['tag', { ref: 'refs/tags/v1', after: hash('1') }, { 'x-github-event': 'push' }],
    ['deleted', { ...main, deleted: true }, {}],
    ['deleted', { ...main, after: hash('0') }, { 'x-gitlab-event': 'Push Hook' }],
    ['not a branch', { ref: 'refs/notes/commits' }, {}],
    ['not a push', { ref: 'feature', ref_type: 'branch' }, { 'x-gitea-event': 'create' }],
  ])('answers 200 and "%s" to %j', async (reason, payload, headers) => {
    await daemon.createProject();
    const { status, body } = await deliver(daemon, payload, { headers });
    expect([status, body]).toEqual([200, { triggered: false, run_id: null, message: expect.stringContaining(reason) }]);
    expect(await allRuns()).toEqual([]);
  });

  test('goes to no project, the given project, or else every project', async () => {
    const noProject = { status: 200, body: { triggered: false, message: expect.stringContaining('no project') } };
    expect(await deliver(daemon, main)).toMatchObject(noProject);
    const [first, second] = [await daemon.createProject(), await daemon.createProject()];
    expect(await deliver(daemon, main, { query: '?project=proj-absent' })).toMatchObject(noProject);

    await scannedBy(daemon, await deliver(daemon, main, { query: `?project=${second.id}` }));
    expect((await allRuns()).map((run) => run.project_id)).toEqual([second.id]);
    const { body } = await deliver(daemon, `payload=${encodeURIComponent(JSON.stringify(main))}`, {
      headers: { 'content-type': 'application/x-www-form-urlencoded' },
    });
    expect(await allRuns()).toHaveLength(3);
    expect((await daemon.get(`/runs/${body.run_id}`)).project_id).toBe(first.id);
  });

  test('scans the pushed commit of the repo that the payload names, and nothing else', async () => {
    const source = makeGitRepo({ 'a.js': 'f();' });
    git(source, 'switch', '--create', 'feature/é');
    const pushed = commit(source, { 'b.js': 'g();' });
    commit(source, { 'later.js': 'h();' });
    git(source, 'switch', 'main');
    const [, project] = [await daemon.createProject(), await daemon.createProject()];
    const repo = await daemon.addRepo(project.id, source, { source_kind: 'git' });
    await daemon.addRepo(project.id, makeFolder());

    const payload = { ref: 'refs/heads/feature/é', after: pushed, repository: { url: pathToFileURL(source).href } };
    expect(await scannedBy(daemon, await deliver(daemon, payload))).toEqual([
      [repo.name, payload.ref, pushed, 'Success'],
    ]);
    expect(await allRuns()).toMatchObject([{ repos: [{ own_branch: false }] }]);

    await daemon.patch(`/projects/${project.id}/repos/${repo.name}`, { enabled: false });
    expect((await deliver(daemon, payload)).body).toMatchObject({
      triggered: false,
      message: 'The pushed repo is disabled.',
    });
  });

  test.each([
    ['x-github-event', 'push', { repository: { clone_url: 'https://forge.invalid/Team/Shop.git' } }],
    ['x-gitea-event', 'push', { repository: { ssh_url: 'ssh://git@forge.invalid:2222/team/shop.git' } }],
    ['x-gitlab-event', 'Push Hook', { project: { web_url: 'https://forge.invalid/team/shop' } }],
  ])('knows a local clone by its origin in a payload with %s', async (header, event, fields) => {
    const clone = makeGitRepo({ 'a.js': 'f();' });
    git(clone, 'remote', 'add', 'origin', 'git@forge.invalid:team/shop.git');
    const project = await daemon.createProject();
    const repo = await daemon.addRepo(project.id, clone);
    await daemon.addRepo(project.id, makeFolder());
    // The clone has not pulled this commit, so it is scanned as it stands, and the run says at which commit.
    const reply = await deliver(daemon, { ...main, after: hash('1'), ...fields }, { headers: { [header]: event } });
    expect(await scannedBy(daemon, reply)).toEqual([[repo.name, main.ref, git(clone, 'rev-parse', 'HEAD'), 'Success']]);
  });

  describeWithPrograms(['curl'], 'with the hook from the manual', () => {
    test('a git push leads to a finished scan of the pushed commit', async () => {
      const bare = makeFolder();
      git(bare, 'init', '--bare', '--initial-branch=main');
      const project = await daemon.createProject();
      const repo = await daemon.addRepo(project.id, bare, { source_kind: 'git' });
      cpSync(packageFile('docs/post-receive'), join(bare, 'hooks/post-receive'));
      git(bare, 'config', 'assayer.url', `${daemon.url}/webhook/git?project=${project.id}`);
      git(bare, 'config', 'assayer.secretFile', join(makeFolder({ secret: `${SECRET}\n` }), 'secret'));

      const work = makeGitRepo({ 'a.js': 'f();' });
      const pushed = commit(work, { 'pushed.js': 'g();' });
      git(work, 'push', bare, 'main', 'main:refs/tags/v1');

      const runs = await allRuns();
      expect(runs).toHaveLength(1);
      expect(await daemon.waitForRun(runs[0].id)).toMatchObject({
        status: 'Finished',
        repos: [{ repo: repo.name, ...main, commit: pushed, own_branch: true, outcome: 'Success' }],
      });
      expect((await daemon.call('GET', `/runs/${runs[0].id}/coverage`)).text).toContain('pushed.js');
    });
  });
});

test.each(['', '[triggers]\nwebhook_secret_ref = "env:ASSAYER_TEST_UNSET"'])(
  'the webhook is a 503 under %j',
  async (config) => {
    const reply = await deliver(await startEmbeddedDaemon({ config }), main);
    expect([reply.status, reply.body.error.message]).toEqual([503, expect.stringContaining('webhook_secret_ref')]);
  },
);

test.each(['main', 'refs/heads/main'])('webhook_branch = "%s" lets that branch alone through', async (branch) => {
  const daemon = await startEmbeddedDaemon({ config: `${literalSecret}webhook_branch = "${branch}"` });
  await daemon.createProject();
  const { status, body } = await deliver(daemon, { ref: 'refs/heads/old/main' });
  expect([status, body]).toEqual([
    200,
    { triggered: false, run_id: null, message: expect.stringContaining('old/main') },
  ]);
  expect((await deliver(daemon, main)).status).toBe(202);
});

test.each([
  [false, 'plain-secret', 401],
  [true, 'plain-secret', 202],
  [true, 'plain-secre', 401],
])("with accept_gitlab_token = %s, GitLab's token %s gives %i", async (accept, token, status) => {
  const config = `[triggers]\nwebhook_secret_ref = "plain-secret"\naccept_gitlab_token = ${accept}`;
  const daemon = await startEmbeddedDaemon({ config });
  await daemon.createProject();
  const headers = { 'x-gitlab-token': token, 'x-gitlab-event': 'Push Hook' };
  expect((await daemon.call('POST', '/webhook/git', { body: main, token: null, headers })).status).toBe(status);
});

test("GitLab's signature is taken when it is fresh and covers the body", async () => {
  const key = Buffer.alloc(32, 7);
  const daemon = await startEmbeddedDaemon({
    config: `triggers.webhook_secret_ref = "whsec_${key.toString('base64')}"`,
  });
  await daemon.createProject();
  const signed = JSON.stringify(main);
  const statusOf = async (age: number, body = signed) => {
    const timestamp = String(Math.floor(Date.now() / 1000) - age);
    const signature = createHmac('sha256', key).update(`id-1.${timestamp}.${signed}`).digest('base64');
    const headers = {
      'webhook-id': 'id-1',
      'webhook-timestamp': timestamp,
      'webhook-signature': `v1,old v1,${signature}`,
    };
    return (await daemon.call('POST', '/webhook/git', { body, token: null, headers })).status;
  };
  expect([await statusOf(0), await statusOf(3600), await statusOf(0, `${signed} `)]).toEqual([202, 401, 401]);
});

test('pushes join the run that still waits; one that cannot gets 429 from a full queue', async () => {
  const daemon = await startEmbeddedDaemon({ config: `${literalSecret}[run]\nqueue_capacity = 1` });
  const source = makeGitRepo({ 'a.js': 'f();' });
  const project = await daemon.createProject();
  const repo = await daemon.addRepo(project.id, source, { source_kind: 'git' });
  let release = () => {};
  const held = new Promise<void>((resolve) => {
    release = resolve;
  });
  await dispatchRun(daemon.app, { project, kind: 'Scan', trigger: 'Manual', targets: [], work: () => held });

  const first = await deliver(daemon, { ...main, after: commit(source) });
  const latest = commit(source);
  const second = await deliver(daemon, { ...main, after: latest });
  const otherBranch = await deliver(daemon, { ref: 'refs/heads/other', after: latest });
  release();

  expect([otherBranch.status, otherBranch.body.error.code]).toEqual([429, 'scan_backpressure']);
  expect(second.body.run_id).toBe(first.body.run_id);
  expect(await scannedBy(daemon, second)).toEqual([[repo.name, main.ref, latest, 'Success']]);
});

test('a schedule scans its project again and again, warns of a missing one, and lets the daemon exit', async () => {
  const everySecond = (project: string) =>
    `[[triggers.schedules]]\ncron = "* * * * * *"\ntimezone = "Asia/Tokyo"\nproject = "${project}"\n`;
  const daemon = await startDaemon({ config: everySecond('absent') + everySecond('nightly') });
  await daemon.createProject();
  const project = await daemon.createProject({ name: 'nightly' });
  await daemon.addRepo(project.id, makeFolder({ 'a.js': 'f();' }));

  await waitFor('two scheduled scans', async () => {
    const runs = await daemon.get('/runs?status=Finished');
    return runs.filter((run) => run.repos[0]?.outcome === 'Success').length >= 2;
  });
  for (const run of await daemon.get('/runs?status=All'))
    expect(run).toMatchObject({ project_id: project.id, trigger: 'Cron' });
  expect(daemon.stderr()).toContain('There is no project \\"absent\\"');
  expect((await daemon.stop()).exitCode).toBe(0);
});
