import { createHmac } from 'node:crypto';
import { expect, test } from 'vitest';
import { startDaemon } from '../support/daemon.ts';
import { makeFolder } from '../support/folders.ts';
import { sendHtml, serve } from '../support/live.ts';
import { nucleiEvent, semgrep, semgrepMatch, zap, zapAlert } from '../support/tool-reports.ts';
import { waitFor } from '../support/wait.ts';

const SECRET = 'a-shared-secret-1';
const config = '[triggers.outgoing]\nurl = "env:HOOK_URL"\nsecret_ref = "env:HOOK_SECRET"\n';

async function startReceiver(answer: () => [number, Record<string, string>?] = () => [204]) {
  const messages: ReturnType<typeof JSON.parse>[] = [];
  const server = await serve(({ headers, body }, response) => {
    const signed =
      headers['x-hub-signature-256'] === `sha256=${createHmac('sha256', SECRET).update(body).digest('hex')}`;
    messages.push({ ...JSON.parse(body), signed, headers });
    response.writeHead(...answer()).end();
  });
  return { messages, env: { HOOK_URL: `${server.url}/hooks/T0PS3CRET`, HOOK_SECRET: SECRET } };
}

test('a run that ends is announced, signed, until the receiver takes it, across a crash', async () => {
  const elsewhere = await serve((_request, response) => response.end());
  let accepting = false;
  const { messages, env } = await startReceiver(() => (accepting ? [200] : [307, { location: elsewhere.url }]));
  const daemon = await startDaemon({ config, env });
  const project = await daemon.createProject({ name: 'Shop "A"' });
  await daemon.addRepo(project.id, makeFolder());
  const { run_id } = await daemon.post(`/projects/${project.id}/imports`, semgrep([semgrepMatch('app.js', 4)]));
  await waitFor('a failed try', () => daemon.stderr().includes('The receiver answered 307.'));

  const metrics = await daemon.call('GET', '/metrics');
  expect(metrics.headers['content-type']).toBe('text/plain; version=0.0.4; charset=utf-8');
  expect(metrics.text.split('\n')).toEqual(
    expect.arrayContaining([
      'assayer_findings{project="Shop \\"A\\"",status="Open",severity="High"} 1',
      'assayer_findings{project="Shop \\"A\\"",status="Verified",severity="High"} 0',
      'assayer_run_duration_seconds_count{kind="Import",status="Finished"} 1',
      'assayer_repo_outcomes_total{outcome="Success"} 1',
      'assayer_repos 1',
      'assayer_webhooks_waiting 1',
      expect.stringMatching(/^assayer_last_run_end_timestamp_seconds\{.*kind="Import",status="Finished"\} \d{10}\b/),
    ]),
  );
  expect((await fetch(`${daemon.url}/metrics`)).status).toBe(401);
  expect(await (await fetch(`${daemon.url}/metrics?token=${daemon.token}`)).text()).toContain('assayer_projects 1');

  await daemon.stop('SIGKILL');
  accepting = true;
  const restarted = await startDaemon({ stateDir: daemon.stateDir, env });
  await waitFor('the delivery', async () => (await restarted.get('/metrics')).includes('assayer_webhooks_waiting 0'));
  expect(messages.length).toBeGreaterThan(1);
  expect(messages.at(-1)).toMatchObject({
    ...{ id: messages[0].id, event: 'run.ended', signed: true },
    headers: { 'x-assayer-event': 'run.ended', 'x-assayer-delivery': messages[0].id },
    project: { id: project.id, name: 'Shop "A"' },
    run: { id: run_id, kind: 'Import', status: 'Finished' },
    findings: { total: 1, new: 1, verified: 0, by_severity: { High: 1 } },
  });
  expect(elsewhere.log).toEqual([]);
  expect(daemon.stderr()).not.toMatch(/T0PS3CRET|a-shared-secret/);
});

test("imported web findings are tried on the profile's app alone, and a proof is announced once", async () => {
  const staging = await serve((_request, response) => response.end());
  const app = await serve(({ path, query }, response) => {
    if (path === '/leave') return response.writeHead(302, { location: query.get('dest') ?? '/' }).end();
    if (path === '/stay') return response.writeHead(302, { location: '/' }).end();
    sendHtml(response, '<p>Welcome</p>', path === '/' ? 200 : 404);
  });
  const { messages, env } = await startReceiver();
  const daemon = await startDaemon({ config: `${config}[pentest]\nchromium_path = "/nonexistent"\n`, env });
  const { id } = await daemon.createProject({
    target_base_url: app.url,
    env_config: { read_only: ['/leave', '/stay'], limits: { requests_per_second: 5000 } },
  });
  await daemon.addRepo(id, makeFolder({ 'app.js': 'console.log(1);\n' }));
  const redirect = { pluginid: '20019', alert: 'External Redirect', cweid: '601' };
  const alerts = [
    zapAlert(`${staging.url}/leave?dest=PAYLOAD`, 'dest', redirect),
    zapAlert(`${staging.url}/stay?dest=PAYLOAD`, 'dest', redirect),
    zapAlert(`${staging.url}/`, '', { pluginid: '10038', alert: 'No policy header', cweid: '693' }),
  ];
  await daemon.post(`/projects/${id}/imports`, zap(alerts));
  await daemon.post(`/projects/${id}/imports`, [nucleiEvent(`${staging.url}/a/1'PAYLOAD'`)]);
  const pentest = async () => daemon.waitForRun((await daemon.post(`/projects/${id}/pentest`)).run_id);
  const run = await pentest();

  const imported = (await daemon.get(`/runs/${run.id}/candidates`)).filter(({ finding_id }) => finding_id);
  expect(imported.map(({ source, route, status }) => `${source} ${route} ${status}`).sort()).toEqual([
    'Import / Skipped',
    "Import /a/1'PAYLOAD' Skipped",
    'Import /leave Confirmed',
    'Import /stay Refuted',
  ]);
  expect(imported.find(({ route }) => route === '/leave').source_ids).toContain('import:ZAP:20019');
  const verified = await daemon.get(`/findings?project_id=${id}&status=Verified`);
  expect(verified).toMatchObject([{ origin: 'Import', sources: [{ tool: 'Assayer' }, { tool: 'ZAP' }] }]);
  expect(staging.log).toEqual([]);
  expect(app.log.join()).not.toContain('PAYLOAD');

  const again = await pentest();
  await waitFor('the last message', () => messages.some((message) => message.run?.id === again.id));
  expect(messages.filter(({ event }) => event === 'finding.verified')).toMatchObject([
    {
      signed: true,
      run_id: run.id,
      finding: { id: verified[0].id },
      vulnerability: { route: '/leave', parameter: 'dest' },
    },
  ]);
  // A proof outweighs the tool's silence, and can be run again.
  expect(await daemon.post(`/projects/${id}/imports`, zap([]))).toMatchObject({ closed: 2 });
  expect((await daemon.post(`/findings/${verified[0].id}/retest`)).finding.status).toBe('Verified');
});
