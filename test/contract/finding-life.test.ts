import { beforeAll, describe, expect, test } from 'vitest';
import { markFixed, markVerified } from '../../src/app/findings/changes.ts';
import { recordFinding } from '../../src/app/findings/sightings.ts';
import { type EmbeddedDaemon, startEmbeddedDaemon } from '../support/embedded-daemon.ts';
import { scannedFile, scriptedRepo } from '../support/scan-results.ts';

let daemon: EmbeddedDaemon;
beforeAll(async () => {
  daemon = await startEmbeddedDaemon();
});

const read = ({ id }: { id: string }) => daemon.get(`/findings/${id}`);
const statusOf = async (finding: { id: string }) => (await read(finding)).status;
const triage = ({ id }: { id: string }, triage_state: string) => daemon.patch(`/findings/${id}`, { triage_state });

async function diffOf({ id }: { id: string }) {
  const diff = await daemon.get(`/runs/${id}/diff`);
  return ['new', 'fixed', 'regressed'].flatMap((change) => diff[change].map(({ title }) => `${change} ${title}`));
}

test('a finding closes when it is mended and reopens when it returns', async () => {
  const { scan, finding } = await scriptedRepo(daemon);
  const flaw = finding('flaw');
  const first = await scan([flaw]);
  const opened = await read(flaw);
  const runs = [first, await scan([flaw]), await scan([])];
  expect(await read(flaw)).toMatchObject({ status: 'Closed', run_id: runs[1].id });
  runs.push(await scan([]), await scan([flaw]));
  expect(await read(flaw)).toMatchObject({ status: 'Open', run_id: runs[4].id, first_seen: opened.first_seen });

  expect(await Promise.all(runs.map(diffOf))).toEqual([['new flaw'], [], ['fixed flaw'], [], ['regressed flaw']]);
  expect(await daemon.get(`/findings/${flaw.id}/history`)).toMatchObject([
    { action: 'Found', status: 'Open', run_id: first.id },
    { action: 'Closed', status: 'Closed', run_id: runs[2].id },
    { action: 'Reopened', status: 'Open', run_id: runs[4].id },
  ]);
});

test.each([
  ['its file hit a limit', 'Open', [scannedFile('src/db.js', 'skipped'), scannedFile('app.js')]],
  ['its file was analysed in part', 'Open', [scannedFile('src/db.js', 'partial'), scannedFile('app.js')]],
  ['its folder is now ignored', 'Open', [scannedFile('src/', 'skipped'), scannedFile('app.js')]],
  ['the file of its source hit a limit', 'Open', [scannedFile('src/db.js'), scannedFile('app.js', 'skipped')]],
  ['its file was deleted', 'Closed', [scannedFile('app.js'), scannedFile('sr/', 'skipped')]],
])('a finding that is not seen when %s is %s', async (_title, status, files) => {
  const { scan, finding } = await scriptedRepo(daemon);
  const sink = finding('flaw', { path: 'src/db.js' });
  const flaw = { ...sink, flow: [{ ...sink.flow[0], kind: 'source' as const, path: 'app.js' }, ...sink.flow] };
  await scan([flaw]);
  expect(await diffOf(await scan([], { files }))).toEqual(status === 'Open' ? [] : ['fixed flaw']);
  expect(await statusOf(flaw)).toBe(status);
});

describe('a renamed file', () => {
  test('keeps the id, first_seen and triage of its finding, there and back', async () => {
    const { repo, scan, finding } = await scriptedRepo(daemon);
    const flaw = finding('flaw', { path: 'old.js' });
    await scan([flaw]);
    const { id, first_seen } = await daemon.patch(`/findings/${flaw.id}`, {
      triage_state: 'FalsePositive',
      note: 'Constant',
    });
    for (const path of ['lib/new.js', 'lib/new.js', 'old.js']) {
      expect(await diffOf(await scan([finding('flaw', { path, line: 40 })]))).toEqual([]);
      expect(await daemon.get(`/findings?repo=${repo}`)).toMatchObject([
        { id, first_seen, path, line: 40, status: 'Closed', triage_state: 'FalsePositive', triage_note: 'Constant' },
      ]);
    }
  });

  test('does not lend its dismissal to new code at the old path, or to a copy', async () => {
    const { repo, scan, finding } = await scriptedRepo(daemon);
    const at = (...paths: string[]) => paths.map((path) => finding('flaw', { path }));
    await scan(at('old.js'));
    await triage(at('old.js')[0], 'AcceptedRisk');
    await scan(at('new.js'));
    for (let again = 0; again < 2; again++) await scan(at('copy.js', 'new.js', 'old.js'));
    const states = (await daemon.get(`/findings?repo=${repo}`)).map(({ path, status }) => `${path} ${status}`);
    expect(states).toEqual(['new.js Closed', 'copy.js Open', 'old.js Open']);
  });

  test('is told from its twin by name, and not followed by guess', async () => {
    const { scan, finding } = await scriptedRepo(daemon);
    const at = (...paths: string[]) => paths.map((path) => finding('flaw', { path }));
    const twins = at('src/a.js', 'src/b.js');
    await scan(twins);
    await scan(at('lib/b.js', 'lib/a.js'));
    expect(await Promise.all(twins.map(read))).toMatchObject([{ path: 'lib/a.js' }, { path: 'lib/b.js' }]);
    expect(await diffOf(await scan(at('x.js', 'y.js')))).toEqual(['new flaw', 'new flaw', 'fixed flaw', 'fixed flaw']);
  });
});

test('"fixed" by hand does not outlast a scan that still sees the flaw', async () => {
  const { scan, finding } = await scriptedRepo(daemon);
  await scan([finding('flaw')]);
  expect(await triage(finding('flaw'), 'Fixed')).toMatchObject({ status: 'Closed' });
  await scan([finding('flaw')]);
  expect(await read(finding('flaw'))).toMatchObject({ status: 'Open', triage_state: 'Open' });
});

test('a proved finding closes only by retest or by hand, and no scan closes a live one', async () => {
  const { repo, scan, finding } = await scriptedRepo(daemon);
  const flaw = finding('flaw', { confidence: 'Low' });
  const run = await scan([flaw]);
  await markVerified(daemon.app.db, flaw.id, run.id);
  await recordFinding(daemon.app.db, { run, repo }, { id: 'find-live', origin: 'Dynamic', detail: finding('live') });
  expect(await diffOf(await scan([]))).toEqual([]);
  expect([await statusOf(flaw), await statusOf({ id: 'find-live' })]).toEqual(['Verified', 'Open']);
  expect((await triage(flaw, 'AcceptedRisk')).status).toBe('Closed');
  expect((await triage(flaw, 'Open')).status).toBe('Verified');

  await scan([flaw]);
  await markFixed(daemon.app.db, flaw.id, 'The probe failed.');
  await scan([flaw]);
  expect(await read(flaw)).toMatchObject({ status: 'Closed', triage_state: 'Fixed' });
  await scan([]);
  await scan([flaw]);
  expect(await read(flaw)).toMatchObject({ status: 'Open', triage_state: 'Open' });
});

test("another branch's results show in its run and diff, and change none of the project's findings", async () => {
  const { repo, scan, finding } = await scriptedRepo(daemon);
  await scan([finding('stays'), finding('mended'), finding('old')]);
  await scan([finding('stays'), finding('mended')]);
  const states = async () =>
    (await daemon.get(`/findings?repo=${repo}`)).map(({ title, line, status }) => `${title}:${line} ${status}`);
  const before = await states();

  const onBranch = [finding('stays', { line: 9 }), finding('added'), finding('old')];
  const branch = await scan(onBranch, { ownBranch: false });
  expect(await states()).toEqual(before);
  expect(await diffOf(branch)).toEqual(['new added', 'fixed mended', 'regressed old']);
  expect((await daemon.get(`/runs/${branch.id}/findings`)).items).toMatchObject([
    { title: 'stays', line: 9, diff_status: 'unchanged' },
    { title: 'old', status: 'Open' },
    { title: 'added', diff_status: 'new' },
  ]);
  expect(await daemon.get(`/findings?run_id=${branch.id}`)).toHaveLength(3);

  expect(await diffOf(await scan(onBranch))).toEqual(['new added', 'fixed mended', 'regressed old']);
  expect(await states()).toEqual(['stays:9 Open', 'mended:3 Closed', 'old:3 Open', 'added:3 Open']);
});

test('a result that cannot be stored changes nothing', async () => {
  const { repo, scan, finding } = await scriptedRepo(daemon);
  await scan([finding('flaw')]);
  const before = await daemon.get(`/findings?repo=${repo}`);
  const many = [...Array(300).keys()].map((n) => finding(`${n}`));
  await expect(scan([...many, finding('damaged', { line: Number.NaN })])).rejects.toThrow('line');
  expect(await daemon.get(`/findings?repo=${repo}`)).toEqual(before);
});
