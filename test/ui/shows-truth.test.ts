import { beforeAll, expect, test } from 'vitest';
import { advisory, archiveOf, npmLock, startMirror } from '../support/advisories.ts';
import { flawsOf, visit } from '../support/browser.ts';
import { type EmbeddedDaemon, startEmbeddedDaemon } from '../support/embedded-daemon.ts';
import { makeFolder } from '../support/folders.ts';
import { describeWithPrograms } from '../support/programs.ts';
import { heldRun, scriptedRepo } from '../support/scan-results.ts';

describeWithPrograms(['chromium'], 'the UI shows what is true now', () => {
  let daemon: EmbeddedDaemon;
  beforeAll(async () => {
    const mirror = await startMirror();
    mirror.archives.npm = await archiveOf([advisory('GHSA-1', 'npm', 'left-trim', '1.2.0')]);
    daemon = await startEmbeddedDaemon({ config: `[advisories]\nmirror = "${mirror.url}"\n` });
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

  test('Dependencies downloads the advisories, and leads from an upgrade to its finding', async () => {
    const { id } = await daemon.createProject();
    const { name } = await daemon.addRepo(id, makeFolder({ 'package-lock.json': npmLock({ 'left-trim': '1.0.0' }) }));
    const { page, see, click, follow, leave } = await visit(daemon, '/dependencies');
    await click('Download advisories');
    await see('1 advisory for npm');
    await daemon.scan(id);
    await page.getByRole('row').filter({ hasText: 'left-trim' }).getByText('1.2.0').waitFor();
    await see('The repo itself');
    expect(await flawsOf(page)).toEqual([]);
    await follow(name);
    await see('Upgrade left-trim to 1.2.0 or later');
    expect(await leave()).toEqual([]);
  });

  test("a run explains a build and the model's turn, and leaves the screen once it is deleted", async () => {
    const scripted = await scriptedRepo(daemon);
    const { run } = await heldRun(daemon, scripted, 'Pentest');
    const { page, see, leave } = await visit(daemon, `/runs/${run.id}`);
    run.publish({ kind: 'PentestPhase', ...run.ids, phase: 'launch', message: 'Building the app: npm ci' });
    await see('Building the app: npm ci');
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
