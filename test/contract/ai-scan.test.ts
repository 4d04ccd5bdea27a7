import { cpSync, readFileSync, writeFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { Trace } from '../../src/contract/ai.ts';
import { startDaemon } from '../support/daemon.ts';
import { makeFolder, readTree, writeFiles } from '../support/folders.ts';
import { startModelServer } from '../support/model-server.ts';
import { PATCH, REVIEWED_APP, SERVER, SUPPORT, soundReview } from '../support/reviewed-app.ts';

const folder = makeFolder(REVIEWED_APP);
const model = await startModelServer(soundReview);
const daemon = await startDaemon({ config: `${model.config}price = { input = 2, output = 10 }\n` });
const project = await daemon.createProject();
await daemon.addRepo(project.id, folder);
const run = await daemon.scan(project.id);
const traces = await daemon.get(`/runs/${run.id}/traces`);

const subjectsOf = async ({ id }) => (await daemon.get(`/runs/${id}/traces`)).map(({ subject }) => subject).sort();

test('every call has a trace and a conversation log, and the summary adds them up', async () => {
  expect(await subjectsOf(run)).toEqual([
    'Command injection in server.js:12',
    'GET /invoices/:id',
    'GET /ping',
    'GET /report',
    'acme-db',
  ]);
  for (const trace of traces) {
    expect(Trace.strict().parse(trace)).toMatchObject({
      ...{ runtime: 'local-llm', model: 'scripted', halt: null },
      ...{ tokens_in: 100, tokens_out: 20, spent_usd_micros: 400 },
    });
    expect(trace.finding_id !== null).toBe(trace.task_kind === 'Verifier');
    expect(await daemon.get(`/traces/${trace.id}`)).toEqual(trace);
    const conversation = await daemon.get(`/traces/${trace.id}/conversation`);
    expect(conversation.map(({ role }) => role)).toEqual(['system', 'user', 'assistant']);
    expect(readFileSync(trace.conversation_log_path, 'utf8').trim().split('\n')).toHaveLength(3);
  }
  const summary = await daemon.get(`/runs/${run.id}/summary`);
  expect(summary.ai_cost).toEqual({ calls: 5, tokens_in: 500, tokens_out: 100, spent_usd_micros: 2000 });
  expect(summary.notes).toContain('AI exploration of 3 routes: 3 answered.');
  for (const path of ['/traces/none', '/findings/none/traces', '/runs/none/traces', '/findings/none/opinion']) {
    expect((await daemon.call('GET', path)).body.error.code).toBe('not_found');
  }
});

test('the run says how far the model has come', async () => {
  const progress = (await daemon.eventsOf(run.id)).filter(({ kind }) => kind === 'ReviewProgress');
  expect([progress[0], progress.at(-1)]).toMatchObject([
    { done: 0, total: 5 },
    { done: 5, total: 5 },
  ]);
});

test('Ai events lie within the run, and each task ends once', async () => {
  const events = await daemon.eventsOf(run.id);
  for (const { task_id } of traces) {
    const kinds = events.filter((event) => event.task_id === task_id).map(({ kind }) => kind);
    expect(kinds.join()).toMatch(/^(TokenReceived,)+BudgetTick,TaskFinished$/);
  }
  expect(events.findLast(({ kind }) => kind === 'BudgetTick')).toMatchObject({
    run_id: run.id,
    spent_usd_micros: 2000,
  });
  expect(events.slice(-2).map(({ kind }) => kind)).toEqual(['ProjectFinished', 'RunFinished']);
});

test("a route's slice holds its handler, middleware and callees, and nothing else", () => {
  const { prompt } = model.calls.find((call) => call.prompt.includes('Route: GET /invoices/:id'));
  expect(prompt).toContain('8|   res.json(findInvoice(req.params.id));');
  expect(prompt).toContain('req.session.user');
  expect(prompt).toContain('invoices.get(id)');
  expect(prompt).not.toMatch(/ping|unrelated/);
});

test('an explored flaw waits in quarantine, naming what a pentest needs', async () => {
  const [candidate, ...others] = await daemon.get(`/runs/${run.id}/candidates`);
  expect(others).toEqual([]);
  expect(candidate).toMatchObject({
    ...{ source: 'AiExploration', status: 'Proposed', check: 'tenant_object_isolation', finding_id: null },
    ...{ method: 'GET', route: '/invoices/:id', parameter: 'id', location: 'path' },
    affected_components: [{ path: 'server.js', line: 8 }],
  });
  expect((await daemon.get('/quarantine')).map(({ id }) => id)).toEqual([candidate.id]);
  expect(await daemon.get('/findings?origin=AiExploration&include_quarantine=true')).toEqual([]);
});

test('the overview counts what the quarantine lists', async () => {
  expect(await daemon.get('/overview')).toMatchObject({ quarantined: 1, repos: [{ quarantined: 1 }] });
});

test('an opinion and its patch are recorded, and not applied', async () => {
  const [finding] = await daemon.get('/findings');
  const [trace] = await daemon.get(`/findings/${finding.id}/traces`);
  expect(trace.verifier_blob).toMatchObject({ verdict: 'LikelyReal' });
  expect(await daemon.get(`/findings/${finding.id}/opinion`)).toMatchObject({
    ...{ verdict: 'LikelyReal', suggested_patch: PATCH, trace_id: trace.id },
  });
  expect(finding.status).toBe('Open');
  expect(readTree(folder)).toEqual(REVIEWED_APP);
});

test('code that only moved is skipped, a changed callee is not, and a dismissal stands', async () => {
  const [{ id }] = await daemon.get('/quarantine');
  await daemon.post(`/quarantine/${id}/dismiss`);
  writeFiles(folder, {
    'server.js': `// Moved down.\n${SERVER}`,
    'support.js': SUPPORT.replace('get(id)', 'get(Number(id))'),
  });
  const again = await daemon.scan(project.id);
  expect(await subjectsOf(again)).toEqual(['GET /invoices/:id']);
  expect((await daemon.get(`/runs/${again.id}/summary`)).notes).toContain(
    'AI exploration of 3 routes: 1 answered, 2 unchanged since an earlier answer.',
  );
  expect(await daemon.get('/quarantine')).toEqual([]);
});

test('a drafted model finds a flaw only while it is accepted', async () => {
  const injections = () => daemon.get('/findings?cap=sql_injection&status=Open');
  const [draft] = await daemon.get(`/projects/${project.id}/model-drafts`);
  expect(draft).toMatchObject({ library: 'acme-db', language: 'javascript', status: 'Proposed' });
  expect(await injections()).toEqual([]);

  expect((await daemon.post(`/model-drafts/${draft.id}/accept`)).status).toBe('Accepted');
  await daemon.scan(project.id);
  const [finding] = await injections();
  expect(finding).toMatchObject({ origin: 'Static', routes: [{ path: '/report', parameter: 'id' }] });
  expect((await daemon.post(`/findings/${finding.id}/repro-bundle`)).files.join()).toContain(`${draft.id}.yaml`);

  await daemon.post(`/model-drafts/${draft.id}/reject`);
  await daemon.scan(project.id);
  expect(await injections()).toEqual([]);
  expect((await daemon.get(`/projects/${project.id}/model-drafts`)).map(({ status }) => status)).toEqual(['Rejected']);
  expect((await daemon.call('POST', '/model-drafts/none/accept')).status).toBe(404);
});

test("a deleted repo's candidates go with it, and its routes are explored again if it returns", async () => {
  const { id } = await daemon.createProject();
  const waiting = () => daemon.get(`/quarantine?project_id=${id}`);
  for (let round = 0; round < 2; round++) {
    await daemon.addRepo(id, folder, { name: 'passing' });
    await daemon.scan(id);
    expect(await waiting()).toMatchObject([{ kind: 'candidate', repo: 'passing' }]);
    await daemon.call('DELETE', `/projects/${id}/repos/passing`);
    expect(await waiting()).toEqual([]);
  }
  expect(await daemon.get(`/runs/${run.id}/candidates`)).toHaveLength(1);
});

test('a state directory restored at another path gives its own conversations, and no file outside it', async () => {
  const first = await startDaemon({ config: (await startModelServer(soundReview)).config });
  const { id } = await first.createProject();
  await first.addRepo(id, makeFolder(REVIEWED_APP));
  const [trace] = await first.get(`/runs/${(await first.scan(id)).id}/traces`);
  const conversation = await first.get(`/traces/${trace.id}/conversation`);
  expect(conversation).toHaveLength(3);
  await first.stop();

  const stateDir = makeFolder();
  cpSync(first.stateDir, stateDir, { recursive: true });
  writeFileSync(trace.conversation_log_path, JSON.stringify({ ts_ms: 1, role: 'user', text: 'Not ours.' }));
  const restored = await startDaemon({ stateDir, restoredFrom: first.stateDir });
  expect(await restored.get(`/traces/${trace.id}/conversation`)).toEqual(conversation);
});
