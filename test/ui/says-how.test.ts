import { beforeAll, expect, test } from 'vitest';
import { visit } from '../support/browser.ts';
import { type EmbeddedDaemon, startEmbeddedDaemon } from '../support/embedded-daemon.ts';
import { makeGitRepo } from '../support/folders.ts';
import { describeWithPrograms } from '../support/programs.ts';
import { scriptedRepo } from '../support/scan-results.ts';

describeWithPrograms(['chromium'], 'the UI says how to mend it', () => {
  let daemon: EmbeddedDaemon;
  beforeAll(async () => {
    daemon = await startEmbeddedDaemon({ config: '' });
  });

  test('the wizard saves no wrong source, lists the branches, keeps its place and goes back', async () => {
    const source = makeGitRepo({ 'a.js': '' });
    const { page, see, click, leave } = await visit(daemon, '/setup?step=Project');
    await page.getByLabel('Project name').fill('Shop');
    await click('Create the project');
    await see('Add a repo');
    await page.reload();
    await page.getByLabel('I own this code').check();
    await page.getByLabel('Folder').fill(`${source}-missing`);
    await click('Add the repo');
    await see('does not exist');
    await page.getByLabel('Source', { exact: true }).selectOption('git');
    await page.getByLabel('URL').fill('not a url');
    await click('Add the repo');
    await see('“Folder or URL” must be');
    await page.getByLabel('URL').fill(source);
    await page.getByLabel('Branch').fill('mian');
    await click('Add the repo');
    await see('The repo has no branch "mian". It has main.');
    const [{ id }] = await daemon.get('/projects');
    expect(await daemon.get(`/projects/${id}/repos`)).toEqual([]);
    await page.getByLabel('Branch').fill('main');
    await click('Add the repo');
    await see('Ready to scan');
    await click('Back');
    expect(await page.getByLabel('Branch').inputValue()).toBe('main');
    expect(await leave()).toEqual([]);
  });

  test('a project is renamed, and a long name fits the table of runs', async () => {
    const { project, scan } = await scriptedRepo(daemon);
    await scan([]);
    const { page, see, click, leave } = await visit(daemon, `/projects/${project.id}/settings`);
    await page.getByLabel('Project name').fill('W'.repeat(300));
    await click('Save');
    await see('The project is saved');
    await page.goto('/runs');
    await see('Scan of WWW');
    expect(await page.getByRole('table').evaluate((table) => table.getBoundingClientRect().right < innerWidth)).toBe(
      true,
    );
    expect(await leave()).toEqual([]);
  });
});
