// One operator's first session, in order: each test goes on where the one before it stopped.
import { cpSync, readFileSync } from 'node:fs';
import type { Page } from 'playwright-core';
import { afterEach, beforeAll, expect, test, vi } from 'vitest';
import { flawsOf, openTab } from '../support/browser.ts';
import { startDaemon, type TestDaemon } from '../support/daemon.ts';
import { makeFolder } from '../support/folders.ts';
import { describeWithPrograms } from '../support/programs.ts';
import { FLAWED, MENDED, SHOP_PASSWORD, startShop } from '../support/shop.ts';
import { waitFor } from '../support/wait.ts';

// A pentest on a busy machine outlasts the usual bound on a hang.
vi.setConfig({ testTimeout: 480_000 });

describeWithPrograms(['chromium', 'bwrap'], 'from the wizard to a retest', () => {
  let daemon: TestDaemon;
  let shop: Awaited<ReturnType<typeof startShop>>;
  let page: Page;
  let faults: string[];
  const source = `${makeFolder()}/shop`;

  const click = (name: string) => page.getByRole('button', { name, exact: true }).click();
  const follow = (name: string) => page.getByRole('link', { name, exact: true }).first().click();
  const see = (text: string | RegExp) => page.getByText(text).filter({ visible: true }).first().waitFor();
  const audit = async () => expect(await flawsOf(page)).toEqual([]);
  const rows = () => page.getByRole('list', { name: 'Findings' }).getByRole('listitem');

  beforeAll(async () => {
    cpSync(FLAWED, source, { recursive: true });
    [daemon, shop] = await Promise.all([startDaemon({ env: { SHOP_PASSWORD } }), startShop()]);
    ({ page, faults } = await openTab(daemon.url));
  });
  afterEach(() => expect(faults.splice(0)).toEqual([]));

  test('the printed link signs in, and the wizard leads to a scan', async () => {
    await page.goto(await waitFor('the link', () => /http\S+#login=\S+/.exec(daemon.stdout())?.[0]));
    await page.getByRole('list', { name: 'Checks' }).getByText('Passed').first().waitFor();
    expect(page.url()).toBe(`${daemon.url}/setup`);
    await audit();
    await page.getByLabel('I will scan and test only').check();
    await click('Continue');
    await page.getByLabel('Project name').fill('Shop');
    await page.keyboard.press('Enter');

    await page.getByLabel('Folder').fill(`${source}-missing`);
    await click('Test the source');
    await page.getByRole('alert').waitFor();
    await page.getByLabel('Folder').fill(source);
    await click('Test the source');
    await page.locator('.notice.good').waitFor();
    await page.getByLabel('I own this code').check();
    await audit();
    await click('Add the repo');
    await click('Start the scan');

    await page.getByRole('heading', { name: 'Most pressing' }).waitFor();
    await see('Nothing was tested on a running app');
    await audit();
    expect(await daemon.get('/setup/status')).toMatchObject({ complete: true, ai_runtime: 'none' });
    const [download] = await Promise.all([page.waitForEvent('download'), click('SARIF')]);
    expect(JSON.parse(readFileSync(await download.path(), 'utf8')).runs[0].results.length).toBeGreaterThan(5);
  });

  test('findings are triaged from the keyboard, and that can be undone', async () => {
    await page.keyboard.type('gf');
    await rows().first().waitFor();
    await audit();
    const dismissed = () => daemon.get('/findings?triage_state=FalsePositive');
    const [first, second] = await daemon.get('/findings');
    await page.keyboard.type('jxjxf', { delay: 20 });
    await see('2 findings marked “False positive”');
    expect(await dismissed()).toMatchObject([{ id: first.id }, { id: second.id }]);
    await page.getByRole('button', { name: 'Closed 2' }).waitFor();
    await page.keyboard.press('z');
    await page.getByRole('button', { name: 'Closed 0' }).waitFor();
    expect(await dismissed()).toEqual([]);
  });

  test('a finding shows its flow in its source, and keeps a note', async () => {
    await page.getByLabel('Kind').selectOption('sql_injection');
    await page.reload();
    await rows().first().waitFor();
    await page.keyboard.press('j');
    await page.locator('.cursor a:focus').press('Enter');
    await page.getByRole('heading', { name: 'From source to sink' }).waitFor();
    await see('This has not been tested on a running app');
    await audit();
    expect(await page.locator('.code-line:not(.hit)').count()).toBeGreaterThan(0);
    expect(await page.locator('mark').allTextContents()).toContain('req');
    await page.getByLabel('Note').fill('Ask <b>payments</b>');
    await click('Triaged');
    await page.locator('.timeline').getByText('Ask <b>payments</b>').waitFor();
    await page.keyboard.press('Escape');
    await page.locator('.cursor').getByText('Triaged').waitFor();
    expect(page.url()).toContain('cap=sql_injection');
  });

  test('a pentest asks for a launch profile, which the form makes ready', async () => {
    await follow('Projects');
    await follow('Shop');
    await click('Pentest…');
    await see('“Base URL” is missing');
    await follow('Edit the launch profile');
    await page.getByLabel('Base URL').fill(shop.url);
    await click('Add a role');
    await page.getByLabel('Role name').fill('bob');
    await page.getByLabel('How it logs in').selectOption('form');
    await page.getByLabel('Login path').fill('/login');
    await page.getByLabel('Login fields').fill('username=bob\npassword=env:NOT_SET');
    await click('Save');
    await see('NOT_SET is not set');
    await page.getByLabel('Login fields').fill('username=bob\npassword=env:SHOP_PASSWORD');
    await page.getByLabel('Requests a second').fill('1000');
    await click('Pentest…');
    await see('which a pentest would not use');
    await click('Back to the profile');
    await click('Save');
    await see('have not been tried');
    await click('Try the app and logins');
    await see('Role "bob" is logged in');
    await audit();
    const [project] = await daemon.get('/projects');
    expect(JSON.parse(project.env_config_json)).toEqual({
      roles: [
        {
          name: 'bob',
          login: { kind: 'request', path: '/login', form: { username: 'bob', password: 'env:SHOP_PASSWORD' } },
        },
      ],
      limits: { requests_per_second: 1000 },
    });
  });

  test('the dialog starts in safe mode, and its preview sends nothing', async () => {
    const before = await shop.log();
    await click('Pentest…');
    await see('Safe mode.');
    expect(await page.getByLabel('State-changing probes').isDisabled()).toBe(true);
    await click('Preview the traffic');
    await see('Would be sent');
    await audit();
    expect(await shop.log()).toEqual(before);
    const auditTab = await page.context().newPage();
    await auditTab.goto(await page.getByRole('link', { name: 'See every request' }).getAttribute('href'));
    await auditTab.getByRole('cell', { name: 'Would be sent' }).first().waitFor();
    await auditTab.close();
  });

  test('the pentest shows its progress, and proves flaws', async () => {
    await click('Start the pentest');
    await page.getByRole('list', { name: 'Phases of the pentest' }).waitFor();
    await see(/\d+ of \d+ tests/);
    await page.getByRole('heading', { name: 'Most pressing' }).waitFor({ timeout: 360_000 });
    await see('It ran in safe mode');
    expect(new Set((await shop.log()).filter((line) => !/^(GET|HEAD|OPTIONS) /.test(line)))).toEqual(
      new Set(['POST /login']),
    );
    for (const [tab, text] of [
      ['Changes', 'Regressed'],
      ['Coverage', /Reason 1, \d+ routes/],
      ['Tests', 'Verdict'],
      ['Business logic', /\d+ (confirmed|refuted|inconclusive)/],
      ['Audit', 'Purpose'],
    ]) {
      await follow(tab);
      await see(text);
      await audit();
    }
  });

  test('a proof shows its screenshot, and the captured page as text', async () => {
    const [xss] = await daemon.get('/findings?status=Verified&cap=xss');
    await page.goto(`/findings/${xss.id}`);
    await page.waitForFunction(() => document.querySelector<HTMLImageElement>('.screenshot')?.naturalWidth);
    await page
      .getByRole('button', { name: /\.html/ })
      .first()
      .click();
    await page.locator('.terminal').getByText(/<\w+/).waitFor();
    expect(await page.locator('.terminal *, iframe').count()).toBe(0);
    await page.emulateMedia({ colorScheme: 'dark' });
    await audit();
  });

  test('a proof has its control beside its probe, and replays', async () => {
    await page.goto('/findings?status=Verified&cap=sql_injection');
    await rows().first().getByRole('link').click();
    await page.locator('.exchange').getByText('Control', { exact: true }).first().waitFor();
    await page.locator('.exchange').getByText('Probe', { exact: true }).first().waitFor();
    const [download] = await Promise.all([page.waitForEvent('download'), click('Bundle')]);
    expect(readFileSync(await download.path(), 'latin1')).toContain('repro.sh');
    await click('Replay');
    await see('It reproduced');
    expect(await page.getByRole('log').textContent()).toMatch(/bash repro\.sh[\s\S]+exit 0/);
    await audit();
  });

  test('a retest tells an unfixed flaw from a fixed one', async () => {
    await click('Retest');
    await page.getByRole('link', { name: 'Follow its run' }).waitFor();
    await page.reload();
    await see('Still vulnerable.');
    await shop.stop();
    await startShop(MENDED, shop.port);
    await click('Retest');
    await page.locator('.notice.good').getByText('Fixed.').waitFor();
    await page.locator('.lead').getByText('Closed').waitFor();
    await audit();
    expect(await daemon.get(new URL(page.url()).pathname)).toMatchObject({ status: 'Closed', triage_state: 'Fixed' });
  });

  test('every section holds at the width of a phone', async () => {
    await page.setViewportSize({ width: 375, height: 740 });
    await audit();
    for (const [link, heading] of [
      [/^Overview/, 'Overview'],
      [/^Findings/, 'Findings'],
      [/^Projects/, 'Projects'],
      [/^Runs/, 'Runs'],
      [/^Chains/, 'Chains'],
      [/^Quarantine/, 'Quarantine'],
      [/^Settings/, 'Settings'],
    ] as const) {
      await page.getByRole('navigation', { name: 'Sections' }).getByRole('link', { name: link }).click();
      await page.getByRole('heading', { name: heading, level: 1 }).waitFor();
      await audit();
    }
  });
});
