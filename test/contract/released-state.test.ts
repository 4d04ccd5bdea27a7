// What a release stored opens whole today: in place on both databases, and through `assayer copy-store`.
import { sql } from 'kysely';
import { expect, test } from 'vitest';
import { sha256 } from '../../src/platform/hash.ts';
import { openDatabase } from '../../src/store/database.ts';
import { assayer, scanJson } from '../support/command.ts';
import { startDaemon } from '../support/daemon.ts';
import { makeFolder, writeFiles } from '../support/folders.ts';
import { putOnPostgres, releasedFile, releasedPairs, releasedState } from '../support/released-state.ts';
import { replay } from '../support/replay.ts';
import { storeOf, storeUrlOf } from '../support/store.ts';

/** Files, routes, rules and manifests have moved to another table, so only the API's answers show them. */
async function expectRowsKept(stateDir, { run_files, run_routes, ...rows }) {
  rows.run_repos = rows.run_repos.map(({ rules_json, manifests_json, ...row }) => row);
  const db = await openDatabase(await storeOf(stateDir));
  for (const [table, before] of Object.entries(rows)) {
    const now = (await sql`select * from ${sql.id(table)}`.execute(db)).rows;
    expect(now, table).toEqual(expect.arrayContaining(before.map((row) => expect.objectContaining(row))));
    expect(now, table).toHaveLength(before.length);
  }
  await db.destroy();
}

test.each(['b7f41da'])('the state directory of %s opens whole', async (commit) => {
  const { stateDir, files, rows, answers } = releasedState(commit);
  const url = await storeUrlOf(stateDir);
  const copy = () => assayer('/', ['copy-store', '--state-dir', stateDir, '--store-url', String(url)]);
  if (url) {
    expect(copy()).toMatchObject({ status: 0, stdout: expect.stringMatching(/ 4 {2}findings\n.*is the same/s) });
    expect(copy()).toMatchObject({ status: 2, stderr: expect.stringContaining('has projects already') });
  }

  await expectRowsKept(stateDir, rows);

  const daemon = await startDaemon({ stateDir });
  if (url) expect(copy()).toMatchObject({ status: 2, stderr: expect.stringContaining('Stop it first') });
  expect(daemon.token).toBe('a'.repeat(64));
  expect(await daemon.get('/setup/status')).toMatchObject({ complete: true, sandbox_backend: 'process' });
  // An answer may have gained fields.
  for (const [path, answer] of answers) expect({ [path]: await daemon.get(path) }).toMatchObject({ [path]: answer });
  const findings = await daemon.get('/findings');
  expect(findings.map(({ cap, status, triage_state }) => `${cap} ${status} ${triage_state}`)).toEqual([
    'command_injection Open Triaged',
    'code_injection Closed Open',
    'path_traversal Closed AcceptedRisk',
    'open_redirect Verified Open',
  ]);
  const [{ id, project_id }] = findings;
  expect(await daemon.get('/findings?q=command_injection')).toMatchObject([{ id }]);

  const bundle = await daemon.call('GET', `/findings/${id}/repro-bundle.tar`);
  expect(sha256(bundle.bytes)).toBe(sha256(files[`bundles/notes/${id}.tar`]));
  expect(await replay(daemon, id)).toMatchObject({ status: 'Pass' });

  // Today's engine gives the same code the same ids, so a rescan keeps each finding and its triage.
  const source = Object.values(files).find((text) => text.startsWith('const app') && !text.includes('eval'));
  await daemon.patch(`/projects/${project_id}/repos/notes`, { source_url_or_path: makeFolder({ 'app.js': source }) });
  const run = await daemon.scan(project_id);
  const seen = await daemon.get(`/findings?run_id=${run.id}`);
  const life = (all) => all.map((one) => [one.id, one.status, one.triage_state, one.triage_note, one.first_seen]);
  expect(life(seen)).toEqual(life(findings.filter(({ cap }) => cap !== 'code_injection')));
});

const RELEASE = '7496364';
const code = Object.fromEntries(releasedPairs(RELEASE, 'repos.jsonl'));

test(`the state directory of ${RELEASE} opens whole, and its decisions hold for what they judged`, async () => {
  const { stateDir, rows, answers } = releasedState(RELEASE);
  const url = await storeUrlOf(stateDir);
  if (url) await putOnPostgres(stateDir, url, '007-imports');
  await expectRowsKept(stateDir, rows);
  const daemon = await startDaemon({ stateDir });
  for (const [path, answer] of answers) expect({ [path]: await daemon.get(path) }).toMatchObject({ [path]: answer });
  for (const { run_id, rules_json } of rows.run_repos) {
    const [{ tool }] = (await daemon.get(`/runs/${run_id}/findings.sarif`)).runs;
    expect(tool.driver.rules.map(({ id }) => id)).toEqual(
      expect.arrayContaining(JSON.parse(rules_json).map(({ id }) => id)),
    );
  }
  const findings = () => daemon.get('/findings?include_quarantine=true');
  const before = await findings();
  const [{ project_id }] = before;
  const chains = async () => (await daemon.get(`/projects/${project_id}/chains`)).map((chain) => chain.finding_ids);
  const chained = await chains();
  expect(chained).toHaveLength(1);

  // The dismissed sink and its look-alike change places, and so would their ids.
  const swapped = code.orders['app.js'].replace(/query\.[ab]/g, (name) => (name === 'query.a' ? 'query.b' : 'query.a'));
  const folders = { gateway: makeFolder(code.gateway), orders: makeFolder({ ...code.orders, 'app.js': swapped }) };
  const life = (all) =>
    all
      .map((one) => [one.id, one.routes[0]?.parameter, one.status, one.triage_state, one.triage_note, one.first_seen])
      .sort();
  for (const repo of ['orders', 'gateway']) {
    await daemon.patch(`/projects/${project_id}/repos/${repo}`, { source_url_or_path: folders[repo] });
    expect((await daemon.scan(project_id, `?repo=${repo}`)).repos).toMatchObject([{ outcome: 'Success' }]);
    expect([life(await findings()), await chains()]).toEqual([life(before), chained]);
  }
});

test.each(['baseline.json', 'baseline.sarif'])(`the ${RELEASE} %s knows its findings and no other`, (name) => {
  const folder = makeFolder(code.orders);
  const scan = () => scanJson(folder, '--baseline', releasedFile(RELEASE, name));
  expect(scan()).toMatchObject({ findings: [], summary: { known: 3 } });
  writeFiles(folder, { 'app.js': code.orders['app.js'].replace('query.a', 'query.other') });
  expect(scan()).toMatchObject({ findings: [{ routes: [{ parameter: 'other' }] }], summary: { known: 2 } });
});
