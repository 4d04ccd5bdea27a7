// What a run says of the app before it starts, and of its own work afterwards.
import { beforeAll, expect, it } from 'vitest';
import { assayer } from '../support/command.ts';
import { startDaemon, type TestDaemon } from '../support/daemon.ts';
import { makeFolder } from '../support/folders.ts';
import { EVERYTHING, sendHtml, sendJson, serve } from '../support/live.ts';
import { waitFor } from '../support/wait.ts';

let daemon: TestDaemon;
beforeAll(async () => {
  daemon = await startDaemon();
});

const SOURCE = `const app = require('express')();
app.get('/me', (req, res) => res.json({}));
app.post('/echo', (req, res) => res.send('<p>' + req.body.text));
app.post('/slow', (req, res) => res.json({ n: req.body.n }));`;
const role = (name, token) => ({ name, login: { kind: 'headers', headers: { Authorization: token } } });

async function project(profile = {}, { hangs = false } = {}) {
  const server = await serve(({ path, headers, body }, response) => {
    if (path === '/me') return sendJson(response, {}, headers.authorization === 'right-token' ? 200 : 401);
    if (path === '/echo') return sendHtml(response, `<p>${body.startsWith('{') ? JSON.parse(body).text : ''}`);
    if (path !== '/slow' || !hangs) sendJson(response, {}, 404);
  });
  const env_config = { limits: { requests_per_second: 5000 }, ...profile };
  const { id } = await daemon.createProject({ target_base_url: server.url, env_config });
  await daemon.addRepo(id, makeFolder({ 'app.js': SOURCE }));
  return { path: `/projects/${id}`, server };
}

it('checks readiness on the app itself, role by role, and seeds nothing', async () => {
  const roles = [role('ann', 'right-token'), role('ben', 'wrong-token')];
  const { path, server } = await project({ roles, launch: { seed: 'exit 1' } });
  expect((await daemon.get(`${path}/readiness`)).commands).toEqual([
    { step: 'seed', command: 'exit 1', only_with_writes: true },
  ]);
  const { ready, steps } = await daemon.post(`${path}/readiness`);
  expect([ready, ...steps.map(({ passed }) => passed)]).toEqual([false, true, true, false]);
  expect(steps[2].detail).toContain('/me answered 401');
  expect(server.log.filter((line) => !line.startsWith('GET'))).toEqual([]);
  server.stop();
  expect(await daemon.post(`${path}/readiness`)).toMatchObject({ ready: false, steps: [{ passed: false }] });
  const command = assayer(makeFolder({ 'app.js': '' }), ['pentest', '--i-own-this', '--check', '--target', server.url]);
  expect(command).toMatchObject({ status: 2, stdout: expect.stringMatching(/^failed +The target is not healthy/) });
});

it("reports a cancelled run's work, counts no other run's proofs, and asks before a retest writes", async () => {
  const { path, server } = await project({ launch: { reset: 'true' } }, { hangs: true });
  const { run_id } = await daemon.post(`${path}/pentest`, EVERYTHING);
  await waitFor('the slow route', () => server.log.includes('POST /slow'));
  await daemon.post(`/runs/${run_id}/cancel`);
  const cancelled = await daemon.get(`/runs/${run_id}/summary`);
  expect(cancelled).toMatchObject({ status: 'Cancelled', purpose: null, totals: { verified: 1 } });
  expect(cancelled.notes.join(' ')).toMatch(/ended early.*sent \d+ requests that may have changed state.*reset: true/);
  const { routes } = await daemon.get(`/runs/${run_id}/coverage`);
  expect(routes).toContainEqual(expect.objectContaining({ path: '/echo', status: 'tested' }));

  const preview = await daemon.post(`${path}/pentest`, { ...EVERYTHING, exploit_dry_run: true });
  await daemon.waitForRun(preview.run_id);
  const previewed = await daemon.get(`/runs/${preview.run_id}/summary`);
  expect(previewed).toMatchObject({ purpose: 'Preview', totals: { verified: 0 } });
  expect(previewed.notes.join(' ')).toMatch(/would change state in [1-9].*would run these commands: reset: true/);

  const [{ finding_id }] = await daemon.get(`/runs/${run_id}/vulnerabilities`);
  const retest = `/findings/${finding_id}/retest`;
  const sent = server.log.length;
  expect((await daemon.get(`${retest}-plan`)).writes).toEqual(['POST /echo']);
  expect((await daemon.call('POST', retest)).body.error.message).toContain('changes data, through POST /echo');
  expect(server.log).toHaveLength(sent);
  const again = await daemon.post(retest, { allow_state_changing_live_probes: true });
  expect(again.status).toBe('StillVulnerable');
  expect((await daemon.get(`/runs/${again.run_id}`)).purpose).toBe('Retest');
});
