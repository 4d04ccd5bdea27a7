import { beforeAll, describe, expect, test } from 'vitest';
import { markVerified } from '../../src/app/findings/changes.ts';
import { recordFinding } from '../../src/app/findings/sightings.ts';
import { Finding, RunFinding } from '../../src/contract/finding.ts';
import { insertChains, stampChains } from '../../src/store/chains.ts';
import { type EmbeddedDaemon, startEmbeddedDaemon } from '../support/embedded-daemon.ts';
import { expectRefusal } from '../support/refusals.ts';
import { scriptedRepo } from '../support/scan-results.ts';

const titlesOf = (findings: { title: string }[]) => findings.map(({ title }) => title);

describe('filters', () => {
  let daemon: EmbeddedDaemon;
  const names: Record<string, string> = {};
  let chain: object;

  beforeAll(async () => {
    daemon = await startEmbeddedDaemon();
    const shop = await scriptedRepo(daemon);
    const api = await scriptedRepo(daemon, shop.project);
    const blog = await scriptedRepo(daemon);
    const routes = [{ method: 'GET', path: '/orders/:id', parameter: 'id', location: 'path' as const }];
    const kept = [
      shop.finding('xss', { cap: 'xss', cwe: 79, severity: 'Medium', path: 'Écran/100%.js' }),
      shop.finding('proved', { severity: 'Critical', routes }),
      shop.finding('doubtful', { confidence: 'Low' }),
    ];
    const first = await shop.scan([...kept, shop.finding('mended', { severity: 'Low' })]);
    const second = await shop.scan(kept);
    const linked = api.finding('linked');
    const third = await api.scan([linked]);
    const last = await blog.scan([blog.finding('triaged')]);
    await markVerified(daemon.app.db, kept[1].id, second.id);
    await daemon.patch(`/findings/${blog.finding('triaged').id}`, { triage_state: 'Triaged' });
    await recordFinding(
      daemon.app.db,
      { run: last, repo: blog.repo },
      { id: 'find-live', origin: 'Dynamic', detail: blog.finding('live') },
    );
    chain = {
      ...{
        id: 'chain-1',
        project_id: shop.project.id,
        run_id: third.id,
        title: 'Across',
        severity: 'High',
        created_at: 1,
      },
      ...{ finding_ids: [kept[0].id, linked.id], repos: [shop.repo, api.repo] },
    };
    await insertChains(daemon.app.db, [chain], true);
    await stampChains(daemon.app.db, shop.project.id, [chain]);
    Object.assign(names, {
      SHOP: shop.repo,
      API: api.repo,
      PROJECT: shop.project.id,
      FIRST: first.id,
      SECOND: second.id,
      THIRD: third.id,
    });
  });

  test.each([
    ['', 'proved linked triaged live xss mended'],
    ['repo=SHOP', 'proved xss mended'],
    ['repo=repo', ''],
    ['project_id=PROJECT', 'proved linked xss mended'],
    ['run_id=FIRST', 'proved xss mended'],
    ['run_id=SECOND', 'proved xss'],
    ['cap=xss', 'xss'],
    ['origin=Dynamic', 'live'],
    ['origin=AiExploration', ''],
    ['status=Open', 'linked triaged live xss'],
    ['status=Verified', 'proved'],
    ['status=Closed', 'mended'],
    ['status=Quarantine', ''],
    ['status=Quarantine&include_quarantine=true', 'doubtful'],
    ['repo=SHOP&include_quarantine=true', 'proved doubtful xss mended'],
    ['repo=SHOP&include_quarantine=false', 'proved xss mended'],
    ['severity=Medium', 'xss'],
    ['triage_state=Triaged', 'triaged'],
    ['chain_id=chain-1', 'linked xss'],
    ['project_id=PROJECT&severity=High&status=Open&origin=Static', 'linked'],
    ['q=/Orders/ get', 'proved'],
    ['q=écran cwe-79', 'xss'],
    ['q=écran cwe-7', ''],
    ['q=écran/100%25.js:3', 'xss'],
    ['q=écran/100%25.js:30', ''],
    ['q=%25', 'xss'],
    ['q=pro_ed', ''],
    ["q=' or 1=1 --", ''],
  ])('?%s', async (query, expected) => {
    const filled = query
      .replace(/[A-Z]{4,}/, (name) => names[name])
      .replaceAll(' ', '+')
      .replace('é', '%C3%A9');
    expect(titlesOf(await daemon.get(`/findings?${filled}`)).join(' ')).toBe(expected);
  });

  test.each([
    'severity=high',
    'status=Lost',
    'origin=x',
    'triage_state=x',
    'include_quarantine=maybe',
    'limit=0',
    'limit=x',
    'cursor=x',
    'repo=a&repo=b',
  ])('?%s is refused by name', (query) =>
    expectRefusal(daemon.call('GET', `/findings?${query}`), 400, 'bad_request', new RegExp(`^${query.split('=')[0]}:`)),
  );

  test('a finding has the fields of the contract, and its run is the latest that saw it', async () => {
    const [listed] = await daemon.get(`/findings?run_id=${names.FIRST}`);
    expect(Finding.strict().parse(listed)).toMatchObject({
      run_id: names.SECOND,
      repo: names.SHOP,
      origin: 'Static',
      cwe: 89,
    });
    expect(await daemon.get(`/findings/${listed.id}`)).toEqual(listed);
    await expectRefusal(daemon.call('GET', '/findings/find-none'), 404, 'not_found');
  });

  test('chains are listed by run, stamp their members, and go with a repo that they cross', async () => {
    expect(await daemon.get(`/chains?run_id=${names.THIRD}`)).toEqual([chain]);
    expect(await daemon.get(`/chains?run_id=${names.FIRST}`)).toEqual([]);
    expect(await daemon.get('/chains/chain-1')).toEqual(chain);
    expect((await daemon.get(`/runs/${names.THIRD}/summary`)).chains).toEqual([chain]);
    expect((await daemon.get('/findings?chain_id=chain-1')).map(({ chain_id }) => chain_id)).toEqual([
      'chain-1',
      'chain-1',
    ]);
    await expectRefusal(daemon.call('GET', '/chains'), 400, 'bad_request', /run_id/);

    await daemon.ok('DELETE', `/projects/${names.PROJECT}/repos/${names.API}`);
    await expectRefusal(daemon.call('GET', '/chains/chain-1'), 404, 'not_found');
    expect(await daemon.get('/findings?cap=xss')).toMatchObject([{ chain_id: null }]);
    expect(await daemon.get(`/findings?repo=${names.API}`)).toEqual([]);
  });
});

test('a long list comes whole, or in pages that neither skip nor repeat while findings change', async () => {
  const daemon = await startEmbeddedDaemon();
  const { scan, finding } = await scriptedRepo(daemon);
  const severities = ['Low', 'Critical', 'Medium', 'High'] as const;
  const run = await scan([...Array(1300).keys()].map((n) => finding(`${n}`, { severity: severities[n % 4] })));
  const whole = await daemon.call('GET', '/findings');
  expect(whole.body).toHaveLength(1300);
  expect(whole.headers.link).toBeUndefined();
  expect(titlesOf((await daemon.get(`/runs/${run.id}/findings`)).items)).toEqual(titlesOf(whole.body));
  expect(titlesOf((await daemon.get(`/runs/${run.id}/diff`)).new)).toEqual(titlesOf(whole.body));
  expect((await daemon.get(`/runs/${run.id}/findings.sarif`)).runs[0].results).toHaveLength(1300);

  const pages = [];
  for (let path: string | undefined = '/findings?status=Open&limit=650'; path; ) {
    const page = await daemon.call('GET', path);
    pages.push(titlesOf(page.body));
    await daemon.patch(`/findings/${page.body[0].id}`, { triage_state: 'FalsePositive' });
    path = /^<(.+)>; rel="next"$/.exec(String(page.headers.link))?.[1];
  }
  expect(pages).toEqual([titlesOf(whole.body.slice(0, 650)), titlesOf(whole.body.slice(650))]);
});

test('diff_status is new only in the run that first saw it, and the prior run is that of the install', async () => {
  const daemon = await startEmbeddedDaemon();
  const { scan, finding } = await scriptedRepo(daemon);
  // Accepted together, so the second has started before the first stores anything.
  const [first, second] = await Promise.all([scan([finding('old')]), scan([finding('old')])]);
  const unrelated = await daemon.scan((await daemon.createProject()).id);
  const third = await scan([
    finding('old', { line: 30 }),
    finding('young'),
    finding('doubtful', { confidence: 'Low' }),
  ]);

  const view = async ({ id }, query = '') => {
    const { run_id, prior_run_id, items } = await daemon.get(`/runs/${id}/findings${query}`);
    expect(run_id).toBe(id);
    return [
      prior_run_id,
      ...items.map((item) => `${RunFinding.strict().parse(item).title}:${item.line} ${item.diff_status}`),
    ];
  };
  expect(await view(first)).toEqual([null, 'old:3 new']);
  expect(await view(second)).toEqual([first.id, 'old:3 unchanged']);
  expect(await view(third)).toEqual([unrelated.id, 'old:30 unchanged', 'young:3 new']);
  expect(await view(third, '?include_quarantine=true&q=doubtful')).toEqual([unrelated.id, 'doubtful:3 new']);
  expect((await daemon.get(`/runs/${third.id}/diff`)).prior_run_id).toBe(second.id);
});
