import type { WebSocketRoute } from 'playwright-core';
import { beforeAll, expect, test } from 'vitest';
import { dispatchRun } from '../../src/app/runs/dispatch.ts';
import { beginRepo } from '../../src/app/runs/lifecycle.ts';
import { insertChains } from '../../src/store/chains.ts';
import { flawsOf, openTab, signIn } from '../support/browser.ts';
import { type EmbeddedDaemon, startEmbeddedDaemon } from '../support/embedded-daemon.ts';
import { makeFolder } from '../support/folders.ts';
import { describeWithPrograms } from '../support/programs.ts';
import { scannedFile, scriptedRepo } from '../support/scan-results.ts';
import { waitFor } from '../support/wait.ts';

describeWithPrograms(['chromium'], 'the UI off the beaten path', () => {
  let daemon: EmbeddedDaemon;
  beforeAll(async () => {
    daemon = await startEmbeddedDaemon({ config: '' });
  });

  test('a used link and a wrong token say so, and a token that is no longer good signs out', async () => {
    const { page } = await openTab(daemon.url, { colorScheme: 'dark' });
    await page.goto('/#login=used');
    await page.getByRole('alert').getByText('This link is used or expired').waitFor();
    await page.getByLabel('API token').fill('0'.repeat(64));
    await page.keyboard.press('Enter');
    await page.getByRole('alert').getByText('not this daemon’s token').waitFor();
    expect(await flawsOf(page)).toEqual([]);
    await signIn(page, ` ${daemon.token} `);
    await page.getByText('Nothing to scan yet').waitFor();
    await page.evaluate(() => localStorage.setItem('assayer.token', 'old'));
    await page.reload();
    await page.getByRole('heading', { name: 'Sign in' }).waitFor();
    await page.close();
  });

  test('a page that cannot load says why, and tries again', async () => {
    const { page } = await openTab(daemon.url);
    await page.route('**/api/v1/quarantine', (route) => route.abort(), { times: 1 });
    await signIn(page, daemon.token, '/quarantine');
    await page.getByRole('alert').getByText('The daemon did not answer').waitFor();
    await page.getByRole('button', { name: 'Try again' }).click();
    await page.getByText('Nothing is waiting').waitFor();
    await page.goto('/findings/none');
    await page.getByText('It has been deleted, or the address is wrong.').waitFor();
    await page.close();
  });

  test('projects show imported findings, and do not call unread code clean', async () => {
    const ruby = {
      ...scannedFile('a.rb', 'skipped'),
      language: 'Ruby',
      reason: { code: 'unsupported_language', message: '' },
    };
    const [unread, partly, imported] = [
      await scriptedRepo(daemon),
      await scriptedRepo(daemon),
      await scriptedRepo(daemon),
    ];
    await unread.scan([], { files: [ruby] });
    await partly.scan([], { files: [ruby, scannedFile('app.js')] });
    const at = { physicalLocation: { artifactLocation: { uri: 'a.js' }, region: { startLine: 1 } } };
    const results = [{ ruleId: 'rule', level: 'error', message: { text: 'A flaw' }, locations: [at] }];
    const report = { version: '2.1.0', runs: [{ tool: { driver: { name: 'Other' } }, results }] };
    await daemon.post(`/projects/${imported.project.id}/imports`, report);

    const { page } = await openTab(daemon.url);
    await signIn(page, daemon.token, '/projects');
    const row = ({ project }) =>
      page.getByRole('row').filter({ has: page.getByRole('link', { name: project.name, exact: true }) });
    await row(unread).getByText('No code was read').waitFor();
    await row(partly).getByText('None in the part read').waitFor();
    await row(imported).getByText('1 high').waitFor();
    await page.goto('/');
    await row(partly).getByText('Read in part').click();
    await row(partly).getByText('Did not read 1 file (Ruby: 1)').waitFor();
    expect(await page.getByText('None found').count()).toBe(0);
    await page.close();
    for (const { project } of [unread, partly, imported]) await daemon.ok('DELETE', `/projects/${project.id}`);
  });

  test('a run catches up after Lagged and after a reconnect, and can be cancelled', async () => {
    const { project, repo } = await scriptedRepo(daemon);
    let report: ((done: number) => void) | undefined;
    const runId = await dispatchRun(daemon.app, {
      ...{ project, kind: 'Scan', trigger: 'Manual', targets: [{ repo }] },
      async work(run) {
        beginRepo(run, repo);
        report = (done) => run.publish({ kind: 'RepoProgress', ...run.ids, repo, phase: 'parse', done, total: 9 });
        await new Promise((resolve) => run.signal.addEventListener('abort', resolve));
      },
    });
    const { page } = await openTab(daemon.url);
    const sockets: WebSocketRoute[] = [];
    let isDropping = false;
    await page.routeWebSocket(/events/, (socket) => {
      sockets.push(socket);
      socket.connectToServer().onMessage((frame) => isDropping || socket.send(frame));
    });
    await signIn(page, daemon.token, `/runs/${runId}`);
    await page.getByText('In progress').waitFor();
    const advance = await waitFor('the run', () => report);
    advance(1);
    await page.getByText('1 of 9').waitFor();
    expect(await flawsOf(page)).toEqual([]);

    isDropping = true;
    advance(2);
    sockets[0].send(JSON.stringify({ kind: 'Lagged', skipped: 1 }));
    await page.getByText('2 of 9').waitFor();
    advance(3);
    await sockets[0].close();
    await page.getByText('3 of 9').waitFor();

    await page.getByRole('button', { name: 'Cancel the run' }).click();
    await page.getByText('The run was cancelled. This is not a clean result.').waitFor();
    expect((await daemon.get(`/runs/${runId}`)).status).toBe('Cancelled');
    await page.close();
  });

  test('markup in scanned code stays text in quarantine, in a finding and in a chain', async () => {
    const markup = '<img src=x onerror=alert(1)>';
    const front = await scriptedRepo(daemon);
    const back = await scriptedRepo(daemon, front.project);
    const hop = front.finding(`${markup} hop`, {
      path: `${markup}.js`,
      message: markup,
      confidence: 'Low',
      confidence_reasons: [{ code: 'name', message: markup }],
    });
    const [sink, noise] = [back.finding('sink'), back.finding('noise', { confidence: 'Low' })];
    await front.scan([hop]);
    const run = await back.scan([sink, noise]);
    const members = { finding_ids: [hop.id, sink.id], repos: [front.repo, back.repo] };
    const chain = { id: 'chain-1', project_id: run.project_id, run_id: run.id, title: markup, created_at: Date.now() };
    await insertChains(daemon.app.db, [{ ...chain, ...members, severity: 'High' }], true);

    const { page, faults } = await openTab(daemon.url, { colorScheme: 'dark' });
    await signIn(page, daemon.token, '/quarantine');
    expect(await flawsOf(page)).toEqual([]);
    await page.getByRole('button', { name: `Promote ${markup} hop` }).click();
    await page.getByText('is now an open finding').waitFor();
    await page.getByRole('button', { name: 'Dismiss noise' }).click();
    await page.getByText('Nothing is waiting').waitFor();
    expect((await daemon.get(`/findings/${hop.id}`)).status).toBe('Open');
    expect((await daemon.get(`/findings/${noise.id}`)).status).toBe('Closed');

    await page.goto('/chains/chain-1');
    expect(await flawsOf(page)).toEqual([]);
    expect(await page.locator('.graph-lane').allInnerTexts()).toEqual(
      members.repos.map((repo) => expect.stringContaining(repo)),
    );
    expect(await page.locator('.graph-edges > path').count()).toBe(1);
    await page.locator('.graph-node').first().click();
    await page.getByRole('heading', { name: `${markup} hop`, level: 1 }).waitFor();
    expect(await page.locator('.code-line code').textContent()).toBe(`${markup} hop`);
    await page.getByText(`Why its confidence is low. ${markup}`).waitFor();
    expect(await page.locator('main img').count()).toBe(0);
    expect(faults).toEqual([]);
    await page.close();
  });

  test('a list longer than a page draws few rows, reaches its end, and is triaged whole', async () => {
    const { project, scan, finding } = await scriptedRepo(daemon);
    await scan(
      Array.from({ length: 620 }, (_, index) => finding(`flaw ${index}`, { severity: index === 0 ? 'Low' : 'High' })),
    );
    const { page, faults } = await openTab(daemon.url);
    await signIn(page, daemon.token, `/findings?project_id=${project.id}`);
    await page.getByText('620 findings').waitFor();
    await page.keyboard.press('End');
    await page.locator('.cursor a:focus').getByText('flaw 0', { exact: true }).waitFor();
    expect(await page.locator('.finding-rows > li').count()).toBeLessThan(60);

    await page.keyboard.press('/');
    await page.keyboard.type('flaw t');
    await page.waitForURL(/q=flaw\+t/);
    await page.getByLabel('Search findings').fill('');
    await page.waitForURL((address) => !address.searchParams.has('q'));
    await page.getByLabel('Severity').selectOption('High');
    await page.getByText('619 findings').waitFor();
    await page.getByLabel('Select all that match').check();
    await page.getByRole('button', { name: 'Accepted risk' }).click();
    await page.getByText('No finding matches').waitFor();
    expect(await daemon.get(`/findings?project_id=${project.id}&status=Open`)).toMatchObject([{ title: 'flaw 0' }]);
    expect(faults).toEqual([]);
    await page.close();
  });

  test('a suggested profile keeps what was stored, and a project can be edited and deleted', async () => {
    const values = { coupon: 'SPRING' };
    const { id } = await daemon.createProject({ env_config: { values } });
    const repo = await daemon.addRepo(id, makeFolder({ 'package.json': '{"scripts":{"start":"node app.js"}}' }));
    const { page, faults } = await openTab(daemon.url);
    const click = (name: string) => page.getByRole('button', { name, exact: true }).click();
    await signIn(page, daemon.token, `/projects/${id}/profile`);
    await click('Suggest a profile');
    expect(await page.getByLabel('Start command').inputValue()).toContain('npm');
    await click('Edit as JSON');
    expect(JSON.parse(await page.getByLabel('Profile as JSON').inputValue())).toMatchObject({
      values,
      launch: { mode: 'commands' },
    });
    expect(JSON.parse((await daemon.get(`/projects/${id}`)).env_config_json)).toEqual({ values });

    await page.getByRole('link', { name: 'Repos and runs' }).click();
    await click(`Edit ${repo.name}`);
    await page.getByLabel('Include it in scans').uncheck();
    await click('Save');
    await page.getByText('Left out of scans').waitFor();
    await page.getByRole('main').getByRole('link', { name: 'Settings' }).click();
    await click('Delete…');
    await click('Delete the project');
    await page.getByRole('table', { name: 'projects' }).or(page.getByText('No projects yet')).waitFor();
    expect((await daemon.call('GET', `/projects/${id}`)).status).toBe(404);
    expect(faults).toEqual([]);
    await page.close();
  });
});
