import { beforeAll, expect, test } from 'vitest';
import { visit } from '../support/browser.ts';
import { type EmbeddedDaemon, startEmbeddedDaemon } from '../support/embedded-daemon.ts';
import { describeWithPrograms } from '../support/programs.ts';
import { heldRun, scriptedRepo } from '../support/scan-results.ts';

describeWithPrograms(['chromium'], 'the UI shows what is true now', () => {
  let daemon: EmbeddedDaemon;
  beforeAll(async () => {
    daemon = await startEmbeddedDaemon({ config: '' });
  });

  test("another client's triage shows at once, and neither it nor a reopening is hidden", async () => {
    const { project, scan, finding } = await scriptedRepo(daemon);
    const [flaw, other] = [finding('flaw'), finding('other', { line: 30 })];
    await scan([flaw, other]);
    await scan([other]);
    await scan([flaw, other]);
    const { page, see, leave } = await visit(daemon, `/findings?project_id=${project.id}&q=app.js:3`);
    await page.getByRole('listitem').filter({ hasText: 'flaw' }).getByText('Reopened').waitFor();
    await see(/^1 finding$/);
    await daemon.post('/findings/triage', { ids: [flaw.id, other.id], triage_state: 'AcceptedRisk' });
    await see('No finding matches');
    await page.getByLabel('Triage').selectOption({ label: 'Accepted risk (1)' });
    await page.getByRole('link', { name: 'flaw' }).waitFor();
    await page.goto('/projects');
    await see('2 accepted or dismissed');
    expect(await page.getByText('None found').count()).toBe(0);
    expect(await leave()).toEqual([]);
  });

  test("Changes links to the same repo's last scan", async () => {
    const one = await scriptedRepo(daemon);
    const two = await scriptedRepo(daemon, one.project);
    const earlier = await one.scan([]);
    await two.scan([]);
    const { page, leave } = await visit(daemon, `/runs/${(await one.scan([])).id}/diff`);
    expect(await page.getByRole('link', { name: 'the scan before it' }).getAttribute('href')).toContain(earlier.id);
    expect(await leave()).toEqual([]);
  });

  test("a run explains the model's turn, and leaves the screen once it is deleted", async () => {
    const scripted = await scriptedRepo(daemon);
    const { run } = await heldRun(daemon, scripted);
    const { page, see, leave } = await visit(daemon, `/runs/${run.id}`);
    run.publish({ kind: 'ReviewProgress', ...run.ids, done: 2, total: 7 });
    await see('2 of 7 questions');
    await page.getByRole('link', { name: 'Settings', exact: true }).click();
    await daemon.ok('DELETE', `/projects/${scripted.project.id}`);
    await page.goBack();
    await see('It has been deleted');
    expect(await page.getByText('Running').count()).toBe(0);
    // A browser logs every 404.
    expect((await leave()).filter((fault) => !fault.includes('404'))).toEqual([]);
  });
});
