import { beforeAll, expect, test } from 'vitest';
import { visit } from '../support/browser.ts';
import { type EmbeddedDaemon, startEmbeddedDaemon } from '../support/embedded-daemon.ts';
import { describeWithPrograms } from '../support/programs.ts';
import { heldRun, scriptedRepo } from '../support/scan-results.ts';
import { sarif, sarifResult } from '../support/tool-reports.ts';
import { waitFor } from '../support/wait.ts';

describeWithPrograms(['chromium'], 'the UI keeps what the user did', () => {
  let daemon: EmbeddedDaemon;
  beforeAll(async () => {
    daemon = await startEmbeddedDaemon({ config: '' });
  });

  test('a reason is kept before or after the choice, and a place in the list through a reload', async () => {
    const { project, scan, finding } = await scriptedRepo(daemon);
    const findings = ['one', 'two', 'three', 'four', 'five'].map((title) => finding(title));
    await scan(findings);
    const noted = (index: number, note: string) =>
      waitFor(note, async () => (await daemon.get(`/findings/${findings[index].id}`)).triage_note === note);
    const { page, see, click, leave } = await visit(daemon, `/findings?project_id=${project.id}`);
    await page.getByLabel('Select one').check();
    await page.getByLabel('Select two').check();
    await page.getByLabel('Reason').fill('Internal only');
    await click('Accepted risk');
    await Promise.all([noted(0, 'Internal only'), noted(1, 'Internal only')]);

    await see('3 findings');
    await page.getByRole('link', { name: 'three' }).focus();
    await page.keyboard.press('t');
    await click('Add a reason');
    await page.getByRole('dialog').getByLabel('Reason').fill('Asked the team');
    await page.keyboard.press('Enter');
    await noted(2, 'Asked the team');

    await page.getByRole('link', { name: 'four' }).click();
    await click('False positive');
    await page.getByLabel('Note').fill('It is a constant');
    await page.reload();
    await see('2 of 3');
    await click('Next finding');
    await noted(3, 'It is a constant');
    await see('3 of 3');
    await page.keyboard.press('Escape');
    await page.locator('.cursor').getByText('five').waitFor();
    await page.reload();
    await page.locator('.cursor').getByText('five').waitFor();
    expect(await leave()).toEqual([]);
  });

  test('a double click dismisses one item, which can be undone, and starts one scan', async () => {
    const scripted = await scriptedRepo(daemon);
    const { project, scan, finding } = scripted;
    await scan(['first', 'second'].map((title) => finding(title, { confidence: 'Low' })));
    const { page, see, click, button, leave } = await visit(daemon, '/quarantine');
    // The second click comes once the next row has moved up under the pointer.
    await page
      .getByRole('button', { name: /^Dismiss/ })
      .first()
      .click();
    await see('is dismissed');
    await page.mouse.down({ clickCount: 2 });
    await page.mouse.up({ clickCount: 2 });
    await click('Undo');
    await see('is back in quarantine');
    expect(await daemon.get('/quarantine')).toHaveLength(2);

    const held = await heldRun(daemon, scripted);
    await page.goto(`/projects/${project.id}`);
    await button('Scan').evaluate((scanButton: HTMLElement) => [scanButton.click(), scanButton.click()]);
    await page.getByRole('link', { name: 'the scan that is under way' }).waitFor();
    expect(await daemon.get(`/runs?project_id=${project.id}`)).toHaveLength(2);
    expect(await leave()).toEqual([]);
    held.end();
  });

  test('profile edits outlast another login kind, tab and reload, and do not overwrite a newer save', async () => {
    const { id } = (await scriptedRepo(daemon)).project;
    const { page, see, click, follow, leave } = await visit(daemon, `/projects/${id}/profile`);
    await page.getByLabel('Base URL').fill('http://127.0.0.1:1');
    await click('Add a role');
    await page.getByLabel('Role name').fill('bob');
    await page.getByLabel('Login path').fill('/in');
    await page.getByLabel('How it logs in').selectOption('command');
    await page.getByLabel('How it logs in').selectOption('json');
    await page.getByLabel('Login fields').fill('half typed');
    await follow('Settings');
    await follow('Launch profile');
    expect(await page.getByLabel('Login fields').inputValue()).toBe('half typed');
    await page.reload();
    expect(await page.getByLabel('Login path').inputValue()).toBe('/in');

    const { updated_at } = await daemon.get(`/projects/${id}`);
    await daemon.patch(`/projects/${id}`, { target_base_url: 'http://127.0.0.1:2' });
    const late = await daemon.call('PATCH', `/projects/${id}`, { body: { env_config: {}, if_updated_at: updated_at } });
    expect(late.status).toBe(409);
    await see('The profile was saved elsewhere');
    await click('Keep my version');
    await page.getByLabel('Login path').fill('in');
    await click('Save');
    await see('The role bob, “Login path” must be a path');
    expect((await daemon.get(`/projects/${id}`)).target_base_url).toBe('http://127.0.0.1:1');
    expect(await leave()).toEqual([]);
  });

  test('an import asks for its repo, warns when no file is there, says why it waits, and is undone', async () => {
    const scripted = await scriptedRepo(daemon);
    const { project, repo } = scripted;
    await scriptedRepo(daemon, project);
    const held = await heldRun(daemon, scripted);
    const { page, see, click, leave } = await visit(daemon, `/projects/${project.id}`);
    await click('Import…');
    const buffer = Buffer.from(JSON.stringify(sarif([sarifResult('src/other.js', 4)])));
    await page.getByLabel('Report', { exact: true }).setInputFiles({ name: 'a.sarif', mimeType: 'text/plain', buffer });
    const choice = page.getByRole('dialog').getByLabel('Repo', { exact: true });
    expect(await choice.inputValue()).toBe('');
    await choice.selectOption(repo);
    await click('Import');
    await see("None of the report's files, such as src/other.js");
    await click('Import it anyway');
    await see('the scan that is under way');
    held.end();
    await see('Read 1 result');
    await click('Undo the import…');
    await click('Undo the import');
    await see('The import is undone');
    expect(await daemon.get(`/findings?project_id=${project.id}`)).toEqual([]);
    expect(await leave()).toEqual([]);
  });
});
