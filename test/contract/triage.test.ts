import { beforeAll, describe, expect, test } from 'vitest';
import type { Candidate } from '../../src/contract/candidate.ts';
import { Finding } from '../../src/contract/finding.ts';
import { QuarantineItem } from '../../src/contract/quarantine.ts';
import { insertCandidates, selectCandidate } from '../../src/store/candidates.ts';
import { type EmbeddedDaemon, startEmbeddedDaemon } from '../support/embedded-daemon.ts';
import { expectRefusal } from '../support/refusals.ts';
import { scriptedRepo } from '../support/scan-results.ts';

let daemon: EmbeddedDaemon;
beforeAll(async () => {
  daemon = await startEmbeddedDaemon();
});

describe('triage', () => {
  test('of one finding keeps every note in its history', async () => {
    const { scan, finding } = await scriptedRepo(daemon);
    await scan([finding('flaw')]);
    const path = `/findings/${finding('flaw').id}`;
    const note = "<b>It's real</b>\n😀";
    expect(await daemon.patch(path, { triage_state: 'Triaged', note })).toMatchObject({
      status: 'Open',
      triage_note: note,
    });
    expect(await daemon.patch(path, { triage_state: 'AcceptedRisk' })).toMatchObject({
      status: 'Closed',
      triage_note: note,
    });
    expect(await daemon.patch(path, { note: null })).toMatchObject({ triage_state: 'AcceptedRisk', triage_note: null });
    expect(await daemon.patch(path, { triage_state: 'Open' })).toMatchObject({ status: 'Open' });
    const history = await daemon.get(`${path}/history`);
    expect(history.map((entry) => [entry.action, entry.triage_state, entry.note])).toEqual([
      ['Found', 'Open', null],
      ['Triaged', 'Triaged', note],
      ['Triaged', 'AcceptedRisk', null],
      ['Triaged', 'AcceptedRisk', null],
      ['Triaged', 'Open', null],
    ]);
    for (const body of [{}, { triage_state: 'Maybe' }])
      await expectRefusal(daemon.call('PATCH', path, { body }), 400, 'bad_request');
    await expectRefusal(daemon.call('PATCH', '/findings/find-none', { body: { note } }), 404, 'not_found');
    await expectRefusal(daemon.call('GET', '/findings/find-none/history'), 404, 'not_found');
  });

  test('of many changes all or none', async () => {
    const { repo, scan, finding } = await scriptedRepo(daemon);
    const findings = [...Array(600).keys()].map((n) => finding(`${n}`));
    await scan([...findings, finding('untouched')]);
    const ids = findings.map(({ id }) => id);
    const bulk = (ids: string[]) =>
      daemon.call('POST', '/findings/triage', { body: { ids, triage_state: 'FalsePositive' } });
    const open = () => daemon.get(`/findings?repo=${repo}&status=Open`);

    await expectRefusal(bulk([...ids, 'find-none']), 404, 'not_found', /find-none/);
    await expectRefusal(bulk([]), 400, 'bad_request');
    await expectRefusal(bulk(Array(10_001).fill(ids[0])), 400, 'bad_request', /10000/);
    expect(await open()).toHaveLength(601);
    expect((await bulk([...ids, ids[0]])).body).toEqual({ ok: true, updated: 600 });
    expect(await open()).toMatchObject([{ title: 'untouched' }]);
  });
});

describe('quarantine', () => {
  const doubtful = { confidence: 'Low' } as const;
  const candidate = (run: { id: string; project_id: string }, id: string, fields: Partial<Candidate> = {}) =>
    ({
      ...{ id, run_id: run.id, project_id: run.project_id, finding_id: null, source: 'AiExploration', source_ids: [] },
      ...{ cap: 'ssrf', cwe: 918, title: id, severity: 'High', status: 'Proposed', reason: null, created_at: 1 },
      ...{ method: 'GET', route: '/fetch', parameter: 'url', location: 'query', affected_components: [], ...fields },
    }) as Candidate;

  test('lists findings by last_seen, then unconfirmed AI candidates, whole or in pages of any size', async () => {
    const older = await scriptedRepo(daemon);
    const newer = await scriptedRepo(daemon, older.project);
    await older.scan([older.finding('older', doubtful), older.finding('sure')]);
    const run = await newer.scan([newer.finding('newer', doubtful)]);
    await insertCandidates(daemon.app.db, [
      candidate(run, 'cand-a'),
      candidate(run, 'cand-b', { status: 'Inconclusive' }),
      candidate(run, 'cand-confirmed', { status: 'Confirmed' }),
      candidate(run, 'cand-from-a-form', { source: 'Form' }),
    ]);
    const whole = await daemon.get('/quarantine');
    expect(whole.map((item) => [QuarantineItem.strict().parse(item).title, item.last_seen === null])).toEqual([
      ['newer', false],
      ['older', false],
      ['cand-a', true],
      ['cand-b', true],
    ]);
    for (const limit of [1, 2, 3, 4]) {
      const pages = [];
      for (let path: string | undefined = `/quarantine?limit=${limit}`; path; ) {
        const page = await daemon.call('GET', path);
        pages.push(page.body);
        path = /^<(.+)>/.exec(String(page.headers.link))?.[1];
      }
      expect(pages).toHaveLength(Math.ceil(4 / limit));
      expect(pages.flat()).toEqual(whole);
    }
  });

  test('promotes a finding to Open and dismisses one to Closed, for good', async () => {
    const { project, repo, scan, finding } = await scriptedRepo(daemon);
    const findings = [finding('real', doubtful), finding('noise', doubtful), finding('sure')];
    await scan(findings);
    const [real, noise, sure] = findings.map(({ id }) => id);
    expect(await daemon.post(`/quarantine/${real}/promote`)).toEqual({ ok: true, id: real, status: 'Open' });
    expect(await daemon.post(`/quarantine/${noise}/dismiss`)).toEqual({ ok: true, id: noise, status: 'Closed' });
    await scan([]);
    await scan(findings);
    expect((await daemon.get(`/findings?repo=${repo}`)).map(({ status }) => status)).toEqual([
      'Open',
      'Closed',
      'Open',
    ]);
    expect(await daemon.get(`/quarantine?project_id=${project.id}`)).toEqual([]);
    for (const id of [real, noise, sure, 'find-none', 'cand-none']) {
      await expectRefusal(daemon.call('POST', `/quarantine/${id}/promote`), 404, 'not_found');
      await expectRefusal(daemon.call('POST', `/quarantine/${id}/dismiss`), 404, 'not_found');
    }
  });

  test('promotes any unconfirmed candidate to a finding, once, or dismisses it', async () => {
    const { repo, scan, finding } = await scriptedRepo(daemon);
    const origin = finding('origin', doubtful);
    const run = await scan([origin]);
    await insertCandidates(daemon.app.db, [
      candidate(run, 'cand-ai', { affected_components: [{ repo, path: 'fetch.js', line: 7 }] }),
      candidate(run, 'cand-static', { source: 'Static', status: 'Refuted', finding_id: origin.id }),
      candidate(run, 'cand-noise'),
      candidate(run, 'cand-proved', { status: 'Confirmed' }),
    ]);
    const promoted = await daemon.post('/quarantine/cand-ai/promote');
    expect(promoted).toEqual({ ok: true, id: expect.stringMatching(/^find-/), status: 'Open' });
    expect(await daemon.post('/quarantine/cand-static/promote')).toEqual({ ok: true, id: origin.id, status: 'Open' });
    expect(await daemon.post('/quarantine/cand-noise/dismiss')).toEqual({
      ok: true,
      id: 'cand-noise',
      status: 'Dismissed',
    });

    await scan([origin]);
    const manual = { status: 'Open', attack_provenance: 'ManualPromote' };
    expect((await daemon.get(`/findings?repo=${repo}`)).map((row) => Finding.strict().parse(row))).toMatchObject([
      { ...manual, id: origin.id },
      {
        ...manual,
        id: promoted.id,
        origin: 'AiExploration',
        path: 'fetch.js',
        line: 7,
        routes: [{ parameter: 'url' }],
      },
    ]);
    expect(await selectCandidate(daemon.app.db, 'cand-ai')).toMatchObject({
      status: 'Promoted',
      finding_id: promoted.id,
    });
    expect(await selectCandidate(daemon.app.db, 'cand-noise')).toMatchObject({ status: 'Dismissed' });
    for (const id of ['cand-ai', 'cand-noise', 'cand-proved']) {
      await expectRefusal(daemon.call('POST', `/quarantine/${id}/promote`), 404, 'not_found');
    }
  });
});
