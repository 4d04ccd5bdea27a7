import { rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { beforeAll, expect, test } from 'vitest';
import { advisory, archiveOf, npmLock, startMirror } from '../support/advisories.ts';
import { startDaemon, type TestDaemon } from '../support/daemon.ts';
import { commit, makeFolder, makeGitRepo, writeFiles } from '../support/folders.ts';
import { osvScanner, trivy, trivyFlaw } from '../support/tool-reports.ts';
import { waitFor } from '../support/wait.ts';

const RECORDS = [
  advisory('GHSA-1', 'npm', 'left-trim', '1.0.1', { aliases: ['CVE-2030-1'] }),
  advisory('GHSA-2', 'npm', 'left-trim', '1.2.0', { aliases: ['CVE-2030-2'] }),
  advisory('GHSA-3', 'npm', 'tiny_x', '2.0.0', { database_specific: { severity: 'LOW' } }),
];
const LOCK = npmLock({ 'left-trim': '1.0.0' });

let daemon: TestDaemon;
let mirror: Awaited<ReturnType<typeof startMirror>>;

async function update(records = RECORDS) {
  mirror.archives.npm = await archiveOf(records);
  await daemon.post('/advisories/update');
  return waitFor('the update', async () => {
    const status = await daemon.get('/advisories');
    return !status.updating && status;
  });
}

async function newProject(files) {
  const folder = makeFolder({ 'settings.yml': 'a: 1\n', ...files });
  const { id } = await daemon.createProject();
  const repo = (await daemon.addRepo(id, folder)).name;
  const findings = () => daemon.get(`/findings?project_id=${id}`);
  const rescan = async (changes = {}) => {
    writeFiles(folder, changes);
    await daemon.scan(id);
    return (await findings()).map(({ status }) => status).join();
  };
  return { id, folder, repo, findings, rescan };
}

beforeAll(async () => {
  mirror = await startMirror();
  daemon = await startDaemon({ config: `[advisories]\nmirror = "${mirror.url}"\n` });
  expect(await daemon.get('/advisories')).toMatchObject({ mirror: mirror.url, updated_at: null });
  expect(await update()).toMatchObject({ records: { npm: 3 }, stale: false, error: null });
});

test('the API says which repos use a package, what to upgrade first, and exports the SBOM', async () => {
  const { id, repo, rescan } = await newProject({
    'package-lock.json': npmLock({ tiny_x: '1.0.0', 'left-trim': '1.0.0', tinyax: '1.0.0' }),
  });
  const other = (await daemon.addRepo(id, makeFolder({ 'package-lock.json': LOCK }))).name;
  await rescan();
  const upgrades = await daemon.get(`/dependencies/upgrades?project_id=${id}`);
  expect(upgrades.map(({ name, fixed_in, findings }) => [name, fixed_in, findings.length])).toEqual([
    ['left-trim', '1.2.0', 2],
    ['tiny_x', '2.0.0', 1],
  ]);
  expect((await daemon.get(`/dependencies?project_id=${id}&q=TRIM`)).map((one) => one.repo).sort()).toEqual(
    [repo, other].sort(),
  );
  expect(await daemon.get(`/dependencies?project_id=${id}&q=tiny_`)).toMatchObject([
    { name: 'tiny_x', path: 'package-lock.json' },
  ]);
  expect((await daemon.get(`/projects/${id}/sbom`)).components).toHaveLength(3);
  expect((await daemon.get(`/projects/${id}/sbom?repo=${other}`)).components).toMatchObject([
    { purl: 'pkg:npm/left-trim@1.0.0' },
  ]);
  await daemon.ok('DELETE', `/projects/${id}/repos/${other}`);
  expect(await daemon.get(`/dependencies?repo=${other}`)).toEqual([]);
});

test('only an upgrade closes the finding', async () => {
  const { folder, rescan } = await newProject({
    'package-lock.json': LOCK,
    'package.json': '{"dependencies":{"left-trim":"^1"}}',
  });
  expect(await rescan()).toBe('Open');
  expect(await rescan({ 'package-lock.json': LOCK.slice(0, 40) })).toBe('Open');
  rmSync(join(folder, 'package-lock.json'));
  expect(await rescan()).toBe('Open');
  writeFileSync(join(daemon.stateDir, 'advisories.db'), 'damaged');
  expect(await rescan({ 'package-lock.json': LOCK })).toBe('Open');
  await update();
  expect(await rescan({ 'package-lock.json': npmLock({ 'left-trim': '1.2.0' }) })).toBe('Closed');
});

test('results of Trivy and OSV-Scanner merge with it, whichever comes first', async () => {
  const { id, findings, rescan } = await newProject({ 'package-lock.json': LOCK });
  await daemon.post(`/projects/${id}/imports`, trivy([trivyFlaw('CVE-2030-1'), trivyFlaw('CVE-2030-2')]));
  await rescan();
  expect(await daemon.post(`/projects/${id}/imports`, osvScanner('package-lock.json', 'CVE-2030-2'))).toMatchObject({
    merged: 1,
    new: 0,
  });
  const open = (await findings()).filter(({ status }) => status === 'Open');
  expect(open.map(({ sources }) => sources.map(({ tool }) => tool))).toEqual([
    ['Assayer', 'Trivy', 'Trivy', 'OSV-Scanner'],
  ]);
});

test("dismissing one imported advisory does not dismiss the package's others", async () => {
  const { id, findings, rescan } = await newProject({ 'package-lock.json': LOCK });
  await daemon.post(`/projects/${id}/imports`, trivy([trivyFlaw('CVE-2030-1')]));
  await daemon.patch(`/findings/${(await findings())[0].id}`, { triage_state: 'AcceptedRisk' });
  await rescan();
  expect((await findings()).find(({ dependency }) => dependency).status).toBe('Open');
});

test('a decision stands until a new advisory affects the package', async () => {
  const { findings, rescan } = await newProject({ 'package-lock.json': LOCK });
  await rescan();
  const [{ id }] = await findings();
  await daemon.patch(`/findings/${id}`, { triage_state: 'AcceptedRisk' });
  await rescan();
  expect(await findings()).toMatchObject([{ id, triage_state: 'AcceptedRisk' }]);
  await update([...RECORDS, advisory('GHSA-4', 'npm', 'left-trim', '1.1.0')]);
  expect(await rescan()).toBe('Open');
  expect((await daemon.get(`/findings/${id}`)).triage_state).not.toBe('AcceptedRisk');
  await update();
});

test("a repo's setting has its history fetched and searched, and turning it off closes nothing", async () => {
  const source = makeGitRepo({ 'settings.yml': `token: ghp_${'Aq7Lm2Xv9'.repeat(4)}\n` });
  commit(source, { 'settings.yml': 'token: ""\n' });
  const { id } = await daemon.createProject();
  const { name } = await daemon.addRepo(id, `file://${source}`, { source_kind: 'git' });
  const scanWith = async (scan_history) => {
    await daemon.patch(`/projects/${id}/repos/${name}`, { scan_history });
    await daemon.scan(id);
    return daemon.get(`/findings?project_id=${id}`);
  };
  expect(await scanWith(false)).toEqual([]);
  const [found] = await scanWith(true);
  expect(found).toMatchObject({ cap: 'secret_in_history', status: 'Open', commit: expect.stringMatching(/^\w{40}$/) });
  expect(await scanWith(false)).toMatchObject([{ id: found.id, status: 'Open' }]);
});

test('the daemon refreshes the advisories on its schedule', async () => {
  const scheduled = await startDaemon({ config: `[advisories]\nmirror = "${mirror.url}"\nrefresh = "* * * * * *"\n` });
  await waitFor('a refresh', async () => (await scheduled.get('/advisories')).records.npm);
  await scheduled.stop();
});
